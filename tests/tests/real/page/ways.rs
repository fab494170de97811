//! The ways into a seat and out of it, and what stands in them.

use minoduel_tests::real::{Browser, Machine, eventually};
use rustix::process::Signal;
use serde_json::json;

use super::{ENTER, a_terminal_is_ready, take_a_seat};
use crate::look::{self, RIGHT};

const ESCAPE: char = '\u{e00c}';
const BACKSPACE: char = '\u{e003}';

#[test]
fn only_a_yes_leaves_a_match_and_a_closed_tabs_seat_goes_to_the_next_tab() {
    let (terminal, address, _server) = a_terminal_is_ready();
    let url = format!("http://{address}/");
    let Some(browser) = Browser::open(&url) else { return };
    take_a_seat(&browser, "web");
    browser.tap(&format!("tluck{ENTER}")).sees("web: luck").tap(&ENTER.to_string());
    look::round_has_begun(&terminal);

    browser.back().sees("You would lose it").click("//button[text()='Stay']");
    browser.click("//button[text()='Resign']").sees("Give up the match?").tap(&ENTER.to_string());
    // The same room, spelt another way.
    browser.go(&format!("{url}#room=room%2D1"));
    browser.reopen(&url).sees("web (you)").sees("web, 0 rows high");
    eventually(|| {
        // T would open the chat between matches.
        browser.tap("t ");
        let blocks = look::cells(&terminal.screen(), RIGHT, "█").len();
        (blocks > 4).then_some(()).ok_or(terminal.text())
    });

    browser.click("//a[@class='brand']").click("//button[text()='Leave']").sees("LEADERBOARD");
    terminal.sees("ann wins");
    browser.sees("ann won · forfeit");
    assert!(browser.reopen(&url).sees("ann is waiting").text().contains("LEADERBOARD"));
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn a_link_asks_for_a_name_and_a_password_and_an_empty_room_can_be_played_in() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let owner = format!("minoduel join {address} --name ann --room den --password pw");
    let terminal = machine.terminal(&owner);
    terminal.sees("Press Enter");
    let Some(browser) = Browser::open(&format!("http://{address}/#play")) else { return };
    browser.sees("Your name").click("//button[text()='Cancel']").sees("ann is waiting");

    browser.go(&format!("http://{address}/#room=den"));
    browser.sees("The password for den").tap(&format!("wp{ENTER}"));
    browser.sees("That is not the password").tap(&format!("pw{ENTER}"));
    browser.click("//button[text()='Take a seat']").sees("Your name");
    browser.tap(&format!(" {ENTER}web{ENTER}")).sees("web (you)");
    terminal.sees("web");

    browser.go(&format!("http://{address}/#room=attic"));
    browser.sees("Waiting for players in attic").click("//button[text()='Play here']");
    browser.sees("attic on").sees("web (you)");
    browser.go(&format!("http://{address}/#room={}", "x".repeat(17)));
    browser.sees("No room has that name").sees("limit of 16 columns").sees("LEADERBOARD");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn settings_take_back_ready_and_keep_only_what_is_valid() {
    let (_server, address) = Machine::default().server("");
    let Some(browser) = Browser::open(&format!("http://{address}/#play")) else { return };
    browser.sees("Your name").tap(&format!("web{ENTER}"));
    browser.sees("Press Enter").tap(&ENTER.to_string()).sees("Waiting for an opponent");
    browser.click("//button[@id='open-settings']").sees("not ready");

    let erased = BACKSPACE.to_string().repeat(3);
    for (field, text) in [("das", "5000"), ("arr", "0")] {
        browser.click(&format!("//input[@name='{field}']")).tap(&format!("{erased}{text}"));
    }
    browser.click("//option[text()='instant']").click("//button[@name='Hold']").tap("t");
    browser.sees("C, Left Shift, T").click("//button[@id='save']");
    assert_eq!(browser.evaluate("document.activeElement.name"), "das");
    browser.tap(&ESCAPE.to_string()).sees("Hold: C, Left Shift, T");
    assert!(!browser.text().contains("Chat: T"));
    let kept = browser.evaluate("JSON.parse(localStorage.getItem('minoduel.1.handling'))");
    assert_eq!(kept, json!({"arr": "0", "soft_drop": "instant"}));
    browser.tap(&ENTER.to_string()).sees("Waiting for an opponent");

    browser.click("//button[@id='open-settings']").click("//button[text()='Default keys']");
    browser.click("//button[@id='save']").sees("Chat: T");
}

#[test]
fn a_tv_waits_for_a_stopped_server() {
    let machine = Machine::default();
    let (mut server, address) = machine.server("--name Attic");
    let Some(browser) = Browser::open(&format!("http://{address}/#tv")) else { return };
    browser.sees("Attic");
    server.signal(Signal::TERM);
    browser.sees("The server has stopped");
    server.status();

    let _again = machine.server(&format!("--listen {address}"));
    let _ann = machine.terminal(&format!("minoduel join {address} --name ann"));
    assert!(!browser.sees("ann").text().contains("has stopped"));
}
