//! Many players in one thread. Each is a real session on a socket of its own, played by a cheap bot.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::future::join_all;
use minoduel_platform::clock;
use minoduel_session::Session;
use minoduel_shared::{
    bot::MoveExecutor,
    codec,
    engine::Controls,
    protocol::{Hello, JoinRequest, Name, RoomRequest, Token, Who},
};
use tokio::sync::oneshot;

use super::AsyncSocket;

/// Enough to keep a board low while no garbage comes.
const POSITIONS_SEARCHED: u32 = 150;
/// That of a message of over 125 bytes from a server.
const WEBSOCKET_HEADER_BYTES: u64 = 4;

/// What one of them has seen so far.
#[derive(Debug, Default)]
pub struct CrowdStats {
    pub bytes_received: AtomicU64,
    pub waited_ms: AtomicU64,
    /// Of the battle's round.
    pub ticks: AtomicU64,
    pub survivors: AtomicU64,
}

/// They stay until it is dropped.
pub struct Crowd {
    pub players: Vec<Arc<CrowdStats>>,
    _running: oneshot::Sender<()>,
}

impl Crowd {
    /// So many bots, which place three pieces a second and are always ready.
    pub fn start(address: &str, request: &JoinRequest, count: usize) -> Self {
        let players: Vec<Arc<CrowdStats>> = (0..count).map(|_| Arc::default()).collect();
        let (running, dropped) = oneshot::channel();
        let all: Vec<_> = (players.iter().enumerate())
            .map(|(number, stats)| (number, address.to_owned(), request.clone(), stats.clone()))
            .collect();
        std::thread::spawn(move || {
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(async {
                let tasks = all.into_iter().map(|(number, address, request, stats)| {
                    tokio::spawn(play(number, address, request, stats))
                });
                futures::future::select(join_all(tasks), dropped).await;
            });
        });
        Self { players, _running: running }
    }
}

/// Ends when the server does.
async fn play(
    number: usize,
    address: String,
    request: JoinRequest,
    stats: Arc<CrowdStats>,
) -> Option<()> {
    let websocket = AsyncSocket::websocket(&address, false).await;
    let (mut socket, key, info) = AsyncSocket::handshake(websocket).await;
    let who = Who::Bot(Name::lossy("crowd").numbered(number as u64));
    let hello = Hello::new(who, Token(rand::random()));
    let mut session = Session::with_hello(clock::now(), hello, Some(request)).without_replays();
    let mut executor = MoveExecutor::new(Duration::from_millis(310 + number as u64 % 47));
    let mut said_ready_at = None;
    session.connected(clock::now(), key, info);
    loop {
        let now = clock::now();
        session.end_due_ticks(now);
        while session.poll_event().is_some() {}
        if let Some(room) = session.room().filter(|room| !room.state.playing)
            && room.my_seat().is_some_and(|seat| !seat.ready)
            && said_ready_at.is_none_or(|at| now > at + Duration::from_secs(1))
        {
            said_ready_at = Some(now);
            session.request(RoomRequest::Ready(Some(room.state.revision)));
        }
        if let Some(battle) =
            session.game().and_then(|game| game.battle()).map(|it| it.series().battle())
        {
            stats.ticks.store(battle.ticks().into(), Relaxed);
            stats.survivors.store(battle.survivors().count() as u64, Relaxed);
        }
        match session.player_mut().filter(|player| player.takes_keys()) {
            Some(player) => {
                stats.waited_ms.store(player.waited().as_millis() as u64, Relaxed);
                let in_flight = player.in_flight();
                if let Some(input) = executor.poll(now, player, in_flight) {
                    executor.follow(now, input.search(POSITIONS_SEARCHED));
                }
            }
            None => executor.rest(),
        }
        for message in session.take_messages(now) {
            socket.send(&codec::encode(&message)).await?;
        }
        // The executor is served at each tick, which spares a hundred players most of their wake-ups.
        tokio::select! {
            () = clock::until(session.deadline()) => {}
            message = socket.receive() => {
                let bytes = std::mem::take(&mut socket.bytes_received) as u64;
                stats.bytes_received.fetch_add(bytes + WEBSOCKET_HEADER_BYTES, Relaxed);
                session.receive(clock::now(), &message?);
            }
        }
    }
}
