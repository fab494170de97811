//! A bot at the controls of a [`Session`]. It thinks on another thread, so ticks stay on time.

use std::time::Duration;

use minoduel_shared::{
    Time,
    bot::{Level, Pilot, Plan},
    lockstep::Session,
    protocol::ClientMessage,
};
use tokio::task::JoinHandle;

use crate::clock;

/// Long enough after a match for those who watch to read the result.
const REST: Duration = Duration::from_secs(2);
/// How long to wait for the room to show the bot as ready before saying so again.
const ASK_AGAIN: Duration = Duration::from_secs(1);

pub struct Autoplay {
    level: Level,
    pilot: Pilot,
    thinking: Option<JoinHandle<Option<Plan>>>,
    ready_at: Time,
}

impl Autoplay {
    pub fn new(level: Level, pieces_per_second: Option<f64>) -> Self {
        let pace = pieces_per_second.unwrap_or(level.pieces_per_second());
        let pilot = Pilot::new(Duration::from_secs_f64(pace.recip()));
        Self { level, pilot, thinking: None, ready_at: Time::ZERO }
    }

    /// Says ready or plays, as is due. The session's pings bring it here at least once a second.
    pub fn poll(&mut self, now: Time, session: &mut Session) {
        session.poll(now);
        let watcher = session.game().map(|game| &game.watcher);
        if watcher.is_some_and(|watcher| watcher.result().is_none()) {
            self.ready_at = now + REST;
        } else if let Some(room) = session.room().filter(|_| now >= self.ready_at)
            && room.my_seat().is_some_and(|(_, seat)| !seat.ready)
        {
            self.ready_at = now + ASK_AGAIN;
            session.request(ClientMessage::Ready(Some(room.state.revision)));
        }

        let Some(player) = session.player_mut().filter(|player| player.takes_keys()) else {
            self.thinking = None;
            return self.pilot.rest();
        };
        let (in_flight, level) = (player.in_flight(), self.level);
        if let Some(question) = self.pilot.poll(now, player, in_flight) {
            let think = move || question.answer(level, rand::random());
            self.thinking = Some(tokio::task::spawn_blocking(think));
        }
    }

    /// Waits until the bot or its session, which is due at `deadline`, has something to do.
    pub async fn wait(&mut self, deadline: Option<Time>) {
        let alarm = clock::until(deadline.into_iter().chain(self.pilot.deadline()).min());
        let Some(thinking) = &mut self.thinking else { return alarm.await };
        tokio::select! {
            () = alarm => {}
            answer = thinking => {
                self.thinking = None;
                match answer {
                    Ok(Some(plan)) => self.pilot.follow(clock::now(), plan),
                    _ => self.pilot.rest(),
                }
            }
        }
    }
}
