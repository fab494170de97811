//! A client that costs the generator little.

use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, Hello, JoinRequest, Millis, Name, Request, RequestId, ServerMessage, Token,
        Who,
    },
};
use minoduel_tests::real::AsyncSocket;

pub const BATCHES_PER_PING: u32 = 20;

pub struct Client(pub AsyncSocket);

pub fn ping() -> Vec<u8> {
    codec::encode(&ClientMessage::Ping { stamp: 1_000_000, round_trip: Some(Millis(1)) })
}

/// Nobody looks for its answer, so all have one id.
pub fn request(request: impl Into<Request>) -> Vec<u8> {
    codec::encode(&ClientMessage::Request(RequestId(0), request.into()))
}

impl Client {
    pub async fn connect(address: &str, never_reads: bool) -> Self {
        let websocket = AsyncSocket::websocket(address, never_reads).await;
        Self(AsyncSocket::handshake(websocket).await.0)
    }

    pub async fn enter(address: &str, room: JoinRequest, never_reads: bool) -> Self {
        let mut client = Self::connect(address, never_reads).await;
        let hello = Hello::new(Who::Bot(Name::lossy("load")), Token(rand::random()));
        client.send(&codec::encode(&ClientMessage::Hello(Box::new(hello)))).await;
        client.send(&request(Request::Enter(room))).await;
        client
            .until(|message| matches!(message, ServerMessage::Entered { .. }).then_some(()))
            .await;
        client
    }

    pub async fn send(&mut self, message: &[u8]) {
        self.0.send(message).await.expect("the connection ended");
    }

    pub async fn receive(&mut self) -> Vec<u8> {
        self.0.receive().await.expect("the connection ended")
    }

    pub async fn until<T>(&mut self, find: impl Fn(ServerMessage) -> Option<T>) -> T {
        loop {
            if let Some(found) = find(codec::decode(&self.receive().await).unwrap()) {
                return found;
            }
        }
    }
}
