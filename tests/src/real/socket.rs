//! A client that says exactly what a test tells it to.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use minoduel_shared::{
    codec,
    protocol::{self, ClientMessage, Hello, JoinRequest, Name, Role, ServerMessage, Token},
};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

use super::TEST_TIMEOUT;

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
    stream
}

/// The whole response to a request with these further header lines.
pub fn http_get(address: &str, path: &str, headers: &[&str]) -> String {
    let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
    let (mut stream, mut response) = (connect(address), Vec::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\n{headers}Connection: close\r\n\r\n")
        .unwrap();
    stream.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into_owned()
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn open(address: &str) -> Self {
        Self::open_at(address, "/ws")
    }

    pub fn open_at(address: &str, path: &str) -> Self {
        let request = ClientRequestBuilder::new(format!("ws://{address}{path}").parse().unwrap());
        Self(
            tungstenite::client(
                request.with_sub_protocol(protocol::subprotocol()),
                connect(address),
            )
            .unwrap()
            .0,
        )
    }

    /// Connects and says hello.
    pub fn greet(address: &str, name: &str) -> Self {
        Self::greet_as(address, name, false)
    }

    pub fn greet_as(address: &str, name: &str, bot: bool) -> Self {
        let mut socket = Self::open(address);
        socket.send(&ClientMessage::Hello(Hello {
            name: Name::lossy(name),
            token: Token(rand::random()),
            bot,
        }));
        socket
    }

    /// Connects and asks to enter a room.
    pub fn ask_to_enter(address: &str, name: &str, room: &str, role: Role) -> Self {
        let mut socket = Self::greet(address, name);
        socket.send(&ClientMessage::Enter(JoinRequest::new(Some(Name::lossy(room)), role)));
        socket
    }

    /// Connects, and waits until it is in the room.
    pub fn enter(address: &str, name: &str, room: &str, role: Role) -> Self {
        let mut socket = Self::ask_to_enter(address, name, room, role);
        socket.until(|message| matches!(message, ServerMessage::Entered { .. }).then_some(()));
        socket
    }

    pub fn send(&mut self, message: &ClientMessage) {
        self.send_bytes(codec::encode(message));
    }

    pub fn send_bytes(&mut self, bytes: Vec<u8>) {
        // The server may have closed the connection.
        let _ = self.0.send(Message::Binary(bytes.into()));
    }

    /// Reads until `find` gives something.
    pub fn until<T>(&mut self, find: impl FnMut(ServerMessage) -> Option<T>) -> T {
        self.try_until(find).expect("the connection ended")
    }

    /// Reads until `find` gives something, or the connection ends.
    pub fn try_until<T>(&mut self, mut find: impl FnMut(ServerMessage) -> Option<T>) -> Option<T> {
        loop {
            if let Message::Binary(bytes) = self.0.read().ok()?
                && let Some(found) = find(codec::decode(&bytes).unwrap())
            {
                return Some(found);
            }
        }
    }

    /// Follows a match until a round has got to `tick`, with a ping now and then so as to stay.
    pub fn watch_until(&mut self, tick: u32) {
        let mut pinged = Instant::now();
        loop {
            match self.until(Some) {
                ServerMessage::Frames(frames) if frames.first_tick >= tick => return,
                _ if pinged.elapsed() < Duration::from_secs(1) => {}
                _ => {
                    self.send(&ClientMessage::Ping { stamp: 0, round_trip: None });
                    pinged = Instant::now();
                }
            }
        }
    }

    /// Reads until the server says no, and gives its code and its words.
    pub fn refusal(&mut self) -> String {
        self.until(|message| match message {
            ServerMessage::Refused(why) | ServerMessage::Closed(why) => {
                Some(format!("{}: {}", why.code, why.text))
            }
            _ => None,
        })
    }

    /// Whether the server still answers.
    pub fn is_open(&mut self) -> bool {
        self.send(&ClientMessage::Ping { stamp: 77, round_trip: None });
        let pong = Message::Binary(codec::encode(&ServerMessage::Pong { stamp: 77 }).into());
        std::iter::from_fn(|| self.0.read().ok().filter(|message| !message.is_close()))
            .any(|message| message == pong)
    }
}
