//! The page's socket, with no browser behind it.

use minoduel_tests::real::{Machine, http_get, page_hello};
use serde_json::json;
use tokio_tungstenite::tungstenite::{self, Message};

type Socket = tungstenite::WebSocket<std::net::TcpStream>;

fn page_socket(address: &str, requests: &[serde_json::Value]) -> Socket {
    let stream = std::net::TcpStream::connect(address).unwrap();
    let mut socket = tungstenite::client(format!("ws://{address}/page-socket"), stream).unwrap().0;
    [&page_hello()]
        .into_iter()
        .chain(requests)
        .for_each(|request| drop(socket.send(Message::text(request.to_string()))));
    socket
}

/// Reads until a message has `text`. It keeps the connection open, but answers nothing as a page would.
fn hears(socket: &mut Socket, text: &str) {
    loop {
        let message = socket.read().unwrap().into_text().unwrap();
        if message.contains(text) {
            return;
        } else if message.contains(r#""type":"ping""#) {
            // The connection may be closing.
            let _ = socket.send(Message::Pong(Vec::new().into()));
        }
    }
}

#[test]
fn a_socket_that_stays_open_and_goes_silent_closes_no_ticks() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    // At this gravity a board that is left to itself is lost in three seconds.
    std::fs::write(machine.home().join("fast.toml"), "gravity = 20\nlock_delay = 15").unwrap();
    let bot = machine.run(&format!("minoduel bot {address} --room den --rules fast.toml --pps 5"));
    bot.line_with("in room");
    let mut silent =
        page_socket(&address, &[json!({"type": "enter", "room": "den", "play": true})]);
    hears(&mut silent, r#""me":"web""#);
    silent.send(Message::text(json!({"type": "ready", "revision": 0}).to_string())).unwrap();
    hears(&mut silent, "waiting for web");
}

#[test]
fn the_page_has_a_strict_policy_and_its_socket_the_same_limits() {
    let (_server, address) = Machine::default().server("");
    let page = http_get(&address, "/", &[]);
    assert!(
        page.contains("content-security-policy: default-src 'none'; script-src 'self'")
            && !page.contains("unsafe")
    );
    let upgrade = [
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
        "Origin: http://example.org",
    ];
    assert!(http_get(&address, "/page-socket", &upgrade).contains("403"));

    hears(
        &mut page_socket(&address, &[json!({"type": "chat", "text": "x".repeat(201)})]),
        "limit of 200 columns",
    );
    hears(
        &mut page_socket(&address, &[json!({"type": "chat", "text": "x".repeat(17_000)})]),
        "limit of 16 KiB",
    );
    hears(
        &mut page_socket(&address, &[json!({"type": "press", "key": 256, "action": "Left"})]),
        "malformed",
    );
    hears(
        &mut page_socket(&address, &vec![json!({"type": "blur"}); 1000]),
        "limit of 200 a second",
    );
}
