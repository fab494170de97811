//! Tournaments on the page.

use minoduel_tests::real::{Browser, Machine, WebPage};

use super::{Venue, visit_as_cy};
use crate::{
    api,
    hosting::host_link,
    tournaments::{largest_cup, organise, until_cup},
};

page_test!(an_organiser_runs_one_from_the_page: shell, in CI: firefox webkit);
fn an_organiser_runs_one_from_the_page(browser: &Browser) {
    let Venue { machine, address, server: _server } = Venue::start();
    visit_as_cy(browser, &address, "")
        .sees("Play now")
        .press("Club")
        .press("New tournament")
        .unfold("More options")
        .fill("Time to get ready", "1")
        .press("Create the tournament");
    browser
        .sees("Nobody has signed up yet")
        .sees("Invite")
        .stops_seeing("Start the tournament")
        .more("Warm up")
        .sees("You have not signed up")
        .press("Back to the tournament");
    for name in ["<b>x</b>", "bo"] {
        browser
            .press("More")
            .press("Add a player")
            .fill("Name", name)
            .press("Add")
            .sees(&format!("{name} is in"));
    }
    browser
        .press("More")
        .press("Change the time to get ready")
        .fill("Seconds", "2")
        .press("Apply")
        .sees("now have 2 s to get ready")
        .press("Start the tournament")
        .sees("Neither <b>x</b> nor bo came to match 1")
        .press("Decide match 1")
        .press("Make bo the winner");
    browser
        .sees("won by bo")
        .press("Bracket")
        .press("Match 1: bo beat <b>x</b> 2-0, by the organiser's decision")
        .press("Have it played again");
    browser.sees("There is no champion until").press("Confirm the change").sees("in progress");

    let elsewhere = Machine::default();
    let ann = elsewhere.terminal(&format!("minoduel join {address} --name ann --tournament cup"));
    browser
        .press("Accept ann")
        .sees("3 players")
        .press("Standings")
        .press("ann")
        .press("Make them an organiser too");
    ann.sees("You can now organise cup");
    for (kind, button, line) in
        [("csv", "A spreadsheet (CSV)", "export --csv"), ("json", "JSON", "export")]
    {
        assert_eq!(
            browser.more("Export").saved_file(button),
            (format!("cup.{kind}"), organise(&machine, &address, line))
        );
    }
    browser.more("Organisers").press("Make someone else the organiser").fill("Name", "ann");
    browser.press("Make them the organiser");
    until_cup(&address, |cup| (cup["organiser"] == "ann").then_some(()));
}

page_test!(someone_in_a_room_is_told_of_a_new_one_and_signs_up_there: shell);
fn someone_in_a_room_is_told_of_a_new_one_and_signs_up_there(browser: &Browser) {
    let Venue { machine, address, server: _server } = Venue::start();
    visit_as_cy(browser, &address, "#room=den&play").become_phone(390, 720).sees("Free seat");
    organise(&machine, &address, "create cup");
    browser.sees("The tournament \"cup\" is open").press("Sign up for cup");
    browser.sees("You have signed up as Cy").stops_seeing("Sign up for cup").sees("Free seat");
    // The room's panel fills a phone's screen, and must not take the place of news.
    assert_eq!(browser.evaluate("document.getElementById('status').checkVisibility()"), true);
    assert_eq!(api(&address, "/api/tournaments/cup")["standings"][0]["name"], "Cy");
}

page_test!(the_host_deletes_one_from_the_page: native);
fn the_host_deletes_one_from_the_page(browser: &impl WebPage) {
    let Venue { machine, address, server: _server } = Venue::start();
    organise(&machine, &address, "create cup");
    let link = host_link(&machine, &address);
    visit_as_cy(browser, &address, &link[link.find('#').unwrap()..])
        .press("Club")
        .sees("Host tools");
    browser.visit(&address, "#tournament=cup").sees("Nobody has signed up yet");
    browser.press("More").press("Delete the tournament").press("Confirm the change");
    browser.sees("Train");
    assert_eq!(api(&address, "/api/tournaments")["total"], 0);
}

page_test!(a_bracket_of_256_can_be_read_on_a_phone: shell);
fn a_bracket_of_256_can_be_read_on_a_phone(browser: &Browser) {
    let venue = Venue::start();
    largest_cup(&venue.address);
    browser
        .visit(&venue.address, "#tournament=cup")
        .become_phone(390, 720)
        .press("Winners")
        .sees("Entrant name 065");
    let is_readable = "document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll('.match span')].every(
        (it) => it.scrollWidth <= it.clientWidth && parseFloat(getComputedStyle(it).fontSize) >= 13)";
    let in_view = |text: &str| {
        format!(
            "[...document.querySelectorAll('.bracket span')].some((it) => it.textContent == '{text}' && ((box) => box.top > 0 && box.bottom < innerHeight && box.right < innerWidth)(it.getBoundingClientRect()))"
        )
    };
    browser.until(is_readable).until(&in_view("Entrant name 065"));
    browser
        .press("Winners' round 7")
        .until(&in_view("winner of #249"))
        .until(&in_view("winner of #253"));
    browser.press("Losers").until(&in_view("Entrant name 256")).until(is_readable);
}
