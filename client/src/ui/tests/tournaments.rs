//! Hearing of a tournament while in a room, pasting its roster, and the records that it leaves.

use minoduel_frontend::app::Event;
use minoduel_platform::qr;
use minoduel_shared::protocol::{OrganiserAction, Scoring, SeasonAction, SeasonRequest};
use minoduel_tests::sim::{Hall, cup};
use minoduel_words::say;

use super::TestApp;
use crate::terminal::Input;

fn in_a_room_when_a_tournament_is_made() -> TestApp {
    let mut hall = Hall::new(|_| {});
    hall.arrive("org");
    let mut app = TestApp::in_hall(hall);
    app.choose(say!(play_now)).wait(1.0);
    cup::create(app.hall(), cup::ORGANISER, &[("no_show", "600")]).unwrap();
    app.wait(1.0);
    app
}

#[test]
fn a_tv_has_the_whole_code_of_a_long_public_link() {
    let (mut app, link) =
        (TestApp::online(), format!("https://example.org/{}", "club/".repeat(15)));
    app.shell.handle(Event::PageUrl(link.clone()));
    let text = app.press("\t\t\t").choose(say!(tv_mode)).wait(1.0).text(160, 50);
    assert!(qr::rows(&link).iter().all(|row| text.contains(row.trim())), "{text}");
}

#[test]
fn someone_in_a_room_hears_of_a_tournament_signs_up_there_and_is_taken_to_their_match() {
    let mut app = in_a_room_when_a_tournament_is_made();
    assert!(app.wait(20.0).text(80, 24).contains("\"cup\" is open"));
    let text = app.press("~").choose("Sign up for cup").wait(1.0).text(80, 24);
    assert!(text.contains("You have signed up") && text.contains("Free seat"), "{text}");
    assert!(!app.press("~").text(80, 24).contains("Sign up for"));
    cup::sign_up(app.hall(), "bo");
    app.wait(1.0);
    cup::organise(app.hall(), OrganiserAction::Start);
    assert!(app.wait(2.0).text(80, 24).contains("cup: Final"));
}

#[test]
fn a_room_stops_offering_a_tournament_that_is_no_longer_open() {
    let mut app = in_a_room_when_a_tournament_is_made();
    assert!(app.press("~").text(80, 24).contains("Sign up for cup"));
    cup::organise(app.press("~").hall(), OrganiserAction::Close);
    assert!(!app.wait(8.0).press("~").text(80, 24).contains("Sign up for"));
}

#[test]
fn someone_in_a_room_checks_in_there() {
    let mut app = in_a_room_when_a_tournament_is_made();
    app.press("~").choose("Sign up for cup").wait(1.0);
    app.hall().visitors[cup::ORGANISER].session.attend(Some(cup::name("cup")), false);
    cup::organise(app.hall(), OrganiserAction::SetCheckIn(true));
    assert!(app.wait(20.0).text(80, 24).contains("To check in"));
    app.press("~").choose("Check in for cup").wait(1.0);
    assert!(!cup::info(app.hall()).state.standings[0].must_check_in);
}

#[test]
fn a_pasted_column_is_shown_as_names_before_they_are_added() {
    let mut app = TestApp::in_hall(Hall::new(|_| {}));
    app.press("\t\t").choose(say!(new_tournament)).wait(0.5).press("\n").wait(1.0);
    app.press("~")
        .choose(say!(paste_roster))
        .input(Input::Paste("Name\tPaid\rann\tyes\rBo Li\tno\r".to_owned()));
    assert!(app.text(80, 24).contains("ann, Bo Li"), "{}", app.text(80, 24));
    assert!(app.choose(say!(add)).wait(1.0).text(80, 24).contains("2 players"));
}

#[test]
fn pools_a_season_and_a_profile_fit_a_small_terminal() {
    let mut hall = cup::signed_up(8, &[("pools", "2")]);
    hall.ask(cup::ORGANISER, SeasonRequest::Create(cup::name("spring"), Scoring::default()))
        .unwrap();
    let add = SeasonAction::AddTournament(cup::name("cup"));
    hall.ask(cup::ORGANISER, SeasonRequest::Organise(None, add)).unwrap();
    cup::organise(&mut hall, OrganiserAction::Start);
    cup::finish(&mut hall);
    let mut app = TestApp::in_hall(hall);
    let mut screens = Vec::new();
    let mut look = |app: &mut TestApp| screens.push(app.wait(1.0).text(80, 24));
    look(app.wait(1.0).press("\t\t").choose("Season \"spring\""));
    look(app.choose("2. p2"));
    look(app.press("\t\t"));
    look(app.press("\t\t\t").choose("cup").wait(1.0).press("\t"));
    for (screen, parts) in screens.iter().zip([
        &[
            "Led by p1 after 1 tournament",
            "played 1, best 2nd, 18 points",
            "Points by place: 25, 18",
        ][..],
        &["4-1 Duels won-lost", "(provisional)", "PPS 4.", "█", "VS 0.0"],
        &["p1", "0 wins, 1 loss", "M matches"],
        &["Pool A", "Pool B", "p8"],
    ]) {
        assert!(parts.iter().all(|part| screen.contains(part)), "{screen}");
    }
}
