use std::time::{Duration, Instant};

use minoduel_shared::{
    engine::{Action, Rules, Well},
    lockstep::round_seed,
    protocol::RoundId,
    replay::Replay,
};
use minoduel_tests::{
    NO_GARBAGE, battle_request, best_move,
    games::{LONG_DUEL, review},
    real::{Browser, Crowd, Engine, Machine, Proxy, WebPage, driver_key},
};
use serde_json::{Value, json};

const KEYS: usize = 200;
const PIECES: usize = 90;
/// The waits between keys: a strong player's, and one that nobody keeps up.
const STRONG_MS: u32 = 110;
const FLAT_OUT_MS: u32 = 40;
/// With no garbage either, the keys can be worked out beforehand and the round goes on.
const NO_GRAVITY: &str = "gravity = 0\ngravity_rise = 0\nlock_delay = 600\n";

/// Notes the time from each key's own stamp to the end of the drawing that shows what it did.
const TIME_KEYS: &str = "void (() => {
    window.delays = [];
    let waiting = [];
    const own = () => scene.ariaLabel.split('. ')[0];
    addEventListener('keydown', ({timeStamp}) => waiting.push([timeStamp, own()]), true);
    const {clearRect} = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...all) {
        clearRect.apply(this, all);
        const shown = waiting.filter(([, before]) => before != own());
        waiting = waiting.filter((key) => !shown.includes(key));
        queueMicrotask(() => delays.push(...shown.map(([stamp]) => performance.now() - stamp)));
    };
})()";
const TIME_FRAMES: &str = "void (window.stamps = [], (function next(stamp) { if (stamp) stamps.push(stamp); requestAnimationFrame(next) })())";
/// The least that a game could do: it moves one square for each key.
const BARE_PAGE: &str = "void (() => {
    document.head.append(Object.assign(document.createElement('meta'), {name: 'viewport', content: 'width=device-width'}));
    const size = {width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio, style: 'width: 95vw; height: 95vh'};
    const context = document.body.appendChild(Object.assign(document.createElement('canvas'), size)).getContext('2d');
    let x = 0;
    onkeydown = () => requestAnimationFrame(() => (context.clearRect(x, 0, 30, 30), context.fillRect(x = (x + 30) % 300, 0, 30, 30)));
})()";

#[derive(Clone, Copy, Debug)]
enum Opponents {
    Duel,
    Battle,
}

/// Starts a match against one fast bot, or 99. It ends when what is returned is dropped.
fn start(browser: &Browser, opponents: Opponents, round_trip_ms: u64) -> impl Sized + use<> {
    let (machine, rules) = (Machine::with_real_waits(), [NO_GRAVITY, NO_GARBAGE].concat());
    std::fs::write(machine.home().join("calm.toml"), &rules).unwrap();
    let (server, address) = machine.server("");
    let line =
        format!("minoduel bot {address} --room den --rules calm.toml --seed 1 --level 7 --pps 3");
    let (bot, crowd, all_ready) = match opponents {
        Opponents::Duel => (Some(machine.run(&line)), None, "READY"),
        Opponents::Battle => {
            (None, Some(Crowd::start(&address, &battle_request(100, &rules), 99)), "99 ready")
        }
    };
    server.line_with("room den");
    let link = match round_trip_ms {
        0 => address,
        millis => Proxy::start(&address, Duration::from_millis(millis)).address,
    };
    let stored =
        json!({"name": "Cy", "handling": {"das": "1000", "soft_drop": "1", "drop_guard": "0"}});
    browser
        .remember(&link, stored)
        .visit(&link, "#room=den&play")
        .sees(all_ready)
        .press("Ready")
        .sees("starts in")
        .stops_seeing("starts in");
    (server, bot, crowd, machine)
}

/// Gives each key so many milliseconds, and holds it for half of them.
fn play(browser: &Browser, keys: impl Iterator<Item = (Action, u32)>) {
    let events = keys.flat_map(|(action, wait)| {
        ["keyDown", "keyUp"].into_iter().flat_map(move |kind| {
            [
                json!({"type": kind, "value": driver_key(action)}),
                json!({"type": "pause", "duration": wait / 2}),
            ]
        })
    });
    browser.command("actions", json!({"actions": [{"type": "key", "id": "keyboard", "actions": events.collect::<Vec<_>>()}]}));
}

fn numbers(list: Value) -> Vec<f64> {
    serde_json::from_value(list).unwrap()
}

fn latency(browser: &Browser, opponents: Opponents, round_trip_ms: u64) -> f64 {
    let _match = start(browser, opponents, round_trip_ms);
    browser.evaluate(TIME_KEYS);
    // Uneven waits keep the keys out of step with the frames.
    let keys = [Action::Left, Action::Right].into_iter().cycle().take(KEYS);
    play(browser, keys.map(|action| (action, rand::random_range(60..110))));
    let mut delays = numbers(browser.until(&format!("delays.length == {KEYS}")).evaluate("delays"));
    delays.sort_by(f64::total_cmp);
    let (median, high) = (delays[KEYS / 2], delays[KEYS * 99 / 100]);
    println!(
        "key to frame, {opponents:?}, {round_trip_ms} ms link: median {median:.1} ms, 99th percentile {high:.1} ms"
    );
    median
}

/// Plays `actions` with the CPU slowed, and gives the frames a second.
fn frame_rate(browser: &Browser, name: &str, actions: &[Action], slowdown: u32, gap: u32) -> f64 {
    browser.devtools("Emulation.setCPUThrottlingRate", json!({ "rate": slowdown }));
    browser.evaluate(TIME_FRAMES);
    play(browser, actions.iter().map(|&action| (action, gap)));
    let stamps = numbers(browser.evaluate("stamps"));
    browser.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 1}));

    let seconds = (stamps[stamps.len() - 1] - stamps[0]) / 1000.0;
    let (rate, pace) = ((stamps.len() - 1) as f64 / seconds, PIECES as f64 / seconds);
    let late = stamps.windows(2).filter(|pair| pair[1] - pair[0] > 25.0).count();
    println!(
        "  {name}, CPU slowed {slowdown}x, {pace:.1} pieces a second: {rate:.1} frames a second, {late} of {} late",
        stamps.len()
    );
    rate
}

fn compare_frame_rates(browser: &Browser) {
    let mut well = Well::new(Rules::default(), round_seed(1, RoundId(1)));
    let mut actions = Vec::new();
    for _ in 0..PIECES {
        actions.extend(best_move(&well, 2000).into_iter().inspect(|&action| _ = well.act(action)));
    }
    let [_, strong, flat_out] =
        [(1, FLAT_OUT_MS), (4, STRONG_MS), (4, FLAT_OUT_MS)].map(|(slowdown, gap)| {
            let _duel = start(browser, Opponents::Duel, 0);
            let rate = frame_rate(browser, "a duel", &actions, slowdown, gap);
            browser.sees(&format!("Cy, {} rows high", well.board().height()));
            rate
        });
    for (slowdown, gap) in [(1, FLAT_OUT_MS), (4, STRONG_MS)] {
        let _battle = start(browser, Opponents::Battle, 0);
        frame_rate(browser, "a battle of 100", &actions, slowdown, gap);
        browser.sees(&format!("Cy, {} rows high", well.board().height())).sees("100 of 100 left");
    }
    browser.command("url", json!({"url": "about:blank"}));
    browser.evaluate(BARE_PAGE);
    let bare = frame_rate(browser, "a bare page", &actions, 4, FLAT_OUT_MS);
    println!(
        "  slowed, a duel has {:.3} of a bare page's frames, and {:.3} flat out",
        strong / bare,
        flat_out / bare
    );
}

/// From the button to the first mistake, with loading the worker's module.
fn time_review(browser: &Browser) {
    let machine = Machine::with_real_waits();
    let (_server, address) = machine.server("");
    browser.visit(&address, "").sees("Play now").drop_file("duel.mdr", LONG_DUEL).sees("Review");
    let began = Instant::now();
    browser.press("Review").sees("Ahead or behind");
    let in_page = began.elapsed();
    review(&Replay::from_bytes(LONG_DUEL).unwrap());
    let here = began.elapsed() - in_page;
    println!(
        "a review takes {in_page:.1?}, {:.1} times the {here:.1?} that it takes here",
        in_page.div_duration_f64(here)
    );
}

pub fn main() {
    let Some(browser) = Browser::start(Engine::Chromium) else { return };
    let [near, far] = [0, 200].map(|round_trip| latency(&browser, Opponents::Duel, round_trip));
    println!(
        "the median is {:.2} of a frame, and {:.2} times that on the slow link",
        near * 0.06,
        far / near
    );
    println!(
        "a battle of 100 takes {:.2} times as long",
        latency(&browser, Opponents::Battle, 0) / near
    );
    time_review(&browser);
    println!("laptop");
    compare_frame_rates(&browser);
    println!("phone");
    compare_frame_rates(browser.become_phone(390, 720));
}
