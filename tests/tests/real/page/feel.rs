//! Effects, sounds and themes.

use minoduel_tests::real::{Browser, WebPage};
use serde_json::json;

use super::{Venue, visit_as_cy};

const COUNTERS: &str = "
    window.count = {frames: 0, sounds: 0};
    const {clearRect} = CanvasRenderingContext2D.prototype, {start} = AudioScheduledSourceNode.prototype;
    const drawnAt = new Set();
    CanvasRenderingContext2D.prototype.clearRect = function (...all) { count.frames = drawnAt.add(document.timeline.currentTime).size; clearRect.apply(this, all) };
    AudioScheduledSourceNode.prototype.start = function (...all) { count.sounds++; start.apply(this, all) };";

/// Drops a piece, and gives whether that made any sound, and whether it was drawn in more than one frame.
fn drop_a_piece(browser: &Browser) -> (bool, bool) {
    let counts = browser.evaluate(
        "new Promise((done) => {
            const before = {...count}, start = performance.now();
            // An effect has to outlast the first frame, however late that comes.
            performance.now = () => start;
            for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, {code: 'Space', key: ' ', bubbles: true}));
            // That stops the warm-up, so only an effect could go on drawing.
            dispatchEvent(new Event('blur'));
            let frames = 0;
            const look = () => frames < (frames = count.frames) ? requestAnimationFrame(look) : done([count.sounds - before.sounds, frames - before.frames]);
            requestAnimationFrame(() => (delete performance.now, look()));
        })",
    );
    (counts[0] != 0, counts[1].as_u64().unwrap() > 1)
}

page_test!(a_drop_is_heard_and_seen_unless_that_is_switched_off_or_motion_is_reduced: shell);
fn a_drop_is_heard_and_seen_unless_that_is_switched_off_or_motion_is_reduced(browser: &Browser) {
    let venue = Venue::start();
    let _ann = venue.seat_both(browser.prepare(COUNTERS), &venue.address);
    browser.tap("c");
    let set_motion = |value| {
        browser.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-reduced-motion", "value": value}]}),
        )
    };
    assert_eq!(drop_a_piece(browser), (true, true));
    set_motion("reduce");
    assert_eq!(drop_a_piece(browser), (true, false));
    set_motion("no-preference");

    let picture = "scene.toDataURL()";
    let before = browser.evaluate(picture);
    browser
        .more("Settings")
        .press("Effects")
        .press("Volume")
        .tap("\u{e011}")
        .choose("Colours", "colour_blind")
        .press("Done");
    browser.until(&format!("{picture} != {before}"));
    assert_eq!(drop_a_piece(browser), (false, false));
    assert_eq!(
        browser.stored("settings")["look"],
        json!({"volume": "0", "theme": "colour_blind", "effects": "false"})
    );
}

page_test!(effects_are_given_up_when_frames_come_late_but_not_when_they_are_only_slow: shell);
fn effects_are_given_up_when_frames_come_late_but_not_when_they_are_only_slow(browser: &Browser) {
    let venue = Venue::start();
    let _ann = venue.seat_both(browser.prepare(COUNTERS), &venue.address);
    browser.tap("c");
    for (gaps, is_still_seen) in [("[33]", true), ("[17, 50]", false)] {
        // Keeps one drop's effects running for 40 frames, which seem to come with these gaps.
        browser.evaluate(&format!(
            "(async (gaps = {gaps}, start = performance.now()) => {{
                window.request ??= requestAnimationFrame.bind(window);
                let [frame, stamp] = [0, 0];
                window.requestAnimationFrame = (draw) => request(() => draw(stamp));
                (window.pace = function next() {{
                    stamp += gaps[frame++ % gaps.length];
                    request(() => pace == next && next());
                }})();
                performance.now = () => start;
                for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, {{code: 'Space', key: ' ', bubbles: true}}));
                dispatchEvent(new Event('blur'));
                while (frame < 40) await new Promise(request);
                delete performance.now;
                for (let drawn; drawn != (drawn = count.frames); ) await new Promise(request);
            }})()"
        ));
        assert_eq!(drop_a_piece(browser), (true, is_still_seen), "with gaps of {gaps}");
    }
}

page_test!(repainting_only_what_changed_gives_the_same_picture_as_painting_it_all: shell);
fn repainting_only_what_changed_gives_the_same_picture_as_painting_it_all(browser: &Browser) {
    let venue = Venue::start();
    let _ann = venue.seat_both(browser, &venue.address);
    for keys in ["c ", "\u{e012}\u{e012}x ", "\u{e014}z\u{e014} \u{e012}"] {
        browser.tap(keys);
        let pictures = browser.evaluate(
            "(async (now = performance.now()) => {
                const nextPicture = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(scene.toDataURL()))));
                performance.now = () => now;
                const repainted = await nextPicture();
                scene.getContext('2d').reset();
                const blank = scene.toDataURL();
                scene.dispatchEvent(new Event('contextrestored'));
                const whole = await nextPicture();
                delete performance.now;
                return [whole == repainted, whole == blank];
            })()",
        );
        assert_eq!(pictures, json!([true, false]));
    }
}

page_test!(an_idle_lobby_draws_nothing: shell);
fn an_idle_lobby_draws_nothing(browser: &Browser) {
    let venue = Venue::start();
    let _ann = venue.join("ann");
    browser.prepare("window.heard = 0; window.WebSocket = class extends WebSocket { constructor(...all) { super(...all); this.addEventListener('message', () => heard++) } }");
    visit_as_cy(browser, &venue.address, "").sees("ann is waiting");
    browser.evaluate(
        "void (window.draws = 0, heard = 0, window.requestAnimationFrame = () => draws++,
        new MutationObserver(() => draws++).observe(document, {subtree: true, childList: true, attributes: true, characterData: true}))",
    );
    // Enough for every list to have come again.
    browser.until("heard >= 12");
    assert_eq!(browser.evaluate("[draws, document.getAnimations().length]"), json!([0, 0]));
}
