//! The server's side of a match: it steps the duel from inputs alone and keeps the round clock.

use std::time::Duration;

use super::{PAUSE_AFTER, input_queue::InputQueue};
use crate::{
    Time,
    engine::{Input, Pcg32, TICK, TICKS_PER_SECOND},
    protocol::{Frame, Frames, Halt, HaltCause, Inputs, RoundId, ServerMessage},
    replay::Recording,
    timing::Timing,
    versus::{MatchSettings, Reason, Seat, Series, Verdict},
};

/// The seed of one round in a room.
pub fn round_seed(room_seed: u64, round: RoundId) -> u64 {
    Pcg32::new(room_seed, round.0.into()).next_u64()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("inputs reach beyond the window, which ends before tick {0}")]
pub struct BeyondWindow(pub u32);

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// `payers` caused the pause that this follows.
    Countdown {
        until: Time,
        payers: [bool; 2],
    },
    /// The clock has stood for `stood` since the last frame.
    Running {
        stood: Duration,
    },
    Paused,
    Intermission {
        until: Time,
    },
    Over(Verdict),
}

#[derive(Debug)]
pub struct Referee {
    series: Series,
    room_seed: u64,
    round: RoundId,
    countdown: Duration,
    intermission: Duration,
    phase: Phase,
    /// The moment up to which time has been accounted for.
    at: Time,
    /// The round clock. It stands whenever it is `travel` ticks past the confirmed tick.
    clock: Duration,
    /// Each seat's inputs from the first unconfirmed tick on.
    held: [InputQueue; 2],
    allowance: [Duration; 2],
    /// Who resigned or timed out.
    gave_up: [bool; 2],
    recording: Recording,
    outgoing: Vec<ServerMessage>,
}

impl Referee {
    /// A match in its first countdown. Everyone learns of it from a snapshot.
    pub fn new(
        now: Time,
        settings: MatchSettings,
        room_seed: u64,
        round: RoundId,
        allowance: Duration,
        timing: &Timing,
    ) -> Self {
        Self {
            series: Series::new(settings, round_seed(room_seed, round)),
            room_seed,
            round,
            countdown: timing.countdown,
            intermission: timing.intermission,
            phase: Phase::Countdown { until: now + timing.countdown, payers: [false; 2] },
            at: now,
            clock: Duration::ZERO,
            held: Default::default(),
            allowance: [allowance; 2],
            gave_up: [false; 2],
            recording: Recording::new(round_seed(room_seed, round)),
            outgoing: Vec::new(),
        }
    }

    /// Takes the ticks that continue what a seat has sent. Repeated ticks, ticks after a gap and
    /// ticks of another round are what a reconnection leaves behind, and are dropped quietly.
    pub fn receive(&mut self, now: Time, seat: Seat, inputs: Inputs) -> Result<(), BeyondWindow> {
        self.advance(now);
        if inputs.round != self.round || self.series.duel().outcome().is_some() {
            return Ok(());
        }
        let window_end = self.confirmed() + self.travel();
        if u64::from(inputs.first_tick) + inputs.ticks.len() as u64 > window_end.into() {
            return Err(BeyondWindow(window_end));
        }
        let expected = self.confirmed() + self.held[seat].ticks();
        let Some(repeated) = expected.checked_sub(inputs.first_tick) else { return Ok(()) };
        let was_missing = self.missing();
        for input in inputs.ticks.iter().skip(repeated as usize) {
            self.held[seat].push(&input.into());
        }

        if matches!(self.phase, Phase::Paused) && self.missing() != was_missing {
            if self.missing() == [false; 2] {
                self.phase =
                    Phase::Countdown { until: self.at + self.countdown, payers: was_missing };
            }
            self.announce_halt();
        }
        self.run_to(self.at);
        Ok(())
    }

    /// A seat resigns or quits.
    pub fn forfeit(&mut self, now: Time, seat: Seat) {
        self.advance(now);
        self.end_early(Seat::BOTH.map(|each| each == seat), Reason::Forfeit);
    }

    /// Ends the match with no winner.
    pub fn abort(&mut self, now: Time) {
        self.advance(now);
        self.end_early([true; 2], Reason::Aborted);
    }

    /// Accounts for the time up to `now`. The outcome is the same however late this is called.
    pub fn advance(&mut self, now: Time) {
        if now > self.at {
            self.run_to(now);
        }
    }

    /// Does all that is due by `now`, which is no earlier than what has been accounted for.
    fn run_to(&mut self, now: Time) {
        while let Some(due) = self.deadline().filter(|&due| due <= now) {
            self.pass(due);
        }
        self.pass(now);
    }

    /// When something happens if no input comes first.
    pub fn deadline(&self) -> Option<Time> {
        let min_of = |seats: [bool; 2]| {
            let paying = Seat::BOTH.into_iter().filter(|&seat| seats[seat]);
            paying.map(|seat| self.allowance[seat]).min()
        };
        match self.phase {
            Phase::Countdown { until, payers } => {
                Some(min_of(payers).map_or(until, |left| until.min(self.at + left)))
            }
            Phase::Running { stood } => Some(match min_of(self.missing()) {
                None => self.at + (TICK * self.confirmed()).saturating_sub(self.clock),
                Some(left) => self.at + self.slack() + left.min(PAUSE_AFTER - stood),
            }),
            Phase::Paused => min_of(self.missing()).map(|left| self.at + left),
            Phase::Intermission { until } => Some(until),
            Phase::Over(_) => None,
        }
    }

    /// Moves on to `until`, which is no later than the deadline.
    fn pass(&mut self, until: Time) {
        let elapsed = until - std::mem::replace(&mut self.at, until);
        match self.phase {
            Phase::Countdown { until: end, payers } => {
                if until >= end {
                    self.phase = Phase::Running { stood: Duration::ZERO };
                }
                self.charge(payers, elapsed);
            }
            Phase::Running { stood } => {
                let ran = elapsed.min(self.slack());
                self.clock += ran;
                let stood = stood + (elapsed - ran);
                self.phase = Phase::Running { stood };
                if self.slack().is_zero() {
                    self.charge(self.missing(), elapsed - ran);
                }
                self.confirm();
                if matches!(self.phase, Phase::Running { stood } if stood >= PAUSE_AFTER) {
                    self.phase = Phase::Paused;
                    self.announce_halt();
                }
            }
            Phase::Paused => self.charge(self.missing(), elapsed),
            Phase::Intermission { until: end } if until >= end => self.next_round(),
            Phase::Intermission { .. } | Phase::Over(_) => {}
        }
    }

    /// Steps every tick that the clock has reached and for which both inputs are held.
    fn confirm(&mut self) {
        let first_tick = self.confirmed();
        let mut frames = Vec::new();
        while matches!(self.phase, Phase::Running { .. })
            && self.missing() == [false; 2]
            && TICK * self.confirmed() <= self.clock
        {
            let inputs = self.held.each_mut().map(|held| held.pop().unwrap_or_default());
            let relayed = Some(self.series.step(&inputs).relayed).filter(|&lines| lines != [0; 2]);
            let duel = self.series.duel();
            self.recording.tick(&inputs, || duel.checksum());
            let checked = duel.outcome().is_some() || duel.tick().is_multiple_of(TICKS_PER_SECOND);
            let inputs = inputs.each_ref().map(Into::into);
            frames.push(Frame { inputs, relayed, checksum: checked.then(|| duel.checksum()) });
            self.phase = match (self.series.verdict(), duel.outcome()) {
                (Some(verdict), _) => Phase::Over(verdict),
                (None, Some(_)) => Phase::Intermission { until: self.at + self.intermission },
                (None, None) => Phase::Running { stood: Duration::ZERO },
            };
        }
        if !frames.is_empty() {
            let frames = Frames { round: self.round, first_tick, clock: self.clock.into(), frames };
            self.outgoing.push(ServerMessage::Frames(frames));
        }
    }

    fn next_round(&mut self) {
        self.round = RoundId(self.round.0.wrapping_add(1));
        let seed = round_seed(self.room_seed, self.round);
        self.recording.next_round(self.series.duel().checksum(), seed);
        self.series.next_round(seed);
        self.clock = Duration::ZERO;
        self.held = Default::default();
        self.phase = Phase::Countdown { until: self.at + self.countdown, payers: [false; 2] };
        self.outgoing.push(ServerMessage::NextRound { round: self.round, seed });
        self.announce_halt();
    }

    fn charge(&mut self, seats: [bool; 2], time: Duration) {
        for seat in Seat::BOTH.into_iter().filter(|&seat| seats[seat]) {
            self.allowance[seat] = self.allowance[seat].saturating_sub(time);
        }
        let spent = Seat::BOTH.map(|seat| seats[seat] && self.allowance[seat].is_zero());
        if spent != [false; 2] {
            self.end_early(spent, Reason::Timeout);
        }
    }

    /// Nobody loses a match in which no tick was played, or which both lose at once.
    fn end_early(&mut self, losers: [bool; 2], reason: Reason) {
        if self.verdict().is_none() {
            let winner = Seat::BOTH.into_iter().find(|&seat| !losers[seat]);
            let winner = winner.filter(|_| self.series.ticks() > 0);
            let reason = if winner.is_some() { reason } else { Reason::Aborted };
            self.phase = Phase::Over(Verdict { winner, reason });
            self.gave_up = losers;
        }
    }

    fn announce_halt(&mut self) {
        self.outgoing.extend(self.halt().map(ServerMessage::Halt));
    }

    fn confirmed(&self) -> u32 {
        self.series.duel().tick()
    }

    fn travel(&self) -> u32 {
        self.series.settings().rules.travel()
    }

    /// How much further the clock may run before it stands.
    fn slack(&self) -> Duration {
        TICK * (self.confirmed() + self.travel()) - self.clock
    }

    fn missing(&self) -> [bool; 2] {
        self.held.each_ref().map(|held| held.ticks() == 0)
    }

    /// What has to be told to everyone in the room, in order.
    pub fn take_messages(&mut self) -> Vec<ServerMessage> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn halt(&self) -> Option<Halt> {
        let cause = match self.phase {
            Phase::Countdown { until, .. } => HaltCause::Countdown((until - self.at).into()),
            Phase::Paused => HaltCause::Pause(self.missing()),
            _ => return None,
        };
        Some(Halt { round: self.round, cause, allowance: self.allowance.map(Into::into) })
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.phase {
            Phase::Over(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// Whether a seat lost, or is the reason that the match was called off.
    pub fn is_beaten(&self, seat: Seat) -> bool {
        self.gave_up[seat]
            || self.verdict().is_some_and(|verdict| verdict.winner == Some(seat.other()))
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    /// The inputs so far. It is taken once, when the match is over.
    pub fn take_recording(&mut self) -> Recording {
        std::mem::take(&mut self.recording)
    }

    pub fn round(&self) -> RoundId {
        self.round
    }

    pub fn allowance(&self, seat: Seat) -> Duration {
        self.allowance[seat]
    }

    /// A seat's inputs that are not yet confirmed. They are for that seat's eyes only.
    pub fn held(&self, seat: Seat) -> Vec<Input> {
        let mut held = self.held[seat].clone();
        std::iter::from_fn(|| held.pop()).collect()
    }
}
