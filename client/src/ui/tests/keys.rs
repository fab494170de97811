//! What keys do across screens.

use minoduel_frontend::input::{Binding, Key, KeyEvent, handling::Initial};
use minoduel_shared::{
    engine::Action,
    protocol::{OrganiserAction, RoomRequest},
    solo::Mode,
};
use minoduel_tests::sim::cup;
use minoduel_words::say;

use super::{TestApp, in_a_duel};
use crate::terminal::{Focus, Input};

fn in_a_countdown() -> TestApp {
    let mut app = TestApp::solo(Mode::Sprint);
    app.input(Input::ReportsReleases(true));
    app
}

fn board(app: &mut TestApp) -> String {
    let text = app.wait(1.6).text(80, 24);
    text.lines().flat_map(|row| row.chars().take(46).chain(['\n'])).collect()
}

#[test]
fn a_held_direction_stays_held_through_a_retry_a_pause_and_a_lost_focus() {
    let at_the_wall = board(in_a_countdown().down(Key::Left));
    assert_ne!(at_the_wall, board(&mut in_a_countdown()));
    let (pause, repeat) =
        (Key::Char('p'), Input::Key(KeyEvent::Press { key: Key::Left, repeat: true }));
    assert_eq!(board(in_a_countdown().down(Key::Left).wait(2.0).down(Key::Char('r'))), at_the_wall);
    assert_eq!(board(in_a_countdown().down(Key::Left).down(pause).down(pause)), at_the_wall);
    let mut app = in_a_countdown();
    app.down(Key::Left).input(Input::Key(KeyEvent::FocusLost)).down(pause).input(repeat);
    assert_eq!(board(&mut app), at_the_wall);
}

#[test]
fn a_key_of_the_countdown_acts_on_the_first_piece_as_irs_and_ihs_say() {
    let after = |initial, is_released| {
        let mut app = in_a_countdown();
        app.change_settings(|it| (it.handling.irs, it.handling.ihs) = (initial, initial));
        for key in ['x', 'c'].map(Key::Char) {
            app.down(key).up(if is_released { key } else { Key::Other });
        }
        app.wait(1.3);
        let board = app.boards().remove(0);
        (board.falling.map(|it| it.ghost), board.hold)
    };
    let mut by_hand = in_a_countdown();
    let by_hand = by_hand.wait(1.3).press("cx").boards().remove(0);
    let (acted, untouched) =
        ((by_hand.falling.map(|it| it.ghost), by_hand.hold), after(Initial::Off, false));
    assert_ne!(acted, untouched);
    assert_eq!([after(Initial::Tap, true), after(Initial::Hold, false)], [acted; 2]);
    assert_eq!(after(Initial::Hold, true), untouched);
}

#[test]
fn in_a_match_quitting_asks_first_until_the_person_plays_on_or_the_match_ends() {
    let mut app = in_a_duel();
    let asks = |app: &mut TestApp| app.text(80, 24).contains("you lose the match");
    assert!(
        asks(app.input(Input::Interrupt)) && !app.shell.pending.quit && !app.shell.app.may_quit()
    );
    assert!(!asks(app.press("x")));
    assert!(!asks(app.input(Input::Interrupt).cut_off_bot().wait(65.0)));
    assert_eq!(app.shell.listener().focus, Focus::Board, "a late key is read as in the game");
    assert!(app.input(Input::Interrupt).shell.pending.quit);

    let mut app = in_a_duel();
    app.input(Input::Interrupt).wait(0.5);
    (0..9).for_each(|_| _ = app.input(Input::Interrupt).wait(0.03));
    assert!(!app.wait(0.5).shell.pending.quit, "the keys were only held");
    assert!(app.input(Input::Interrupt).wait(0.2).shell.pending.quit);
}

#[test]
fn a_modifier_by_itself_is_not_any_key() {
    let mut app = TestApp::new();
    app.press("?").down(Key::LeftShift).down(Key::RightCtrl).down(Key::LeftAlt).down(Key::Other);
    assert!(app.text(80, 24).contains("Soft drop to the floor"));
    assert!(!app.press("x").text(80, 24).contains("Soft drop to the floor"));
}

#[test]
fn a_line_that_the_countdown_cuts_off_is_there_after_the_match() {
    let mut app = TestApp::online();
    app.choose("Play now").freeze_bot(true).as_owner(RoomRequest::Ready(None));
    app.press("\ntgood lu").as_owner(RoomRequest::Ready(Some(0)));
    assert!(app.text(80, 24).contains("Your message is kept"), "{}", app.text(80, 24));
    app.press("~").choose("Resign").choose("Yes, resign").wait(1.5).press("t");
    assert!(
        app.input(Input::Paste("ck\r\nto\tall\n".to_owned()))
            .text(80, 24)
            .contains("Say: good luck to all")
    );
}

#[test]
fn hangul_plays_by_its_place_and_the_input_method_is_named() {
    let mut app = in_a_countdown();
    let text = app.wait(1.3).press("ㅊ").text(80, 24);
    assert!(text.contains("Switch the Korean input"), "{text}");
    assert!(app.boards()[0].hold.unwrap().piece.is_some());
}

#[test]
fn the_hints_name_a_key_that_every_terminal_has() {
    let mut app = in_a_countdown();
    let hold = Binding::Act(Action::Hold);
    app.change_settings(|it| it.keys.replace(&[(hold, vec![Key::LeftShift, Key::Char('k')])]));
    assert!(board(&mut app).contains("K   hold"));
}

#[test]
fn the_lobby_s_cursor_goes_back_to_the_main_action_when_its_row_goes() {
    let mut app = TestApp::in_hall(cup::signed_up(0, &[]));
    app.select("Tournament cup");
    cup::organise(app.hall(), OrganiserAction::Close);
    app.wait(3.0);
    cup::create(app.hall(), cup::ORGANISER, &[]).unwrap();
    let text = app.wait(10.0).text(80, 24);
    assert!(text.contains("Tournament cup") && text.contains(say!(play_now_help)), "{text}");
}
