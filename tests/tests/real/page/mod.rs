//! The browser page, in real Chromium where there is one.

mod play;
mod socket;
mod ways;

use minoduel_tests::real::{Browser, Machine, Process, Pty};

use crate::{Duel, machine_with_rules};

const ENTER: char = '\u{e007}';

/// Gives the terminal, the server's address, and what keeps the server going.
fn a_terminal_is_ready() -> (Pty, String, (Process, Machine)) {
    let machine = machine_with_rules();
    let (server, address) = machine.server("");
    let terminal = machine.terminal(&Duel::join_line(&address, "ann"));
    terminal.sees("Press Enter").send("\r");
    (terminal, address, (server, machine))
}

fn take_a_seat(browser: &Browser, name: &str) {
    browser
        .sees("is waiting")
        .click("//ul[@id='rooms']//button")
        .click("//input[@id='answer']")
        .tap(&format!("{name}{ENTER}"));
    browser.sees(&format!("{name} (you)"));
}
