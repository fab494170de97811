//! Tournaments on the page, and a whole night with every kind of entrant.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use minoduel_tests::real::{Browser, Machine, NativePage, Pty, WebPage, eventually};
use serde_json::{Value, json};

use super::{ENTER, Venue, visit_as_cy};
use crate::{
    api,
    hosting::host_link,
    tournaments::{has_entrants, largest_cup, organise, until_cup},
};

/// Says ready when it is called, and drops pieces when it plays.
fn take_turn(terminal: &Pty) {
    let text = terminal.text();
    if text.contains("Your turn! Press Enter") {
        terminal.send("\r");
        terminal.until("it taken", |screen| {
            (!screen.contents().contains("Your turn! Press Enter")).then_some(())
        });
    } else if text.contains("HOLD") && !text.contains("Warm up") {
        terminal.send(" ");
    }
}

fn take_turn_on_page(browser: &NativePage) {
    if browser.text().contains("Your turn! Press Enter") {
        browser.tap(ENTER).stops_seeing("Your turn! Press Enter");
    } else if browser.takes_keys() {
        browser.tap(" ");
    }
}

/// Stops the players however the organiser's part ends.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

natively!(twelve_finish_a_double_elimination_with_a_no_show_a_latecomer_a_correction_and_a_crash);
fn twelve_finish_a_double_elimination_with_a_no_show_a_latecomer_a_correction_and_a_crash(
    cy: &NativePage,
) {
    let di = NativePage::start();
    let Venue { machine, server, address } = Venue::start();
    let run = |line: &str| organise(&machine, &address, line);
    run(
        "create cup --format double --rules quick.toml --first-to 1 --final-first-to 2 --no-show 15",
    );

    let homes = [Machine::default(), Machine::default()];
    let join = |at: usize, name| {
        homes[at].terminal(&format!("minoduel join {address} --name {name} --tournament cup"))
    };
    let ann = join(0, "ann");
    ann.sees("You are in as ann");
    visit_as_cy(cy, &address, "").press("Sign up: cup").sees("You are in as Cy");
    // As from the QR code, on a phone that has never been here.
    di.visit(&address, "#tournament=cup&join")
        .fill("Name", "Di")
        .press("Go on")
        .sees("You are in as Di");
    let bot = |number| {
        machine.run(&format!(
            "minoduel bot {address} --name bot{number} --tournament cup --level 1 --pps 10 --json"
        ))
    };
    let mut bots: Vec<_> = (1..=7).map(bot).collect();
    run("add cup ghost");
    has_entrants(&address, 11);
    run("seed cup bot1 bot2 bot3 bot4 bot5 ann Cy Di bot6 bot7 ghost");
    run("start cup");
    // Nobody is late while the people are not yet at their keys, and the best seeds have not played.
    run("pause cup");
    let bo = join(1, "bo");
    bo.sees("to let you in");
    run("add cup bo");

    let is_over = AtomicBool::new(false);
    let play = |turn: &dyn Fn()| {
        while !is_over.load(Ordering::Relaxed) {
            turn();
            // A person's pace, and no wait for anything.
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    let count = |cup: &Value, decision: &str| {
        cup["matches"].as_array().unwrap().iter().filter(|it| it["decision"] == decision).count()
    };
    let (cup, _server) = std::thread::scope(|scope| {
        let _stop = Stop(&is_over);
        scope.spawn(|| play(&|| take_turn_on_page(cy)));
        scope.spawn(|| play(&|| take_turn_on_page(&di)));
        let organiser = scope.spawn(|| {
            let _stop = Stop(&is_over);
            run("resume cup");
            let first = until_cup(&address, |cup| {
                cup["matches"].as_array()?.iter().find(|it| it["decision"] == "played").cloned()
            });
            let loser = first["players"]
                .as_array()
                .unwrap()
                .iter()
                .find(|&it| *it != first["winner"])
                .unwrap()
                .as_str()
                .unwrap();
            let correction = format!("correct cup {} {loser}", first["number"]);
            let mut shown =
                machine.run(&format!("minoduel tournament {correction} --server {address}"));
            assert!(shown.status() == Some(1) && shown.stdout().contains("in place of"));
            run("pause cup");
            eventually(|| {
                // A match that ends meanwhile changes what there is to agree to.
                let mut made = machine
                    .run(&format!("minoduel tournament {correction} --yes --server {address}"));
                (made.status() == Some(0)).then_some(()).ok_or(made.stderr())
            });
            run("resume cup");

            until_cup(&address, |cup| (count(cup, "played") >= 5).then_some(()));
            drop(server);
            let server = machine.server(&format!("--listen {address}"));
            for decided in [10, 15, 20] {
                until_cup(&address, |cup| {
                    (count(cup, "played") + count(cup, "walkover") >= decided).then_some(())
                });
            }
            (until_cup(&address, |cup| (cup["state"] == "finished").then(|| cup.clone())), server)
        });
        play(&|| [&ann, &bo].into_iter().for_each(take_turn));
        organiser.join().unwrap()
    });

    let standings = cup["standings"].as_array().unwrap();
    assert_eq!((standings.len(), count(&cup, "awarded")), (12, 1));
    assert!(standings[1..].iter().all(|it| it["losses"] == 2), "{cup}");
    let matches_of = |name: &str| -> Vec<_> {
        let all = cup["matches"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["players"].as_array().unwrap().contains(&json!(name)));
        all.map(|it| it["decision"].as_str().unwrap()).collect()
    };
    assert_eq!(matches_of("ghost"), ["walkover"; 2]);
    assert!(
        ["ann", "bo", "Cy", "Di"].iter().all(|name| matches_of(name).contains(&"played")),
        "{cup}"
    );
    assert!(bots.iter_mut().all(|bot| bot.status() == Some(0)));
    let won = format!("won by {}", cup["champion"].as_str().unwrap());
    for terminal in [&ann, &bo] {
        terminal.sees("CHAMPION").sees(&won);
    }
    for browser in [cy, &di] {
        browser.sees(&won);
    }
}

in_every_engine!(an_organiser_runs_one_from_the_page);
fn an_organiser_runs_one_from_the_page(browser: &Browser) {
    let Venue { machine, address, server: _server } = Venue::start();
    visit_as_cy(browser, &address, "")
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

natively!(the_host_deletes_one_from_the_page);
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

in_chromium!(a_bracket_of_256_can_be_read_on_a_phone);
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

in_chromium!(the_tv_shows_tonight_s_wins_and_then_a_tournament_to_its_champion);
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
