//! Battles on the page.

use minoduel_tests::real::{Browser, WebPage, eventually};
use serde_json::json;

use super::{ENTER, Venue, has_begun, visit_as_cy};
use crate::look;

/// Clicks the canvas at these shares of its width and height.
fn click(browser: &Browser, across: f64, down: f64) {
    let point = browser.evaluate(&format!(
        "((box) => [box.left + {across} * box.width, box.top + {down} * box.height].map(Math.round))(scene.getBoundingClientRect())"
    ));
    let steps = [
        json!({"type": "pointerMove", "x": point[0], "y": point[1]}),
        json!({"type": "pointerDown", "button": 0}),
        json!({"type": "pointerUp", "button": 0}),
    ];
    browser.command(
        "actions",
        json!({"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}),
    );
}

page_test!(a_terminal_a_browser_and_bots_play_a_team_battle_by_keys: native, in CI: shell firefox webkit);
fn a_terminal_a_browser_and_bots_play_a_team_battle_by_keys(browser: &impl WebPage) {
    let venue = Venue::start();
    let room = "--room den --seats 4 --teams 2 --first-to 1 --rules still.toml";
    let ann = venue.machine.terminal(&format!("minoduel join {} --name ann {room}", venue.address));
    ann.sees("1 of 4 seats").send("\x1b");
    ann.choose("Stay in Red");
    visit_as_cy(browser, &venue.address, "#room=den&play")
        .press("Join Red")
        .stops_seeing("Join Red");
    ann.sees("2 of 4 seats").send("\x1b");
    ann.choose("Fill with bots").sees("Bot level").send("\r");
    ann.sees("4 of 4 seats, 2 ready").send("\r");
    let watcher = venue.machine.run(&format!("minoduel watch {} --room den --json", venue.address));
    watcher.line_with("in room");
    browser.watch_log();
    browser.sees("Press Enter").tap(ENTER);

    look::round_has_begun(&ann);
    has_begun(browser)
        .sees("Red 2. Blue 2")
        .sees("Targeting mode: even")
        .tap("ee")
        .sees("Targeting mode: payback");
    browser.tap("w").sees("Targeting mode: Axle Lv3");
    ann.sees("ann (Red)").send("eee");
    ann.sees("▸knockout");

    eventually(|| {
        ann.send("v ");
        ann.text().contains("You: 4th").then_some(()).ok_or(ann.text())
    });
    browser.sees("Red 1. Blue 2");
    // She watches her teammate.
    eventually(|| {
        ann.send("2");
        ann.text().contains("Cy (Red)").then_some(()).ok_or(ann.text())
    });
    eventually(|| {
        let text = browser.tap(" ").text();
        text.contains("Blue wins").then_some(()).ok_or(text)
    });

    let result = watcher.result();
    let places = result["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["place"], it["team"]));
    assert_eq!(
        places.collect::<Vec<_>>(),
        [r#"1 "Blue""#, r#"1 "Blue""#, r#"3 "Red""#, r#"4 "Red""#]
    );
    ann.sees("Blue wins").sees("3. Red: Cy");
    let checksum = result["checksum"].as_str().unwrap();
    browser.sees("4. Red: ann").logs(&format!("checksum {checksum}, desyncs 0,"));

    // A menu that is opened before the replay has come does not offer it.
    browser.sees("Review the game");
    browser.more("Watch the replay").sees("Cy, ").more("Next player").sees("Axle Lv3");
    browser.more("All players").stops_seeing("rows high").more("Charts").sees("Lines sent");
}

page_test!(one_tap_starts_a_battle_against_bots_and_a_reload_keeps_the_seat: shell);
fn one_tap_starts_a_battle_against_bots_and_a_reload_keeps_the_seat(browser: &Browser) {
    let venue = Venue::start();
    browser.visit(&venue.address, "").become_phone(390, 720).more("Battle against bots");
    has_begun(browser).sees("8 of 8 left").touch(&["Aim"]).sees("Targeting mode: random");
    has_begun(browser.reload().sees("Targeting mode: random"));
    click(browser, 0.87, 0.68);
    eventually(|| {
        let text = browser.text();
        let target = text.split("Targeting mode: ").nth(1).and_then(|it| it.split(' ').nth(1));
        target.is_some_and(|it| it.starts_with("Lv3")).then_some(()).ok_or(text)
    });
}

page_test!(the_form_makes_a_room_for_teams_and_a_spectator_gets_the_grid: shell);
fn the_form_makes_a_room_for_teams_and_a_spectator_gets_the_grid(browser: &Browser) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "")
        .press("Play with a friend")
        .unfold("More options")
        .choose("Teams", "3")
        .press("Create the room");
    browser
        .sees("takes 3 seats or more")
        .fill("Seats", "3")
        .press("Create the room")
        .sees("1 of 3 seats");
    browser.more("Spectate").more("Fill with bots").press("Add");
    browser.sees("Red 1. Blue 1. Green 1").stops_seeing("rows high");
    click(browser, 0.5, 0.5);
    browser.sees("rows high");
}
