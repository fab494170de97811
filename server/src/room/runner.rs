//! Runs a [`Room`]: gives it its commands and the time, and carries out what it says.
//!
//! Whoever has a command runs it there and then, under the room's lock, since handing it to another
//! task costs more than the room's own work. What needs a clock, a disk or a thread is asked for as
//! a [`RoomTask`], so all of this also runs in simulated time.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Weak},
};

use minoduel_shared::{
    Time,
    bot::Level,
    protocol::{Refusal, RoomRequest, ServerMessage},
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, mpsc};
use tracing::info;

use super::{
    Arrival, BookingStatus, Broadcaster, Command, FinishedMatch, Listing, Output, Room, SavedRoom,
};
use crate::{
    ops::{metrics::Metrics, pulse::Pulse},
    outbox::{ConnId, Feed, Outbox},
};

/// Rises in the order in which rooms are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomId(pub u64);

/// Where rooms are listed. It is called under a room's lock, so it must never take one.
pub(crate) trait Directory: Send + Sync {
    fn update(&self, id: RoomId, listing: Listing);

    fn remove(&self, id: RoomId);
}

/// Work that a room hands out.
pub enum RoomTask {
    /// The room is new. Call [`RoomHandle::wake`] whenever its timer is due, until it closes.
    KeepTime(RoomHandle),
    /// Play so many seats in the room. If that cannot be done, tell `owner` why.
    AddBots { room: RoomHandle, level: Level, count: usize, owner: Option<Outbox> },
    /// Store the match, and then tell the room [`Command::Recorded`].
    Record(RoomHandle, Box<FinishedMatch>),
    /// Tell the tournament that has booked the room.
    Report { tournament: u64, call: u32, status: BookingStatus },
}

/// What a room needs of the server around it.
#[derive(Clone)]
pub(crate) struct RoomServices {
    pub directory: Weak<dyn Directory>,
    pub metrics: Arc<Metrics>,
    pub pulse: Arc<Pulse>,
    pub tasks: mpsc::UnboundedSender<RoomTask>,
}

/// What a room's timer is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    At(Time),
    Off,
    RoomClosed,
}

#[derive(Clone)]
pub struct RoomHandle(Arc<Shared>);

struct Shared {
    id: RoomId,
    /// Empty once the room has closed.
    runner: Mutex<Option<RoomRunner>>,
    timer_moved: Notify,
    feed: Arc<Feed>,
}

pub(crate) struct RoomRunner {
    services: RoomServices,
    room: Room,
    broadcaster: Broadcaster,
    /// The latest time that the room was given. Callers read the clock before they get the lock.
    now: Time,
    timer_at: Option<Time>,
    /// Whether this room counts among the running matches.
    is_playing: bool,
}

impl RoomHandle {
    /// Runs a room until it is empty. It waits for its first member.
    pub(crate) fn open(now: Time, services: RoomServices, id: RoomId, room: Room) -> Self {
        services.metrics.rooms.inc();
        info!("room {}: opened", room.name());
        let runner = RoomRunner {
            services: services.clone(),
            room,
            broadcaster: Broadcaster::default(),
            now,
            timer_at: None,
            is_playing: false,
        };
        let feed = runner.broadcaster.feed.clone();
        let shared =
            Shared { id, feed, runner: Mutex::new(Some(runner)), timer_moved: Notify::new() };
        let handle = Self(Arc::new(shared));
        services.start(RoomTask::KeepTime(handle.clone()));
        handle
    }

    pub fn id(&self) -> RoomId {
        self.0.id
    }

    pub(crate) fn enter(&self, now: Time, arrival: Arrival, outbox: Outbox) -> Result<(), Refusal> {
        let entered = self.with(now, |runner, now| {
            let conn = arrival.conn;
            runner.room.enter(now, arrival)?;
            runner.broadcaster.add(conn, outbox);
            Ok(())
        });
        entered.unwrap_or(Err(Refusal::RoomClosed))
    }

    pub(crate) fn request(
        &self,
        now: Time,
        conn: ConnId,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        let outcome = self.with(now, |runner, now| runner.room.request(now, conn, request));
        outcome.unwrap_or(Err(Refusal::RoomClosed))
    }

    pub(crate) fn take_over(&self, now: Time, conn: ConnId) -> Result<(), Refusal> {
        let outcome = self.with(now, |runner, now| runner.room.take_over(now, conn));
        outcome.unwrap_or(Err(Refusal::RoomClosed))
    }

    /// Tells a member everything again. Returns whether the room is still there to do it.
    pub(crate) fn refresh(&self, now: Time, conn: ConnId, outbox: &Outbox) -> bool {
        let refreshed = self.with(now, |runner, now| {
            runner.room.handle(now, Command::Refresh(conn));
            if !runner.room.has(conn) {
                runner.carry_out(self);
                outbox.reopen();
                outbox.send(&ServerMessage::Left(Refusal::Removed));
            }
        });
        refreshed.is_some()
    }

    pub fn tell(&self, now: Time, command: Command) {
        self.with(now, |runner, now| runner.room.handle(now, command));
    }

    pub fn timer(&self) -> Timer {
        match &*self.0.runner.lock() {
            Some(runner) => runner.timer_at.map_or(Timer::Off, Timer::At),
            None => Timer::RoomClosed,
        }
    }

    /// Waits until [`RoomHandle::timer`] may have changed.
    pub(crate) async fn timer_moved(&self) {
        self.0.timer_moved.notified().await;
    }

    /// Gets what is broadcast on its way to the spectators, for ever. It takes no lock of the room's.
    pub(crate) async fn serve_spectators(&self) {
        self.0.feed.deliver().await;
    }

    /// See [`Room::take_changes`]. `None` if the room has closed.
    pub(crate) fn take_changes(&self, whole: bool) -> Option<Option<SavedRoom>> {
        self.0.runner.lock().as_mut().map(|runner| runner.room.take_changes(whole))
    }

    /// The timer is due.
    pub fn wake(&self, now: Time) {
        self.with(now, |runner, now| {
            runner.timer_at = None;
            runner.room.advance(now);
        });
    }

    /// Looks at the room, unless it has closed.
    pub fn inspect<T>(&self, look: impl FnOnce(&Room) -> T) -> Option<T> {
        self.0.runner.lock().as_ref().map(|runner| look(&runner.room))
    }

    /// Does `work` and all that follows from it, unless the room has closed. A panic closes it.
    pub(crate) fn with<T>(
        &self,
        now: Time,
        work: impl FnOnce(&mut RoomRunner, Time) -> T,
    ) -> Option<T> {
        let mut slot = self.0.runner.lock();
        let runner = slot.as_mut()?;
        let has_stalled = runner.services.pulse.has_stalled(runner.now, now);
        runner.now = runner.now.max(now);
        let done = catch_unwind(AssertUnwindSafe(|| {
            if has_stalled {
                runner.room.forgive_stall(runner.now);
            }
            let value = work(runner, runner.now);
            runner.carry_out(self);
            (value, runner.room.deadline())
        }));
        if done.is_err() || (runner.room.is_empty() && !runner.is_playing) {
            slot.take()?.close(self, done.is_err());
            self.0.timer_moved.notify_one();
        } else if let Ok((_, Some(due))) = done
            // Each input puts the deadline off. An early timer is cheaper than moving it each time.
            && runner.timer_at.is_none_or(|at| due < at)
        {
            runner.timer_at = Some(due);
            self.0.timer_moved.notify_one();
        }
        Some(done.ok()?.0)
    }
}

impl RoomServices {
    fn start(&self, task: RoomTask) {
        // Nobody takes tasks once the server has stopped.
        let _ = self.tasks.send(task);
    }
}

impl RoomRunner {
    fn close(mut self, handle: &RoomHandle, has_panicked: bool) {
        self.count_as_playing(false);
        if let Some(directory) = self.services.directory.upgrade() {
            directory.remove(handle.id());
        }
        self.services.metrics.rooms.dec();
        let outboxes = self.broadcaster.remove_all();
        if has_panicked {
            let metrics = &self.services.metrics;
            let line = format!("room {} was ended by a panic", self.room.name());
            metrics.incident(self.now, &metrics.room_panics, line);
            let left = ServerMessage::Left(Refusal::RoomFailed);
            outboxes.iter().for_each(|outbox| outbox.send(&left));
            // The room may be too damaged even for this.
            if let Ok(Some(finished)) =
                catch_unwind(AssertUnwindSafe(|| self.room.call_off(self.now)))
            {
                self.services.start(RoomTask::Record(handle.clone(), finished));
            }
        }
        info!("room {}: closed", self.room.name());
    }

    fn carry_out(&mut self, handle: &RoomHandle) {
        // First, so that whoever acts on what they are told finds the lobby agreeing with it.
        if let Some(listing) = self.room.take_listing()
            && let Some(directory) = self.services.directory.upgrade()
        {
            directory.update(handle.id(), listing);
        }
        for output in self.room.take_outputs() {
            match output {
                Output::Delivery(delivery) => self.broadcaster.deliver(delivery),
                Output::AddBots { level, count, asked_by } => {
                    let owner = asked_by.and_then(|conn| self.broadcaster.get(conn)).cloned();
                    self.services.start(RoomTask::AddBots {
                        room: handle.clone(),
                        level,
                        count,
                        owner,
                    });
                }
                Output::Report { tournament, call, status } => {
                    self.services.start(RoomTask::Report { tournament, call, status });
                }
                Output::Started(title) => {
                    info!("room {}: {title}", self.room.name());
                    self.count_as_playing(true);
                }
                Output::Record(finished) => {
                    self.services.start(RoomTask::Record(handle.clone(), finished));
                }
                Output::Ended { summary, reason } => self.ended(&summary, reason.into()),
            }
        }
    }

    fn ended(&mut self, summary: &str, reason: &'static str) {
        info!("room {}: {summary} ({reason})", self.room.name());
        self.services.metrics.matches.get_or_create(&[("reason", reason)]).inc();
        self.count_as_playing(false);
    }

    fn count_as_playing(&mut self, is_playing: bool) {
        let was_playing = std::mem::replace(&mut self.is_playing, is_playing);
        self.services
            .metrics
            .matches_running
            .inc_by(i64::from(is_playing) - i64::from(was_playing));
    }
}
