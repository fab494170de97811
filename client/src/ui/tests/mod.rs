//! A snapshot of each screen. After a deliberate change, run the tests with `INSTA_UPDATE=always`
//! and read the difference.

mod battles;
mod frames;
mod keys;
mod languages;
mod looks;
mod players;
mod test_app;
mod test_server;
mod tournaments;
mod training;
mod whole_server;
pub(super) mod written;

use std::time::Duration;

use minoduel_frontend::{
    app::{Command, Event, ListId, Origin, Purpose, ServerStatus, view},
    settings::ThemeName,
};
use minoduel_shared::{
    engine::Controls,
    protocol::{
        Line, MatchId, MatchResult, MatchRow, Name, Notice, Page, PlayerResult, PlayerRow, Rating,
        Refusal, Reply, Role, RoomRequest, ServerMessage, wire::Reason,
    },
    replay::{Replay, State},
    solo::Mode,
};

use self::test_app::TestApp;
use super::canvas::width_of;
use crate::{
    date::local_date,
    net::{Found, LinkError, SocketEvent},
    storage::{list_replays, read_replay},
    terminal::Input,
};

/// Pins the screen at 80×24, and checks that it draws in every theme at awkward sizes too.
#[track_caller]
fn check(name: &str, app: &mut TestApp) {
    for (columns, rows) in [
        (0, 0),
        (1, 1),
        (39, 12),
        (40, 13),
        (59, 40),
        (60, 16),
        (79, 23),
        (107, 24),
        (128, 46),
        (160, 50),
        (190, 50),
        (250, 14),
    ] {
        assert!(app.theme(ThemeName::Ascii).text(columns, rows).is_ascii());
        // Drawing must not panic.
        app.theme(ThemeName::Auto).grid(columns, rows);
    }
    insta::assert_snapshot!(name, app.text(80, 24), name);
}

fn in_a_duel() -> TestApp {
    let mut app = TestApp::online();
    app.choose("Play now").press("\n").wait(3.0).press("d f cx< z>> ").wait(9.2);
    app
}

#[test]
fn duels_with_no_server() {
    check("against_bot", TestApp::new().choose("Play a bot"));
    let mut app = TestApp::new();
    check("versus_warning", app.choose("More").choose("Two players"));
    check("versus", app.press("\n"));
}

#[test]
fn menus() {
    let mut app = TestApp::new();
    check("menu", &mut app);
    check("solo_menu", app.press("\t").choose("Solo"));
    check("settings", app.press("~s").select("SDF"));
    check("no_replays", app.press("~").choose("Replays"));
    let mut app = TestApp::new();
    app.shell.app.device_mut().hosting.guests = 3;
    app.shell.handle(Event::Command(Command::Quit));
    check("confirm_quit", &mut app);
}

#[test]
fn every_setting_option_and_rule_has_a_line_of_help() {
    let mut app = TestApp::online();
    let settings = app.press("s").shell.app.view().dialog.unwrap();
    let room = app.press("~").choose("Play with a friend").shell.app.view().dialog.unwrap();
    let cup = app.press("~\t\t").choose("New tournament").shell.app.view().dialog.unwrap();
    for field in [&settings, &room, &cup].into_iter().flat_map(|it| it.fields()) {
        let is_a_key = matches!(field.input, view::Input::Binding { .. });
        assert!(is_a_key || field.help.is_some(), "{}", field.label);
    }
}

#[test]
fn a_long_notice_keeps_its_start_and_an_invitation_names_the_room() {
    let mut app = TestApp::online();
    app.choose("Play now").as_owner(RoomRequest::TakeRole(Role::Watch));
    assert!(app.text(80, 24).contains("join den.local --room"), "{}", app.text(80, 24));
    let words = format!("The cause. {}", "And so on. ".repeat(15));
    app.receive(&ServerMessage::Notice(Notice::Announcement(Line::lossy(&words))));
    assert!(app.text(80, 24).contains("The cause."), "{}", app.text(80, 24));
}

fn attic() -> ServerStatus {
    let round_trip = Duration::from_millis(3);
    ServerStatus { name: "Attic".to_owned(), round_trip, has_password: false, people: Some(5) }
}

/// The list of servers, with no search of the network behind it.
fn servers_list(found: impl Iterator<Item = Found>) -> TestApp {
    let mut app = TestApp::new();
    app.shell.app.handle(Event::Command(Command::Show(ListId::Servers(Purpose::Play))));
    while app.shell.app.poll_effect().is_some() {}
    for found in found {
        let event = app.shell.backend.searcher.note(found);
        app.shell.app.handle(event);
    }
    app.shell.tick(Duration::ZERO);
    app
}

#[test]
fn servers() {
    let showing = |found: Vec<(&str, _, _)>| {
        servers_list(found.into_iter().map(|(address, origin, status)| Found {
            address: address.parse().unwrap(),
            origin,
            id: None,
            status,
        }))
    };
    check("no_servers", &mut showing(Vec::new()));
    let attic = Ok(attic());
    let cellar = ServerStatus {
        name: "Cellar".to_owned(),
        has_password: true,
        people: None,
        ..self::attic()
    };
    let found = vec![
        ("old.local", Origin::Recent, Err(LinkError::Lost)),
        ("192.0.2.7", Origin::Lan, attic),
        ("192.0.2.8", Origin::Lan, Ok(cellar)),
    ];
    check("servers", &mut showing(found));
}

#[test]
fn rooms() {
    let mut app = TestApp::online();
    check("room_list", &mut app);
    check("invitation", TestApp::online().choose("Play now").press("i"));
    check("new_room", app.choose("Play with a friend"));
    check("waiting", TestApp::online().press("\t\t\t").choose("Watch a match"));
    check(
        "password",
        TestApp::online()
            .refuse_entry(Refusal::Password)
            .press("\t\t\t")
            .choose("Watch a match")
            .press("pw"),
    );
    app.press("~").choose("Play now").press("tgl hf\n");
    // The advice names terminals for the system that it runs on.
    if cfg!(target_os = "linux") {
        check("room", &mut app);
    }
    app.input(Input::ReportsReleases(true));
    check("room_menu", app.press("~"));
    check("room_rules", app.press("~o"));
    check("countdown", app.press("~\n").wait(1.0));
    check(
        "failure",
        app.on_socket(SocketEvent::Closed(LinkError::Version {
            address: "den".parse().unwrap(),
            theirs: 9,
        })),
    );
}

#[test]
fn a_match() {
    let mut app = in_a_duel();
    check("duel", &mut app);
    insta::assert_snapshot!("duel_small", app.text(60, 16));
    insta::assert_snapshot!("duel_large", app.text(128, 46));
    insta::assert_snapshot!("duel_wide", app.text(182, 46));
    insta::assert_snapshot!("duel_too_small", app.text(50, 16));
    for theme in [ThemeName::Mono, ThemeName::Ascii, ThemeName::ColourBlind] {
        insta::assert_snapshot!(
            format!("duel_{}", <&str>::from(theme)),
            app.theme(theme).text(80, 24)
        );
    }
    check("quit_in_match", app.input(Input::Interrupt));
    check("help", app.press("~?"));
    check("duel_menu", app.press("~~"));
    check("pause", app.press("~").freeze_bot(true).wait(4.0));
    app.freeze_bot(false).wait(3.5);
    while !app.text(80, 24).contains("ROUND WON") {
        app.press(" ");
    }
    check("round_result", &mut app);
    app.wait(6.0);
    while !app.text(80, 24).contains("WINNER") {
        app.press(" ");
    }
    check("match_result", app.wait(1.0));
}

#[test]
fn a_handicap_shows_beside_its_board_at_every_size() {
    let mut app = TestApp::online();
    let handicap = vec![("attack".to_owned(), "150".to_owned())];
    let ann = app.player_id();
    app.choose("Play now").as_owner(RoomRequest::SetHandicap(ann, handicap));
    app.as_owner(RoomRequest::Ready(Some(1))).press("\n").wait(4.0);
    for (columns, rows) in [(60, 13), (80, 24), (128, 46), (190, 50)] {
        let text = app.text(columns, rows);
        let places: Vec<_> = text.lines().filter_map(|line| line.split_once(" 150%")).collect();
        assert!(
            matches!(places[..], [(left, _)] if width_of(left) < i32::from(columns) / 2),
            "{text}"
        );
    }
}

#[test]
fn a_result_ignores_keys_for_a_second_and_then_enter_asks_for_a_rematch() {
    let mut app = in_a_duel();
    assert!(
        !app.press("~")
            .choose("Resign")
            .choose("Yes, resign")
            .press("\n~\n")
            .wait(0.4)
            .text(80, 24)
            .contains("Waiting for")
    );
    assert!(app.wait(0.3).press("\n").text(80, 24).contains("Waiting for"));
}

#[test]
fn a_result_and_its_replay_outlast_the_connection() {
    let mut app = in_a_duel();

    app.press("~")
        .choose("Resign")
        .choose("Yes, resign")
        .wait(0.5)
        .receive(&ServerMessage::Closed(Refusal::Banned));
    check("result_without_server", app.wait(1.0).press("\tto"));
    assert!(app.press("r").text(80, 24).contains("seek"));
    assert!(app.press("~~").text(80, 24).contains("settings"));
}

#[test]
fn an_opponent_whose_connection_closes_is_named_before_the_pause() {
    let text = in_a_duel().cut_off_bot().text(80, 24);
    assert!(text.contains("Zoë is disconnected") && !text.contains("PAUSED"), "{text}");
}

#[test]
fn no_menu_pauses_a_duel_and_esc_alone_gives_nothing_up() {
    let mut app = in_a_duel();
    let before = app.press("~[D").text(80, 24);
    let after = app.wait(2.0).text(80, 24);
    assert!(
        before.contains("0:11") && after.contains("0:13") && after.contains("Resign"),
        "{after}"
    );
    assert!(!app.press(&"~".repeat(9)).text(80, 24).contains("wins"));
}

#[test]
fn a_tick_that_is_not_drawn_would_have_drawn_the_same() {
    let mut app = TestApp::online();
    app.choose("Play now").press("\n").wait(3.2);
    let (mut shown, mut skipped) = (app.grid(80, 24), 0);
    for _ in 0..1800 {
        let now = app.wait(0.001).grid(80, 24);
        if app.shell.take_frame(&shown).is_some() {
            shown = now;
        } else {
            assert!(now == shown, "{}", app.text(80, 24));
            skipped += 1;
        }
    }
    assert!(skipped > 1200, "{skipped}");
}

#[test]
fn solo() {
    let mut app = TestApp::solo(Mode::Marathon);
    check("solo", app.wait(1.3).press("d f c"));
    check("solo_pause", app.press("p").wait(60.0));
    check("solo_game_over", app.press("p").wait(1.3).press(&" ".repeat(14)).wait(1.0));
    let again = app.press("r").text(80, 24);
    assert!(again.contains("0:00") && !again.contains("Play again"), "{again}");
}

#[test]
fn a_solo_game_that_is_given_up_is_kept_unless_it_had_hardly_begun() {
    let mut app = TestApp::solo(Mode::Marathon);
    let pieces_kept = |app: &TestApp| {
        let pieces = |path: &_| match read_replay(path).unwrap().final_state() {
            Ok(State::Solo(solo)) => solo.well().totals().pieces,
            other => panic!("{other:?}"),
        };
        let mut all: Vec<_> = list_replays(&app.folders())
            .iter()
            .map(|name| pieces(&crate::storage::replays_folder(&app.folders()).join(name)))
            .collect();
        all.sort_unstable();
        all
    };
    assert_eq!(pieces_kept(app.wait(1.3).press("d f  r")), [0; 0]);
    assert_eq!(pieces_kept(app.wait(1.3).press(&"d f  ".repeat(4)).press("r")), [12]);
    assert_eq!(
        pieces_kept(app.wait(1.3).press(&"d f ".repeat(5)).press("p").choose("Leave")),
        [10, 12]
    );
}

#[test]
fn bests_that_cannot_be_read_are_told_of_in_every_game_and_never_shown_as_saved() {
    let mut app = TestApp::new();
    std::fs::write(app.folders().data.join("bests.json"), "{").unwrap();
    app.press("\t").choose("Solo").choose("Marathon").wait(1.3).press(&" ".repeat(14)).wait(1.0);
    assert!(app.text(80, 24).contains("best is not saved"), "{}", app.text(80, 24));
    let again = app.press("r").text(80, 24);
    let best = again.lines().find_map(|row| row.split_once("Best")).unwrap().1.trim();
    assert!(best == "-" && again.contains("Cannot use"), "{again}");
}

fn viewing(bytes: &[u8]) -> TestApp {
    TestApp::with(Event::Watch {
        replay: Box::new(Replay::from_bytes(bytes).unwrap()),
        reviews: false,
    })
}

#[test]
fn replays() {
    let mut app = viewing(include_bytes!("../../../../shared/src/replay/fixtures/standard.mdr"));
    let at_rest = app.press(" 5").text(80, 24);
    assert_ne!(app.press("]").text(80, 24), at_rest);
    assert_eq!(app.press("9<>5.,><").text(80, 24), at_rest);
    check("replay", app.press("]][^ ").wait(1.0));
    insta::assert_snapshot!("replay_large", app.text(128, 46));
    check("replay_help", app.press("?"));
    check("charts", app.press("~\t"));
    check(
        "solo_replay",
        viewing(include_bytes!("../../../../shared/src/replay/fixtures/dig.mdr")).wait(2.0),
    );
}

#[test]
fn records() {
    let mut app = TestApp::online();
    let (names, rating) =
        (["ann", "김하늘"].map(Name::lossy), Rating { value: 1662, deviation: 290 });
    let rows = names
        .iter()
        .map(|name| PlayerRow { name: name.clone(), rating, wins: 12, losses: 3, draws: 0 })
        .collect();
    check(
        "leaderboard",
        app.answer_lists_with(Reply::Players(Page { offset: 0, total: 2, rows }))
            .press("\t\t")
            .choose("Leaderboard"),
    );

    let result = |name: &Name, place, score| PlayerResult {
        name: name.clone(),
        team: None,
        place,
        score,
        knockouts: 0,
    };
    let row = MatchRow {
        id: MatchId(1),
        ended: 0,
        result: MatchResult {
            is_battle: false,
            winner: Some(names[1].clone()),
            reason: Reason::TopOut,
            player_count: 2,
            players: vec![result(&names[0], 2, 1), result(&names[1], 1, 2)],
            ticks: 9,
        },
        rules: Name::lossy("standard"),
        rated: true,
        has_replay: true,
        is_unlisted: false,
    };
    let history = Reply::Matches(Page { offset: 0, total: 1, rows: vec![row] });
    let text = app.press("~").answer_lists_with(history).choose("Match history").text(80, 24);
    insta::assert_snapshot!(
        "history",
        text.replace(&local_date(0, "%F %H:%M"), "YYYY-MM-DD hh:mm")
    );
}

#[test]
fn the_leaderboard_is_asked_for_again_while_it_is_in_view() {
    let mut app = TestApp::online();
    let page = |wins| {
        let rating = Rating { value: 1500, deviation: 0 };
        let row = PlayerRow { name: Name::lossy("bo"), rating, wins, losses: 0, draws: 0 };
        Reply::Players(Page { offset: 0, total: 1, rows: vec![row] })
    };
    assert!(
        app.answer_lists_with(page(1))
            .press("\t\t")
            .choose("Leaderboard")
            .text(80, 24)
            .contains("1 win")
    );
    assert!(app.answer_lists_with(page(2)).wait(4.0).text(80, 24).contains("2 wins"));
}

#[test]
fn a_server_that_is_reached_at_a_later_address_has_one_row() {
    let found =
        [("fd00::7", Err(LinkError::Lost)), ("192.0.2.7", Ok(attic()))].map(|(address, status)| {
            Found {
                address: address.parse().unwrap(),
                origin: Origin::Lan,
                id: Some("attic".to_owned()),
                status,
            }
        });
    let text = servers_list(found.into_iter()).text(80, 24);
    assert!(text.contains("Attic (192.0.2.7)") && !text.contains("no answer"), "{text}");
}
