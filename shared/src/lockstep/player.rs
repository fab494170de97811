//! A player's own well, which runs ahead of the confirmed game and is never rolled back.

use std::{collections::VecDeque, time::Duration};

use super::{PAUSE_AFTER, confirmed::Confirmed, pacer::TickPacer};
use crate::{
    Time,
    engine::{Action, Attacks, Controls, Input, Well},
    protocol::{Inputs, ProtocolError, RoundId},
};

/// Closed ticks are sent this many at a time: a third of the packets, for 33 ms of the window.
pub const BATCH_TICKS: u32 = 3;
/// More actions than anyone makes in the two seconds for which a held tick takes keys.
const MAX_OVERFLOW: usize = 4 * Input::MAX_ACTIONS;

/// A tick that has ended here and is not yet confirmed.
#[derive(Clone, Debug)]
struct Closed {
    input: Input,
    attacks: Attacks,
    checksum: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Running,
    /// The open tick is overdue, but the window is used up. `late` is set after two seconds.
    Held {
        since: Time,
        late: bool,
    },
    Countdown {
        until: Time,
    },
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Player {
    seat: usize,
    well: Well,
    closed: VecDeque<Closed>,
    open: Input,
    /// Actions that did not fit in the open tick.
    overflow: VecDeque<Action>,
    /// The first tick that the server does not have, as far as is known here.
    sent: u32,
    /// How many ticks may be opened beyond the confirmed ones.
    window: u32,
    in_flight: u32,
    state: State,
    pace: TickPacer,
    waited: Duration,
}

impl Player {
    /// A player whose open tick is the first that `game` has not confirmed.
    pub(super) fn new(now: Time, seat: usize, game: &impl Confirmed) -> Self {
        let mut player = Self {
            seat,
            well: game.well(seat).clone(),
            closed: VecDeque::new(),
            open: Input::default(),
            overflow: VecDeque::new(),
            sent: game.well(seat).tick(),
            window: game.well(seat).rules().travel(),
            in_flight: 0,
            state: State::Running,
            pace: TickPacer::starting(now),
            waited: Duration::ZERO,
        };
        player.open_tick(game);
        player
    }

    /// Rebuilds the well from a snapshot's `game` and the inputs that the server `held`, followed
    /// by whatever was played on `before` that the server lacks.
    pub(super) fn restore(
        now: Time,
        seat: usize,
        game: &impl Confirmed,
        held: &[Input],
        before: Option<Self>,
    ) -> Result<Self, ProtocolError> {
        let mut player = Self::new(now, seat, game);
        for input in held {
            if !player.replay(game, input) {
                return Err(ProtocolError::Snapshot("inputs"));
            }
        }
        player.sent = player.well.tick();
        let Some(before) = before else { return Ok(player) };

        let lacking = before.well.tick().checked_sub(player.sent).map(|ticks| ticks as usize);
        if let Some(known) = lacking.and_then(|ticks| before.closed.len().checked_sub(ticks))
            && before.closed.iter().skip(known).all(|tick| player.replay(game, &tick.input))
        {
            for &action in before.open.iter().chain(&before.overflow) {
                player.apply(action);
            }
            (player.state, player.pace) = (before.state, before.pace);
        }
        player.waited = before.waited;
        Ok(player)
    }

    /// Plays a whole tick again. Returns false if no client could have closed it.
    fn replay(&mut self, game: &impl Confirmed, input: &Input) -> bool {
        if self.is_out() {
            return false;
        }
        for &action in input.iter() {
            self.well.act(action);
        }
        self.open = input.clone();
        self.end_tick();
        let allowed = self.is_out() || self.in_window(game, self.well.tick());
        self.open_tick(game);
        allowed
    }

    /// Ends the ticks that are due.
    pub(super) fn poll(&mut self, now: Time, game: &impl Confirmed) {
        if matches!(self.state, State::Countdown { until } if now >= until) {
            self.state = State::Running;
        }
        if let State::Held { since, .. } = self.state {
            self.state = State::Held { since, late: now >= since + PAUSE_AFTER };
            if self.may_close(game) {
                self.enter(now, State::Running);
                self.pace.release(now);
            }
        }
        while self.is_ticking() && self.pace.due() <= now {
            if self.may_close(game) {
                self.close_tick(game);
                self.pace.ticked(now);
            } else {
                self.state = State::Held { since: now, late: false };
            }
        }
        if self.well.loss().is_some() && !self.open.is_empty() {
            self.close_tick(game);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        match self.state {
            State::Running => (!self.is_out()).then(|| self.pace.due()),
            State::Held { since, late } => (!late).then(|| since + PAUSE_AFTER),
            State::Countdown { until } => Some(until),
            State::Stopped => None,
        }
    }

    /// Drops the tick that `game` has just confirmed. Returns false if it came out otherwise here.
    pub(super) fn confirm(&mut self, game: &impl Confirmed) -> bool {
        self.sent = self.sent.max(game.well(self.seat).tick());
        let ours = self.closed.pop_front();
        ours.is_some_and(|ours| ours.checksum == game.well(self.seat).checksum())
    }

    /// Follows the referee's clock, which reads about `clock` at this moment.
    pub(super) fn steer(&mut self, now: Time, game: &impl Confirmed, clock: Duration) {
        self.poll(now, game);
        self.pace.steer(now, self.well.tick(), clock);
    }

    /// The server has paused. If it waits for this seat, one more tick shows that we are here.
    pub(super) fn pause(&mut self, now: Time, game: &impl Confirmed) {
        self.stop(now);
        if self.closed.is_empty() && !self.is_out() {
            self.close_tick(game);
        }
    }

    pub(super) fn count_down(&mut self, now: Time, until: Time) {
        self.enter(now, State::Countdown { until });
        self.pace = TickPacer::starting(until);
    }

    /// Goes on at once, if a pause ended unheard.
    pub(super) fn resume(&mut self, now: Time) {
        if self.state == State::Stopped {
            self.count_down(now, now);
        }
    }

    pub(super) fn stop(&mut self, now: Time) {
        self.enter(now, State::Stopped);
    }

    fn enter(&mut self, now: Time, state: State) {
        if let State::Held { since, .. } = std::mem::replace(&mut self.state, state) {
            self.waited += now.saturating_sub(since);
        }
    }

    /// The closed ticks that should go to the server now. Batches end on the same ticks for all
    /// players, so that the referee confirms each with one message.
    pub(super) fn take_inputs(&mut self, round: RoundId) -> Option<Inputs> {
        let closed = self.well.tick();
        let flowing = self.is_ticking();
        if closed <= self.sent || (flowing && closed / BATCH_TICKS == self.sent / BATCH_TICKS) {
            return None;
        }
        let first_tick = std::mem::replace(&mut self.sent, closed);
        let known = self.closed.len().saturating_sub((closed - first_tick) as usize);
        let ticks = self.closed.iter().skip(known).map(|tick| (&tick.input).into()).collect();
        Some(Inputs { round, first_tick, ticks })
    }

    fn in_window(&self, game: &impl Confirmed, tick: u32) -> bool {
        tick < game.well(self.seat).tick() + self.window
    }

    /// A tick closes only when the next may open, so there is always one to take keys.
    fn may_close(&self, game: &impl Confirmed) -> bool {
        self.in_window(game, self.well.tick() + 1)
    }

    /// Whether the well has played its last tick.
    fn is_out(&self) -> bool {
        self.well.loss().is_some() && self.open.is_empty()
    }

    fn close_tick(&mut self, game: &impl Confirmed) {
        self.end_tick();
        self.open_tick(game);
    }

    fn end_tick(&mut self) {
        let attacks = self.well.end_tick().attacks;
        let input = std::mem::take(&mut self.open);
        self.closed.push_back(Closed { input, attacks, checksum: self.well.checksum() });
    }

    fn open_tick(&mut self, game: &impl Confirmed) {
        if self.is_out() {
            return;
        }
        let attacks = self.closed.iter().map(|closed| &closed.attacks);
        self.in_flight = game.deliver(self.seat, attacks, &mut self.well);
        for action in std::mem::take(&mut self.overflow) {
            self.apply(action);
        }
    }

    fn apply(&mut self, action: Action) -> bool {
        if !self.open.is_full() {
            return self.well.act(action).is_some() && self.open.push(action);
        }
        let has_room = self.overflow.len() < MAX_OVERFLOW;
        if has_room {
            self.overflow.push_back(action);
        }
        has_room
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Whether a tick is about to end.
    pub fn is_ticking(&self) -> bool {
        self.state == State::Running && !self.is_out()
    }

    /// Whether the window has held the open tick for so long that keys are refused.
    pub fn is_stalled(&self) -> bool {
        matches!(self.state, State::Held { late: true, .. })
    }

    /// Lines known to be on their way here.
    pub fn in_flight(&self) -> u32 {
        self.in_flight
    }

    /// How long the window has held this round's ticks.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    /// The well's checksum after each closed, unconfirmed tick, newest first.
    pub fn unconfirmed(&self) -> impl Iterator<Item = (u32, u64)> {
        (0..self.well.tick()).rev().zip(self.closed.iter().rev().map(|tick| tick.checksum))
    }
}

impl Controls for Player {
    fn well(&self) -> &Well {
        &self.well
    }

    fn act(&mut self, action: Action) -> bool {
        self.takes_keys() && self.apply(action)
    }

    fn takes_keys(&self) -> bool {
        let live = matches!(self.state, State::Running | State::Held { late: false, .. });
        live && self.well.loss().is_none()
    }
}
