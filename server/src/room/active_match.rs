//! A match in a room: its referee, and who plays it.

use minoduel_shared::{
    lockstep::Referee,
    protocol::{MatchId, MatchResult, MatchRow, Name, ServerMessage, Snapshot},
    replay::Recording,
    versus::{Reason, Seat, Series, Verdict},
};

use super::{MemberId, RoomSettings};
use crate::store::{PlayerId, Record};

/// A match that is over, with all that its record needs but the date.
#[derive(Debug)]
pub struct FinishedMatch {
    id: MatchId,
    names: [Name; 2],
    rules: Name,
    rated: Option<[PlayerId; 2]>,
    pub(super) verdict: Verdict,
    pub(super) series: Series,
    recording: Recording,
}

impl FinishedMatch {
    pub fn into_record(self, ended: u64) -> Record {
        let Self { id, names, rules, rated, verdict, series, recording } = self;
        let replay = recording.into_duel(ended, id.0, names.clone(), &series, verdict);
        let (score, ticks, has_replay) = (series.score(), series.ticks(), replay.is_some());
        let row = MatchRow {
            id,
            ended,
            names,
            verdict: verdict.into(),
            score,
            ticks,
            rules,
            rated: rated.is_some(),
            has_replay,
        };
        Record { row, players: rated, replay: replay.map(Into::into) }
    }
}

#[derive(Debug)]
pub(super) struct ActiveMatch {
    pub id: MatchId,
    pub referee: Referee,
    pub players: [MemberId; 2],
    pub names: [Name; 2],
    /// Whose ratings are at stake.
    pub rated: Option<[PlayerId; 2]>,
    pub is_decided: bool,
    /// Set once the store has answered.
    pub result: Option<MatchResult>,
}

impl ActiveMatch {
    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat] == id)
    }

    /// What there is to store, the first time that this is called after the referee has decided.
    pub fn decide(&mut self, settings: &RoomSettings) -> Option<Box<FinishedMatch>> {
        let verdict =
            self.referee.verdict().filter(|_| !std::mem::replace(&mut self.is_decided, true))?;
        Some(Box::new(FinishedMatch {
            id: self.id,
            names: self.names.clone(),
            rules: settings.label(),
            rated: self.rated.filter(|_| verdict.reason != Reason::Aborted),
            verdict,
            series: self.referee.series().clone(),
            recording: self.referee.take_recording(),
        }))
    }

    /// The result, the first time that this is called after the referee has decided.
    pub fn conclude(&mut self, recorded: bool) -> Option<MatchResult> {
        let verdict = self.referee.verdict().filter(|_| self.result.is_none())?;
        let series = self.referee.series();
        let (score, checksum) = (series.score(), series.duel().checksum());
        self.result =
            Some(MatchResult { id: self.id, verdict: verdict.into(), score, checksum, recorded });
        self.result
    }

    /// The match as the player in `seat`, or a spectator, may know it.
    pub fn snapshot(&self, seat: Option<Seat>) -> ServerMessage {
        ServerMessage::Snapshot(Box::new(Snapshot {
            id: self.id,
            names: self.names.clone(),
            round: self.referee.round(),
            series: self.referee.series().into(),
            halt: self.referee.halt(),
            result: self.result,
            seat: seat.map(|seat| {
                (seat.into(), self.referee.held(seat).iter().map(Into::into).collect())
            }),
        }))
    }
}
