//! The TV.

use minoduel_tests::real::{Browser, Machine, Signal, WebPage};

use super::{Venue, visit_as_cy};
use crate::{
    Duel, api, look, machine_with_rules, printed,
    tournaments::{has_entrants, organise},
};

page_test!(it_prefers_people_to_bots_and_play_to_a_pause_and_always_shows_the_way_in: shell);
fn it_prefers_people_to_bots_and_play_to_a_pause_and_always_shows_the_way_in(browser: &Browser) {
    let venue = Venue::start();
    let bot = |name| {
        venue.machine.run(&format!(
            "minoduel bot {} --room pit --name {name} --level 3 --first-to 25",
            venue.address
        ))
    };
    let _bots = ["hal", "kitt"].map(bot);
    visit_as_cy(browser, &venue.address, "#tv").sees("hal, ").sees("kitt, ");

    let players = ["ann", "bo"].map(|name| venue.join(name));
    players.iter().for_each(|player| player.sees("Press Enter").send("\r"));
    players.iter().for_each(look::round_has_begun);
    browser.sees("ann, 0 rows high");
    assert_eq!(api(&venue.address, "/api/rooms")["people"], 4);

    let _queue: Vec<_> = (0..30)
        .map(|number| {
            venue.machine.run(&format!(
                "minoduel bot {} --room room-1 --name a-long-name-{number}",
                venue.address
            ))
        })
        .collect();
    browser.sees("Next to play").sees(&format!("{}#room=room-1&play", browser.url(&venue.address)));
    browser.until("document.querySelector('.way-in').getBoundingClientRect().bottom <= innerHeight && document.querySelector('.qr').clientHeight > 100");

    players[1].signal(Signal::STOP);
    browser.sees("hal, ");
    players[1].signal(Signal::CONT);
    browser.sees("ann, 0 rows high");
}

page_test!(it_goes_from_tonight_s_wins_through_a_tournament_to_its_champion_and_back: shell);
fn it_goes_from_tonight_s_wins_through_a_tournament_to_its_champion_and_back(browser: &Browser) {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let run = |line: &str| organise(&machine, &address, line);
    browser.visit(&address, "#tv").sees("Come and play");
    let bot = |flags: &str| machine.run(&format!("minoduel bot {address} {flags}"));
    let _casual = ["hal", "kitt"].map(|name| {
        bot(&format!(
            "--name {name} --level 1 --pps 10 --first-to 1 --rules quick.toml --matches 1"
        ))
    });
    browser.sees("Tonight's wins");

    run("create cup --rules still.toml --first-to 25");
    browser
        .sees("open for sign-up")
        .sees(&format!("{}#tournament=cup&join", browser.url(&address)));
    let _bots = ["a", "b", "c", "d", "e"]
        .map(|name| bot(&format!("--name {name} --tournament cup --pps 0.5")));
    run("add cup ghost");
    has_entrants(&address, 6);
    run("seed cup a b c d e ghost");
    run("start");
    // Each has its turn.
    browser
        .until("document.querySelector('.calls')?.innerText.includes('ghost')")
        .sees("Semi-finals");
    run("award cup 4 c");
    browser.until("document.querySelectorAll('.duels svg:has(path:nth-of-type(2))').length == 4");
    for line in ["award cup 2 d --yes", "award cup 5 a --yes", "award cup 6 b --yes"] {
        run(line);
    }
    // The final has the whole screen.
    browser.sees("rows high").sees("Final");
    run("award cup 7 b --yes");
    browser.sees("Champion").sees(&browser.url(&address));
    browser.stops_seeing("Champion").sees("Come and play");
}

page_test!(the_host_chooses_what_it_shows: native);
fn the_host_chooses_what_it_shows(browser: &impl WebPage) {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let choose = |what| printed(&machine, &format!("minoduel admin tv {what} --server {address}"));
    for line in ["create cup", "add cup ann", "add cup bo", "start"] {
        organise(&machine, &address, line);
    }
    choose("standings");
    browser.visit(&address, "#tv").sees("share a place");
    choose("way-in");
    browser.stops_seeing("share a place").sees("#tournament=cup&join");
    choose("bracket");
    browser.sees("Final");
}

page_test!(a_result_hides_no_board: shell);
fn a_result_hides_no_board(browser: &Browser) {
    let duel = Duel::start("", ["ann", "bo"]);
    browser.visit(&duel.address, "#tv").sees("bo, 0 rows high");
    // The result has only one turn on the TV, so the page notes how it looked.
    browser.evaluate(
        "void new MutationObserver(() => {
            if (document.body.innerText.includes('ann wins'))
                window.boards = document.querySelector('.card') ? 'covered' : 'clear';
        }).observe(document.body, { subtree: true, childList: true, characterData: true })",
    );
    duel.players[1].send(&"v ".repeat(30));
    browser.until("window.boards == 'clear'");
}
