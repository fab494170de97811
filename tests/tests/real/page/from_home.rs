//! The page of a server that is reached from outside.

use minoduel_tests::real::{Browser, Machine, WebPage};
use serde_json::json;

use super::{has_begun, lose_to_cy, visit_as_cy};
use crate::{
    Duel,
    caddy::Site,
    exposure::{WARNING, reach},
    hosting::host_key,
    look, machine_with_rules, printed,
    public_url::{PUBLIC, public_server},
};

page_test!(every_link_has_the_public_address: native);
fn every_link_has_the_public_address(browser: &impl WebPage) {
    let machine = machine_with_rules();
    let (_server, address) = public_server(&machine, &format!("--public-url {PUBLIC}"));
    let leads_to = |place: &str| {
        let link = browser.value("The link");
        assert!(link.starts_with(&format!("{PUBLIC}/#{place}")), "{link}");
        browser.press("Close");
    };
    let bot = format!(
        "minoduel bot {address} --room pit --rules quick.toml --first-to 1 --pps 20 --json --matches 1"
    );
    let bots = [9, 1].map(|level| machine.run(&format!("{bot} --level {level} --name bot{level}")));

    visit_as_cy(browser, &address, "#room=den&play").sees("Cy (you)").press("Invite");
    leads_to("room=den&play");
    browser.press("Leave").visit(&address, &host_key(&machine).link(""));
    browser.press("Club").press("Host tools").press("Make a recovery code");
    browser.fill("Name", "Cy").press("Make the code");
    leads_to("name=");

    bots[0].result();
    browser.press("Club").press("Match history").press("Replay").more("Share this moment");
    leads_to("replay=");

    printed(&machine, &format!("minoduel tournament create cup --server {address} --name org"));
    browser.visit(&address, "#tournament=cup").sees(&format!("{PUBLIC}/#tournament=cup&join"));
    browser.replace_tab().visit(&address, "#tv").sees(&format!("{PUBLIC}/#tournament=cup&join"));
}

page_test!(the_host_is_warned_whether_the_page_is_open_or_opened_later: native, in CI: chromium);
fn the_host_is_warned_whether_the_page_is_open_or_opened_later(browser: &impl WebPage) {
    for is_open in [true, false] {
        let machine = Machine::default();
        let (_server, address) = machine.server("--trusted-proxies 127.0.0.1");
        let link = host_key(&machine).link("");
        if is_open {
            visit_as_cy(browser, &address, &link).press("Club").sees("Host tools");
            reach(&address, "203.0.113.9");
        } else {
            reach(&address, "203.0.113.9");
            // This browser is new to the server, and has no name yet.
            browser.visit(&address, &link);
        }
        browser.sees(WARNING);
    }
}

page_test!(a_browser_plays_a_terminal_through_caddy_under_a_path: shell);
fn a_browser_plays_a_terminal_through_caddy_under_a_path(browser: &Browser) {
    let Some(Site { machine, caddy, url, server: _server }) = Site::start("/club") else { return };
    let ann =
        machine.terminal(&format!("{} {} --room den", caddy.trust(), Duel::join_line(&url, "ann")));
    ann.sees("Press Enter").send("\r");

    browser.devtools("Security.setIgnoreCertificateErrors", json!({"ignore": true}));
    let settings = json!({"settings": {"version": 1, "name": "Cy"}});
    browser.go(&format!("{url}/healthz")).store(minoduel_web_module::Scope::Browser, settings);
    let invitation = format!("{url}/#room=den&play");
    assert_eq!(browser.go(&invitation).press("Invite").value("The link"), invitation);
    browser.press("Close").press("Ready");
    look::round_has_begun(&ann);
    has_begun(browser);
    lose_to_cy(&ann);
    browser.sees("Cy wins");
}
