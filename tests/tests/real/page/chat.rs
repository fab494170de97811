//! Text stays text, and nothing that is asked for is dropped without a word.

use std::time::Duration;

use minoduel_tests::real::{Browser, Proxy, WebPage, eventually};

use super::{ENTER, ESCAPE, LEFT_ARROW, Venue, column, has_begun};
use crate::{Duel, look};

const FIELD: &str = "Say something";

page_test!(typing_stays_in_its_field_until_a_match_takes_the_keys: shell, in CI: firefox webkit);
fn typing_stays_in_its_field_until_a_match_takes_the_keys(browser: &Browser) {
    let venue = Venue::start();
    let ann = venue.seat_both(browser, &venue.address);
    browser
        .tap(&format!("thi{ENTER}one sec{ENTER}"))
        .sees("Cy: hi")
        .sees("Cy: one sec")
        .sees("not ready");
    ann.send("\r");
    browser.stops_seeing("READY").tap(ESCAPE).tap(ENTER).sees("Ready. Waiting").tap("tgood");
    browser.sees("You are typing");
    ann.send("\r");
    look::round_has_begun(&ann);
    let start = column(has_begun(browser));
    assert_eq!(column(browser.tap(LEFT_ARROW)), start - 1);
    assert_eq!(browser.press("Room").value(FIELD), "good");
}

page_test!(what_cannot_be_sent_is_kept_or_sent_on_return: shell);
fn what_cannot_be_sent_is_kept_or_sent_on_return(browser: &Browser) {
    let venue = Venue::start();
    let proxy = Proxy::start(&venue.address, Duration::ZERO);
    let ann = venue.seat_both(browser, &proxy.address);
    let long = "x".repeat(201);
    assert_eq!(
        browser.tap(&format!("t{long}{ENTER}")).sees("up to 200 characters").value(FIELD),
        long
    );
    browser.evaluate("void [1, 2, 3, 4, 5, 6].forEach((line) => (document.activeElement.value = line, chat.requestSubmit()))");
    eventually(|| {
        (browser.sees("Chat is limited").value(FIELD) == "6")
            .then_some(())
            .ok_or(browser.value(FIELD))
    });

    proxy.set_down(true);
    browser.sees("Reconnecting").tap(&format!("7{ENTER}")).sees("That was not sent");
    assert_eq!(browser.value(FIELD), "67");
    proxy.set_down(false);
    eventually(|| browser.tap(ENTER).text().contains("Cy: 67").then_some(()).ok_or(browser.text()));

    browser.press("Ready").sees("Resign");
    look::round_has_begun(&ann);
    proxy.set_down(true);
    browser
        .sees("Reconnecting")
        .press("Resign")
        .press("Yes, resign")
        .sees("The server will be told");
    proxy.set_down(false);
    ann.sees("Cy resigned");
    browser.sees("Rematch");

    proxy.set_down(true);
    browser.sees("Reconnecting").press("Leave").sees("The server will be told");
    proxy.set_down(false);
    // The server would free the seat by itself in the end, but would list it as taken until then.
    assert!(browser.sees("room-1:").text().contains("ann is waiting"));
}

page_test!(a_nameless_visitor_is_only_counted_until_they_speak_and_markup_stays_text: shell);
fn a_nameless_visitor_is_only_counted_until_they_speak_and_markup_stays_text(browser: &Browser) {
    const MARKUP: &str = "<img/src=x>";
    let duel = Duel::start("", [MARKUP, "viewer"]);
    duel.players[0].send(" ");
    browser.visit(&duel.address, "").sees(&format!("{MARKUP} v viewer")).press("Watch: room-1");
    browser.sees(&format!("{MARKUP}, 2 rows high")).sees("Watching: 1 person");
    duel.players[0].sees("1 viewer");

    browser.tap(&format!("t<b>hi</b>{ENTER}")).sees("Your name").press("Cancel");
    assert_eq!(browser.value(FIELD), "<b>hi</b>");
    browser
        .press(FIELD)
        .tap(ENTER)
        .sees("Your name")
        .tap(&format!("Cy{ENTER}"))
        .sees("Cy: <b>hi</b>")
        .sees("Watching: Cy");
    duel.players[0].sees("Cy: <b>hi</b>");
    duel.players[1].send(&"v ".repeat(30));
    browser
        .sees(&format!("{MARKUP} wins"))
        .press("Leave")
        .press("Club")
        .press("Match history")
        .sees(&format!("{MARKUP} beat viewer"));
    assert_eq!(browser.evaluate("document.querySelectorAll('main img, #log span b').length"), 0);
}
