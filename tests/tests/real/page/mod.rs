//! The page. What its module decides is tested natively, and what needs a browser in Chromium's headless
//! shell. CI also runs the main tests in real browsers, which takes too long for every change.

/// Makes tests of a function that takes a page: one for each way to run it, and ignored ones for CI.
macro_rules! page_test {
    ($test:ident: $way:ident $(, in CI: $($other:ident)+)?) => {
        mod $test {
            #[test]
            fn $way() {
                crate::page::ways::$way(super::$test);
            }
            $($(
                #[test]
                #[ignore = "CI runs it"]
                fn $other() {
                    crate::page::ways::$other(super::$test);
                }
            )+)?
        }
    };
}

mod access;
mod battles;
mod big_tournament;
mod chat;
mod coach;
mod feel;
mod from_home;
mod hosting;
mod input;
mod layout;
mod loading;
mod names;
mod offline;
mod places;
mod play;
mod replays;
mod rooms;
mod screens;
mod seasons;
mod secrets;
mod swipes;
mod tournaments;
mod training;
mod tv;
mod versus;
mod ways;

use minoduel_shared::{protocol::Token, replay::Replay};
use minoduel_tests::real::{Browser, Machine, Process, Pty, WebPage, eventually};
use serde_json::{Value, json};

use crate::{Duel, look, machine_with_rules};

const ENTER: &str = "\u{e007}";
const ESCAPE: &str = "\u{e00c}";
const TAB: &str = "\u{e004}";
const LEFT_ARROW: &str = "\u{e012}";

/// A server, and the machine that it and any terminals run on.
struct Venue {
    machine: Machine,
    server: Process,
    address: String,
}

impl Venue {
    fn start() -> Self {
        let machine = machine_with_rules();
        let (server, address) = machine.server("--name Attic");
        Self { machine, server, address }
    }

    /// Someone in a terminal, in `room-1`, where nothing falls by itself.
    fn join(&self, name: &str) -> Pty {
        let terminal = self
            .machine
            .terminal(&format!("{} --room room-1", Duel::join_line(&self.address, name)));
        terminal.sees("room-1");
        terminal
    }

    /// Ann in a terminal and the browser as Cy, in the seats of `room-1`. She is ready.
    fn seat_both(&self, browser: &impl WebPage, address: &str) -> Pty {
        let ann = self.join("ann");
        ann.sees("Press Enter").send("\r");
        visit_as_cy(browser, address, "#room=room-1&play").sees("Cy (you)").sees("READY");
        ann
    }

    /// The same two, a second into their match.
    fn start_match(&self, browser: &impl WebPage, address: &str) -> Pty {
        let ann = self.seat_both(browser, address);
        browser.press("Ready");
        look::round_has_begun(&ann);
        has_begun(browser);
        ann
    }
}

/// On a busy machine a tap can last long enough to repeat, so with this handling keys repeat late.
fn slow_keys() -> Value {
    json!({"das": "1000", "soft_drop": "1", "drop_guard": "0"})
}

/// The file of the replay in view, which has to verify.
fn saved_replay(browser: &Browser) -> Replay {
    let (_, file) = browser.sees("Review").press("More").saved_bytes("Save the file");
    let replay = Replay::from_bytes(&file).unwrap();
    replay.verify().unwrap();
    replay
}

fn visit_as_cy<'a, Page: WebPage>(browser: &'a Page, address: &str, hash: &str) -> &'a Page {
    let handling = slow_keys();
    browser
        .remember(address, json!({"settings": {"version": 1, "name": "Cy", "handling": handling}}))
        .visit(address, hash)
}

trait Lobby: WebPage {
    /// Waits until the leaderboard has this name first, and comes back.
    #[track_caller]
    fn leads(&self, name: &str) -> &Self {
        self.press("Club")
            .press("Leaderboard")
            .sees(&format!("1. {name}"))
            .press("Back")
            .press("Play")
    }
}

impl<Page: WebPage> Lobby for Page {}

#[track_caller]
fn token(stored: Value) -> Token {
    serde_json::from_value(stored).unwrap()
}

/// Waits until the browser's own board takes keys.
#[track_caller]
fn has_begun<Page: WebPage>(browser: &Page) -> &Page {
    eventually(|| if browser.takes_keys() { Ok(browser) } else { Err(browser.text()) })
}

/// Drops pieces until the match is lost.
fn lose(loser: &Pty) {
    eventually(|| {
        loser.send("v ");
        loser.text().contains("matches won").then_some(()).ok_or(loser.text())
    });
}

fn lose_to_cy(ann: &Pty) {
    lose(ann);
    ann.sees("Cy wins");
}

/// The leftmost column of the first board's falling piece, from 1.
fn column(browser: &Browser) -> u64 {
    browser.evaluate(r"new Promise(requestAnimationFrame).then(() => Number(scene.ariaLabel.match(/in column (\d+)/)[1]))").as_u64().unwrap()
}
