//! A name goes from one address to another, and between a browser and a terminal.

use minoduel_tests::real::{Browser, Machine};
use serde_json::json;

use super::{ENTER, Venue, visit_as_cy};

in_chromium!(a_link_carries_a_name_to_another_address_and_a_code_to_a_terminal_and_back);
fn a_link_carries_a_name_to_another_address_and_a_code_to_a_terminal_and_back(browser: &Browser) {
    let Venue { address, machine, server: _server } = Venue::start();
    visit_as_cy(browser, &address, "#play").sees("Cy (you)").press("Leave");
    let link = browser.press("Settings").press("Carry this name elsewhere").value("The link");
    let code = browser.text().lines().find(|line| line.starts_with("Cy:")).unwrap().to_owned();

    // Under another address a browser has other storage.
    let moved = format!("http://{address}/");
    browser
        .go(&format!("{moved}#play"))
        .sees("Your name")
        .tap(&format!("Cy{ENTER}"))
        .sees("enter its code in Settings")
        .sees("Cy-2 (you)");
    browser
        .press("Leave")
        .go(&link.replace(&browser.url(&address), &moved))
        .press("Take it")
        .sees("You are Cy here now");
    let token = browser.stored("token.cy");
    browser
        .go(&format!("{moved}#name=Cy:{}", "A".repeat(26)))
        .press("Take it")
        .sees("That code does not prove the name Cy");
    browser
        .press("Play now")
        .sees("Cy (you)")
        .until("location.hash.startsWith('#room=')")
        .press("Leave");
    assert_eq!(browser.stored("token.cy"), token);

    let wrong = machine.run(&format!("minoduel name {address} --code Cy:{}", "A".repeat(26)));
    assert!(wrong.failure().contains("does not prove the name Cy"));
    machine
        .run(&format!("minoduel name {address} --code {code}"))
        .line_with("Cy on Attic is now yours");
    machine.run(&format!("minoduel name {address} --name Cy")).line_with(&code);
    assert!(
        Machine::default()
            .run(&format!("minoduel name {address} --name Cy"))
            .failure()
            .contains("someone else owns")
    );

    let anns = machine.run(&format!("minoduel name {address} --name ann")).line_with("Code:");
    browser
        .press("Settings")
        .press("Code from elsewhere")
        .tap(anns.trim_start_matches("Code:"))
        .tap(ENTER);
    browser.press("Take it").sees("You are ann here now").reload().sees("Welcome to Attic, ann");
}

in_chromium!(what_the_first_release_stored_still_holds);
fn what_the_first_release_stored_still_holds(browser: &Browser) {
    let Venue { address, machine, server: _server } = Venue::start();
    machine
        .run(&format!("minoduel name {address} --code Zoë:{}", "A".repeat(26)))
        .line_with("is now yours");
    let stored = json!({
        "name": "Zoë",
        "token.zoë": vec![0; 16],
        "handling": {"arr": "0", "soft_drop": "instant"},
        "keys": {"KeyJ": "Left", "KeyT": "HardDrop", "Numpad6": "Right", "ControlLeft": "Anticlockwise"},
    });
    browser.remember(&address, stored.clone());
    browser.evaluate(r##"sessionStorage.setItem('minoduel.1.wish', '{"hash":"#room=a%20b","play":true,"password":"pw"}')"##);
    browser
        .visit(&address, "#room=a%20b")
        .sees("Zoë (you)")
        .sees("Warm up, 0 rows high")
        .tap("t")
        .stops_seeing("Warm up, 0 rows high");
    assert_eq!(crate::api(&address, "/api/rooms")["rooms"][0]["locked"], true);
    browser.press("Settings").sees("Numpad 6").sees("Left Control");
    assert_eq!([browser.value("ARR"), browser.value("SDF")], ["0 ms", "instant"]);
    for (key, value) in stored.as_object().unwrap() {
        assert_eq!(&browser.stored(key), value);
    }
}

in_chromium!(a_browser_that_stores_nothing_plays_as_a_guest_and_says_so);
fn a_browser_that_stores_nothing_plays_as_a_guest_and_says_so(browser: &Browser) {
    let venue = Venue::start();
    browser.prepare("for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, {get() { throw new Error('denied') }})");
    browser
        .visit(&venue.address, "#play")
        .sees("Your name")
        .tap(&format!("Cy{ENTER}"))
        .sees("Cy (you)")
        .sees("cannot keep a name");
}
