//! A match in a room: its referee, and who plays it.

use std::time::Duration;

use bytes::Bytes;
use minoduel_shared::{
    Time, codec,
    lockstep::Referee,
    protocol::{MatchId, MatchResult, MatchRow, Name, RoundId, ServerMessage, Snapshot},
    replay::Recording,
    versus::{Reason, Seat, Series, Verdict},
};

use super::{
    MemberId, RoomSettings,
    rating::{NotRated, Stake},
};
use crate::{
    origin::Distance,
    store::{PlayerId, Record},
};

/// A shared snapshot's countdown is out by no more than this.
const SNAPSHOT_LIFETIME: Duration = Duration::from_millis(50);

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
        Record { row, players: rated, replay }
    }
}

#[derive(Debug)]
pub(super) struct ActiveMatch {
    pub id: MatchId,
    pub referee: Referee,
    /// What its rounds' seeds are derived from.
    pub seed: u64,
    pub first_round: RoundId,
    pub players: [MemberId; 2],
    pub names: [Name; 2],
    /// Whose ratings it is played for, until it has its result.
    pub stake: Option<Stake>,
    /// Why it did not count for them after all.
    pub not_rated: Option<NotRated>,
    pub is_decided: bool,
    /// Set once the store has answered, or has taken too long.
    pub result: Option<MatchResult>,
    /// What every spectator is sent, and until when. Any news of the match outdates it.
    pub shared_snapshot: Option<(Bytes, Time)>,
}

impl ActiveMatch {
    /// An unrated match, whose `referee` is new.
    pub fn new(
        id: MatchId,
        referee: Referee,
        seed: u64,
        players: [MemberId; 2],
        names: [Name; 2],
    ) -> Self {
        Self {
            id,
            first_round: referee.round(),
            referee,
            seed,
            players,
            names,
            stake: None,
            not_rated: None,
            is_decided: false,
            result: None,
            shared_snapshot: None,
        }
    }

    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat] == id)
    }

    /// What there is to store, the first time that this is called after the referee has decided.
    pub fn decide(
        &mut self,
        settings: &RoomSettings,
        distance: impl Fn(MemberId) -> Distance,
    ) -> Option<Box<FinishedMatch>> {
        let verdict =
            self.referee.verdict().filter(|_| !std::mem::replace(&mut self.is_decided, true))?;
        let at_stake = self.stake.as_ref().filter(|_| verdict.reason != Reason::Aborted);
        self.not_rated = at_stake.and_then(|_| {
            NotRated::find(&self.referee, &self.names, |seat| distance(self.players[seat]))
        });
        Some(Box::new(FinishedMatch {
            id: self.id,
            names: self.names.clone(),
            rules: settings.label(),
            rated: at_stake.filter(|_| self.not_rated.is_none()).map(|stake| stake.players),
            verdict,
            series: self.referee.series().clone(),
            recording: self.referee.recording().clone(),
        }))
    }

    /// The result, the first time that this is called after the referee has decided.
    pub fn conclude(&mut self, recorded: bool) -> Option<MatchResult> {
        let verdict = self.referee.verdict().filter(|_| self.result.is_none())?;
        (self.stake, self.shared_snapshot) = (None, None);
        self.referee.discard_recording();
        let series = self.referee.series();
        let (score, checksum) = (series.score(), series.duel().checksum());
        self.result =
            Some(MatchResult { id: self.id, verdict: verdict.into(), score, checksum, recorded });
        self.result
    }

    /// The match as the player in `seat`, or a spectator, may know it.
    pub fn snapshot(&mut self, now: Time, seat: Option<Seat>) -> Bytes {
        match self.shared_snapshot.as_ref().filter(|&&(_, until)| now < until) {
            _ if seat.is_some() => self.encode_snapshot(seat),
            Some((shared, _)) => shared.clone(),
            None => self
                .shared_snapshot
                .insert((self.encode_snapshot(None), now + SNAPSHOT_LIFETIME))
                .0
                .clone(),
        }
    }

    fn encode_snapshot(&self, seat: Option<Seat>) -> Bytes {
        let snapshot = ServerMessage::Snapshot(Box::new(Snapshot {
            id: self.id,
            names: self.names.clone(),
            round: self.referee.round(),
            series: self.referee.series().into(),
            halt: self.referee.halt(),
            result: self.result,
            seat: seat.map(|seat| {
                (seat.into(), self.referee.held(seat).iter().map(Into::into).collect())
            }),
        }));
        codec::encode(&snapshot).into()
    }
}
