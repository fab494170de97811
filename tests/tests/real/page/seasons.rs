//! Profiles, seasons, rosters and exports.

use minoduel_tests::real::{Browser, WebPage, eventually};

use super::{Venue, lose_to_cy, visit_as_cy};
use crate::{api, printed, seasons::first_week, tournaments::organise};

page_test!(a_name_opens_its_player_and_the_room_and_the_tv_have_the_two_s_record: native);
fn a_name_opens_its_player_and_the_room_and_the_tv_have_the_two_s_record(browser: &impl WebPage) {
    let venue = Venue::start();
    let ann = venue.start_match(browser, &venue.address);
    lose_to_cy(&ann);
    browser.sees("Head to head: ann 0-1 Cy").more("Players' profiles").press("ann");
    browser.sees("Against you").is_at("#room=room-1").press("Opponents").sees("0 wins, 1 loss");
    browser
        .press("Cy")
        .sees("Titles")
        .press("Matches")
        .sees("Cy beat ann")
        .press("Back")
        .press("Back");

    browser
        .press("Leave")
        .press("Club")
        .press("Match history")
        .press("My matches")
        .sees("Cy beat ann");
    browser.press("Search").fill("Against", "anm").press("Search").sees("Did you mean ann?");
    browser.press("Search").fill("Against", "ann").press("Search").sees("Head to head: Cy 1-0 ann");
    browser.visit(&venue.address, "#player=anm").sees("Did you mean ann?").press("ann");
    browser.sees("Titles").reload().sees("Titles").is_at("#player=ann");

    for line in ["create cup", "add cup Cy ann", "start"] {
        organise(&venue.machine, &venue.address, line);
    }
    browser.visit(&venue.address, "#tv").sees("head to head 1-0");
}

page_test!(an_organiser_runs_two_weeks_of_a_season: shell);
fn an_organiser_runs_two_weeks_of_a_season(browser: &impl WebPage) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "")
        .sees("person is here")
        .press("Club")
        .press("Results and seasons");
    browser
        .press("New season")
        .fill("Name", "spring")
        .fill("Points", "10, 11")
        .press("Create the season");
    browser.sees("Place 2 cannot").fill("Points", "10, 7").press("Create the season");
    browser
        .sees("No results yet")
        .is_at("#season=spring")
        .press("New tournament")
        .press("Create the tournament");

    browser.sees("Nobody has signed up").more("Paste a list of players");
    browser.fill("Players", "Name,Paid\nann,yes\nbo,no\ncy2,no").press("Add");
    browser
        .sees("Add these 3 players?")
        .press("Add")
        .sees("cy2")
        .press("Sign up")
        .sees("You have signed up");
    browser.more("Ask players to check in").press("Check in").sees("1 of 4 have checked in");
    browser.press("bo not checked in").press("Check them in").sees("2 of 4 have checked in");
    browser.press("Start the tournament").sees("are dropped: ann, cy2").press("Confirm the change");
    browser.press("Ready").sees("Waiting for bo");
    printed(
        &venue.machine,
        &format!("minoduel tournament take-over cup --server {}", venue.address),
    );
    organise(&venue.machine, &venue.address, "award cup 1 bo --yes");
    organise(&venue.machine, &venue.address, "hand-over cup Cy");

    browser
        .sees("Champion")
        .sees("New tournament")
        .more("Season \"spring\"")
        .sees("1. bo")
        .sees("7 points");
    browser
        .press("New tournament")
        .check("Same as last time")
        .press("Create the tournament")
        .sees("Nobody has signed up");
    assert_eq!(api(&venue.address, "/api/seasons/spring")["tournaments"][1]["name"], "cup");
}

page_test!(the_tv_shows_every_pool_and_then_the_season_and_its_champion: native);
fn the_tv_shows_every_pool_and_then_the_season_and_its_champion(browser: &impl WebPage) {
    let Venue { machine, address, server: _server } = Venue::start();
    let run = |line: &str| printed(&machine, &format!("minoduel {line} --server {address}"));
    first_week(&machine, &address, ["ann", "bo"]);
    let roster: String = (1..=30).map(|number| format!("p{number} ")).collect();
    for line in ["create cup --like cup --pools 6", &format!("add cup {roster}"), "start", "pause"]
    {
        organise(&machine, &address, line);
    }
    browser.visit(&address, "#tv");
    "ABCDEF".chars().for_each(|letter| _ = browser.sees(&format!("Pool {letter}")));
    run("tournament close --yes");
    browser.sees("Led by ann after 1 tournament");
    run("season close");
    browser.stops_seeing("Led by").sees("2nd bo");
}

page_test!(a_roster_is_dropped_in_and_a_season_is_saved_as_a_page_and_a_picture: shell);
fn a_roster_is_dropped_in_and_a_season_is_saved_as_a_page_and_a_picture(browser: &Browser) {
    let Venue { machine, address, server: _server } = Venue::start();
    first_week(&machine, &address, ["ann", "bo"]);
    let downloads = browser.downloads();
    let saved = |name: &str| {
        eventually(|| {
            std::fs::read(downloads.join(name)).ok().filter(|it| !it.is_empty()).ok_or_else(|| {
                format!(
                    "no {name} {:?}:\n{}",
                    std::fs::read_dir(&downloads).map(Vec::from_iter),
                    browser.text()
                )
            })
        })
    };
    // Under any other name, Chromium asks before it saves a file that comes over plain HTTP.
    browser
        .replace_tab()
        .go(&format!("http://{address}/#season=spring"))
        .sees("1. ann")
        .more("Export")
        .press("A picture");
    assert!(saved("spring.png").starts_with(b"\x89PNG"));
    browser.more("Export").press("A web page (HTML)");
    assert!(saved("spring.html").starts_with(b"<!DOCTYPE html>"));
    browser
        .more("Export")
        .press("Lines for a chat")
        .until("link.value.includes('1st ann (10 points)')")
        .press("Close");

    browser.drop_file("club.csv", b"ann,bo").sees("first open a tournament that you organise");
    visit_as_cy(browser, &address, "")
        .press("Club")
        .press("New tournament")
        .press("Create the tournament")
        .sees("Nobody has signed up");
    browser.drop_file("club.csv", b"Zo\xeb,bo").sees("CSV UTF-8");
    browser
        .drop_file("club.csv", "\u{feff}Player;Paid\r\nZoë;yes\r\nbo;no\r\n".as_bytes())
        .sees("Zoë, bo")
        .press("Add");
    browser.sees("2 players, open for sign-up");
}
