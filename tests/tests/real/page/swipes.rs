//! Playing by swipes, and the choices for the buttons.

use std::time::UNIX_EPOCH;

use minoduel_shared::versus::Seat;
use minoduel_tests::real::{Browser, WebPage, eventually};
use serde_json::{Value, json};

use super::{Venue, column, has_begun, saved_replay, slow_keys};

/// Moves fingers along these points, side by side and so many milliseconds apart, and lifts them. It
/// gives each event its time, so that a busy machine cannot turn a flick into a drag.
fn stroke(browser: &Browser, fingers: u32, gap: u32, points: &[(f64, f64)]) {
    let gap = f64::from(gap) / 1000.0;
    let mut time = UNIX_EPOCH.elapsed().unwrap().as_secs_f64() - gap * (points.len() + 1) as f64;
    let mut send = |kind, touches: Vec<Value>| {
        time += gap;
        let event = json!({"type": kind, "touchPoints": touches, "timestamp": time});
        browser.devtools("Input.dispatchTouchEvent", event);
    };
    for (index, &(x, y)) in points.iter().enumerate() {
        let finger = |id| json!({"id": id, "x": x + 60.0 * f64::from(id), "y": y});
        send(
            if index == 0 { "touchStart" } else { "touchMove" },
            (0..fingers).map(finger).collect(),
        );
    }
    send("touchEnd", Vec::new());
}

fn flick(browser: &Browser, down: f64) {
    stroke(browser, 1, 16, &[(200.0, 350.0), (215.0, 350.0 + down), (230.0, 350.0 + 2.0 * down)]);
}

page_test!(a_round_is_played_by_swipes_alone: shell);
fn a_round_is_played_by_swipes_alone(browser: &Browser) {
    let venue = Venue::start();
    let bot = json!({"level": "1", "first_to": "1"});
    let settings = json!({"version": 1, "handling": slow_keys(), "bot": bot});
    browser.remember(&venue.address, json!({"settings": settings})).visit(&venue.address, "");
    browser.become_phone(390, 720).press("Settings").choose("Controls", "swipes").press("Done");
    let start = column(has_begun(browser.press("Play a bot")));
    assert_eq!(browser.evaluate("pads.getBoundingClientRect().height"), 0);
    browser.evaluate(
        "import(document.querySelector('[type=module]').src.replace('main', 'generated/module')).then(({App: {prototype}}) => {
            const real = prototype.touch;
            window.pressed = [];
            prototype.touch = function (name, isDown) { if (isDown) pressed.push(name); real.call(this, name, isDown) };
        })",
    );

    // A cell is 27 pixels wide here.
    stroke(browser, 1, 100, &[(200.0, 300.0), (170.0, 305.0), (135.0, 303.0)]);
    assert_eq!(column(browser), start - 2);
    stroke(browser, 1, 100, &[(100.0, 300.0), (195.0, 300.0), (150.0, 300.0)]);
    assert_eq!(column(browser), start);
    // A slow drag down is no flick, and a flick up holds.
    stroke(browser, 1, 200, &[(200.0, 200.0), (200.0, 235.0), (200.0, 270.0)]);
    for (fingers, x) in [(1, 300.0), (1, 80.0), (2, 150.0)] {
        stroke(browser, fingers, 30, &[(x, 400.0)]);
    }
    flick(browser, -40.0);
    assert_eq!(
        browser.sees("guest, 0 rows high").evaluate("pressed.join(' ')"),
        "left left right right right left soft_drop soft_drop turn_right turn_left half_turn hold"
    );
    eventually(|| {
        flick(browser, 40.0);
        Some(browser.text()).filter(|it| it.contains("bot level 1 wins")).ok_or(browser.text())
    });

    // A flick that slants moves nothing sideways.
    assert_eq!(browser.evaluate("pressed.slice(12).every((it) => it.endsWith('drop'))"), true);
    let replay = saved_replay(browser.press("Watch the replay"));
    assert_eq!(replay.verdict().unwrap().winner, Some(Seat::Two));
}

page_test!(a_swipe_counts_wherever_a_thumb_rests: shell);
fn a_swipe_counts_wherever_a_thumb_rests(browser: &Browser) {
    let venue = Venue::start();
    let touch = json!({"touch_controls": "swipes", "mirror_buttons": "true"});
    let settings = json!({"version": 1, "handling": slow_keys(), "touch": touch});
    for (hash, (width, height), spots) in [
        ("#lesson", (390, 720), [(330.0, 400.0), (100.0, 680.0)]),
        ("#lesson", (780, 350), [(700.0, 280.0), (100.0, 200.0)]),
        ("#solo=sprint", (780, 350), [(650.0, 100.0), (100.0, 100.0)]),
    ] {
        browser.remember(&venue.address, json!({"settings": settings}));
        browser.visit(&venue.address, hash).become_phone(width, height);
        browser.until("document.querySelector('.swiping') && !/start/i.test(scene.ariaLabel)");
        for ((x, y), way) in spots.into_iter().zip([-1.0, 1.0]) {
            let before = column(browser) as f64;
            let points = [0.0, 16.0, 32.0, 48.0].map(|far| (x + way * far, y));
            stroke(browser, 1, 100, &points);
            assert_eq!(column(browser) as f64, before + 2.0 * way, "{hash} {x} {y}");
        }
    }
}

page_test!(the_buttons_are_mirrored_and_resized_and_the_board_keeps_its_space: shell);
fn the_buttons_are_mirrored_and_resized_and_the_board_keeps_its_space(browser: &Browser) {
    let venue = Venue::start();
    let order = "[...pads.children].filter((it) => /left|right/.test(it.dataset.action)).sort((a, b) => a.offsetLeft - b.offsetLeft).map((it) => it.dataset.action).join()";
    let area = "(({width, height}) => width * height)(pads.querySelector('[data-action=left]').getBoundingClientRect())";
    let covers_board = "[...pads.children].some((it) => (({left, right, top, width}) => width && top < scene.getBoundingClientRect().bottom
        && Math.min(Math.abs(left - innerWidth / 2), Math.abs(right - innerWidth / 2)) < scene.clientHeight * 0.33)(it.getBoundingClientRect()))";
    for (width, height) in [(390, 720), (780, 350)] {
        let areas = [("70", "false"), ("100", "false"), ("140", "true")].map(|(size, mirror)| {
            let touch = json!({"button_size": size, "mirror_buttons": mirror});
            browser.remember(&venue.address, json!({"settings": {"version": 1, "touch": touch}}));
            has_begun(browser.visit(&venue.address, "#solo=sprint").become_phone(width, height));
            let [moves, turns] = ["left,right", "turn_left,turn_right"];
            let sides = if mirror == "true" { [turns, moves] } else { [moves, turns] };
            assert_eq!(browser.evaluate(order), sides.join(","));
            assert_eq!(browser.evaluate(covers_board), false, "{width} {size}");
            browser.touch(&["Move left"]).sees("in column 1").touch(&[]);
            browser.evaluate(area).as_f64().unwrap()
        });
        assert!(areas[0] * 1.2 < areas[1] && areas[1] * 1.2 < areas[2], "{areas:?}");
    }
}
