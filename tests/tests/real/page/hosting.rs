//! The host, and a server's password, on the page.

use minoduel_tests::real::{Machine, WebPage};
use minoduel_web_module::Scope;
use serde_json::{Value, json};

use super::{Venue, has_begun, visit_as_cy};
use crate::{hosting::host_link, printed};

page_test!(a_link_makes_a_browser_the_host_and_a_wrong_one_does_not: native);
fn a_link_makes_a_browser_the_host_and_a_wrong_one_does_not(browser: &impl WebPage) {
    let venue = Venue::start();
    let ann = venue.join("ann");
    visit_as_cy(browser, &venue.address, &format!("#host={}", "A".repeat(26)))
        .sees("not this server's host key");
    assert_eq!(
        (browser.stored("host_key"), browser.press("Club").text().contains("Host")),
        (Value::Null, false)
    );

    let link = host_link(&venue.machine, &venue.address);
    browser
        .visit(&venue.address, &link[link.find('#').unwrap()..])
        .press("Club")
        .sees("Host tools")
        .is_at("")
        .reload();
    // A wrong key replaces no right one.
    let key = browser.press("Club").sees("Host tools").stored("host_key");
    browser.visit(&venue.address, &format!("#host={}", "A".repeat(26))).sees("not this server's");
    assert_eq!(browser.reload().press("Club").sees("Host tools").stored("host_key"), key);

    browser
        .press("Club")
        .press("Host tools")
        .press("Announce")
        .fill("Message", "pizza")
        .press("Send");
    ann.sees("The host says: pizza");
    browser.press("Club").press("Host tools").press("People").press("ann").press("Mute");
    ann.sees("The host has muted you");
    browser
        .press("Club")
        .press("Host tools")
        .press("People")
        .press("ann, muted")
        .press("Unmute")
        .sees("ann is no longer muted");
    browser.press("Club").press("Host tools").press("Close a room").press("Close room-1");
    ann.sees("The host has closed the room");
}

page_test!(someone_who_is_kicked_at_a_result_has_a_way_back: native);
fn someone_who_is_kicked_at_a_result_has_a_way_back(browser: &impl WebPage) {
    let Venue { machine, address, server: _server } = Venue::start();
    let admin = |line| printed(&machine, &format!("minoduel admin {line} --server {address}"));
    has_begun(visit_as_cy(browser, &address, "").more("Battle against bots"));
    browser.press("Resign").press("Yes, resign").press("End the round now").sees("wins");
    admin("kick Cy");
    browser.sees("The host has kicked you").sees("Back to the lobby");
    admin("unkick Cy");
    browser.press("Connect again").stops_seeing("The host has kicked you").sees("Leave");
}

page_test!(the_server_s_password_is_asked_for_once_and_is_in_an_invitation: native);
fn the_server_s_password_is_asked_for_once_and_is_in_an_invitation(browser: &impl WebPage) {
    let machine = Machine::default();
    let (_server, address) = machine.server("--password sesame");
    visit_as_cy(browser, &address, "")
        .sees("This server has a password")
        .fill("Password", "wrong")
        .press("Enter");
    browser
        .sees("That password is wrong")
        .fill("Password", "sesame")
        .press("Enter")
        .sees("1 person is here")
        .go("about:blank");
    // A wrong one in a link replaces no right one.
    browser
        .visit(&address, "#server=wrong")
        .sees("That password is wrong")
        .reload()
        .sees("1 person is here");
    let link = browser.more("Next opponent").sees("Cy (you)").press("Invite").value("The link");
    assert!(link.ends_with("#room=room-1&play&server=sesame"), "{link}");

    browser.press("Close").press("Leave").store(Scope::Browser, json!({"password": null}));
    browser.replace_tab().go(&link).sees("Cy (you)");

    // The host is not asked for it, and needs it all the same.
    browser.press("Leave").store(Scope::Browser, json!({"password": null}));
    let link = host_link(&machine, &address);
    browser
        .replace_tab()
        .visit(&address, &link[link.find('#').unwrap()..])
        .press("Club")
        .sees("Host tools");
    let link =
        browser.press("Play").press("Play now").sees("Cy (you)").press("Invite").value("The link");
    assert!(link.ends_with("&server=sesame"), "{link}");
}
