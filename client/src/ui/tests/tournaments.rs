//! Hearing of a tournament while in a room.

use minoduel_shared::protocol::OrganiserAction;
use minoduel_tests::sim::{Hall, cup};
use minoduel_words::say;

use super::TestApp;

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
