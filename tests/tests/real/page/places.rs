//! One person is one name, and no place is lost without a word.

use std::time::Duration;

use minoduel_tests::real::{Proxy, WebPage};
use minoduel_web_module::Scope;
use serde_json::json;

use super::{ENTER, Venue, has_begun, visit_as_cy};
use crate::{
    api,
    look::{self, RIGHT},
};

fn rooms(venue: &Venue) -> serde_json::Value {
    api(&venue.address, "/api/rooms")["rooms"].take()
}

page_test!(a_reopened_tab_has_the_seat_and_a_second_tab_takes_it_only_when_asked_to: native);
fn a_reopened_tab_has_the_seat_and_a_second_tab_takes_it_only_when_asked_to(
    browser: &impl WebPage,
) {
    let venue = Venue::start();
    let ann = venue.seat_both(browser, &venue.address);
    browser.replace_tab().visit(&venue.address, "").sees("Cy (you)").sees("READY");
    assert_eq!(
        (&rooms(&venue)[0]["players"], &rooms(&venue)[0]["spectators"]),
        (&json!(["ann", "Cy"]), &json!(0))
    );

    // A duplicated tab starts with a copy of the first one's own storage.
    let own = browser.entries(Scope::Tab);
    let first = browser.new_tab();
    browser.visit(&venue.address, "healthz").set_entries(Scope::Tab, own);
    browser
        .visit(&venue.address, "#room=room-1")
        .sees("this one only watches")
        .sees("Watching: 1 person");
    let second = browser.new_tab();
    browser
        .visit(&venue.address, "#tv")
        .sees("#room=room-1&play")
        .turn_to(&first)
        .sees("Cy (you)")
        .sees("Watching: 1 person")
        .press("Ready");
    look::round_has_begun(&ann);

    browser
        .turn_to(&second)
        .visit(&venue.address, "#room=room-1&play")
        .sees("only one tab can play")
        .press("Move here")
        .sees("Resign");
    has_begun(browser).tap(" ");
    look::board_holds(&ann, RIGHT, 8);
    browser.turn_to(&first).sees("You are playing in another tab").sees("You are watching");
    assert_eq!(
        (&rooms(&venue)[0]["playing"], &rooms(&venue)[0]["queue"]),
        (&json!(true), &json!(0))
    );
}

page_test!(back_asks_before_it_costs_a_place_and_another_site_does_not_cost_it: native);
fn back_asks_before_it_costs_a_place_and_another_site_does_not_cost_it(browser: &impl WebPage) {
    let venue = Venue::start();
    let players = ["ann", "bo"].map(|name| venue.join(name));
    visit_as_cy(browser, &venue.address, "")
        .press("Join the queue: room-1")
        .sees("number 1 in the queue");
    let di = venue.join("di");
    di.sees("number 2 in the queue");
    browser
        .back()
        .sees("You would lose your place")
        .tap(ENTER)
        .stops_seeing("You would lose")
        .is_at("#room=room-1");
    browser.visit(&venue.address, "healthz").back().sees("number 1 in the queue");

    browser.back().press("Leave").sees("Play now");
    di.sees("number 1 in the queue");
    drop(players);
}

page_test!(a_place_that_goes_while_the_link_is_down_is_told_of: native);
fn a_place_that_goes_while_the_link_is_down_is_told_of(browser: &impl WebPage) {
    let venue = Venue::start();
    let proxy = Proxy::start(&venue.address, Duration::ZERO);
    let ann = venue.seat_both(browser, &proxy.address);
    let bo = venue.join("bo");
    bo.sees("number 1 in the queue");
    proxy.set_down(true);
    ann.sees("away");
    bo.sees("Your turn!");
    proxy.set_down(false);
    browser.sees("lost your place").sees("number 1 in the queue");
}

page_test!(a_place_is_taken_over_from_a_crashed_tab_and_by_the_name_from_another_device: native, in CI: shell);
fn a_place_is_taken_over_from_a_crashed_tab_and_by_the_name_from_another_device(
    browser: &impl WebPage,
) {
    let venue = Venue::start();

    let ann = venue.start_match(browser, &venue.address);
    has_begun(browser.crash_tab().visit(&venue.address, "").sees("Resign")).tap(" ");
    look::board_holds(&ann, RIGHT, 8);

    let same_person = json!({"name": "Cy", "token.cy": browser.stored("token.cy")});
    browser
        .crash_tab()
        .visit(&venue.address, "healthz")
        .set_entries(Scope::Browser, Default::default());
    ann.sees("Cy is disconnected");
    browser
        .remember(&venue.address, same_person)
        .visit(&venue.address, "#room=room-1&play")
        .sees("Cy, 2 rows high")
        .sees("Resign");
}

page_test!(a_question_about_losing_the_match_goes_when_the_match_does: native);
fn a_question_about_losing_the_match_goes_when_the_match_does(browser: &impl WebPage) {
    let venue = Venue::start();
    let ann = venue.start_match(browser, &venue.address);
    browser.press("Resign").sees("You would lose the match");
    ann.send("\x1b");
    ann.sees("Resign").send("\x1b[B\r");
    ann.sees("Yes, resign").send("\x1b[B\r");
    browser.sees("Cy wins").stops_seeing("You would lose the match");
}
