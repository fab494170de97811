//! Watching and playing.

use std::time::Duration;

use minoduel_shared::{
    engine::{Action, Rules, Well},
    lockstep::round_seed,
    protocol::RoundId,
};
use minoduel_tests::{
    best_move,
    real::{Browser, Proxy, Pty, eventually, http_get, within},
};
use serde_json::json;

use super::{ENTER, a_terminal_is_ready, take_a_seat};
use crate::{
    Duel,
    look::{self, LEFT, RIGHT},
};

const ARROW_LEFT: char = '\u{e012}';
const MARKUP: &str = "<img/src=x>";

/// The default key of an action, as WebDriver names it.
fn key(action: Action) -> String {
    let arrows = [
        ("\x1b[D", "\u{e012}"),
        ("\x1b[C", "\u{e014}"),
        ("\x1b[A", "\u{e013}"),
        ("\x1b[B", "\u{e015}"),
    ];
    arrows
        .iter()
        .fold(look::key(action).to_owned(), |key, (terminal, driver)| key.replace(terminal, driver))
}

/// Plays a copy of a well until it has attacked, and gives the actions.
fn until_it_attacks(well: &mut Well) -> Vec<Action> {
    let (mut actions, before) = (Vec::new(), well.totals().sent - well.totals().cancelled);
    while well.totals().sent - well.totals().cancelled == before {
        actions.extend(best_move(well, 2000).into_iter().inspect(|&action| _ = well.act(action)));
    }
    actions
}

/// Holds a direction until the terminal shows the browser's piece in this column. A page that
/// stalls has its keys let go, so it presses up to three times: too few to tap its way across.
fn hold_until_column(terminal: &Pty, column: u16, press: impl Fn(), lift: impl Fn()) {
    let is_there = || {
        let ghost = look::cells(&terminal.screen(), RIGHT, "░");
        ghost.into_iter().find(|cell| cell.0 == column).ok_or(String::new())
    };
    let arrives = |seconds| {
        press();
        let arrived = within(Duration::from_secs(seconds), is_there).is_ok();
        lift();
        arrived
    };
    assert!([5, 10, 60].into_iter().any(arrives), "not in column {column}:\n{}", terminal.text());
}

#[test]
fn a_match_is_watched_from_its_middle_and_markup_in_names_and_chat_stays_text() {
    let duel = Duel::start("", [MARKUP, "bo"]);
    duel.players[0].send(" ");
    look::board_holds(&duel.players[1], RIGHT, 8);
    let Some(browser) = Browser::open(&format!("http://{}/", duel.address)) else { return };
    browser
        .sees(&format!("{MARKUP} v bo"))
        .click("//a[text()='Watch']")
        .sees(&format!("{MARKUP}, 2 rows high"))
        .sees("bo, 0 rows high");
    duel.players[0].sees("1 viewer");

    browser
        .click("//input[@id='chat-text']")
        .tap(&format!("<b>hi</b>{ENTER}"))
        .sees("viewer: <b>hi</b>");
    duel.players[0].sees("viewer: <b>hi</b>");
    duel.players[1].send(&"v ".repeat(30));
    browser
        .sees(&format!("{MARKUP} wins"))
        .click("//a[@class='brand']")
        .sees(&format!("{MARKUP} 1–0 bo"));
    assert_eq!(browser.evaluate("document.querySelectorAll('main img, #log b b').length"), 0);
    eventually(|| {
        http_get(&duel.address, "/metrics", &[])
            .contains("minoduel_browser_rooms 0")
            .then_some(())
            .ok_or("views are still built".into())
    });

    let third =
        duel.machine.terminal(&format!("minoduel join {} --name cy --room room-1", duel.address));
    third.sees("number 1 in the queue");
    browser
        .click("//a[text()='TV mode']")
        .sees("NEXT TO PLAY\ncy")
        .sees(&format!("http://{}/", duel.address));
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn a_browser_plays_a_terminal_with_garbage_both_ways_and_a_reload_keeps_its_seat() {
    let (terminal, address, _server) = a_terminal_is_ready();
    let Some(browser) = Browser::open(&format!("http://{address}/")) else { return };
    // On a busy machine a tap can last long enough to repeat.
    browser.evaluate(
        r#"localStorage.setItem("minoduel.1.handling", '{"das": "1000", "soft_drop": "1"}')"#,
    );
    take_a_seat(&browser, "web");
    browser.sees("Press Enter").click("//button[text()='Ready']");
    look::round_has_begun(&terminal);

    let mut wells = [(); 2].map(|()| Well::new(Rules::default(), round_seed(1, RoundId(1))));
    browser.tap(&until_it_attacks(&mut wells[1]).into_iter().map(key).collect::<String>());
    terminal.until("garbage in the meter", |screen| {
        (screen.cell(22, LEFT - 2)?.contents() == "█").then_some(())
    });
    let sent = wells[1].totals().sent;
    wells[0].receive(sent);
    terminal.send(&until_it_attacks(&mut wells[0]).into_iter().map(look::key).collect::<String>());
    terminal.until("garbage coming back", |screen| {
        (screen.cell(22, RIGHT - 2)?.contents() == "█").then_some(())
    });
    assert_eq!(wells[0].totals().received, sent);

    browser.reload();
    browser
        .sees("web (you)")
        .sees(&format!("web, {} rows high, 0 of garbage", wells[1].board().height()));
    eventually(|| {
        browser.tap(" ");
        (!look::cells(&terminal.screen(), RIGHT, "▒").is_empty())
            .then_some(())
            .ok_or(terminal.text())
    });
    terminal.send(&"v ".repeat(30));
    browser.sees("web wins");
    terminal.sees("web wins");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
fn a_rebound_key_repeats_while_held_a_high_ping_is_told_and_a_closed_tab_is_a_pause() {
    let (terminal, address, _server) = a_terminal_is_ready();
    let proxy = Proxy::start(&address, Duration::from_millis(100));
    let Some(browser) = Browser::open(&format!("http://{}/", proxy.address)) else { return };
    take_a_seat(&browser, "web");
    browser
        .click("//button[@id='open-settings']")
        .click("//button[@name='Right']")
        .tap("l")
        .sees("Right, L")
        .click("//button[@id='save']");
    browser.sees("each key takes that long").click("//button[text()='Ready']");
    look::round_has_begun(&terminal);

    for (held, column) in [('l', 9), (ARROW_LEFT, 0)] {
        let [press, lift] = ["keyDown", "keyUp"].map(|kind| [(kind, held)]);
        hold_until_column(&terminal, column, || _ = browser.keys(press), || _ = browser.keys(lift));
    }
    drop(browser);
    terminal.sees("PAUSED").sees("s left");
}

#[test]
fn a_phone_plays_with_two_thumbs_either_way_up() {
    let (terminal, address, _server) = a_terminal_is_ready();
    let Some(browser) = Browser::open(&format!("http://{address}/")) else { return };
    take_a_seat(browser.become_phone(390, 750), "web");
    assert!(!browser.sees("Tap Ready").text().contains("Drop"));
    browser.click("//button[text()='Ready']").sees("Drop");
    look::round_has_begun(&terminal);

    for (size, way, column) in [((390, 750), "Move right", 9), ((750, 390), "Move left", 0)] {
        browser.become_phone(size.0, size.1);
        let press = || _ = browser.touch(&[way]).touch(&[way, "Rotate clockwise"]);
        hold_until_column(&terminal, column, press, || _ = browser.touch(&[]));
    }
    // Gravity alone would need twenty seconds for each piece.
    within(Duration::from_secs(50), || {
        browser.touch(&["Hard drop"]).touch(&[]);
        let blocks = look::cells(&terminal.screen(), RIGHT, "█").len();
        (blocks >= 5 * 4).then_some(()).ok_or(terminal.text())
    })
    .unwrap();
    assert_eq!(browser.errors(), json!([]));
}
