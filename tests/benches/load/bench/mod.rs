mod abuses;
mod battle;
mod browsers;
mod duels;
mod matches;
mod relay;
mod script;
mod spectators;
mod untimed;

use std::{path::PathBuf, time::Duration};

use clap::{Parser, ValueEnum};
use futures::{SinkExt, StreamExt};
use minoduel_shared::{
    codec,
    protocol::{
        self, ClientMessage, Hello, JoinRequest, MAX_SERVER_BYTES, Name, ServerMessage, Token,
    },
};
use minoduel_tests::real::usage::{cpu_time, resident_kib, written_bytes};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Bytes, ClientRequestBuilder, Message},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Duels,
    Abuses,
    Matches,
    Spectators,
    Browsers,
    Battle,
}

#[derive(Parser)]
struct Options {
    parts: Vec<Part>,
    /// How many duels at full load
    #[arg(long, default_value_t = 1000)]
    duels: u32,
    /// How long each measurement of duels lasts
    #[arg(long, default_value_t = 15, value_parser = 1..=60)]
    seconds: i64,
    /// How many times the relay and the server take turns; the median counts
    #[arg(long, default_value_t = 3, value_parser = 1..=9)]
    turns: i64,
    /// Also give the duels to the minoduel-server in this folder
    #[arg(long, value_name = "FOLDER")]
    baseline: Option<PathBuf>,
    /// Be the bare relay
    #[arg(long, hide = true)]
    relay: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

pub fn main() {
    let options = Options::parse();
    rlimit::increase_nofile_limit(20_000).unwrap();
    if options.relay {
        return relay::run();
    }
    let wanted =
        |part| options.bench && (options.parts.is_empty() || options.parts.contains(&part));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    if wanted(Part::Duels) {
        runtime.block_on(duels::compare(
            options.duels,
            Duration::from_secs(options.seconds as u64),
            options.turns,
            options.baseline.as_deref(),
        ));
    }
    if wanted(Part::Abuses) {
        abuses::beside_a_duel();
    }
    if wanted(Part::Matches) {
        runtime.block_on(matches::in_a_row());
    }
    if wanted(Part::Spectators) {
        runtime.block_on(spectators::crowd(1000));
    }
    if wanted(Part::Browsers) {
        browsers::compare();
    }
    if wanted(Part::Battle) {
        battle::of_a_hundred(Duration::from_secs(2 * options.seconds as u64));
    }
}

fn bytes(message: &ClientMessage) -> Bytes {
    codec::encode(message).into()
}

fn ping() -> Bytes {
    bytes(&ClientMessage::Ping { stamp: 1_000_000, round_trip: Some(protocol::Millis(1)) })
}

struct Client(WebSocketStream<TcpStream>);

impl Client {
    /// For a client that `never_reads`, the kernel holds as little as it can of what is not read.
    async fn open(address: &str, never_reads: bool) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        if never_reads {
            socket.set_recv_buffer_size(1).unwrap();
        }
        let stream = socket.connect(address.parse().unwrap()).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap());
        let config = Some(minoduel_platform::websocket::config(MAX_SERVER_BYTES));
        let request = request.with_sub_protocol(protocol::subprotocol(protocol::OLDEST_VERSION));
        Self(client_async_with_config(request, stream, config).await.unwrap().0)
    }

    async fn enter(address: &str, request: JoinRequest, never_reads: bool) -> Self {
        let mut client = Self::open(address, never_reads).await;
        let hello = Hello { name: Name::lossy("load"), token: Token(rand::random()), bot: true };
        client.send(bytes(&ClientMessage::Hello(hello))).await;
        client.send(bytes(&ClientMessage::Enter(request))).await;
        client
            .until(|message| matches!(message, ServerMessage::Entered { .. }).then_some(()))
            .await;
        client
    }

    async fn send(&mut self, bytes: Bytes) {
        self.0.send(Message::Binary(bytes)).await.unwrap();
    }

    async fn receive(&mut self) -> Bytes {
        self.0.next().await.expect("the connection ended").unwrap().into_data()
    }

    async fn until<T>(&mut self, find: impl Fn(ServerMessage) -> Option<T>) -> T {
        loop {
            if let Some(found) = find(codec::decode(&self.receive().await).unwrap()) {
                return found;
            }
        }
    }
}
