//! A battle's screens.

use super::{TestApp, check};
use crate::terminal::Input;

fn in_a_battle(seats: u64, teams: &str) -> TestApp {
    let mut app = TestApp::before_battle(seats, teams);
    app.choose("Play now").wait(0.5).press("\n").wait(3.0).press("d f cx< z>> ").wait(9.0);
    app
}

#[test]
fn any_number_of_seats_fits() {
    for seats in [3, 8, 16, 100] {
        let mut app = in_a_battle(seats, "none");
        check(&format!("battle_of_{seats}"), &mut app);
        if seats == 16 {
            insta::assert_snapshot!("battle_large", app.text(160, 46));
            insta::assert_snapshot!("battle_small", app.text(60, 14));
        }
    }
}

#[test]
fn a_room_lists_its_teams_or_as_many_as_fit() {
    for (seats, teams) in [(6, "2"), (100, "4")] {
        let mut app = TestApp::before_battle(seats, teams);
        app.input(Input::ReportsReleases(true));
        check(&format!("battle_room_of_{seats}"), app.choose("Play now").wait(0.5));
    }
}

#[test]
fn the_target_comes_first_and_then_the_team() {
    let mut app = in_a_battle(6, "2");
    let labels = |app: &TestApp| {
        app.text(80, 24).lines().nth(1).unwrap().chars().skip(40).collect::<String>()
    };
    // The fifth seat is an enemy's, and the second a teammate's.
    assert!(labels(app.press("5")).starts_with("▸[5]bot-5"), "{}", app.text(80, 24));
    assert!(labels(app.press("2")).starts_with("▸[5]bot-5"));
    check("team_battle", &mut app);
    assert!(app.press("e").text(80, 24).contains("▸even"));
}

#[test]
fn whoever_is_out_sees_their_place_and_then_watches_or_warms_up() {
    let mut app = in_a_battle(4, "none");
    while !app.text(80, 24).contains("You: 4th") {
        app.press(" ");
    }
    check("battle_out", app.press("w").wait(0.5));
    check("battle_grid", app.wait(3.0).press("e"));
    assert!(app.press("2").text(80, 24).lines().next().unwrap().contains("bot-2"));
    assert!(app.press("\t").text(80, 24).contains("Warm up"));
    app.press("\t").freeze_bot(true).wait(45.0);
    check("battle_round_result", &mut app);
}

#[test]
fn a_round_s_places_say_so_and_at_the_end_the_battle_s_are_everywhere() {
    let mut app = in_a_battle(3, "none");
    // She outlasts both bots in the first round, and is first out of each that follows.
    app.resign_bot(1).resign_bot(2).wait(2.0);
    assert!(app.text(80, 24).contains("wins round 1"), "{}", app.text(80, 24));
    for round in [2, 3] {
        app.ready_bots().press("\n").wait(4.0);
        while !app.text(80, 24).contains("You: 3rd") {
            app.press(" ");
        }
        let screen = app.text(80, 24);
        assert!(screen.contains(&format!("Round {round}  You: 3rd")), "{screen}");
        assert!(screen.contains("3RD THIS ROUND"), "{screen}");
        app.resign_bot(1).wait(2.0);
    }
    let screen = app.text(80, 24);
    assert!(screen.contains("2. ann") && screen.contains("You: 2nd"), "{screen}");
    assert!(screen.contains("2ND OF 3") && !screen.contains("Round"), "{screen}");
    check("battle_result", &mut app);
}

#[test]
fn a_team_that_the_server_chose_is_marked_and_can_be_kept() {
    let mut app = TestApp::before_battle(4, "2");
    assert!(app.choose("Play now").wait(0.5).text(80, 24).contains("yours may change"));
    app.press("~").choose("Stay in").wait(0.5);
    assert!(!app.text(80, 24).contains("yours may change"));
}
