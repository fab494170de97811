//! A player's name: renaming, switching player, codes, and what earlier releases stored.

use std::time::Duration;

use minoduel_shared::protocol::{Name, Request, Token};
use minoduel_tests::real::{Browser, Machine, Proxy, Signal, Socket, WebPage};
use minoduel_web_module::Scope;
use serde_json::{Value, json};

use super::{ENTER, Lobby, Venue, has_begun, lose_to_cy, token, visit_as_cy};
use crate::{api, hosting::host_key, look, printed, tournaments::until_cup};

/// From the lobby.
fn player_settings<Page: WebPage>(browser: &Page) -> &Page {
    browser.press("Settings").unfold("Other players and devices")
}

fn enter_code<'a, Page: WebPage>(browser: &'a Page, code: &str) -> &'a Page {
    player_settings(browser).press("Enter a code").fill("Code", code).press("Use it")
}

/// Cy wins a rated match against ann, and goes back to the lobby.
fn win_a_rating(venue: &Venue, browser: &impl WebPage) {
    visit_as_cy(browser, &venue.address, "#room=pit&play").sees("Cy (you)");
    let line = format!("minoduel join {} --name ann --room pit", venue.address);
    let ann = venue.machine.terminal(&line);
    ann.sees("Press Enter").send("\r");
    browser.sees("READY").tap(ENTER);
    look::round_has_begun(&ann);
    lose_to_cy(&ann);
    browser.sees("Cy wins").sees("rating").press("Leave").leads("Cy");
}

page_test!(a_rename_keeps_the_player_and_shows_at_once_and_a_switch_is_another_player: native);
fn a_rename_keeps_the_player_and_shows_at_once_and_a_switch_is_another_player(
    browser: &impl WebPage,
) {
    let venue = Venue::start();
    win_a_rating(&venue, browser);
    let own = browser.stored("token.cy");
    browser.visit(&venue.address, "#room=den&play").press("Add a bot").press("Add");
    browser.sees("bot level 3").more("Settings").fill("Name", "Ann");
    browser.sees("is someone else").sees("Restore the defaults");
    assert_eq!(browser.stored("settings")["name"], "Cy");
    browser.fill("Name", "Di").sees("You are now Di").press("Done").sees("Di (you)");
    browser.reload().sees("Di (you)").sees("bot level 3").sees("Change the bot");
    assert_eq!([browser.stored("token.di"), browser.stored("token.cy")], [own, Value::Null]);

    browser
        .more("Your name")
        .press("Switch player")
        .fill("Name", "Ed")
        .press("Switch")
        .sees("You would lose your seat")
        .press("Leave");
    browser.sees("playing as Ed").leads("Di").reload().sees("playing as Ed");
    browser.sees("person is here");
    assert_ne!(token(browser.stored("token.ed")), token(browser.stored("token.di")));
    player_settings(browser)
        .press("Switch player")
        .press("Di")
        .sees("playing as Di")
        .press("Play now")
        .sees("Di (you)");
}

page_test!(a_rename_without_a_link_is_made_later_and_one_from_another_device_is_followed: native);
fn a_rename_without_a_link_is_made_later_and_one_from_another_device_is_followed(
    browser: &impl WebPage,
) {
    let venue = Venue::start();
    let proxy = Proxy::start(&venue.address, Duration::ZERO);
    visit_as_cy(browser, &proxy.address, "").sees("playing as Cy").sees("1 person is here");
    let own = browser.stored("token.cy");
    let rename_offline = |names: &[&str]| {
        proxy.set_down(true);
        browser.sees("Reconnecting").press("Settings");
        names.iter().for_each(|name| _ = browser.fill("Name", name));
        browser.press("Done").go("about:blank");
        proxy.set_down(false);
        browser.visit(&proxy.address, "")
    };
    rename_offline(&["Dee", "Di"]).sees("You are now Di");
    assert_eq!(
        [browser.stored("token.di"), browser.stored("renamed.di")],
        [own.clone(), Value::Null]
    );
    assert!(Socket::claim(&venue.address, "Di", Token([1; 16])).is_err());

    Socket::claim(&venue.address, "ann", Token([2; 16])).unwrap();
    rename_offline(&["ann"]).sees("is someone else's").sees("playing as Di");
    assert_eq!(browser.stored("renamed.ann"), Value::Null);

    let mut other_device = Socket::claim(&venue.address, "Di", token(own.clone())).unwrap();
    other_device.ask(Request::Rename(Name::lossy("Flo"))).unwrap();
    browser.sees("playing as Flo").reload().press("Play now").sees("Flo (you)");
    assert_eq!([browser.stored("token.flo"), browser.stored("token.di")], [own, Value::Null]);
}

page_test!(a_guest_who_has_battled_bots_takes_a_name_without_leaving: native);
fn a_guest_who_has_battled_bots_takes_a_name_without_leaving(browser: &impl WebPage) {
    let venue = Venue::start();
    has_begun(browser.visit(&venue.address, "").more("Battle against bots"));
    browser
        .press("Resign")
        .press("Yes, resign")
        .press("End the round now")
        .sees("wins")
        .more("Settings")
        .fill("Name", "Cy");
    browser.sees("You are now Cy").press("Done").reload().sees("Cy (you)").sees("Lv3");
    assert!(Socket::claim(&venue.address, "Cy", Token([1; 16])).is_err());
}

page_test!(the_host_s_recovery_code_gives_a_name_back_once_also_behind_a_password: native);
fn the_host_s_recovery_code_gives_a_name_back_once_also_behind_a_password(browser: &impl WebPage) {
    let machine = Machine::default();
    let (_server, address) = machine.server("--name Attic --password sesame");
    let lost = Machine::default();
    printed(&lost, &format!("minoduel name {address} --name ann --server-password sesame"));
    visit_as_cy(browser, &address, &host_key(&machine).link("")).press("Club").press("Host tools");
    browser.press("Make a recovery code").fill("Name", "ann").press("Make the code");
    let link = browser.sees("It works once").value("The link");
    let (hash, password) = link[link.find('#').unwrap()..].split_once('&').unwrap();
    assert_eq!(password, "server=sesame");

    // Under another address a browser has other storage.
    browser.go(&format!("http://{address}/{hash}")).fill("Password", "sesame").press("Enter");
    browser.press("Use it").sees("You are now ann").reload().press("Play now").sees("ann (you)");
    browser.press("Leave").go(&link).press("Use it").sees("That code is not right");
    browser.sees("playing as Cy");

    // A name's link lets a terminal in too.
    let link = player_settings(browser).press("Use this name on another device").value("The link");
    lost.run(&format!("minoduel name {address} --code {link}"))
        .line_with("Cy on Attic is now yours");
}

page_test!(a_link_carries_a_name_to_another_address_and_a_code_to_a_terminal_and_back: native);
fn a_link_carries_a_name_to_another_address_and_a_code_to_a_terminal_and_back(
    browser: &impl WebPage,
) {
    let Venue { address, machine, server: _server } = Venue::start();
    visit_as_cy(browser, &address, "#play").sees("Cy (you)").press("Leave");
    let link = player_settings(browser).press("Use this name on another device").value("The link");
    let code = browser.text().lines().find(|line| line.starts_with("Cy:")).unwrap().to_owned();

    // Under another address a browser has other storage.
    let moved = format!("http://{address}/");
    browser
        .go(&format!("{moved}#play"))
        .sees("Your name")
        .tap(&format!("Cy{ENTER}"))
        .sees("If it is yours")
        .sees("Cy-2 (you)");
    browser
        .press("Leave")
        .go(&link.replace(&browser.url(&address), &moved))
        .press("Use it")
        .sees("You are now Cy");
    let own = browser.stored("token.cy");
    browser
        .go(&format!("{moved}#name=Cy:{}", "A".repeat(26)))
        .press("Use it")
        .sees("That code is not right");
    browser.press("Play now").sees("Cy (you)").is_at("#room=room-1").press("Leave");
    assert_eq!(browser.stored("token.cy"), own);

    let wrong = machine.run(&format!("minoduel name {address} --code Cy:{}", "A".repeat(26)));
    assert!(wrong.failure().contains("that code is not right"));
    machine
        .run(&format!("minoduel name {address} --code {code}"))
        .line_with("Cy on Attic is now yours");
    machine.run(&format!("minoduel name {address} --name Cy")).line_with(&code);
    assert!(
        Machine::default()
            .run(&format!("minoduel name {address} --name Cy"))
            .failure()
            .contains("is taken")
    );

    let anns = machine.run(&format!("minoduel name {address} --name ann")).line_with("Code:");
    enter_code(browser, "ann").sees("That is not a name's code").press("Cancel");
    let slip = format!("ann:{}A", "AAAAA-".repeat(5));
    enter_code(browser, &slip).sees("That code is not right");
    assert_eq!(player_settings(browser).press("Enter a code").value("Code"), slip);
    browser.fill("Code", anns.trim_start_matches("Code:").trim()).press("Use it");
    browser.sees("You are now ann").press("Play now").sees("ann (you)");
    assert!(!browser.text().contains("That code is not right"));
    browser.press("Leave");
    browser.reload().sees("playing as ann");
}

page_test!(what_the_first_release_stored_still_holds: native);
fn what_the_first_release_stored_still_holds(browser: &impl WebPage) {
    let Venue { address, machine: _machine, server: _server } = Venue::start();
    Socket::claim(&address, "Zoë", Token([0; 16])).unwrap();
    let stored = json!({
        "name": "Zoë",
        "token.zoë": vec![0; 16],
        "handling": {"arr": "0", "soft_drop": "instant"},
        "keys": {"KeyJ": "Left", "KeyT": "HardDrop", "Numpad6": "Right", "ControlLeft": "Anticlockwise"},
    });
    browser.remember(&address, stored);
    browser.store(
        Scope::Tab,
        json!({"wish": {"hash": "#room=a%20b", "play": true, "password": "pw"}}),
    );
    browser.visit(&address, "#room=a%20b").sees("Zoë (you)");
    assert_eq!(crate::api(&address, "/api/rooms")["rooms"][0]["locked"], true);
    browser.more("Settings");
    let actions = ["Move right", "Rotate left", "Hard drop"];
    assert_eq!(actions.map(|it| browser.value(it)), ["Numpad 6", "Left Ctrl", "T"]);
    assert_eq!(
        [browser.value("Repeat rate (ARR)"), browser.value("Soft drop speed (SDF)")],
        ["0 ms", "instant"]
    );
    assert_eq!(browser.stored("token.zoë"), json!(vec![0; 16]));
}

page_test!(the_settings_and_bests_that_8948b01_stored_are_moved_whole: native);
fn the_settings_and_bests_that_8948b01_stored_are_moved_whole(browser: &impl WebPage) {
    let venue = Venue::start();
    let stored =
        serde_json::from_str(include_str!("../../../fixtures/8948b01/page-storage.json")).unwrap();
    browser.visit(&venue.address, "healthz").set_entries(Scope::Browser, stored);
    for _ in ["as it is moved", "once it has been"] {
        browser.visit(&venue.address, "").sees("playing as Zoë");
        assert_eq!(browser.value("Bot level"), "7");
        browser
            .press("Train")
            .press("Solo games")
            .sees("Marathon\nBest 222")
            .press("Back")
            .press("Play")
            .press("Settings");
        let labels = [
            "Repeat delay (DAS)",
            "Repeat rate (ARR)",
            "Soft drop speed (SDF)",
            "Rotate on spawn (IRS)",
            "Handling style",
            "Volume",
            "Colours",
            "Effects",
            "Vibration",
            "Hold",
            "Rotate 180",
        ];
        assert_eq!(
            labels.map(|label| browser.value(label)),
            [
                "100 ms",
                "0 ms",
                "instant",
                "hold",
                "standard",
                "25",
                "colour_blind",
                "false",
                "false",
                "C, Left Shift, Numpad 0",
                "none"
            ]
        );
        assert_eq!(browser.value("Rotate left"), "Y");
        browser.press("Hold: LB, RB, LT. Add one");
        assert_eq!(
            ["name", "handling", "keys", "bests"].map(|key| browser.stored(key)),
            [const { Value::Null }; 4]
        );
    }
}

page_test!(what_was_stored_before_server_keys_keeps_its_name_rating_roles_password_and_match: native);
fn what_was_stored_before_server_keys_keeps_its_name_rating_roles_password_and_match(
    browser: &impl WebPage,
) {
    let mut venue = Venue::start();
    win_a_rating(&venue, browser);
    browser
        .press("Club")
        .press("New tournament")
        .press("Create the tournament")
        .sees("Nobody has signed up");
    until_cup(&venue.address, |cup| (cup["organiser"] == "Cy").then_some(()));
    browser.press("Lobby").press("Play");
    let ann = venue.start_match(browser, &venue.address);
    has_begun(browser).tap(" ");

    // Just what that release had, at the moment when its page reloads for the upgrade.
    let seat = browser.stored_in(Scope::Tab, "seat");
    let wish = json!({"hash": "#room=room-1", "play": true, "password": null,
        "setup": {"options": [], "rules": null}, "rank": 0});
    let now = minoduel_platform::clock::unix_seconds() * 1000;
    let stored = json!({
        "name": "Cy",
        "token.cy": browser.stored("token.cy"),
        "device": browser.stored("device"),
        "password": "sesame",
        "host_key": host_key(&venue.machine).0,
        "bequest": {"token": seat, "wish": wish, "at": now, "since": now, "open": false},
    });
    browser.visit(&venue.address, "healthz").set_entries(Scope::Browser, Default::default());
    browser
        .set_entries(Scope::Tab, Default::default())
        .store(Scope::Tab, json!({"seat": seat, "wish": wish}));
    browser.remember(&venue.address, stored).visit(&venue.address, "#room=room-1");
    has_begun(browser.sees("Resign"));
    lose_to_cy(&ann);
    browser.sees("Cy wins").press("Leave").leads("Cy").press("Club").sees("Host tools");
    browser.press("Open: cup").press("More").sees("Add a player");
    assert_eq!(api(&venue.address, "/api/leaderboard")["total"], 2);

    // The host would need no password.
    browser.visit(&venue.address, "healthz").store(Scope::Browser, json!({"host_key": null}));
    drop(ann);
    venue.server.signal(Signal::KILL);
    venue.server.status();
    let flags = format!("--listen {} --name Attic --password sesame", venue.address);
    let _server = venue.machine.server(&flags);
    browser.visit(&venue.address, "").sees("playing as Cy").leads("Cy");
}

page_test!(a_browser_that_stores_nothing_plays_as_a_guest_and_says_so: shell);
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
