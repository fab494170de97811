//! Two players' panels under a header.

use minoduel_frontend::view::MatchView;
use minoduel_words::say;

use super::{page, player_panel};
use crate::ui::{
    canvas::{Area, Canvas, shortened, width_of},
    effects::Effects,
    size::Size,
};

/// A side panel needs this many columns to be worth having.
const MIN_SIDE_PANEL: i32 = 26;
const MAX_SIDE_PANEL: i32 = 44;

/// Where else there is room to draw.
pub struct Spaces {
    /// Between a duel's boards, over the previews and stats there; or over a battle's small ones.
    pub middle: Area,
    /// The rows of the middle that hold no piece.
    pub spare: Area,
    /// Its last row is that of the floor, or the one below it.
    pub status: Area,
    pub side_panel: Option<Area>,
}

pub(super) fn side_panel_width(spare: i32) -> Option<i32> {
    (spare >= MIN_SIDE_PANEL).then_some(spare.min(MAX_SIDE_PANEL))
}

/// Gives `None` if the terminal is too small, having said so.
pub fn draw(canvas: &mut Canvas, effects: &Effects, game: &MatchView) -> Option<Spaces> {
    // The side panel is worth more than what the widest size adds.
    let widest = Size::fitting(canvas, 2, MIN_SIDE_PANEL).max(Some(Size::Large));
    let Some(size) = Size::fitting(canvas, 2, 0).min(widest) else {
        page::too_small(canvas, Size::min(canvas.theme).needs(2));
        return None;
    };
    let ((width, height), each) = (size.needs(2), size.panel_width());
    let side = side_panel_width(canvas.width - width);
    let (x, y) =
        ((canvas.width - width - side.unwrap_or(0)) / 2, (canvas.height - height - 1).max(0) / 2);
    let panels = (0..).zip(&game.players).map(|(index, player)| {
        player_panel::draw_at(canvas, (x + index * each, y + 1), size, &player.board, index > 0)
    });
    let fields: Vec<_> = panels.collect();
    header(&mut canvas.part(x, y, width, 1), size, game);
    effects.draw(canvas, &fields);
    let below_header = |x, width| Area { x, y: y + 1, width, height: height - 1 };
    let middle =
        below_header(x + each - size.right_margin(), size.right_margin() + size.left_margin());
    let foot = |rows| Area { y: middle.y + middle.height - rows, height: rows, ..middle };
    Some(Spaces {
        middle,
        spare: match size {
            Size::Small => foot(2),
            Size::Normal | Size::Wide => foot(6),
            Size::Large => Area { height: 3, ..middle },
        },
        status: Area { x, y: 0, width, height: (y + height + 1).min(canvas.height) },
        side_panel: side.map(|side| below_header(x + width + 2, side - 3)),
    })
}

fn header(canvas: &mut Canvas, size: Size, game: &MatchView) {
    let (theme, [left, right]) = (canvas.theme, &game.players[..]) else { return };
    // Over a small board, the names also take the corners.
    let spill = if size == Size::Small { size.left_margin() } else { 0 };
    let room = size.board_width() + spill;
    for (x, player) in
        [(size.left_margin() - spill, left), (size.panel_width() + size.left_margin(), right)]
    {
        let ping = player.ping.map(|ping| format!(" {}ms", ping.0.min(999))).unwrap_or_default();
        let name = shortened(&player.name, room - width_of(&ping));
        let (indent, mut over) =
            ((room - width_of(&name) - width_of(&ping)) / 2, canvas.part(x, 0, room, 1));
        let after = over.text(indent, 0, &name, theme.strong);
        over.text(after, 0, &ping, theme.dim);
    }
    let mut middle = canvas.part(
        size.panel_width() + (size.left_margin() - size.right_margin()) / 2 - 8,
        0,
        16,
        1,
    );
    middle.centred(0, &game.clock, theme.text);
    middle.text(0, 0, &format!(" {} ", left.score), theme.accent.reversed());
    middle.right(0, &format!(" {} ", right.score), theme.accent.reversed());
    if size != Size::Small {
        // Each has the corner beside a board, and no more.
        let fitting = |long: String, short| {
            if width_of(&long) <= size.left_margin().max(10) { long } else { short }
        };
        canvas.text(
            0,
            0,
            &fitting(say!(first_to_short, rounds = game.first_to), format!("FT{}", game.first_to)),
            theme.dim,
        );
        if game.spectators > 0 {
            canvas.right(
                0,
                &fitting(
                    say!(viewers, count = game.spectators),
                    say!(viewers_short, count = game.spectators),
                ),
                theme.dim,
            );
        }
    }
}
