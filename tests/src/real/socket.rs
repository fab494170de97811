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
    stream.set_nodelay(true).unwrap();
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

/// The value of a line of `/metrics`, such as `stalls_total`, or 0 if there is none.
pub fn metric(address: &str, name: &str) -> u64 {
    let (metrics, start) = (http_get(address, "/metrics", &[]), format!("minoduel_{name} "));
    metrics.lines().find_map(|line| line.strip_prefix(&start)?.parse().ok()).unwrap_or(0)
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn open(address: &str) -> Self {
        Self::open_at(address, "/ws")
    }

    pub fn open_at(address: &str, path: &str) -> Self {
        Self::handshake(address, path, None).unwrap()
    }

    /// Connects as a proxy would for `client`. An error has the server's answer.
    pub fn open_for(address: &str, client: &str) -> Result<Self, String> {
        Self::handshake(address, "/ws", Some(client))
    }

    fn handshake(address: &str, path: &str, forwarded_for: Option<&str>) -> Result<Self, String> {
        let mut request =
            ClientRequestBuilder::new(format!("ws://{address}{path}").parse().unwrap());
        if let Some(client) = forwarded_for {
            request = request.with_header("X-Forwarded-For", client);
        }
        let opened = tungstenite::client(
            request.with_sub_protocol(protocol::subprotocol(protocol::OLDEST_VERSION)),
            connect(address),
        );
        opened.map(|(socket, _)| Self(socket)).map_err(|error| error.to_string())
    }

    /// Connects and says hello.
    pub fn greet(address: &str, name: &str) -> Self {
        Self::greet_as(address, name, false)
    }

    pub fn greet_as(address: &str, name: &str, bot: bool) -> Self {
        Self::open(address).hello(name, Token(rand::random()), bot)
    }

    pub fn hello(mut self, name: &str, token: Token, bot: bool) -> Self {
        self.send(&ClientMessage::Hello(Hello { name: Name::lossy(name), token, bot }));
        self
    }

    /// Claims the name in its hello. Gives the code of the reason if it is a guest instead.
    pub fn claim(&mut self, token: Token) -> Result<(), String> {
        self.send(&ClientMessage::Claim(token));
        let guest = self.until(|message| match message {
            ServerMessage::Identity(identity) => Some(identity.guest),
            _ => None,
        });
        guest.map_or(Ok(()), |why| Err(why.code.to_string()))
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

    /// Reads until a notice with this code.
    pub fn notice(&mut self, code: &str) -> String {
        self.until_alive(|message| match message {
            ServerMessage::Notice(notice) if &*notice.code == code => Some(notice.text.to_string()),
            _ => None,
        })
    }

    /// Like [`Socket::until`], with a ping whenever the server has had none for a second.
    pub fn until_alive<T>(&mut self, mut find: impl FnMut(ServerMessage) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < TEST_TIMEOUT, "it never came");
            self.send(&ClientMessage::Ping { stamp: 0, round_trip: None });
            self.0.get_ref().set_read_timeout(Some(Duration::from_secs(1))).unwrap();
            let pinged = Instant::now();
            let found = self.try_until(|message| {
                find(message).map(Some).or((pinged.elapsed().as_secs() > 0).then_some(None))
            });
            self.0.get_ref().set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
            match found {
                Some(Some(found)) => return found,
                _ => assert!(pinged.elapsed().as_millis() > 900, "the connection ended"),
            }
        }
    }

    /// Follows a match until a round has got to `tick`.
    pub fn watch_until(&mut self, tick: u32) {
        self.until_alive(|message| {
            matches!(message, ServerMessage::Frames(frames) if frames.first_tick >= tick)
                .then_some(())
        });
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
