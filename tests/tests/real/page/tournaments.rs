//! Tournaments on the page.

use minoduel_tests::real::{Browser, Machine, WebPage};

use super::{Venue, visit_as_cy};
use crate::{
    api,
    hosting::host_link,
    tournaments::{has_entrants, largest_cup, organise},
};

page_test!(an_organiser_runs_one_from_the_page: shell, in CI: firefox webkit);
fn an_organiser_runs_one_from_the_page(browser: &Browser) {
    let Venue { machine, address, server: _server } = Venue::start();
    visit_as_cy(browser, &address, "")
        .sees("Welcome")
        .press("New tournament")
        .fill("Time to get ready", "1")
        .press("Create the tournament");
    browser
        .sees("Nobody has signed up yet")
        .press("Warm up")
        .sees("You are not in it")
        .press("Back to the tournament");
    for name in ["<b>x</b>", "bo"] {
        browser
            .press("More")
            .press("Add someone")
            .fill("Name", name)
            .press("Add them")
            .sees(&format!("{name} is in"));
    }
    browser
        .press("More")
        .press("Time to get ready")
        .fill("Seconds", "2")
        .press("Set it")
        .sees("now have 2 s to say ready")
        .press("Start it")
        .sees("Neither <b>x</b> nor bo came to match 1")
        .press("Decide match 1")
        .press("Award it to bo");
    browser
        .sees("won by bo")
        .press("Bracket")
        .press("Match 1: <b>x</b> v bo")
        .press("Play it again");
    browser.sees("there is no champion until").press("Make this change").sees("under way");

    let elsewhere = Machine::default();
    let ann = elsewhere.terminal(&format!("minoduel join {address} --name ann --tournament cup"));
    browser
        .press("Let ann in")
        .sees("3 entrants")
        .press("Standings")
        .press("ann")
        .press("Make them organiser");
    ann.sees("You are now the organiser of cup");
    for (kind, line) in [("csv", "export --csv"), ("json", "export")] {
        assert_eq!(
            browser.saved_file(&format!("Export as {}", kind.to_uppercase())),
            (format!("cup.{kind}"), organise(&machine, &address, line))
        );
    }
}

page_test!(the_host_deletes_one_from_the_page: native);
fn the_host_deletes_one_from_the_page(browser: &impl WebPage) {
    let Venue { machine, address, server: _server } = Venue::start();
    organise(&machine, &address, "create cup");
    let link = host_link(&machine, &address);
    visit_as_cy(browser, &address, &link[link.find('#').unwrap()..]).sees("Host");
    browser.visit(&address, "#tournament=cup").sees("Nobody has signed up yet");
    browser.press("More").press("Delete the tournament").press("Make this change");
    browser.sees("New tournament");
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
    let is_readable = "document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll('.bracket button span')].every(
        (it) => it.scrollWidth <= it.clientWidth && parseFloat(getComputedStyle(it).fontSize) >= 13)";
    let in_view = |text: &str| {
        format!(
            "[...document.querySelectorAll('.bracket span')].some((it) => it.textContent == '{text}' && ((box) => box.top > 0 && box.bottom < innerHeight && box.right < innerWidth)(it.getBoundingClientRect()))"
        )
    };
    browser.until(is_readable).until(&in_view("Entrant name 065"));
    browser
        .press("Winners' round 7")
        .until(&in_view("winner of 249"))
        .until(&in_view("winner of 253"));
    browser.press("Losers").until(&in_view("Entrant name 256")).until(is_readable);
}

page_test!(the_tv_shows_tonight_s_wins_and_then_a_tournament_to_its_champion: shell);
fn the_tv_shows_tonight_s_wins_and_then_a_tournament_to_its_champion(browser: &Browser) {
    let Venue { machine, address, server: _server } = Venue::start();
    let run = |line: &str| organise(&machine, &address, line);
    browser.visit(&address, "#tv").sees("TONIGHT'S WINS").sees("Nobody has won a match yet");
    let bot = |flags: &str| machine.run(&format!("minoduel bot {address} {flags}"));
    let _casual = ["hal", "kitt"].map(|name| {
        bot(&format!(
            "--name {name} --level 1 --pps 10 --first-to 1 --rules quick.toml --matches 1"
        ))
    });
    browser.stops_seeing("Nobody has won a match yet");

    run("create cup --rules still.toml --first-to 25");
    browser.sees("signing up").sees(&format!("{}#tournament=cup&join", browser.url(&address)));
    let _bots = ["a", "b", "c", "d", "e"]
        .map(|name| bot(&format!("--name {name} --tournament cup --pps 0.5")));
    run("add cup ghost");
    has_entrants(&address, 6);
    run("seed cup a b c d e ghost");
    run("start");
    browser
        .sees("CALLED")
        .sees("c (ready) v ghost")
        .sees("NEXT")
        .sees("a v winner of 2")
        .sees("SEMI-FINALS");
    run("award cup 4 c");
    browser.until("document.querySelectorAll('.duels svg:has(path:nth-of-type(2))').length == 4");
    browser
        .until("document.querySelector('.way-in').getBoundingClientRect().bottom <= innerHeight");
    for line in ["award cup 2 d --yes", "award cup 5 a --yes", "award cup 6 b --yes"] {
        run(line);
    }
    // The final has the whole screen.
    browser.sees("rows high").sees("cup: Final");
    run("award cup 7 b --yes");
    browser.sees("CHAMPION").sees("won by b");
}
