//! A snapshot of each screen. After a deliberate change, run the tests with `INSTA_UPDATE=always`
//! and read the difference.

mod stage;

use std::time::Duration;

use minoduel_shared::{
    engine::{Controls, Piece},
    protocol::{
        ClientMessage, MatchId, MatchRow, Name, Notice, Page, PlayerRow, Rating, ServerMessage,
        Text,
        v1::{Reason, Seat, Verdict},
    },
    replay::{Replay, State},
    solo::Mode,
};
use ratatui::style::Color;
use strum::VariantArray;

use self::stage::Stage;
use super::{
    ThemeName,
    canvas::width_of,
    screen::Event,
    screens::{ConfirmQuit, Invitation, Servers, SoloGame, Viewer},
    theme::{Theme, Tile},
};
use crate::{
    net::{Found, LinkError, LinkEvent, Source},
    saved::{list_replays, read_replay},
};

/// Pins the screen at 80×24, and checks that it draws in every theme at awkward sizes too.
#[track_caller]
fn check(name: &str, stage: &mut Stage) {
    for (columns, rows) in [
        (0, 0),
        (1, 1),
        (39, 12),
        (40, 13),
        (59, 40),
        (60, 16),
        (79, 23),
        (107, 24),
        (160, 50),
        (250, 14),
    ] {
        assert!(stage.theme(ThemeName::Ascii).text(columns, rows).is_ascii());
        assert_eq!(
            stage.theme(ThemeName::Auto).text(columns, rows).lines().count(),
            usize::from(rows)
        );
    }
    insta::assert_snapshot!(name, stage.text(80, 24), name);
}

fn in_a_duel() -> Stage {
    let mut stage = Stage::online();
    stage.press("\n\n").wait(3.0).press("d f cx< z>> ").wait(9.2);
    stage
}

#[test]
fn menus() {
    let mut stage = Stage::new(|_| None);
    check("menu", &mut stage);
    check("solo_menu", stage.press("vvvv\n"));
    check("settings", stage.press("~vv\nvvv"));
    check("no_replays", stage.press("~^\n"));
    check(
        "invitation",
        &mut Stage::new(|_| Some(Box::new(Invitation::new("http://192.0.2.7:7770/".into())))),
    );
    check("confirm_quit", &mut Stage::new(|_| Some(Box::new(ConfirmQuit::new(3)))));
}

#[test]
fn servers() {
    let mut stage = Stage::new(|_| {
        Some(Box::new(Servers::without_search(minoduel_shared::protocol::Role::Play)))
    });
    check("no_servers", &mut stage);
    let attic = Ok((Text::lossy("Attic"), Duration::from_millis(3), 5));
    for (address, source, status) in
        [("old.local", Source::Recent, Err(LinkError::Lost)), ("192.0.2.7", Source::Lan, attic)]
    {
        stage.app.news(
            Duration::ZERO,
            1,
            Event::Found(Found { address: address.parse().unwrap(), source, status }),
        );
    }
    check("servers", &mut stage);
}

#[test]
fn rooms() {
    let mut stage = Stage::online();
    check("room_list", &mut stage);
    check("new_room", stage.press("v\n"));
    let mut turned_away = Stage::online();
    let why = Notice { code: Text::lossy("password"), text: Text::lossy("no") };
    check("waiting", turned_away.press("vv\n").tell(LinkEvent::Message(ServerMessage::Waiting)));
    check(
        "password",
        turned_away.tell(LinkEvent::Message(ServerMessage::Refused(why))).press("pw"),
    );
    stage.press("~^\ntgl hf\n");
    // The advice names terminals for the system that it runs on.
    if cfg!(target_os = "linux") {
        check("room", &mut stage);
    }
    stage.app.cx.releases = true;
    check("room_menu", stage.press("~"));
    check("room_rules", stage.press("~o"));
    check("countdown", stage.press("~\n").wait(1.0));
    check(
        "failure",
        stage.tell(LinkEvent::Down(LinkError::Version {
            address: "den".parse().unwrap(),
            theirs: 9,
        })),
    );
}

#[test]
fn a_match() {
    let mut stage = in_a_duel();
    check("duel", &mut stage);
    insta::assert_snapshot!("duel_small", stage.text(60, 16));
    insta::assert_snapshot!("duel_large", stage.text(160, 50));
    insta::assert_snapshot!("duel_too_small", stage.text(50, 16));
    for theme in [ThemeName::Mono, ThemeName::Ascii, ThemeName::ColourBlind] {
        insta::assert_snapshot!(
            format!("duel_{}", <&str>::from(theme)),
            stage.theme(theme).text(80, 24)
        );
    }
    check("help", stage.press("?"));
    check("duel_menu", stage.press("~~"));
    check("pause", stage.press("~").freeze_bot(true).wait(4.0));
    stage.freeze_bot(false).wait(3.5);
    while !stage.text(80, 24).contains("ROUND WON") {
        stage.press(" ");
    }
    check("round_result", &mut stage);
    stage.wait(6.0);
    while !stage.text(80, 24).contains("WINNER") {
        stage.press(" ");
    }
    check("match_result", stage.wait(1.0));
}

#[test]
fn a_handicap_shows_beside_its_well_at_every_size() {
    let mut stage = Stage::online();
    let handicap = vec![("attack".to_owned(), "150".to_owned())];
    stage.press("\n").as_owner(ClientMessage::SetHandicap { seat: Seat::Two, handicap });
    stage.as_owner(ClientMessage::Ready(Some(1))).press("\n").wait(4.0);
    for (columns, rows) in [(60, 13), (80, 24), (160, 50)] {
        let text = stage.text(columns, rows);
        let places: Vec<_> = text.lines().filter_map(|line| line.split_once("ATK 150%")).collect();
        assert!(
            matches!(places[..], [(left, _)] if width_of(left) < i32::from(columns) / 2),
            "{text}"
        );
    }
}

#[test]
fn a_result_ignores_keys_for_a_second_and_then_enter_asks_for_a_rematch() {
    let mut stage = in_a_duel();
    assert!(!stage.press("~v\n\n~\n").wait(0.4).text(80, 24).contains("is ready"));
    assert!(stage.wait(0.3).press("\n").text(80, 24).contains("ann is ready"));
}

#[test]
fn a_result_and_its_replay_outlast_the_server() {
    let mut stage = in_a_duel();
    let why = Notice { code: Text::lossy("stopped"), text: Text::lossy("the server has stopped") };
    stage.press("~v\n").wait(0.5).tell(LinkEvent::Down(LinkError::Closed(why)));
    check("result_without_server", stage.wait(1.0).press("\tto"));
    assert!(stage.press("r").text(80, 24).contains("seek"));
    assert!(stage.press("~~").text(80, 24).contains("Settings"));
}

#[test]
fn an_opponent_whose_connection_closes_is_named_before_the_pause() {
    let text = in_a_duel().cut_off_bot().text(80, 24);
    assert!(text.contains("Zoë is disconnected") && !text.contains("PAUSED"), "{text}");
}

#[test]
fn no_menu_pauses_a_duel_and_esc_alone_gives_nothing_up() {
    let mut stage = in_a_duel();
    let before = stage.press("~[D").text(80, 24);
    let after = stage.wait(2.0).text(80, 24);
    assert!(
        before.contains("0:11") && after.contains("0:13") && after.contains("Resign"),
        "{after}"
    );
    assert!(!stage.press(&"~".repeat(9)).text(80, 24).contains("wins"));
}

#[test]
fn a_tick_that_is_not_drawn_would_have_drawn_the_same() {
    let mut stage = Stage::online();
    stage.press("\n\n").wait(3.2);
    let (mut shown, mut skipped) = (stage.buffer(80, 24), 0);
    for _ in 0..1800 {
        let now = stage.wait(0.001).buffer(80, 24);
        if stage.app.take_changed() {
            shown = now;
        } else {
            assert!(now == shown, "{}", stage.text(80, 24));
            skipped += 1;
        }
    }
    assert!(skipped > 1200, "{skipped}");
}

#[test]
fn solo() {
    let mut stage = Stage::new(|cx| Some(Box::new(SoloGame::new(cx, Mode::Marathon, None))));
    check("solo", stage.wait(1.3).press("d f c"));
    check("solo_pause", stage.press("p").wait(60.0));
    check("solo_game_over", stage.press("p").wait(1.3).press(&" ".repeat(14)).wait(1.0));
    let again = stage.press("r").text(80, 24);
    assert!(again.contains("0:00") && !again.contains("Play again"), "{again}");
}

#[test]
fn a_solo_game_that_is_given_up_is_kept_unless_it_had_hardly_begun() {
    let mut stage = Stage::new(|cx| Some(Box::new(SoloGame::new(cx, Mode::Marathon, None))));
    let pieces_kept = |stage: &Stage| {
        let pieces = |path: &_| match read_replay(path).unwrap().final_state() {
            Ok(State::Solo(solo)) => solo.well().totals().pieces,
            other => panic!("{other:?}"),
        };
        let mut all: Vec<_> =
            list_replays(&stage.app.cx.home).iter().map(|path| pieces(path)).collect();
        all.sort_unstable();
        all
    };
    assert_eq!(pieces_kept(stage.wait(1.3).press("d f  r")), [0; 0]);
    assert_eq!(pieces_kept(stage.wait(1.3).press(&"d f  ".repeat(4)).press("r")), [12]);
    assert_eq!(pieces_kept(stage.wait(1.3).press(&"d f ".repeat(5)).press("pvv\n")), [10, 12]);
}

fn viewing(bytes: &[u8]) -> Stage {
    Stage::new(|cx| Some(Box::new(Viewer::new(Replay::from_bytes(bytes).unwrap(), cx))))
}

#[test]
fn replays() {
    let mut stage = viewing(include_bytes!("../../../../shared/src/replay/fixtures/standard.mdr"));
    let at_rest = stage.press(" 5").text(80, 24);
    assert_ne!(stage.press("]").text(80, 24), at_rest);
    assert_eq!(stage.press("9<>5.,><").text(80, 24), at_rest);
    check("replay", stage.press("]][^ ").wait(1.0));
    check("charts", stage.press("\t"));
    check(
        "solo_replay",
        viewing(include_bytes!("../../../../shared/src/replay/fixtures/dig.mdr")).wait(2.0),
    );
}

#[test]
fn records() {
    let mut stage = Stage::online();
    let (names, rating) =
        (["ann", "김하늘"].map(Name::lossy), Rating { value: 1662, deviation: 290 });
    let rows = names
        .iter()
        .map(|name| PlayerRow { name: name.clone(), rating, wins: 12, losses: 3, draws: 0 })
        .collect();
    check(
        "leaderboard",
        stage.press("vvv\n").tell(LinkEvent::Message(ServerMessage::Players(Page {
            offset: 0,
            total: 2,
            rows,
        }))),
    );

    let (verdict, rules) =
        (Verdict { winner: Some(Seat::Two), reason: Reason::TopOut }, Name::lossy("standard"));
    let row = MatchRow {
        id: MatchId(1),
        ended: 0,
        names,
        verdict,
        score: [1, 2],
        ticks: 9,
        rules,
        rated: true,
        has_replay: true,
    };
    let text = stage
        .press("~v\n")
        .tell(LinkEvent::Message(ServerMessage::Matches(Page {
            offset: 0,
            total: 1,
            rows: vec![row],
        })))
        .text(80, 24);
    insta::assert_snapshot!(
        "history",
        text.replace(&super::words::date(0, "%F %H:%M"), "YYYY-MM-DD hh:mm")
    );
}

#[test]
fn in_every_theme_a_piece_its_ghost_the_stack_and_garbage_differ_by_glyph_or_shade() {
    let capabilities = Stage::new(|_| None).app.cx.capabilities;
    let light = |colour| {
        if let Color::Rgb(r, g, b) = colour {
            u32::from(r) + u32::from(g) + u32::from(b)
        } else {
            0
        }
    };
    for (&name, piece) in
        ThemeName::VARIANTS.iter().flat_map(|name| Piece::ALL.map(|piece| (name, piece)))
    {
        let theme = Theme::new(name, capabilities);
        let tiles = [
            Tile::Empty,
            Tile::Ghost(piece),
            Tile::Falling(piece),
            Tile::Locked(piece),
            Tile::Garbage,
        ];
        let looks = tiles
            .map(|tile| theme.tile(tile, theme.well))
            .map(|(glyphs, style)| (glyphs, style.fg.unwrap()));
        for (index, one) in looks.iter().enumerate() {
            let differs = |other: &([char; 2], Color)| match (one.1, other.1) {
                _ if one.0 != other.0 => true,
                (Color::Indexed(one), Color::Indexed(other)) => one != other,
                (one, other) => light(one).abs_diff(light(other)) > 60,
            };
            assert!(looks[..index].iter().all(differs), "{name:?} {:?}", tiles[index]);
        }
    }
}

#[test]
fn the_colour_blind_theme_tells_pieces_and_garbage_apart_without_any_colour() {
    let theme = Theme::new(ThemeName::ColourBlind, Stage::new(|_| None).app.cx.capabilities);
    let tiles = Piece::ALL.map(Tile::Locked).into_iter().chain([Tile::Garbage]);
    let glyphs: std::collections::HashSet<_> =
        tiles.map(|tile| theme.tile(tile, theme.well).0).collect();
    assert_eq!(glyphs.len(), 8);
}
