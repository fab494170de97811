//! Frames that are patched or left out must show what drawing them whole would.

use minoduel_frontend::{input::Key, settings::ThemeName};
use minoduel_shared::{engine::Pcg32, solo::Mode};

use super::{in_a_duel, test_app::TestApp};
use crate::ui::shell::Frame;

/// Plays at random, and gives how many keys were answered by a patch.
fn patched_keys(app: &mut TestApp, (columns, rows): (u16, u16), keys: &[Key]) -> u32 {
    let (mut shown, mut random, mut patched) = (app.grid(columns, rows), Pcg32::new(1, 1), 0);
    let mut show = |app: &mut TestApp| {
        let (frame, whole) = (app.shell.take_frame(&shown), app.grid(columns, rows));
        match &frame {
            Some(Frame::Patch(patch)) => shown.apply(patch),
            Some(Frame::Whole) => shown = whole.clone(),
            None => {}
        }
        assert!(shown == whole, "{}", app.text(columns, rows));
        matches!(frame, Some(Frame::Patch(patch)) if !patch.is_empty())
    };
    for _ in 0..150 {
        let key = keys[random.below(keys.len() as u32) as usize];
        patched += u32::from(show(app.down(key)));
        show(app.wait(0.02));
        show(app.up(key));
        show(app.wait(0.02));
    }
    patched
}

#[test]
fn a_move_is_a_patch_at_every_size_and_in_every_kind_of_theme() {
    let keys = [Key::Left, Key::Right, Key::Up, Key::Char('z')];
    for theme in [ThemeName::TrueColour, ThemeName::Sixteen, ThemeName::Mono, ThemeName::Ascii] {
        for size in [(60, 16), (80, 24), (128, 46), (190, 50)] {
            let mut app = TestApp::solo(Mode::Marathon);
            let patched = patched_keys(app.theme(theme).wait(1.5), size, &keys);
            // The smallest size takes half blocks, which some themes lack.
            let has_room = size.1 > 16 || !app.text(60, 16).contains("Make the terminal");
            assert!(patched > 75 || !has_room, "{patched} in {theme:?} at {size:?}");
        }
    }
}

#[test]
fn no_key_leaves_the_screen_behind_whatever_is_over_the_boards() {
    let moves = [Key::Left, Key::Right, Key::Up, Key::Down].repeat(4);
    let others = [Key::Esc, Key::Enter].into_iter().chain(" cpt?b".chars().map(Key::Char));
    let keys: Vec<_> = moves.into_iter().chain(others).collect();
    let screens: [fn() -> TestApp; 5] = [
        in_a_duel,
        || TestApp::solo(Mode::Marathon),
        || opened(TestApp::online(), "Play now"),
        || opened(TestApp::new(), "Play a bot"),
        || opened(TestApp::new(), "Learn to play"),
    ];
    for screen in screens {
        for size in [(60, 16), (80, 24), (128, 46)] {
            let mut app = screen();
            // A particle that a piece uncovers waits for the effect's next frame.
            app.change_settings(|it| it.look.effects = false).wait(3.5);
            patched_keys(&mut app, size, &keys);
        }
    }
}

fn opened(mut app: TestApp, label: &str) -> TestApp {
    app.choose(label);
    app
}
