//! The page by keyboard alone, and as a screen reader finds it.

use minoduel_tests::real::{Browser, WebPage};
use serde_json::json;

use super::{ENTER, ESCAPE, TAB, Venue, has_begun};

/// Goes to a control by Tab, and presses Enter there.
fn tab_to<'a>(browser: &'a Browser, label: &str) -> &'a Browser {
    let is_there = format!(
        "document.activeElement.matches('button') && document.activeElement.firstChild.textContent == '{label}'"
    );
    assert!(
        (0..100).any(|_| browser.sees(label).evaluate(&is_there) == true
            || browser.tap(TAB).evaluate(&is_there) == true),
        "Tab never reaches {label}"
    );
    all_is_named(browser).tap(ENTER)
}

fn all_is_named(browser: &Browser) -> &Browser {
    let roles = ["button", "link", "textbox", "combobox", "checkbox", "slider", "image", "dialog"];
    let tree = browser.devtools("Accessibility.getFullAXTree", json!({}));
    let controls: Vec<_> = tree["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|node| {
            node["ignored"] == false && roles.iter().any(|&role| node["role"]["value"] == role)
        })
        .collect();
    assert!(!controls.is_empty());
    for control in controls {
        assert!(
            control["name"]["value"]
                .as_str()
                .is_some_and(|name| name.contains(char::is_alphabetic)),
            "{control:#}"
        );
    }
    browser
}

page_test!(every_screen_is_reached_by_keyboard_and_names_its_controls_and_news: shell);
fn every_screen_is_reached_by_keyboard_and_names_its_controls_and_news(browser: &Browser) {
    let venue = Venue::start();
    let announces =
        |text: &str| browser.until(&format!("announcer.textContent.includes('{text}')"));
    tab_to(browser.visit(&venue.address, "").sees("Play now"), "Play with a friend")
        .sees("Your name")
        .tap(&format!("Cy{ENTER}"));
    tab_to(browser, "Create the room");
    announces("Cy. Press Enter when you are ready");
    all_is_named(tab_to(tab_to(browser, "More"), "Settings").sees("Handling"))
        .tap(ESCAPE)
        .until("document.activeElement.textContent == 'More'");
    tab_to(tab_to(browser, "Invite"), "Close");
    tab_to(tab_to(browser, "Add a bot"), "Add").sees("READY");
    tab_to(browser, "Ready");
    has_begun(announces("The game is on"))
        .sees("bot level 3, ")
        .until("!/level 3, 0 rows/.test(scene.ariaLabel)")
        .tap(ESCAPE);
    tab_to(tab_to(browser, "Resign"), "Yes, resign");
    announces("bot level 3 wins");
    tab_to(tab_to(tab_to(browser, "More"), "Charts"), "Close");
    tab_to(tab_to(browser, "Watch the replay"), "Close");
    tab_to(browser, "Leave").sees("Play now");
}
