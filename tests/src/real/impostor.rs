//! A server with a key of its own, which claims whatever a test says and keeps the hellos that it gets.

use std::{
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, Hello, Refusal, SUBPROTOCOL, ServerInfo, ServerMessage, Token,
        VERSIONS_HEADER, channel::PrivateKey,
    },
};
use tokio_tungstenite::tungstenite::{
    self, Message,
    handshake::server::{Callback, ErrorResponse, Request, Response},
};

/// Takes a request for a WebSocket, in this version of the protocol.
pub struct AcceptVersion;

impl Callback for AcceptVersion {
    fn on_request(self, _: &Request, mut response: Response) -> Result<Response, ErrorResponse> {
        response.headers_mut().insert(VERSIONS_HEADER, SUBPROTOCOL.parse().unwrap());
        Ok(response)
    }
}

pub struct Impostor {
    pub address: String,
    hellos: Arc<Mutex<Vec<Hello>>>,
}

impl Impostor {
    /// It answers each hello by saying that it has stopped.
    pub fn start(info: ServerInfo) -> Self {
        Self::start_at("127.0.0.1:0", info)
    }

    pub fn start_at(address: &str, info: ServerInfo) -> Self {
        let listener = TcpListener::bind(address).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let impostor = Self { address, hellos: Arc::default() };
        let (key, hellos) = (PrivateKey(rand::random()), impostor.hellos.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (info, hellos) = (info.clone(), hellos.clone());
                thread::spawn(move || serve(stream, key, &info, &hellos));
            }
        });
        impostor
    }

    pub fn hellos(&self) -> Vec<Hello> {
        self.hellos.lock().unwrap().clone()
    }

    /// Every token and key in them.
    pub fn tokens(&self) -> Vec<Token> {
        let tokens = |hello: Hello| {
            [hello.token, hello.device, hello.client]
                .into_iter()
                .chain(hello.code)
                .chain(hello.host_key)
        };
        self.hellos().into_iter().flat_map(tokens).collect()
    }
}

/// Ends early if the client leaves.
fn serve(
    stream: TcpStream,
    key: PrivateKey,
    info: &ServerInfo,
    hellos: &Mutex<Vec<Hello>>,
) -> Option<()> {
    let mut websocket = tungstenite::accept_hdr(stream, AcceptVersion).ok()?;
    let (mut channel, answer) = key.accept(&websocket.read().ok()?.into_data(), info).ok()?;
    websocket.send(Message::binary(answer)).ok()?;
    let first = channel.open(&websocket.read().ok()?.into_data()).ok()?;
    if let Ok(ClientMessage::Hello(hello)) = ClientMessage::decode(&first) {
        hellos.lock().unwrap().push(*hello);
    }
    let last = channel.seal(&codec::encode(&ServerMessage::Closed(Refusal::Stopped)));
    websocket.send(Message::binary(last)).ok()?;
    // Closing with bytes unread would reset the connection, and the reason might be lost.
    while websocket.read().is_ok() {}
    Some(())
}
