//! A client's copy of the confirmed match, which players and spectators both keep.

use std::time::Duration;

use super::playout::Playout;
use crate::{
    Time,
    engine::Input,
    protocol::{
        Frame, Halt, MatchId, MatchResult, Name, PlayerId, ProtocolError, RoundId, Snapshot,
    },
    versus::{Duel, Outcome, Series},
};

/// What a match is doing, as a screen shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Countdown {
        left: Duration,
    },
    Playing,
    /// For each seat that is waited for, the time that it has left.
    Paused([Option<Duration>; 2]),
    RoundOver(Outcome),
    Over(MatchResult),
}

#[derive(Clone, Debug)]
pub struct ConfirmedMatch {
    id: MatchId,
    players: [PlayerId; 2],
    names: [Name; 2],
    round: RoundId,
    series: Series,
    playout: Playout,
    /// The latest halt, and about when the server sent it.
    halt: Option<(Halt, Time)>,
    result: Option<MatchResult>,
}

impl ConfirmedMatch {
    pub(super) fn new(snapshot: &Snapshot) -> Result<Self, ProtocolError> {
        let series = Series::try_from(&snapshot.series)?;
        Ok(Self {
            id: snapshot.id,
            players: snapshot.players,
            names: snapshot.names.clone(),
            round: snapshot.round,
            playout: Playout::new(series.duel()),
            series,
            halt: None,
            result: None,
        })
    }

    /// The next `ticks` come together.
    pub(super) fn begin_batch(&mut self, ticks: usize) {
        self.playout.begin_batch(ticks);
    }

    /// Plays the next confirmed tick. Returns false if it came out otherwise than on the server.
    pub(super) fn step(&mut self, now: Time, frame: &Frame) -> bool {
        let was_over = self.series.duel().outcome().is_some();
        let inputs = frame.inputs.each_ref().map(Input::from);
        let relayed = self.series.step(&inputs).relayed;
        self.playout.push(now, inputs);
        let duel = self.series.duel();
        if duel.outcome().is_some() {
            self.playout.finish();
        }
        !was_over
            && relayed == frame.relayed.unwrap_or_default()
            && frame.checksum.is_none_or(|checksum| checksum == duel.checksum())
    }

    pub(super) fn next_round(&mut self, round: RoundId, seed: u64) {
        self.round = round;
        self.series.next_round(seed);
        self.playout = Playout::new(self.series.duel());
    }

    pub(super) fn halt(&mut self, halt: Halt, sent_at: Time) {
        self.halt = Some((halt, sent_at));
    }

    pub(super) fn finish(&mut self, result: MatchResult) {
        self.result = Some(result);
        self.playout.finish();
    }

    /// Brings [`ConfirmedMatch::shown`] up to `now`. Only something that draws needs this.
    pub fn animate(&mut self, now: Time) {
        self.playout.poll(now);
    }

    /// When [`ConfirmedMatch::shown`] next changes.
    pub fn next_animation(&self) -> Option<Time> {
        self.playout.deadline()
    }

    /// The duel a few ticks ago, moving smoothly.
    pub fn shown(&self) -> &Duel {
        self.playout.duel()
    }

    pub fn phase(&self, now: Time) -> Phase {
        let left = |of: Duration, sent_at: Time| (sent_at + of).saturating_sub(now);
        match (self.result, self.series.duel().outcome(), &self.halt) {
            (Some(result), ..) => Phase::Over(result),
            (_, Some(outcome), _) => Phase::RoundOver(outcome),
            (.., Some((Halt { countdown: None, awaited, .. }, sent_at))) => {
                let awaited = |seat| awaited.iter().find(|&&(it, _)| it == seat);
                Phase::Paused([0, 1].map(|seat| Some(left(awaited(seat)?.1.into(), *sent_at))))
            }
            (.., &Some((Halt { countdown: Some(length), .. }, sent_at)))
                if !left(length.into(), sent_at).is_zero() =>
            {
                Phase::Countdown { left: left(length.into(), sent_at) }
            }
            _ => Phase::Playing,
        }
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn players(&self) -> &[PlayerId; 2] {
        &self.players
    }

    pub fn names(&self) -> &[Name; 2] {
        &self.names
    }

    pub fn round(&self) -> RoundId {
        self.round
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn result(&self) -> Option<&MatchResult> {
        self.result.as_ref()
    }
}
