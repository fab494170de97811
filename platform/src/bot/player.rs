//! A bot that plays matches through a [`Session`]. It thinks on another thread, so ticks stay on time.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use anyhow::Context;
use futures::future::{Fuse, FusedFuture, FutureExt, OptionFuture};
use minoduel_session::Session;
use minoduel_shared::{
    Time,
    bot::{BotInput, MoveExecutor, Plan, think_time},
    engine::Controls,
    protocol::RoomRequest,
};
use minoduel_words::{Catalog, say};
use tokio::{sync::oneshot, task::JoinHandle};

use super::BotBackend;
use crate::clock;

/// Long enough after a match, or a battle's round, for those who watch to read the result.
const REST: Duration = Duration::from_secs(2);
/// How long to wait for the room to show the bot as ready before saying so again.
const READY_RETRY: Duration = Duration::from_secs(1);
/// A bot that has died between matches should give up its seat before someone starts one.
const CHECK_INTERVAL: Duration = Duration::from_millis(500);

enum Request {
    Think(Box<BotInput>, oneshot::Sender<Plan>),
    Rest,
}

pub struct BotPlayer {
    executor: MoveExecutor,
    requests: mpsc::Sender<Request>,
    thinker: Fuse<JoinHandle<anyhow::Result<()>>>,
    thinking: Option<oneshot::Receiver<Plan>>,
    is_resting: bool,
    ready_at: Time,
}

impl BotPlayer {
    pub fn new(backend: Box<dyn BotBackend>, pieces_per_second: f64) -> Self {
        let piece_time = Duration::from_secs_f64(pieces_per_second.recip());
        let (requests, inbox) = mpsc::channel();
        let time = think_time(piece_time);
        let words = Catalog::in_use();
        let thinking = move || words.during(|| think(backend, time, &inbox));
        let thinker = tokio::task::spawn_blocking(thinking).fuse();
        let executor = MoveExecutor::new(piece_time);
        Self { executor, requests, thinker, thinking: None, is_resting: true, ready_at: Time::ZERO }
    }

    /// Waits until the backend has finished thinking and been dropped.
    pub async fn end(self) {
        drop(self.requests);
        if !self.thinker.is_terminated() {
            // An error no longer matters.
            let _ = self.thinker.await;
        }
    }

    /// Says ready or plays, as is due. The session's pings bring it here at least once a second.
    pub fn poll(&mut self, now: Time, session: &mut Session) {
        session.end_due_ticks(now);
        if session.game().is_some_and(|game| !game.is_at_rest()) {
            self.ready_at = now + REST;
        } else if now >= self.ready_at
            && let Some(room) = session.room()
            && room.my_seat().is_some_and(|seat| !seat.ready)
        {
            self.ready_at = now + READY_RETRY;
            session.request(RoomRequest::Ready(Some(room.state.revision)));
        }

        let Some(player) = session.player_mut().filter(|player| player.takes_keys()) else {
            if !std::mem::replace(&mut self.is_resting, true) {
                self.ask(Request::Rest);
            }
            return self.executor.rest();
        };
        self.is_resting = false;
        let in_flight = player.in_flight();
        if let Some(input) = self.executor.poll(now, player, in_flight) {
            let (reply, thinking) = oneshot::channel();
            self.thinking = Some(thinking);
            self.ask(Request::Think(Box::new(input), reply));
        }
    }

    fn ask(&self, request: Request) {
        // If the thread has ended, `wait` says why.
        let _ = self.requests.send(request);
    }

    /// Waits until the bot or its session, which is due at `deadline`, has something to do.
    /// After an error the bot cannot play on.
    pub async fn wait(&mut self, deadline: Option<Time>) -> anyhow::Result<()> {
        let alarm = clock::until(deadline.into_iter().chain(self.executor.deadline()).min());
        tokio::select! {
            () = alarm => {}
            ended = &mut self.thinker => ended.context(say!(bot_thread_stopped))??,
            Some(answer) = OptionFuture::from(self.thinking.as_mut()) => {
                self.thinking = None;
                if let Ok(plan) = answer {
                    self.executor.follow(clock::now(), plan);
                }
            }
        }
        Ok(())
    }
}

/// Answers requests until there can be no more, or the backend fails.
fn think(
    mut backend: Box<dyn BotBackend>,
    time: Duration,
    inbox: &Receiver<Request>,
) -> anyhow::Result<()> {
    loop {
        match inbox.recv_timeout(CHECK_INTERVAL) {
            Ok(Request::Think(input, reply)) => {
                // The plan may no longer be wanted.
                let _ = reply.send(backend.think(&input, time)?);
            }
            Ok(Request::Rest) => backend.rest(),
            Err(RecvTimeoutError::Timeout) => backend.check()?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
