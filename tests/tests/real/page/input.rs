//! Keys, a gamepad and thumbs.

use std::time::Duration;

use minoduel_tests::real::{Browser, Proxy, WebPage, eventually};
use minoduel_web_module::Scope;
use serde_json::json;

use super::{ENTER, ESCAPE, LEFT_ARROW, TAB, Venue, column, has_begun, visit_as_cy};
use crate::look::{self, RIGHT};

/// Sends a key that was held for `held` ms to a page that hears of it only `late` ms afterwards.
fn late_key(browser: &Browser, code: &str, held: u32, late: u32) {
    browser.evaluate(&format!(
        "void ['keydown', 'keyup'].map((type) => new KeyboardEvent(type, {{code: '{code}', key: '', bubbles: true}})).forEach((event, up) => {{
            if (!up) for (window.start = performance.now(); performance.now() < start + {held} + {late}; );
            document.body.dispatchEvent(Object.defineProperty(event, 'timeStamp', {{value: start + up * {held}}}));
        }})"
    ));
}

page_test!(a_key_is_drawn_in_the_next_frame_and_repeats_by_its_own_time_stamps: shell, in CI: firefox webkit);
fn a_key_is_drawn_in_the_next_frame_and_repeats_by_its_own_time_stamps(browser: &Browser) {
    let venue = Venue::start();
    let proxy = Proxy::start(&venue.address, Duration::from_millis(200));
    let _ann = venue.start_match(browser, &proxy.address);
    let is_drawn = "new Promise((done) => {
        const picture = () => scene.getContext('2d').getImageData(0, 0, scene.width / 2, scene.height / 4).data.join();
        const before = picture();
        for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, {code: 'KeyD', key: 'd', bubbles: true}));
        requestAnimationFrame(() => done(picture() != before));
    })";
    assert_eq!((browser.evaluate(is_drawn), column(browser)), (json!(true), 1));

    let handling = json!({"das": "100", "arr": "50"});
    browser.store(
        Scope::Browser,
        json!({"settings": {"version": 1, "name": "Cy", "handling": handling}}),
    );
    browser.evaluate("dispatchEvent(new Event('storage'))");
    late_key(has_begun(browser), "ArrowRight", 60, 300);
    assert_eq!(column(browser), 2);
    // One for the press, and one each at 100 and 150 ms.
    late_key(browser, "ArrowRight", 175, 200);
    assert_eq!(column(browser), 5);
}

page_test!(rebinding_keeps_the_focus_and_says_what_it_will_not_do: shell, in CI: firefox webkit);
fn rebinding_keeps_the_focus_and_says_what_it_will_not_do(browser: &Browser) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "#play")
        .press("Ready")
        .sees("Ready. Waiting")
        .more("Settings")
        .sees("not ready")
        .unfold("Keys");
    // Safari gives a clicked button no focus.
    browser.press("Move left: ←. Add one").evaluate("document.activeElement.blur()");
    // WebKit's driver has no such key.
    browser.evaluate("document.body.dispatchEvent(new KeyboardEvent('keydown', {code: 'MetaLeft', key: 'Meta', metaKey: true, bubbles: true}))");
    browser.sees("The system keeps").tap(TAB).sees("Tab is needed").tap("j").sees("←, J");

    browser.evaluate("document.querySelector('dialog [aria-label^=\"Move right\"]').focus()");
    browser
        .tap(ENTER)
        .sees("Press a key")
        .tap("z")
        .sees("Z was taken from Rotate left, which now has nothing");
    browser.tap(ENTER).sees("Press a key").tap(ESCAPE).sees("→, Z");
    browser
        .press("Clear Hold")
        .fill("Repeat delay (DAS)", "5000")
        .sees("the nearest is 1000")
        .press("Done")
        .fill("Repeat delay (DAS)", "900")
        .press("Done");

    let start = column(browser.reload().sees("Cy (you)"));
    assert_eq!(column(browser.tap("jjz")), start - 1);
    assert_eq!(browser.stored("settings")["handling"]["das"], "900");
    browser.more("Settings").unfold("Keys").press("Default keys").sees("C, Left Shift");
}

page_test!(a_key_is_named_by_its_letter_and_a_bound_ctrl_plays: shell);
fn a_key_is_named_by_its_letter_and_a_bound_ctrl_plays(browser: &Browser) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "#play")
        .sees("Cy (you)")
        .more("Settings")
        .unfold("Keys")
        .press("Hold: C, Left Shift. Add one");
    // A German keyboard has its Z where a US one has Y.
    for kind in ["keyDown", "keyUp"] {
        browser
            .devtools("Input.dispatchKeyEvent", json!({"type": kind, "code": "KeyY", "key": "z"}));
    }
    browser
        .sees("C, Left Shift, Z")
        .press("Rotate left: Y. Add one")
        .tap("\u{e009}")
        .sees("Y, Left Ctrl")
        .press("Done");
    let start = column(browser.tap(&LEFT_ARROW.repeat(9)));
    browser
        .keys([("keyDown", '\u{e009}')])
        .tap(&"\u{e014}".repeat(4))
        .keys([("keyUp", '\u{e009}')]);
    assert!(column(browser) >= start + 4);
}

page_test!(a_pad_of_its_own_layout_plays_with_sound_and_the_screen_neither_sleeps_nor_zooms: shell);
fn a_pad_of_its_own_layout_plays_with_sound_and_the_screen_neither_sleeps_nor_zooms(
    browser: &Browser,
) {
    let venue = Venue::start();
    // What only a device or a secure context has is replaced.
    browser.prepare(
        "window.pad = {index: 0, buttons: [], axes: [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7], mapping: ''};
        navigator.getGamepads = () => (window.onpoll?.(), [pad]);
        navigator.audioSession = {};
        window.locks = 0;
        navigator.wakeLock = {request: async () => (locks++, {release: () => locks--})};",
    );
    has_begun(visit_as_cy(browser, &venue.address, "#solo=sprint")).until("locks == 1");
    let start = column(browser);
    browser.evaluate("dispatchEvent(new Event('gamepadconnected'))");
    // Left on a hat, and then twice right on a pair of axes.
    for (axis, value) in [(9, "5 / 7"), (9, "9 / 7"), (6, "1"), (6, "0"), (6, "1"), (6, "0")] {
        browser.evaluate(&format!(
            "new Promise((done) => {{ pad.axes[{axis}] = {value}; window.onpoll = done }})"
        ));
    }
    assert_eq!(column(browser), start + 1);
    assert_eq!(browser.evaluate("navigator.audioSession.type"), "playback");
    assert_eq!(browser.evaluate("getComputedStyle(scene).touchAction"), "manipulation");
    browser.press("Pause").until("locks == 0");
}

page_test!(a_gamepad_finds_its_way_plays_and_is_rebound: shell);
fn a_gamepad_finds_its_way_plays_and_is_rebound(browser: &Browser) {
    let venue = Venue::start();
    // A browser cannot be given a gamepad, so the one call that reads them is replaced.
    browser.prepare("window.pad = {index: 1, buttons: Array.from({length: 17}, () => ({pressed: false})), axes: [0, 0], mapping: 'standard'}; navigator.getGamepads = () => (window.onpoll?.(), [null, pad])");
    let set = |change: &str| {
        browser.evaluate(&format!("new Promise((done) => {{ {change}; window.onpoll = done }})"))
    };
    let push = |number: u32| {
        [true, false].map(|pressed| set(&format!("pad.buttons[{number}].pressed = {pressed}")))
    };
    visit_as_cy(browser, &venue.address, "")
        .sees("Play now")
        .evaluate("dispatchEvent(new Event('gamepadconnected'))");
    eventually(|| {
        push(13);
        (browser.evaluate("document.activeElement.firstChild?.textContent") == "Play now")
            .then_some(())
            .ok_or(browser.text())
    });
    push(0);
    let start = column(browser.sees("Cy (you)"));
    push(14);
    for value in [-0.9, 0.0] {
        set(&format!("pad.axes[0] = {value}"));
    }
    assert_eq!(column(browser), start - 2);
    push(9);

    browser
        .sees("Ready. Waiting")
        .more("Settings")
        .unfold("Gamepad")
        .press("Hard drop: D-pad ↑. Add one");
    push(2);
    browser.sees("D-pad ↑, X").press("Done").sees("Warm up, 0 rows high");
    push(2);
    browser.stops_seeing("Warm up, 0 rows high");
}

/// Lists the controls in view that are smaller than a thumb, or that reach beyond the screen.
const AWKWARD: &str = "[...document.querySelectorAll('a, button, select, input')].filter((it) => {
    const {width, height, left, right, top, bottom} = it.getBoundingClientRect();
    const isOutside = left < 0 || right > innerWidth || top < 0 || bottom > innerHeight;
    return it.checkVisibility({visibilityProperty: true}) && (Math.min(width, height) < 44 || isOutside && !it.closest('#list, #panel'));
}).map((it) => it.outerHTML)";

/// The share of the canvas's width or height, whichever is more, that lies within the first field's walls.
const FIELD_SHARE: &str = "(() => {
    const {width, height} = scene;
    const row = new Uint32Array(scene.getContext('2d').getImageData(0, height * 0.8, width, 1).data.buffer);
    const walls = [...row.keys()].filter((x) => row[x] == 0xffb3938b);
    const inside = walls.find((x) => x > walls[0] + 20) - walls[0];
    return Math.max(inside / width, 2 * inside / height);
})()";

page_test!(a_phone_has_a_large_board_large_targets_and_all_news_in_view: shell);
fn a_phone_has_a_large_board_large_targets_and_all_news_in_view(browser: &Browser) {
    let venue = Venue::start();
    browser.prepare("window.buzzes = 0; navigator.vibrate = () => buzzes++");
    browser.visit(&venue.address, "").become_phone(390, 720).sees("Play now");
    assert_eq!(browser.evaluate(AWKWARD), json!([]));
    let ann = venue.seat_both(browser, &venue.address);
    assert_eq!(browser.sees("Tap Ready").evaluate(AWKWARD), json!([]));
    browser.press("Ready");
    look::round_has_begun(&ann);

    for ((width, height), way, wall) in
        [((390, 720), "Move right", 8), ((780, 350), "Move left", 1)]
    {
        has_begun(browser.become_phone(width, height))
            .sees("Resign")
            .until(&format!("{FIELD_SHARE} > 0.85"));
        assert_eq!(browser.evaluate(AWKWARD), json!([]));
        let gap = "((drop, rotate) => Math.max(rotate.left - drop.right, rotate.top - drop.bottom - 44))(...['hard_drop', 'turn_left'].map((it) => document.querySelector(`[data-action=${it}]`).getBoundingClientRect()))";
        assert!(browser.evaluate(gap).as_f64().unwrap() >= 12.0);
        // One thumb holds a direction while the other rotates.
        browser
            .touch(&[way])
            .touch(&[way, "Rotate 180"])
            .sees(&format!("in column {wall}"))
            .touch(&[]);
    }
    let before = browser.evaluate("buzzes").as_u64();
    browser.touch(&["Hard drop"]).touch(&[]);
    look::board_holds(&ann, RIGHT, 8);
    assert!(browser.evaluate("buzzes").as_u64() > before);

    ann.send("\x1b");
    ann.sees("Resign").send("\x1b[B\r");
    ann.sees("Yes, resign").send("\x1b[B\r");
    for (width, height) in [(780, 350), (390, 720)] {
        assert_eq!(
            browser
                .become_phone(width, height)
                .sees("Cy wins")
                .sees("Rematch")
                .sees("Watch the replay")
                .evaluate(AWKWARD),
            json!([])
        );
    }
    // Keys are ignored for a moment after a match.
    eventually(|| {
        ann.send("t");
        ann.text().contains("Say:").then_some(()).ok_or(ann.text())
    });
    ann.send("gg\r");
    browser.until("[...document.querySelectorAll('#status p')].some((it) => it.innerText.endsWith('gg') && it.getBoundingClientRect().bottom < innerHeight)");
}

page_test!(a_dropped_tetrio_file_sets_the_handling_and_the_keys: shell, in CI: firefox webkit);
fn a_dropped_tetrio_file_sets_the_handling_and_the_keys(browser: &Browser) {
    let venue = Venue::start();
    visit_as_cy(browser, &venue.address, "").sees("Play now");
    browser.drop_file("notes.ttc", b"notes").sees("Cannot import notes.ttc: it is not JSON");
    let text = format!("\u{feff}{}", crate::TETRIO_SETTINGS);
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    browser
        .drop_file("mine.ttc", &utf16)
        .sees("(ARR): 27 ms, 1.6F")
        .sees("Not imported, other settings: volume")
        .reload()
        .press("Settings")
        .unfold("Keys")
        .unfold("More handling")
        .sees("←, J")
        .sees("Left Ctrl")
        .sees("1.6F")
        .fill("DAS cut (DCD)", "2f")
        .press("Done");
    let handling = json!({"das": "100", "arr": "27", "soft_drop": "instant", "das_cut": "33", "drop_guard": "0", "feel": "tetrio"});
    assert_eq!(browser.stored("settings")["handling"], handling);
}
