//! What the themes and the effects must keep readable.

use std::collections::HashSet;

use minoduel_frontend::settings::ThemeName;
use minoduel_shared::engine::Piece;
use strum::VariantArray;

use super::TestApp;
use crate::{
    terminal::{Capabilities, Color, Depth},
    ui::theme::{Glyph, Theme, Tile},
};

fn theme(name: ThemeName, depth: Depth) -> Theme {
    Theme::new(name, Capabilities { depth, ..TestApp::new().shell.capabilities })
}

#[test]
fn in_every_theme_a_piece_its_ghost_the_stack_and_garbage_differ_by_glyph_or_shade() {
    let differ = |one: &Glyph, other: &Glyph| match (one.1.fg, other.1.fg) {
        _ if (one.0, one.1.attributes) != (other.0, other.1.attributes) => true,
        (Color::Rgb { r, g, b }, Color::Rgb { r: s, g: h, b: c }) => {
            [(r, s), (g, h), (b, c)]
                .map(|(one, other)| u32::from(one.abs_diff(other)))
                .iter()
                .sum::<u32>()
                > 50
        }
        (one, other) => one != other,
    };
    for (&name, piece) in
        ThemeName::VARIANTS.iter().flat_map(|name| Piece::ALL.map(|piece| (name, piece)))
    {
        let theme = theme(name, Depth::True);
        let tiles = [
            Tile::Empty,
            Tile::Ghost(piece),
            Tile::Falling(piece),
            Tile::Locked(piece),
            Tile::Garbage,
        ];
        let looks = tiles.map(|tile| theme.tile(tile));
        for (index, one) in looks.iter().enumerate() {
            let differs =
                |other: &[Glyph; 2]| one.iter().zip(other).any(|(one, other)| differ(one, other));
            assert!(looks[..index].iter().all(differs), "{name:?} {:?}", tiles[index]);
        }
    }
}

#[test]
fn the_colour_blind_theme_tells_pieces_and_garbage_apart_without_any_colour() {
    let theme = theme(ThemeName::ColourBlind, Depth::True);
    let tiles = Piece::ALL.map(Tile::Locked).into_iter().chain([Tile::Garbage]);
    assert_eq!(tiles.map(|tile| theme.tile(tile)[0].0).collect::<HashSet<_>>().len(), 8);
}

#[test]
fn among_sixteen_colours_no_two_pieces_differ_only_in_brightness() {
    for name in [ThemeName::Sixteen, ThemeName::Light, ThemeName::ColourBlind] {
        let theme = theme(name, Depth::Sixteen);
        let hues =
            Piece::ALL.map(|piece| format!("{:?}", theme.colour_of(piece)).replace("Dark", ""));
        assert_eq!(hues.iter().collect::<HashSet<_>>().len(), 7, "{name:?}: {hues:?}");
    }
}

#[test]
fn effects_come_and_go_and_never_hide_a_block_or_a_word() {
    for (name, size) in
        [(ThemeName::Auto, (80, 24)), (ThemeName::Indexed, (160, 50)), (ThemeName::Ascii, (80, 24))]
    {
        let [mut plain, mut lively] = [false, true].map(|effects| {
            let mut app = TestApp::online();
            app.choose("Play now").press("\n").wait(3.0);
            app.theme(name).change_settings(|it| it.look.effects = effects);
            app
        });
        let mut frames_with_effects = 0;
        while !plain.text(80, 24).contains("ROUND WON") {
            let [plain, lively] =
                [&mut plain, &mut lively].map(|app| app.press(" ").grid(size.0, size.1));
            frames_with_effects += usize::from(plain != lively);
            for (x, y) in lively.changes_from(&plain) {
                let [plain, lively] = [&plain, &lively].map(|grid| grid.cell(x, y).letter);
                assert!(plain == lively || " ·.".contains(plain));
            }
        }
        assert!(frames_with_effects > 3, "{name:?}");
        let [plain, lively] = [plain, lively].map(|mut app| app.wait(1.9).grid(size.0, size.1));
        assert!(plain == lively);
    }
}
