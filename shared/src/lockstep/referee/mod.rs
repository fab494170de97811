//! The server's side of a duel: it steps the duel from inputs alone and keeps the round clock.

mod burst;
mod restore;

use std::time::Duration;

use self::burst::Burst;
pub use self::restore::{DamagedProgress, Progress};
use super::{
    PAUSE_AFTER,
    allowance::{Account, Allowances, MAX_OUTAGE},
    input_queue::{BeyondWindow, InputQueue},
};
use crate::{
    Time,
    engine::{Input, Pcg32, TICK, TICKS_PER_SECOND},
    protocol::{Frame, Frames, Halt, Inputs, RoundId, ServerMessage},
    replay::Recording,
    timing::Timing,
    versus::{MatchSettings, Reason, Seat, Series, Verdict},
};

/// The seed of one round in a room.
pub fn round_seed(room_seed: u64, round: RoundId) -> u64 {
    Pcg32::new(room_seed, round.0.into()).next_u64()
}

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
    /// The match is called off at `until`, unless a seat is charged before then.
    Paused {
        until: Time,
    },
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
    allowances: Allowances<[Account; 2]>,
    bursts: [Burst; 2],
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
            allowances: Allowances::new([Account::new(allowance, Some(now)); 2]),
            bursts: Default::default(),
            gave_up: [false; 2],
            recording: Recording::new(round_seed(room_seed, round)),
            outgoing: Vec::new(),
        }
    }

    /// Takes a seat's ticks, unless they are of another round.
    pub fn receive(&mut self, now: Time, seat: Seat, inputs: Inputs) -> Result<(), BeyondWindow> {
        self.advance(now);
        if inputs.round != self.round || self.series.duel().outcome().is_some() {
            return Ok(());
        }
        let (was_missing, confirmed, travel) = (self.missing(), self.confirmed(), self.travel());
        self.held[seat].receive(&inputs, confirmed, travel)?;
        if self.is_paused() && self.missing() != was_missing {
            if self.missing() == [false; 2] {
                self.phase =
                    Phase::Countdown { until: self.at + self.countdown, payers: was_missing };
            }
            self.announce_halt();
        }
        self.run_to(self.at);
        Ok(())
    }

    /// Anything at all has come from a seat, or with `None` from a spectator.
    pub fn hear(&mut self, now: Time, from: Option<Seat>) {
        self.advance(now);
        if self.allowances.is_outage(self.at) {
            self.forgive_outage(now);
        }
        if self.verdict().is_some()
            || !self.allowances.hear(self.at, from.map(|seat| seat as usize))
        {
            return;
        }
        if self.is_paused() {
            self.pause();
        }
        if self.allowances().contains(&Duration::ZERO) {
            // Someone who is gone too has not outlasted the other.
            let losers = [0, 1].map(|seat| {
                self.allowances.left(seat).is_zero()
                    || self.allowances.time_left(seat, self.at).is_zero()
                    || !self.allowances.is_heard(seat, self.at)
            });
            self.end_early(losers, Reason::Timeout);
        }
    }

    /// The server itself, or its whole network, has been down until now.
    pub fn forgive_outage(&mut self, now: Time) {
        self.advance(now);
        self.allowances.forgive(self.at);
        if self.is_paused() {
            self.announce_halt();
        }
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
        match self.phase {
            Phase::Running { .. } if self.missing() == [false; 2] => {
                Some(self.at + (TICK * self.confirmed()).saturating_sub(self.clock))
            }
            Phase::Running { stood } => Some(self.at + self.slack() + (PAUSE_AFTER - stood)),
            Phase::Countdown { until, .. }
            | Phase::Paused { until }
            | Phase::Intermission { until } => Some(until),
            Phase::Over(_) => None,
        }
    }

    /// Moves on to `until`, which is no later than the deadline.
    fn pass(&mut self, until: Time) {
        let since = std::mem::replace(&mut self.at, until);
        let elapsed = until - since;
        match self.phase {
            Phase::Countdown { until: end, payers } => {
                if until >= end {
                    self.phase = Phase::Running { stood: Duration::ZERO };
                }
                self.owe(payers, since, until);
            }
            Phase::Running { stood } => {
                let ran = elapsed.min(self.slack());
                self.clock += ran;
                let stood = stood + (elapsed - ran);
                self.phase = Phase::Running { stood };
                self.owe(self.missing(), since + ran, until);
                self.confirm();
                if matches!(self.phase, Phase::Running { stood } if stood >= PAUSE_AFTER) {
                    self.pause();
                    self.announce_halt();
                }
            }
            Phase::Paused { until: end } if until >= end => {
                self.end_early([true; 2], Reason::Aborted)
            }
            Phase::Paused { .. } => self.owe(self.missing(), since, until),
            Phase::Intermission { until: end } if until >= end => self.next_round(),
            Phase::Intermission { .. } | Phase::Over(_) => {}
        }
    }

    fn owe(&mut self, seats: [bool; 2], since: Time, until: Time) {
        (0..2).filter(|&seat| seats[seat]).for_each(|seat| self.allowances.owe(seat, since, until));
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
            frames.push(self.step(&inputs));
        }
        if !frames.is_empty() {
            let frames = Frames { round: self.round, first_tick, clock: self.clock.into(), frames };
            self.outgoing.push(ServerMessage::Frames(frames));
        }
    }

    fn step(&mut self, inputs: &[Input; 2]) -> Frame {
        let pieces = |series: &Series, seat| series.duel().well(seat).totals().pieces;
        let pieces_before = Seat::BOTH.map(|seat| pieces(&self.series, seat));
        let relayed = Some(self.series.step(inputs).relayed).filter(|&lines| lines != [0; 2]);
        for seat in Seat::BOTH {
            for _ in pieces_before[seat]..pieces(&self.series, seat) {
                self.bursts[seat].add_piece(self.series.ticks());
            }
        }
        let duel = self.series.duel();
        self.recording.tick(inputs, || duel.checksum());
        self.phase = match (self.series.verdict(), duel.outcome()) {
            (Some(verdict), _) => Phase::Over(verdict),
            (None, Some(_)) => Phase::Intermission { until: self.at + self.intermission },
            (None, None) => Phase::Running { stood: Duration::ZERO },
        };
        let checked = duel.outcome().is_some() || duel.tick().is_multiple_of(TICKS_PER_SECOND);
        let inputs = inputs.each_ref().map(Into::into);
        Frame { inputs, relayed, checksum: checked.then(|| duel.checksum()) }
    }

    fn pause(&mut self) {
        self.phase = Phase::Paused { until: self.at + MAX_OUTAGE };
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

    /// Nobody loses a match in which no tick was played, or which both lose at once.
    pub fn end_early(&mut self, losers: [bool; 2], reason: Reason) {
        if self.verdict().is_none() {
            let winner = Seat::BOTH.into_iter().find(|&seat| !losers[seat]);
            let winner = if self.series.ticks() > 0 { winner } else { None };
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
        let (countdown, missing) = match self.phase {
            Phase::Countdown { until, .. } => (Some((until - self.at).into()), [false; 2]),
            Phase::Paused { .. } => (None, self.missing()),
            _ => return None,
        };
        let left = |seat: usize| (seat as u8, self.allowances.time_left(seat, self.at).into());
        let awaited = (0..2).filter(|&seat| missing[seat]).map(left).collect();
        Some(Halt { round: self.round, countdown, awaited })
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused { .. })
    }

    /// Whether a round is being played, so that more frames are about to follow.
    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    /// The round clock.
    pub fn clock(&self) -> Duration {
        self.clock
    }

    /// The fewest ticks in which a seat has placed `Unrated::BURST_PIECES` pieces.
    pub fn fastest_burst(&self, seat: Seat) -> Option<u32> {
        self.bursts[seat].fewest_ticks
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

    /// The inputs so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Frees the inputs, once they are no longer needed.
    pub fn discard_recording(&mut self) {
        self.recording = Recording::default();
    }

    pub fn round(&self) -> RoundId {
        self.round
    }

    /// What each seat has left of its lag allowance.
    pub fn allowances(&self) -> [Duration; 2] {
        [0, 1].map(|seat| self.allowances.left(seat))
    }

    /// A seat's inputs that are not yet confirmed. They are for that seat's eyes only.
    pub fn held(&self, seat: Seat) -> Vec<Input> {
        self.held[seat].to_vec()
    }
}
