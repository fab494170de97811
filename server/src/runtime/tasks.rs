//! Gives rooms and the store real time, and the tasks and threads that they need.

use std::{sync::Arc, time::Duration};

use minoduel_platform::clock;
use tokio::sync::{mpsc::UnboundedReceiver, oneshot};
use tracing::warn;

use crate::{
    bots,
    ops::pulse::BEAT_INTERVAL,
    persistence::{PendingResults, Saver},
    room::{RoomHandle, RoomTask, Timer},
    state::ServerState,
    store::Stored,
    tournament::Report,
};

/// Between attempts at what has failed, such as a store that takes no writes.
const RETRY_DELAY: Duration = Duration::from_millis(250);
/// Once the past is done, only a result that has waited in a file lacks its figures.
const MEASURE_INTERVAL: Duration = Duration::from_secs(60);

pub async fn serve_rooms(
    server: Arc<ServerState>,
    mut tasks: UnboundedReceiver<RoomTask>,
    mut stored: UnboundedReceiver<Stored>,
    mut catch_up: UnboundedReceiver<oneshot::Sender<()>>,
) {
    let mut results = PendingResults::new(server.clone());
    loop {
        tokio::select! {
            biased;
            Some(stored) = stored.recv() => {
                *server.last_result.lock() = Some(clock::now());
                results.stored(clock::now(), stored);
            }
            () = clock::until(results.deadline()) => {
                *server.last_result.lock() = Some(clock::now());
                results.advance(clock::now());
            }
            Some(task) = tasks.recv() => match task {
                RoomTask::KeepTime(room) => _ = tokio::spawn(run_room(room)),
                RoomTask::AddBots { room, level, count, owner } => {
                    // One beyond the limit is refused, which tells the owner why there are no more.
                    for _ in 0..count.min(server.settings.max_bots as usize + 1) {
                        tokio::spawn(bots::run(server.clone(), room.clone(), level, owner.clone()));
                    }
                }
                RoomTask::Report { tournament, call, status } => {
                    server.tournaments.report(Report { tournament, call, status });
                }
                RoomTask::Record(room, finished) => {
                    *server.last_result.lock() = Some(clock::now());
                    results.add(clock::now(), clock::unix_seconds(), room, *finished);
                }
            },
            // It comes last, so nothing else is waiting.
            Some(done) = catch_up.recv() => {
                // Whoever asked may have stopped waiting.
                let _ = done.send(());
            }
        }
    }
}

async fn run_room(room: RoomHandle) {
    tokio::select! {
        biased;
        () = keep_time(&room) => {}
        () = room.serve_spectators() => {}
    }
}

async fn keep_time(room: &RoomHandle) {
    loop {
        let due = match room.timer() {
            Timer::At(due) => Some(due),
            Timer::Off => None,
            Timer::RoomClosed => return,
        };
        tokio::select! {
            biased;
            () = room.timer_moved() => {}
            () = clock::until(due) => room.wake(clock::now()),
        }
    }
}

pub async fn run_tournaments(server: Arc<ServerState>) {
    loop {
        let due = server.tournaments.in_turn(|all| all.advance(clock::now())).await.unwrap_or_else(
            |_| {
                let line = "a tournament met a panic".to_owned();
                server.metrics.incident(clock::now(), &server.metrics.room_panics, line);
                Some(clock::now() + RETRY_DELAY)
            },
        );
        tokio::select! {
            () = server.tournaments.woken() => {}
            () = clock::until(due) => {}
        }
    }
}

/// Fills in the figures of past duels, in the background.
pub async fn measure_replays(server: Arc<ServerState>) {
    while server.store.is_wanted() {
        if server.store.measure_replays().await != Ok(true) {
            tokio::time::sleep(MEASURE_INTERVAL).await;
        }
    }
}

/// Notices what cannot tell of itself: a server that has stood still, and a disk that hangs.
pub async fn watch(server: Arc<ServerState>) {
    loop {
        if let Some(stall) = server.pulse.beat(clock::now()) {
            warn!(
                "the server stood still for {:.1} s; nobody is charged for that",
                stall.as_secs_f64()
            );
            server.metrics.stalls.inc();
        }
        server.store.check_writer(clock::now());
        tokio::time::sleep(BEAT_INTERVAL).await;
    }
}

/// Writes on a thread of its own until the store is closed. The receiver hears when that is done.
pub fn start_writing(server: Arc<ServerState>, mut saver: Saver) -> oneshot::Receiver<()> {
    let (running, done) = oneshot::channel();
    std::thread::spawn(move || {
        while server.store.wait_for_writes(saver.deadline().saturating_sub(clock::now())) {
            if !saver.write(clock::now(), clock::unix_seconds()) {
                std::thread::sleep(RETRY_DELAY);
            }
        }
        saver.finish(clock::now(), clock::unix_seconds());
        drop(running);
    });
    done
}
