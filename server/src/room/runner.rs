//! The shell around a [`Room`]: it gives the room its commands and the time, and carries out what
//! the room says.
//!
//! Whoever has a command runs it there and then, under the room's lock, since handing it to another
//! task costs more than the room's own work. The room's task only keeps its alarm.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use futures::FutureExt;
use minoduel_shared::{
    Time,
    bot::Level,
    protocol::{MatchResult, Name, ServerMessage},
};
use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};
use tracing::{error, info};

use super::{
    Arrival, Command, ConnId, FinishedMatch, Output, Recorded, Room, broadcaster::Broadcaster,
};
use crate::{clock, house_bot, outbox::Outbox, refusal::Refusal, state::ServerState};

/// So that one room cannot take all of the server's.
const MAX_BOTS: usize = 2;

#[derive(Clone)]
pub struct RoomHandle(Arc<Shared>);

struct Shared {
    id: u64,
    /// Empty once the room has closed. The lobby's lock may be taken under it, never the reverse.
    runner: Mutex<Option<RoomRunner>>,
    timer_moved: Notify,
}

struct RoomRunner {
    server: Arc<ServerState>,
    room: Room,
    broadcaster: Broadcaster,
    timer_at: Option<Time>,
    /// Whether this room counts among the running matches.
    on: bool,
    bots: Arc<Semaphore>,
}

/// The room's task. A room holds the hub that lists it, so it must be let go when its runtime ends.
struct RoomTimer(RoomHandle);

impl RoomHandle {
    /// Runs a room until it is empty. It waits for its first member.
    pub fn spawn(server: Arc<ServerState>, id: u64, room: Room) -> Self {
        server.metrics.rooms.inc();
        info!("room {}: opened", room.name());
        let bots = Arc::new(Semaphore::new(MAX_BOTS));
        let runner = RoomRunner {
            server,
            room,
            broadcaster: Broadcaster::default(),
            timer_at: None,
            on: false,
            bots,
        };
        let shared = Shared { id, runner: Mutex::new(Some(runner)), timer_moved: Notify::new() };
        let handle = Self(Arc::new(shared));
        tokio::spawn(RoomTimer(handle.clone()).run());
        handle
    }

    pub fn id(&self) -> u64 {
        self.0.id
    }

    pub fn enter(&self, arrival: Arrival, outbox: Outbox) -> Result<(), Refusal> {
        let entered = self.with(|runner, now| {
            let conn = arrival.conn;
            runner.room.enter(now, arrival).map(|()| _ = runner.broadcaster.add(conn, outbox))
        });
        entered.unwrap_or(Err(Refusal::RoomClosed))
    }

    /// Returns whether the room is still there to do it.
    pub fn refresh(&self, conn: ConnId, outbox: Outbox) -> bool {
        let refreshed = self.with(|runner, now| {
            // What is due now would come before the snapshot, and so after a gap.
            runner.room.advance(now);
            runner.carry_out(self);
            outbox.reopen();
            let is_stranger = runner.broadcaster.add(conn, outbox);
            runner.room.handle(now, Command::Refresh(conn));
            runner.carry_out(self);
            if is_stranger {
                runner.broadcaster.remove(conn);
            }
        });
        refreshed.is_some()
    }

    pub fn tell(&self, command: Command) {
        self.with(|runner, now| runner.room.handle(now, command));
    }

    /// Does `work` and all that follows from it, unless the room has closed. A panic closes it.
    fn with<T>(&self, work: impl FnOnce(&mut RoomRunner, Time) -> T) -> Option<T> {
        let mut slot = self.0.runner.lock();
        let runner = slot.as_mut()?;
        let done = catch_unwind(AssertUnwindSafe(|| {
            let value = work(runner, clock::now());
            runner.carry_out(self);
            (value, runner.room.deadline())
        }));
        if done.is_err() || (runner.room.is_empty() && !runner.on) {
            slot.take()?.close(self.id(), done.is_err());
            self.0.timer_moved.notify_one();
        } else if let Ok((_, Some(due))) = done
            // Each input puts the deadline off. An early alarm is cheaper than moving it each time.
            && runner.timer_at.is_none_or(|at| due < at)
        {
            runner.timer_at = Some(due);
            self.0.timer_moved.notify_one();
        }
        Some(done.ok()?.0)
    }
}

impl RoomTimer {
    async fn run(self) {
        let Self(room) = &self;
        let timer_at = || room.0.runner.lock().as_ref().map(|runner| runner.timer_at);
        while let Some(due) = timer_at() {
            tokio::select! {
                biased;
                () = room.0.timer_moved.notified() => {}
                () = clock::until(due) => drop(room.with(|runner, now| {
                    runner.timer_at = None;
                    runner.room.advance(now);
                })),
            }
        }
    }
}

impl Drop for RoomTimer {
    fn drop(&mut self) {
        self.0.0.runner.lock().take();
    }
}

impl RoomRunner {
    fn close(mut self, id: u64, has_panicked: bool) {
        self.count_as_running(false);
        self.server.lobby.remove(id);
        self.server.metrics.rooms.dec();
        if has_panicked {
            error!("room {}: ended by a panic", self.room.name());
            self.server.metrics.room_panics.inc();
            self.broadcaster.send_to_all(&ServerMessage::Left(Refusal::RoomFailed.notice()));
        }
        info!("room {}: closed", self.room.name());
    }

    fn carry_out(&mut self, handle: &RoomHandle) {
        // First, so that whoever acts on what they are told finds the lobby agreeing with it.
        if let Some(listing) = self.room.take_listing() {
            self.server.lobby.publish(handle.id(), listing);
        }
        for output in self.room.take_outputs() {
            match output {
                Output::Send(conns, message) => self.broadcaster.send(conns, &message),
                Output::Release(conn) => drop(self.broadcaster.remove(conn)),
                Output::Close(conn, why) => {
                    self.broadcaster
                        .remove(conn)
                        .into_iter()
                        .for_each(|old| old.close(why.clone()));
                }
                Output::AddBot { level, asked_by } => self.add_bot(handle, level, asked_by),
                Output::Started([one, two]) => {
                    info!("room {}: {one} against {two}", self.room.name());
                    self.count_as_running(true);
                }
                Output::Record(finished) => {
                    drop(tokio::spawn(record(self.server.clone(), handle.clone(), finished)))
                }
                Output::Ended(names, result) => self.ended(&names, &result),
            }
        }
    }

    fn add_bot(&self, handle: &RoomHandle, level: Level, asked_by: ConnId) {
        let Some(owner) = self.broadcaster.get(asked_by).cloned() else { return };
        let Ok(permit) = self.bots.clone().try_acquire_owned() else {
            return owner.send(&ServerMessage::Refused(Refusal::RoomFullOfBots(MAX_BOTS).notice()));
        };
        let bot = house_bot::run(self.server.clone(), handle.clone(), level, owner);
        tokio::spawn(bot.map(|()| drop(permit)));
    }

    fn ended(&mut self, [one, two]: &[Name; 2], result: &MatchResult) {
        let (reason, [a, b]): (&str, _) = (result.verdict.reason.into(), result.score);
        let winner = result.verdict.winner.map_or("nobody", |seat| [one, two][seat]);
        info!("room {}: {one} {a}-{b} {two}, won by {winner} ({reason})", self.room.name());
        self.server.metrics.matches.get_or_create(&[("reason", reason)]).inc();
        self.count_as_running(false);
    }

    fn count_as_running(&mut self, on: bool) {
        let was_on = std::mem::replace(&mut self.on, on);
        self.server.metrics.matches_running.inc_by(i64::from(on) - i64::from(was_on));
    }
}

async fn record(server: Arc<ServerState>, room: RoomHandle, finished: Box<FinishedMatch>) {
    let record = finished.into_record(clock::unix_seconds());
    let id = record.row.id;
    let recorded = match server.store.record(record).await {
        Ok(ratings) => Recorded::Yes(ratings.map(Box::new)),
        Err(why) if server.store.is_wanted() => {
            error!("match {id} is not recorded: {why}");
            Recorded::No(Some(Box::new(why)))
        }
        Err(_) => Recorded::No(None),
    };
    room.tell(Command::Recorded(recorded));
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use clap::Parser;
    use minoduel_shared::{
        codec,
        protocol::{ClientMessage, Hello, JoinRequest, Line, Role, Token},
    };

    use super::*;
    use crate::{connection::Connection, outbox::Item, settings::Settings};

    async fn hear(outbox: &Outbox, wanted: impl Fn(&ServerMessage) -> bool) {
        while let Item::Message(bytes) = poll_fn(|cx| outbox.poll_next(cx)).await {
            if wanted(&codec::decode(&bytes).unwrap()) {
                return;
            }
        }
        panic!("the connection ended");
    }

    #[tokio::test]
    async fn a_panic_in_one_room_ends_only_that_room() {
        let server = ServerState::new(Settings::parse_from(["test"]), crate::store::Store::none());
        let hello = |id| Hello { name: Name::lossy("ann"), token: Token([id; 16]), bot: false };
        let entry = |room| JoinRequest::new(Some(Name::lossy(room)), Role::Play);
        let outboxes = [server.new_outbox(), server.new_outbox()];
        let mut connections = [0, 1].map(|id| {
            Connection::new(server.clone(), hello(id), outboxes[usize::from(id)].clone())
        });
        for (connection, room) in connections.iter_mut().zip(["doomed", "next door"]) {
            connection.handle(clock::now(), ClientMessage::Enter(entry(room))).await.unwrap();
        }

        let doomed =
            server.lobby.route(&server, &hello(0), &entry("doomed")).unwrap().unwrap().room;
        doomed.with(|_, _| panic!("planted by a test"));
        hear(&outboxes[0], |message| *message == ServerMessage::Left(Refusal::RoomFailed.notice()))
            .await;
        assert_eq!((server.lobby.page(0).total, server.metrics.room_panics.get()), (1, 1));

        connections[0]
            .handle(clock::now(), ClientMessage::Enter(entry("next door")))
            .await
            .unwrap();
        connections[0].handle(clock::now(), ClientMessage::Chat(Line::lossy("hi"))).await.unwrap();
        hear(&outboxes[0], |message| matches!(message, ServerMessage::Chat { .. })).await;
    }
}
