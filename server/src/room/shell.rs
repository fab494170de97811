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

use super::{Arrival, Command, ConnId, Finished, Output, Recorded, Room, post::Post};
use crate::{clock, house_bot, hub::Hub, outbox::Outbox, refusal::Refusal};

/// So that one room cannot take all of the server's.
const MOST_BOTS: usize = 2;

#[derive(Clone)]
pub struct RoomHandle(Arc<Shared>);

struct Shared {
    id: u64,
    /// Empty once the room has closed. The lobby's lock may be taken under it, never the reverse.
    shell: Mutex<Option<Shell>>,
    alarm_moved: Notify,
}

struct Shell {
    hub: Arc<Hub>,
    room: Room,
    post: Post,
    alarm_at: Option<Time>,
    /// Whether this room counts among the running matches.
    on: bool,
    bots: Arc<Semaphore>,
}

/// The room's task. A room holds the hub that lists it, so it must be let go when its runtime ends.
struct Alarm(RoomHandle);

impl RoomHandle {
    /// Runs a room until it is empty. It waits for its first member.
    pub fn spawn(hub: Arc<Hub>, id: u64, room: Room) -> Self {
        hub.metrics.rooms.inc();
        info!("room {}: opened", room.name());
        let bots = Arc::new(Semaphore::new(MOST_BOTS));
        let shell = Shell { hub, room, post: Post::default(), alarm_at: None, on: false, bots };
        let shared = Shared { id, shell: Mutex::new(Some(shell)), alarm_moved: Notify::new() };
        let handle = Self(Arc::new(shared));
        tokio::spawn(Alarm(handle.clone()).run());
        handle
    }

    pub fn id(&self) -> u64 {
        self.0.id
    }

    pub fn enter(&self, arrival: Arrival, outbox: Outbox) -> Result<(), Refusal> {
        let entered = self.with(|shell, now| {
            let conn = arrival.conn;
            shell.room.enter(now, arrival).map(|()| _ = shell.post.add(conn, outbox))
        });
        entered.unwrap_or(Err(Refusal::RoomClosed))
    }

    /// Returns whether the room is still there to do it.
    pub fn refresh(&self, conn: ConnId, outbox: Outbox) -> bool {
        let refreshed = self.with(|shell, now| {
            // What is due now would come before the snapshot, and so after a gap.
            shell.room.advance(now);
            shell.carry_out(self);
            outbox.reopen();
            let is_stranger = shell.post.add(conn, outbox);
            shell.room.handle(now, Command::Refresh(conn));
            shell.carry_out(self);
            if is_stranger {
                shell.post.remove(conn);
            }
        });
        refreshed.is_some()
    }

    pub fn tell(&self, command: Command) {
        self.with(|shell, now| shell.room.handle(now, command));
    }

    /// Does `work` and all that follows from it, unless the room has closed. A panic closes it.
    fn with<T>(&self, work: impl FnOnce(&mut Shell, Time) -> T) -> Option<T> {
        let mut slot = self.0.shell.lock();
        let shell = slot.as_mut()?;
        let done = catch_unwind(AssertUnwindSafe(|| {
            let value = work(shell, clock::now());
            shell.carry_out(self);
            (value, shell.room.deadline())
        }));
        if done.is_err() || (shell.room.is_empty() && !shell.on) {
            slot.take()?.close(self.id(), done.is_err());
            self.0.alarm_moved.notify_one();
        } else if let Ok((_, Some(due))) = done
            // Each input puts the deadline off. An early alarm is cheaper than moving it each time.
            && shell.alarm_at.is_none_or(|at| due < at)
        {
            shell.alarm_at = Some(due);
            self.0.alarm_moved.notify_one();
        }
        Some(done.ok()?.0)
    }
}

impl Alarm {
    async fn run(self) {
        let Self(room) = &self;
        let alarm_at = || room.0.shell.lock().as_ref().map(|shell| shell.alarm_at);
        while let Some(due) = alarm_at() {
            tokio::select! {
                biased;
                () = room.0.alarm_moved.notified() => {}
                () = clock::until(due) => drop(room.with(|shell, now| {
                    shell.alarm_at = None;
                    shell.room.advance(now);
                })),
            }
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.0.0.shell.lock().take();
    }
}

impl Shell {
    fn close(mut self, id: u64, has_panicked: bool) {
        self.count_as_running(false);
        self.hub.lobby.remove(id);
        self.hub.metrics.rooms.dec();
        if has_panicked {
            error!("room {}: ended by a panic", self.room.name());
            self.hub.metrics.room_panics.inc();
            self.post.send_to_all(&ServerMessage::Left(Refusal::RoomFailed.notice()));
        }
        info!("room {}: closed", self.room.name());
    }

    fn carry_out(&mut self, handle: &RoomHandle) {
        // First, so that whoever acts on what they are told finds the lobby agreeing with it.
        if let Some(listing) = self.room.take_listing() {
            self.hub.lobby.publish(handle.id(), listing);
        }
        for output in self.room.take_outputs() {
            match output {
                Output::Send(conns, message) => self.post.send(conns, &message),
                Output::Release(conn) => drop(self.post.remove(conn)),
                Output::Close(conn, why) => {
                    self.post.remove(conn).into_iter().for_each(|old| old.close(why.clone()));
                }
                Output::AddBot { level, asked_by } => self.add_bot(handle, level, asked_by),
                Output::Started([one, two]) => {
                    info!("room {}: {one} against {two}", self.room.name());
                    self.count_as_running(true);
                }
                Output::Record(finished) => {
                    drop(tokio::spawn(record(self.hub.clone(), handle.clone(), finished)))
                }
                Output::Ended(names, result) => self.ended(&names, &result),
            }
        }
    }

    fn add_bot(&self, handle: &RoomHandle, level: Level, asked_by: ConnId) {
        let Some(owner) = self.post.get(asked_by).cloned() else { return };
        let Ok(permit) = self.bots.clone().try_acquire_owned() else {
            return owner
                .send(&ServerMessage::Refused(Refusal::RoomFullOfBots(MOST_BOTS).notice()));
        };
        let bot = house_bot::run(self.hub.clone(), handle.clone(), level, owner);
        tokio::spawn(bot.map(|()| drop(permit)));
    }

    fn ended(&mut self, [one, two]: &[Name; 2], result: &MatchResult) {
        let (reason, [a, b]): (&str, _) = (result.verdict.reason.into(), result.score);
        let winner = result.verdict.winner.map_or("nobody", |seat| [one, two][seat]);
        info!("room {}: {one} {a}-{b} {two}, won by {winner} ({reason})", self.room.name());
        self.hub.metrics.matches.get_or_create(&[("reason", reason)]).inc();
        self.count_as_running(false);
    }

    fn count_as_running(&mut self, on: bool) {
        let was_on = std::mem::replace(&mut self.on, on);
        self.hub.metrics.matches_running.inc_by(i64::from(on) - i64::from(was_on));
    }
}

async fn record(hub: Arc<Hub>, room: RoomHandle, finished: Box<Finished>) {
    let record = finished.into_record(clock::unix_seconds());
    let id = record.row.id;
    let recorded = match hub.store.record(record).await {
        Ok(ratings) => Recorded::Yes(ratings.map(Box::new)),
        Err(why) if hub.store.is_wanted() => {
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
        protocol::{ClientMessage, Entry, Hello, Line, Role, Token},
    };

    use super::*;
    use crate::{outbox::Item, peer::Peer, settings::Settings};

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
        let hub = Hub::new(Settings::parse_from(["test"]), crate::store::Store::none());
        let hello = |id| Hello { name: Name::lossy("ann"), token: Token([id; 16]), bot: false };
        let entry = |room| Entry::new(Some(Name::lossy(room)), Role::Play);
        let outboxes = [hub.new_outbox(), hub.new_outbox()];
        let mut peers =
            [0, 1].map(|id| Peer::new(hub.clone(), hello(id), outboxes[usize::from(id)].clone()));
        for (peer, room) in peers.iter_mut().zip(["doomed", "next door"]) {
            peer.handle(clock::now(), ClientMessage::Enter(entry(room))).await.unwrap();
        }

        let doomed = hub.lobby.route(&hub, &hello(0), &entry("doomed")).unwrap().unwrap().room;
        doomed.with(|_, _| panic!("planted by a test"));
        hear(&outboxes[0], |message| *message == ServerMessage::Left(Refusal::RoomFailed.notice()))
            .await;
        assert_eq!((hub.lobby.page(0).total, hub.metrics.room_panics.get()), (1, 1));

        peers[0].handle(clock::now(), ClientMessage::Enter(entry("next door"))).await.unwrap();
        peers[0].handle(clock::now(), ClientMessage::Chat(Line::lossy("hi"))).await.unwrap();
        hear(&outboxes[0], |message| matches!(message, ServerMessage::Chat { .. })).await;
    }
}
