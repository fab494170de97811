//! A whole night with every kind of entrant. It is the longest test, and its name lets it start early.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use minoduel_tests::real::{Machine, NativePage, Pty, WebPage, eventually};
use serde_json::{Value, json};

use super::{ENTER, Venue, visit_as_cy};
use crate::tournaments::{has_entrants, organise, until_cup};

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

page_test!(twelve_finish_a_double_elimination_with_a_no_show_a_latecomer_a_correction_and_a_crash: native);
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
    ann.sees("You have signed up as ann");
    visit_as_cy(cy, &address, "").press("Sign up: cup").sees("You have signed up as Cy");
    // As from the QR code, on a phone that has never been here.
    di.visit(&address, "#tournament=cup&join")
        .fill("Name", "Di")
        .press("Continue")
        .sees("You have signed up as Di");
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
