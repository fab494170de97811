//! A client that says exactly what a test tells it to.

use std::{
    net::TcpStream,
    time::{Duration, Instant},
};

use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, GuestReason, Hello, JoinRequest, Name, Notice, Refusal, Reply, Request,
        RequestId, Role, SUBPROTOCOL, ServerInfo, ServerKey, ServerMessage, Token, Welcome, Who,
        channel::{Channel, Handshake},
    },
};
use tokio_tungstenite::tungstenite::{
    self, ClientRequestBuilder, HandshakeError, Message, WebSocket,
};

use super::{TEST_TIMEOUT, eventually, http::connect};

/// What a client asks of the server at this address.
pub(super) fn upgrade_request(address: &str) -> ClientRequestBuilder {
    ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap())
        .with_sub_protocol(SUBPROTOCOL)
}

/// A WebSocket on which nothing has been said yet, as a proxy would open it for `client`. An error
/// has the server's answer.
pub fn websocket(address: &str, client: Option<&str>) -> Result<WebSocket<TcpStream>, String> {
    let mut request = upgrade_request(address);
    if let Some(client) = client {
        request = request.with_header("X-Forwarded-For", client);
    }
    let opened = tungstenite::client(request, connect(address));
    opened.map(|(websocket, _)| websocket).map_err(|error| match error {
        HandshakeError::Failure(tungstenite::Error::Http(answer)) => {
            let text = String::from_utf8_lossy(answer.body().as_deref().unwrap_or_default());
            format!("{}: {text}", answer.status())
        }
        error => error.to_string(),
    })
}

/// The hello of someone who is new to the server, and does not take the name.
pub fn guest(name: &str) -> Hello {
    Hello::new(Who::Guest(Name::lossy(name)), Token(rand::random()))
}

/// The hello of someone who owns the name, or takes it.
pub fn person(name: &str, token: Token) -> Hello {
    Hello::new(Who::Person(Name::lossy(name)), token)
}

pub struct Socket {
    pub websocket: WebSocket<TcpStream>,
    pub channel: Channel,
    pub key: ServerKey,
    pub info: ServerInfo,
    requests_sent: u32,
}

impl Socket {
    /// Connects and shakes hands. It waits while the server says that it is too busy for that.
    pub fn open(address: &str) -> Self {
        Self::handshake(eventually(|| match websocket(address, None) {
            Err(answer) if !answer.starts_with("503") => panic!("{answer}"),
            opened => opened,
        }))
    }

    /// The same as a proxy would for `client`. An error has the server's answer.
    pub fn open_for(address: &str, client: &str) -> Result<Self, String> {
        websocket(address, Some(client)).map(Self::handshake)
    }

    fn handshake(mut websocket: WebSocket<TcpStream>) -> Self {
        let (handshake, first) = Handshake::start();
        websocket.send(Message::binary(first)).unwrap();
        let (channel, key, info) =
            handshake.finish(&websocket.read().unwrap().into_data()).unwrap();
        Self { websocket, channel, key, info, requests_sent: 0 }
    }

    pub fn hello(mut self, hello: Hello) -> Self {
        self.send(&ClientMessage::Hello(Box::new(hello)));
        self
    }

    /// Reads until the answer to its hello.
    pub fn welcome(&mut self) -> Result<Welcome, Refusal> {
        self.until(|message| match message {
            ServerMessage::Welcome(welcome) => Some(Ok(*welcome)),
            ServerMessage::Closed(why) => Some(Err(why)),
            _ => None,
        })
    }

    /// Connects and says hello as a guest.
    pub fn greet(address: &str, name: &str) -> Self {
        Self::open(address).hello(guest(name))
    }

    /// Connects as the owner of a name. An error says why it would be a guest instead.
    pub fn claim(address: &str, name: &str, token: Token) -> Result<Self, GuestReason> {
        let mut socket = Self::open(address).hello(person(name, token));
        match socket.welcome().unwrap().identity.guest {
            Some(why) => Err(why),
            None => Ok(socket),
        }
    }

    /// Connects as a guest, and asks to enter a room.
    pub fn ask_to_enter(address: &str, name: &str, room: &str, role: Role) -> Self {
        let mut socket = Self::greet(address, name);
        socket.request(Request::Enter(JoinRequest::new(Some(Name::lossy(room)), role)));
        socket
    }

    /// Connects as a guest, and waits until it is in the room.
    pub fn enter(address: &str, name: &str, room: &str, role: Role) -> Self {
        let mut socket = Self::ask_to_enter(address, name, room, role);
        socket.until(|message| matches!(message, ServerMessage::Entered { .. }).then_some(()));
        socket
    }

    /// Sends a request, and does not wait for its answer.
    pub fn request(&mut self, request: impl Into<Request>) -> RequestId {
        self.requests_sent += 1;
        let id = RequestId(self.requests_sent);
        self.send(&ClientMessage::Request(id, request.into()));
        id
    }

    /// Sends a request, and reads until its answer.
    pub fn ask(&mut self, request: impl Into<Request>) -> Result<Reply, Refusal> {
        let asked = self.request(request);
        self.until(|message| match message {
            ServerMessage::Answer(id, answer) if id == asked => Some(answer),
            ServerMessage::Closed(why) => panic!("closed with no answer: {why}"),
            _ => None,
        })
    }

    pub fn send(&mut self, message: &ClientMessage) {
        self.send_bytes(&codec::encode(message));
    }

    /// Encrypts and sends what need not be a message.
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        let frame = self.channel.seal(bytes);
        self.send_frame(frame);
    }

    /// Sends these bytes as they are.
    pub fn send_frame(&mut self, frame: Vec<u8>) {
        // The server may have closed the connection.
        let _ = self.websocket.send(Message::binary(frame));
    }

    /// Reads until `find` gives something.
    #[track_caller]
    pub fn until<T>(&mut self, find: impl FnMut(ServerMessage) -> Option<T>) -> T {
        self.try_until(find).expect("the connection ended")
    }

    /// Reads until `find` gives something, or the connection ends.
    pub fn try_until<T>(&mut self, mut find: impl FnMut(ServerMessage) -> Option<T>) -> Option<T> {
        loop {
            if let Message::Binary(frame) = self.websocket.read().ok()?
                && let Some(found) =
                    find(codec::decode(&self.channel.open(&frame).unwrap()).unwrap())
            {
                return Some(found);
            }
        }
    }

    /// Reads until a notice that `is_wanted`.
    pub fn notice(&mut self, is_wanted: impl Fn(&Notice) -> bool) -> Notice {
        self.until_alive(|message| match message {
            ServerMessage::Notice(notice) if is_wanted(&notice) => Some(notice),
            _ => None,
        })
    }

    /// Like [`Socket::until`], with a ping whenever the server has had none for a second.
    pub fn until_alive<T>(&mut self, mut find: impl FnMut(ServerMessage) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < *TEST_TIMEOUT, "it never came");
            self.send(&ClientMessage::Ping { stamp: 0, round_trip: None });
            self.websocket.get_ref().set_read_timeout(Some(Duration::from_secs(1))).unwrap();
            let pinged = Instant::now();
            let found = self.try_until(|message| {
                find(message).map(Some).or((pinged.elapsed().as_secs() > 0).then_some(None))
            });
            self.websocket.get_ref().set_read_timeout(Some(*TEST_TIMEOUT)).unwrap();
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

    /// Reads until the server refuses a request, or closes the connection.
    #[track_caller]
    pub fn refusal(&mut self) -> Refusal {
        self.until(|message| match message {
            ServerMessage::Answer(_, Err(why)) | ServerMessage::Closed(why) => Some(why),
            _ => None,
        })
    }

    /// Whether the server still answers.
    pub fn is_open(&mut self) -> bool {
        self.send(&ClientMessage::Ping { stamp: 77, round_trip: None });
        let pong = ServerMessage::Pong { stamp: 77 };
        self.try_until(|message| (message == pong).then_some(())).is_some()
    }
}
