//! The ways to run a test of the page.

use minoduel_tests::real::{Browser, Engine, NativePage};

pub fn native(test: fn(&NativePage)) {
    test(&NativePage::start());
}

pub fn shell(test: fn(&Browser)) {
    in_browser(Engine::HeadlessShell, test);
}

pub fn chromium(test: fn(&Browser)) {
    in_browser(Engine::Chromium, test);
}

pub fn firefox(test: fn(&Browser)) {
    in_browser(Engine::Firefox, test);
}

pub fn webkit(test: fn(&Browser)) {
    in_browser(Engine::WebKit, test);
}

fn in_browser(engine: Engine, test: fn(&Browser)) {
    if let Some(browser) = Browser::start(engine) {
        test(&browser);
        browser.has_no_errors();
    }
}
