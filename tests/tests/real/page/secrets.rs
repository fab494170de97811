//! What a listener, a camera on the TV and another server at the same address can learn.

use minoduel_shared::protocol::Token;
use minoduel_tests::real::{Browser, Machine, Process, Signal, Socket, Tap, WebPage, eventually};
use minoduel_web_module::Scope;
use serde_json::{Value, json};

use super::{ENTER, has_begun, token, visit_as_cy};
use crate::{hosting::host_key, printed, tournaments::organise};

fn seat(browser: &impl WebPage) -> Token {
    token(browser.stored_in(Scope::Tab, "seat"))
}

/// Stops the server, and starts this machine's at its address.
fn replace(mut server: Process, machine: &Machine, flags: &str) -> Process {
    let address = server.address();
    server.signal(Signal::KILL);
    server.status();
    machine.server(&format!("--listen {address} {flags}")).0
}

page_test!(a_listener_finds_no_token_key_password_or_chat: shell, in CI: firefox webkit);
fn a_listener_finds_no_token_key_password_or_chat(browser: &Browser) {
    let machine = Machine::default();
    let (_server, address) = machine.server("--password open-sesame");
    organise(&machine, &address, "create cup --server-password open-sesame");
    let (tap, key) = (Tap::start(&address), host_key(&machine));
    visit_as_cy(browser, &tap.address, "#room=den&play&password=knock-twice&server=open-sesame")
        .sees("Cy (you)")
        .tap(&format!("tmeet at the attic{ENTER}"))
        .sees("Cy: meet at the attic")
        .more("Add a bot")
        .press("Add")
        .sees("READY")
        .press("Ready");
    has_begun(browser).press("Resign").press("Yes, resign").sees("wins").press("Leave");
    browser.visit(&tap.address, &key.link("")).press("Club").sees("Host tools");
    // A replay and an export are fetched too.
    browser.press("Match history").press("Replay").sees("Review");
    browser.visit(&tap.address, "#tournament=cup").more("Export");
    assert!(browser.saved_file("JSON").1.contains("\"cup\""));

    let [name, device] = ["token.cy", "device"].map(|entry| token(browser.stored(entry)));
    let traffic = String::from_utf8_lossy(&tap.raw().concat()).into_owned();
    let paths = traffic.split("GET ").skip(1).filter_map(|rest| rest.split_once(" HTTP/1.1\r\n"));
    let paths: Vec<_> = paths.map(|(path, _)| path).collect();
    assert!(paths.contains(&"/") && paths.contains(&"/ws"), "{paths:?}");
    assert!(paths.iter().all(|path| !path.contains('?') && !path.contains("/api")), "{paths:?}");
    tap.assert_hides(&[
        ("the name's token", &name.0),
        ("the device's token", &device.0),
        ("the seat's token", &seat(browser).0),
        ("the host's key", &key.0.0),
        ("the host's key as text", key.to_string().as_bytes()),
        ("the server's password", b"open-sesame"),
        ("the room's password", b"knock-twice"),
        ("the chat", b"meet at the attic"),
    ]);
}

page_test!(another_server_at_the_address_gets_nothing_that_was_stored_for_the_first: native);
fn another_server_at_the_address_gets_nothing_that_was_stored_for_the_first(
    browser: &impl WebPage,
) {
    let (first, second) = (Machine::default(), Machine::default());
    let (server, address) = first.server("--name Attic --password sesame");
    // As a release before server keys left it.
    let stored = json!({
        "token.cy": vec![7; 16],
        "device": vec![8; 16],
        "password": "sesame",
        "host_key": host_key(&first).0,
    });
    browser.remember(&address, stored.clone());
    visit_as_cy(browser, &address, "").sees("playing as Cy").press("Club").sees("Host tools");
    let first_seat = seat(browser);

    // The second would know that token as someone else, and would take that password.
    let (elsewhere, other_address) = second.server("");
    Socket::claim(&other_address, "eve", Token([7; 16])).unwrap();
    drop(elsewhere);
    let server = replace(server, &second, "--name Cellar --password sesame");
    browser.press("Trust it and connect").sees("This server has a password");
    browser.fill("Password", "sesame").press("Enter").sees("Cellar").sees("playing as Cy");
    assert!(!browser.text().contains("host key"), "{}", browser.text());
    assert_ne!(seat(browser), first_seat);
    let key = Socket::open(&address).key;
    for entry in ["token.cy", "device"] {
        assert_ne!(token(browser.stored(&format!("{key}.{entry}"))), token(stored[entry].clone()));
    }
    assert_eq!(browser.stored(&format!("{key}.host_key")), Value::Null);
    eventually(|| {
        let trusted = browser.stored("trusted_server_key");
        (trusted == key.to_string()).then_some(()).ok_or(trusted.to_string())
    });
    browser.reload().sees("Cellar").sees("playing as Cy");

    let _server = replace(server, &first, "--name Attic --password sesame");
    browser.sees("playing as Cy").press("Club").sees("Host tools");
    for (entry, value) in stored.as_object().unwrap() {
        assert_eq!(&browser.stored(entry), value);
    }
}

page_test!(a_changed_key_is_asked_about_before_a_room_s_password_or_the_host_s_key_is_sent: native);
fn a_changed_key_is_asked_about_before_a_room_s_password_or_the_host_s_key_is_sent(
    browser: &impl WebPage,
) {
    const QUESTION: &str = "Is this the same server?";
    let machines = [(); 3].map(|()| Machine::default());
    let (server, address) = machines[0].server("");
    let rooms = || crate::api(&address, "/api/rooms")["rooms"].take();
    visit_as_cy(browser, &address, "#room=den&play&password=pw").sees("Cy (you)");

    let server = replace(server, &machines[1], "");
    browser.sees(QUESTION).tap(ENTER).stops_seeing(QUESTION).press("Connect again").sees(QUESTION);
    assert_eq!(rooms(), json!([]));
    // The room is still on the screen as it was, so only the server can tell that it is back.
    browser.press("Trust it and connect").sees("Cy (you)");
    eventually(|| match rooms() {
        rooms if rooms[0]["locked"] == true => Ok(()),
        rooms => Err(format!("the rooms are {rooms}")),
    });

    browser.press("Leave").sees("person is here").go("about:blank");
    let _server = replace(server, &machines[2], "");
    browser.visit(&address, &host_key(&machines[2]).link("")).sees(QUESTION);
    let entry = format!("{}.host_key", Socket::open(&address).key);
    assert_eq!(browser.stored(&entry), Value::Null);
    browser.press("Trust it and connect").press("Club").sees("Host tools");
    assert_eq!(token(browser.stored(&entry)), host_key(&machines[2]).0);
    // The room's password was for the server before.
    browser.visit(&address, "#room=den&play").sees("Cy (you)");
    assert_eq!(rooms()[0]["locked"], false);
}

page_test!(a_changed_key_gets_no_password_by_letting_the_browser_in_first: native);
fn a_changed_key_gets_no_password_by_letting_the_browser_in_first(browser: &impl WebPage) {
    let machines = [(); 2].map(|()| Machine::default());
    let (server, address) = machines[0].server("");
    visit_as_cy(browser, &address, "").sees("person is here").go("about:blank");
    let server = replace(server, &machines[1], "");
    browser.visit(&address, "#room=den&play").sees("Cy (you)").press("Leave").go("about:blank");

    let _server = replace(server, &machines[1], "--password sesame");
    browser.visit(&address, "#server=sesame").sees("Is this the same server?");
}

page_test!(a_tv_shows_the_server_s_password_only_while_the_host_lets_it: shell);
fn a_tv_shows_the_server_s_password_only_while_the_host_lets_it(browser: &Browser) {
    let machine = Machine::default();
    let (_server, address) = machine.server("--password sesame");
    let admin = |line| printed(&machine, &format!("minoduel admin {line} --server {address}"));
    let code = || browser.evaluate("document.querySelector('.qr path').getAttribute('d')");
    let hides_it = || {
        browser.until("!(location.href + document.body.innerHTML).includes('sesame')");
    };
    browser.visit(&address, "#tv&server=sesame").sees("Come and play");
    browser.is_at("#tv").sees(&browser.url(&address));
    hides_it();
    let plain = code();
    admin("show-password");
    browser.sees("#server=sesame");
    assert_ne!(code(), plain);
    admin("hide-password");
    hides_it();
    assert_eq!(code(), plain);

    // The same goes for a tournament, for a link that is typed over the address, and for the host's own screen.
    organise(&machine, &address, "create cup --server-password sesame");
    browser.sees("#tournament=cup&join").visit(&address, "#tv&server=sesame");
    hides_it();
    browser.visit(&address, "#tournament=cup").sees("Lobby").sees("#tournament=cup&join");
    hides_it();
    browser
        .visit(&address, &host_key(&machine).link(""))
        .press("Club")
        .sees("Host tools")
        .press("Watch")
        .press("TV mode");
    browser.sees("#tournament=cup&join");
    hides_it();
    browser
        .back()
        .press("Club")
        .press("Host tools")
        .press("Choose what TVs show")
        .press("Show the password on TVs")
        .sees("TVs now show");
    browser.press("Watch").press("TV mode").sees("&server=sesame");
}
