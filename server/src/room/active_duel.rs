//! A duel in a room: its referee, and who plays it.

use minoduel_shared::{
    lockstep::Referee,
    protocol::{MatchId, MatchResult, Name, PlayerId, RoundId, ServerMessage, Snapshot, Unrated},
    versus::{Reason, Seat},
};

use super::{
    MemberId, RoomSettings,
    finished_match::{FinishedGame, FinishedMatch},
    rating::{self, Stake},
};
use crate::identity::Distance;

#[derive(Debug)]
pub(super) struct ActiveDuel {
    pub id: MatchId,
    pub referee: Referee,
    /// What its rounds' seeds are derived from.
    pub seed: u64,
    pub first_round: RoundId,
    pub players: [MemberId; 2],
    pub ids: [PlayerId; 2],
    /// As they were when it began.
    pub names: [Name; 2],
    /// Whose ratings it is played for, until it has its result.
    pub stake: Option<Stake>,
    /// Why it did not count for them after all.
    pub not_rated: Option<Unrated>,
    pub is_decided: bool,
    /// Set once the store has answered, or has taken too long.
    pub result: Option<MatchResult>,
}

impl ActiveDuel {
    /// An unrated match, whose `referee` is new.
    pub fn new(
        id: MatchId,
        referee: Referee,
        seed: u64,
        players: [MemberId; 2],
        ids: [PlayerId; 2],
        names: [Name; 2],
    ) -> Self {
        Self {
            id,
            first_round: referee.round(),
            referee,
            seed,
            players,
            ids,
            names,
            stake: None,
            not_rated: None,
            is_decided: false,
            result: None,
        }
    }

    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat] == id)
    }

    /// The seat in which this member is playing now.
    pub fn playing_seat(&self, id: MemberId) -> Option<Seat> {
        self.seat_of(id).filter(|_| self.referee.verdict().is_none())
    }

    /// What there is to store, the first time that this is called after the referee has decided.
    pub fn decide(
        &mut self,
        settings: &RoomSettings,
        is_unlisted: bool,
        distance: impl Fn(MemberId) -> Distance,
    ) -> Option<Box<FinishedMatch>> {
        let verdict =
            self.referee.verdict().filter(|_| !std::mem::replace(&mut self.is_decided, true))?;
        let at_stake = self.stake.as_ref().filter(|_| verdict.reason != Reason::Aborted);
        self.not_rated = at_stake.and_then(|_| {
            rating::objection(&self.referee, &self.names, |seat| distance(self.players[seat]))
        });
        let game = FinishedGame::Duel {
            names: self.names.clone(),
            is_rated: at_stake.is_some() && self.not_rated.is_none(),
            verdict,
            series: Box::new(self.referee.series().clone()),
            recording: self.referee.recording().clone(),
        };
        Some(Box::new(FinishedMatch {
            id: self.id,
            rules: settings.label(),
            players: self.ids.into(),
            is_unlisted,
            game,
            booking: None,
        }))
    }

    /// The result, the first time that this is called after the referee has decided.
    pub fn conclude(&mut self, recorded: bool) -> Option<MatchResult> {
        let verdict = self.referee.verdict().filter(|_| self.result.is_none())?;
        self.stake = None;
        self.referee.discard_recording();
        let checksum = self.referee.series().duel().checksum();
        self.result =
            Some(MatchResult { id: self.id, verdict: verdict.into(), checksum, recorded });
        self.result
    }

    /// How it ended, for the log.
    pub fn summary(&self) -> String {
        let ([one, two], [a, b]) = (&self.names, self.referee.series().score());
        let winner = self.referee.verdict().and_then(|verdict| verdict.winner);
        format!("{one} {a}-{b} {two}, won by {}", winner.map_or("nobody", |seat| &self.names[seat]))
    }

    pub fn snapshot(&self, seat: Option<Seat>) -> ServerMessage {
        ServerMessage::Snapshot(Box::new(Snapshot {
            id: self.id,
            players: self.ids,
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
