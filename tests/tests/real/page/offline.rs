//! The page with no server: exported, kept by the browser, and brought up to date.

use std::{fs, path::Path};

use minoduel_shared::{
    bot::{BotInput, Level, Searcher},
    engine::Controls,
    solo::{Mode, Solo},
};
use minoduel_tests::real::{Browser, Engine, Machine, WebHost, WebPage, driver_key, eventually};
use minoduel_web::VERSION;
use minoduel_web_module::Scope;
use serde_json::json;

use super::{Venue, has_begun, slow_keys};
use crate::printed;

const IS_KEPT: &str = "This page now opens with no network";

/// Serves the page under a path, and gives its address. A browser keeps a page from `127.0.0.1`.
fn publish(machine: &Machine) -> (WebHost, String) {
    printed(machine, "minoduel web --export site/club/game");
    let host = WebHost::start(&machine.home().join("site"));
    let url = format!("http://{}/club/game/", host.address);
    (host, url)
}

/// The keys that finish a sprint of 20 lines with seed 1, piece by piece.
fn sprint_keys() -> Vec<String> {
    let mut solo = Solo::with_rules(Mode::Sprint20, Mode::Sprint20.rules(), 1);
    let (mut bot, mut keys) = (Searcher::new(Level::EASIEST.step(true), 1), Vec::new());
    while solo.lines_left() != Some(0) {
        let plan = bot.answer(&BotInput::new(solo.well(), 0).unwrap(), 0).plan;
        let actions = plan.actions(solo.well()).unwrap();
        actions.iter().for_each(|&action| assert!(solo.act(action)));
        solo.end_tick();
        keys.push(actions.into_iter().map(driver_key).collect());
    }
    keys
}

fn plays_with_no_network_after_one_visit(engine: Engine) -> Option<()> {
    let (machine, profile) = (Machine::default(), tempfile::tempdir().unwrap());
    let (host, url) = publish(&machine);
    let browser = Browser::with_profile(engine, Some(profile.path()))?;
    browser.go(&url).sees(IS_KEPT).has_no_errors();
    if engine == Engine::Chromium {
        let errors = browser.devtools("Page.getInstallabilityErrors", json!({}));
        assert_eq!(errors["installabilityErrors"], json!([]));
    }
    drop((browser, host));

    let browser = Browser::with_profile(engine, Some(profile.path()))?;
    let settings = json!({"version": 1, "handling": slow_keys(), "bot": {"first_to": "1"}});
    browser.go(&url).sees("Two players").store(Scope::Browser, json!({"settings": settings}));
    // Firefox's driver would reload past the copy.
    has_begun(
        browser.replace_tab().go(&url).sees(IS_KEPT).go(&format!("{url}#solo=sprint20&seed=1")),
    );
    sprint_keys().iter().for_each(|keys| _ = browser.tap(keys));
    browser.sees("Finished").press("Leave").press("Play a bot");

    has_begun(&browser).stops_seeing("bot level 3, 0 rows high");
    eventually(|| {
        let text = browser.tap("  ").text();
        text.contains("bot level 3 wins").then_some(()).ok_or(text)
    });
    browser.press("Review the game").sees("Keys: ").press("Close").press("Leave");
    browser.press("Train").press("Progress").sees("Duels").sees("Sprint").press("Back");
    browser.press("Replays").sees("bot level 3 won").press("Back");
    browser.press("Settings").choose("Language", "ko").sees("설정").has_no_errors();
    Some(())
}

#[test]
fn in_chromium_it_plays_with_no_network_after_one_visit() {
    plays_with_no_network_after_one_visit(Engine::Chromium);
}

#[test]
#[ignore = "CI runs it"]
fn in_firefox_it_plays_with_no_network_after_one_visit() {
    plays_with_no_network_after_one_visit(Engine::Firefox);
}

/// Makes an export out to be of another version.
fn renumber(folder: &Path, from: &str, to: &str) {
    fs::rename(folder.join("page").join(from), folder.join("page").join(to)).unwrap();
    for name in ["manifest.json", "index.html", "service-worker.js"] {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        fs::write(folder.join(name), text.replace(from, to)).unwrap();
    }
}

page_test!(a_new_version_takes_over_only_when_it_is_whole_and_no_game_is_on: shell);
fn a_new_version_takes_over_only_when_it_is_whole_and_no_game_is_on(browser: &Browser) {
    let machine = Machine::default();
    let (host, url) = publish(&machine);
    let folder = machine.home().join("site/club/game");
    let version =
        || browser.evaluate("document.querySelector('[type=module]').src.split('/').at(-2)");
    let update = || {
        browser.evaluate(
            "navigator.serviceWorker.ready.then((it) => it.update()).then(({installing: next}) => next && new Promise((done) =>
                next.onstatechange = () => ['activated', 'redundant'].includes(next.state) && done(next.state)))",
        )
    };
    browser.go(&url).sees(IS_KEPT).evaluate("caches.open('of another page').then(() => {})");

    // The upload of the next version has stopped short of one file.
    renumber(&folder, VERSION, "22222222");
    let (file, aside) = (folder.join("page/22222222/generated/analysis_bg.wasm"), folder.join("a"));
    fs::rename(&file, &aside).unwrap();
    assert_eq!(update(), "redundant");
    browser.reload().sees(IS_KEPT).press("Two players").sees("Player 2");
    assert_eq!(version(), VERSION);

    fs::rename(&aside, &file).unwrap();
    update();
    browser.until("caches.keys().then((all) => window.count = all.length) && window.count == 3");
    drop(host);
    // The old page stays, and still gets its own bot.
    has_begun(browser.go(&format!("{url}#bot"))).stops_seeing("bot level 3, 0 rows high");
    assert_eq!(version(), VERSION);
    browser.press("Pause").press("Leave").sees("no winner").press("Leave");
    browser.until("document.querySelector('[type=module]').src.includes('22222222')").sees(IS_KEPT);

    eventually(|| {
        let caches = browser.replace_tab().go(&url).sees(IS_KEPT).evaluate("caches.keys()");
        let expected = json!(["of another page", format!("minoduel {url} page/22222222/")]);
        (caches == expected).then_some(()).ok_or(caches.to_string())
    });
}

page_test!(the_bot_plays_in_a_browser_that_refuses_the_module_with_vector_instructions: shell);
fn the_bot_plays_in_a_browser_that_refuses_the_module_with_vector_instructions(browser: &Browser) {
    let machine = Machine::default();
    let (_host, url) = publish(&machine);
    let file = format!("site/club/game/page/{VERSION}/generated/analysis_simd.wasm");
    // It has a kind of section that no browser knows.
    fs::write(machine.home().join(file), b"\0asm\x01\0\0\0\x7f\0").unwrap();
    has_begun(browser.go(&format!("{url}#bot"))).stops_seeing("bot level 3, 0 rows high");
}

page_test!(with_no_copy_it_still_plays_and_a_link_to_a_room_says_what_it_needs: shell, in CI: webkit);
fn with_no_copy_it_still_plays_and_a_link_to_a_room_says_what_it_needs(browser: &Browser) {
    let machine = Machine::default();
    let (_host, url) = publish(&machine);
    // Under this name it is no secure context.
    let url = url.replace("127.0.0.1", &browser.host);
    browser.go(&format!("{url}index.html#room=den&play")).sees("This page has no game server");
    let settings = browser.press("Settings").sees("Handling").text();
    assert!(!settings.contains("rating") && !settings.contains("Other players"), "{settings}");
    browser.fill("Name", "Cy").press("Done").reload().press("Play a bot");
    has_begun(browser).sees("Cy, 0 rows high").stops_seeing("bot level 3, 0 rows high");
}

page_test!(a_server_s_page_plays_a_bot_after_the_server_has_gone: shell);
fn a_server_s_page_plays_a_bot_after_the_server_has_gone(browser: &Browser) {
    let venue = Venue::start();
    let url = format!("http://{}/", venue.address);
    browser.go(&url).sees("Attic").until("navigator.serviceWorker.controller");
    drop(venue);
    browser.devtools("Network.clearBrowserCache", json!({}));
    has_begun(browser.replace_tab().go(&url).press("Play a bot"))
        .stops_seeing("bot level 3, 0 rows high");
}

page_test!(a_server_that_takes_over_an_export_s_address_is_not_hidden_by_the_copy: shell);
fn a_server_that_takes_over_an_export_s_address_is_not_hidden_by_the_copy(browser: &Browser) {
    let machine = Machine::default();
    printed(&machine, "minoduel web --export site");
    let host = WebHost::start(&machine.home().join("site"));
    let (address, url) = (host.address.clone(), format!("http://{}/", host.address));
    browser.go(&url).sees(IS_KEPT);
    drop(host);
    let _server = machine.server(&format!("--listen {address} --name Attic"));
    browser.evaluate(
        "new Promise((done) => {
            navigator.serviceWorker.addEventListener('controllerchange', () => done());
            navigator.serviceWorker.ready.then((it) => it.update());
        })",
    );
    browser.until("navigator.serviceWorker.controller.state == 'activated'");
    browser.reload().sees("Attic").sees("Play now");
}

#[test]
fn an_export_replaces_an_earlier_one_and_nobody_else_s_files() {
    let machine = Machine::default();
    let folder = machine.home().join("site");
    assert!(printed(&machine, "minoduel web --export site").contains("The page is in site"));
    renumber(&folder, VERSION, "11111111");
    printed(&machine, "minoduel web --export site");
    assert!(fs::read_to_string(folder.join("index.html")).unwrap().contains(VERSION));
    assert!(folder.join("page/11111111/main.js").exists());

    let own = "<a href=\"page/about.html\">Our minoduel club</a>";
    fs::write(folder.join("index.html"), own).unwrap();
    let refusal = machine.run("minoduel web --export site").failure();
    assert!(refusal.contains("index.html is there already"), "{refusal}");
    assert_eq!(fs::read_to_string(folder.join("index.html")).unwrap(), own);
    assert!(
        machine.run("minoduel web --export site/index.html").failure().contains("cannot write")
    );
}
