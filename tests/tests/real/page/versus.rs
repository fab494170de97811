//! Two people on one device.

use minoduel_shared::versus::Seat;
use minoduel_tests::real::{Browser, WebPage, eventually};
use serde_json::json;

use super::{ENTER, LEFT_ARROW, Venue, has_begun, saved_replay, slow_keys};

const RIGHT_ARROW: char = '\u{e014}';

/// The leftmost column of each board's falling piece, from 1.
fn columns(browser: &Browser) -> [u64; 2] {
    let script = r"new Promise(requestAnimationFrame).then(() => [...scene.ariaLabel.matchAll(/in column (\d+)/g)].map((it) => +it[1]))";
    serde_json::from_value(browser.evaluate(script)).unwrap()
}

fn reach(browser: &Browser, holds: impl Fn([u64; 2]) -> bool) {
    eventually(|| Some(columns(browser)).filter(|&it| holds(it)).ok_or(browser.text()));
}

page_test!(two_hold_their_keys_at_once_and_the_replay_verifies: shell, in CI: chromium firefox webkit);
fn two_hold_their_keys_at_once_and_the_replay_verifies(browser: &Browser) {
    let venue = Venue::start();
    browser.visit(&venue.address, "").more("Two players").is_at("#versus");
    browser
        .press("Rules and options")
        .fill("Player 1", "Ann")
        .fill("Player 2", "ann")
        .press("Apply")
        .sees("need different names")
        .fill("Player 2", "Bo")
        .fill("Rounds to win", "1")
        .unfold("Handicaps")
        .fill("Bo: Starting garbage", "3")
        .press("Apply");
    // Bo takes one of Ann's keys.
    browser.press("Keys of player 2").press("Hold: /. Add one").tap("b");
    browser.sees("B was taken from player 1's Hold").press("Done");
    has_begun(browser.press("Start")).sees("Bo, 3 rows high");

    browser.keys([("keyDown", 'a'), ("keyDown", RIGHT_ARROW)]);
    reach(browser, |[ann, bo]| ann == 1 && bo >= 7);
    // Each gets a new piece, which the key that is still down takes to the wall too.
    browser.tap("w\u{e013}").stops_seeing("Ann, 0 rows high").stops_seeing("Bo, 3 rows high");
    reach(browser, |[ann, bo]| ann == 1 && bo >= 7);
    browser.keys([("keyUp", 'a'), ("keyDown", 'd')]);
    reach(browser, |[ann, bo]| ann >= 7 && bo >= 7);
    browser.keys([("keyUp", 'd'), ("keyUp", RIGHT_ARROW)]);

    has_begun(browser.reload().sees("Paused").stops_seeing("Ann, 0 rows high").tap(ENTER));
    eventually(|| {
        let text = browser.tap("ww").text();
        text.contains("Bo wins").then_some(()).ok_or(text)
    });
    browser.press("Review the game").sees("Keys: ").press("Close");
    let replay = saved_replay(browser.press("Watch the replay"));
    assert_eq!(replay.players(), ["Ann", "Bo"]);
    assert_eq!(replay.verdict().unwrap().winner, Some(Seat::Two));
}

page_test!(each_gamepad_has_a_board_and_one_that_is_unplugged_pauses: shell);
fn each_gamepad_has_a_board_and_one_that_is_unplugged_pauses(browser: &Browser) {
    let venue = Venue::start();
    browser.prepare(
        "window.pads = [0, 1, 2].map((index) => ({index, buttons: Array.from({length: 17}, () => ({pressed: false})), axes: [0, 0], mapping: 'standard'}));
        navigator.getGamepads = () => (window.onpoll?.(), pads)",
    );
    let set = |change: &str| {
        browser.evaluate(&format!("new Promise((done) => {{ {change}; window.onpoll = done }})"));
    };
    let push = |pad: u32, button: u32| {
        [true, false].map(|is| set(&format!("pads[{pad}].buttons[{button}].pressed = {is}")))
    };
    let settings =
        json!({"version": 1, "player1_handling": slow_keys(), "player2_handling": slow_keys()});
    browser
        .remember(&venue.address, json!({"settings": settings}))
        .visit(&venue.address, "#versus");
    browser.sees("Player 2").evaluate("dispatchEvent(new Event('gamepadconnected'))");
    // In the warm-up it takes the first board.
    push(2, 12);
    browser.stops_seeing("Player 1, 0 rows high").sees("Player 2, 0 rows high");
    push(0, 9);
    let [one, two] = columns(has_begun(browser));
    for (pad, button) in [(0, 15), (2, 14), (0, 15), (1, 14)] {
        push(pad, button);
    }
    assert_eq!(columns(browser), [one - 1, two + 2]);
    assert_eq!(columns(browser.tap(LEFT_ARROW)), [one - 1, two + 1]);

    set("pads[0] = null");
    browser.sees("Paused");
    push(2, 9);
    has_begun(browser);
    push(1, 14);
    assert_eq!(columns(browser), [one - 1, two]);
}
