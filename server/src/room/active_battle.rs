//! A battle in a room: its referee, and who plays it.

use std::collections::HashMap;

use minoduel_shared::{
    Time,
    battle::{Entrant, Side},
    lockstep::BattleReferee,
    protocol::{BattleSnapshot, MatchId, MatchResult, PlayerId, RoundId, ServerMessage},
};

use super::{
    MemberId, RoomSettings,
    finished_match::{FinishedGame, FinishedMatch},
};

#[derive(Debug)]
pub(super) struct ActiveBattle {
    pub id: MatchId,
    pub referee: BattleReferee,
    /// What its rounds' seeds are derived from, and its first round.
    pub seeds: (u64, RoundId),
    /// By seat, in the latest round. After a crash, those who had left are not known.
    pub players: Vec<Option<MemberId>>,
    /// In the order of the series' players.
    pub ids: Vec<PlayerId>,
    /// Once the owner has kicked a player, nobody wins by being the last one there.
    pub has_kicked: bool,
    pub is_decided: bool,
    /// Set once the store has answered, or has taken too long.
    pub result: Option<MatchResult>,
}

impl ActiveBattle {
    pub fn new(
        id: MatchId,
        referee: BattleReferee,
        seeds: (u64, RoundId),
        players: Vec<Option<MemberId>>,
        ids: Vec<PlayerId>,
    ) -> Self {
        Self {
            id,
            referee,
            seeds,
            players,
            ids,
            has_kicked: false,
            is_decided: false,
            result: None,
        }
    }

    /// As they last played, if they have.
    pub fn entrant_of(&self, player: PlayerId) -> Option<&Entrant> {
        Some(self.referee.series().entrant(self.ids.iter().position(|&it| it == player)?))
    }

    /// A series knows its players by name. So each keeps the name of their first round, and a
    /// newcomer gets none that another has had.
    pub fn next_round(&mut self, now: Time, ids: &[PlayerId], lineup: &mut [Entrant]) {
        let series = self.referee.series();
        let mut names: HashMap<_, _> =
            series.players().map(|at| (series.entrant(at).name.clone(), self.ids[at])).collect();
        for (&id, entrant) in ids.iter().zip(&mut *lineup) {
            entrant.name = match self.entrant_of(id) {
                Some(earlier) => earlier.name.clone(),
                None => entrant.name.first_variant(|name| !names.contains_key(name)),
            };
            names.insert(entrant.name.clone(), id);
        }
        self.referee.next_round(now, lineup);
        let series = self.referee.series();
        self.ids = series.players().map(|at| names[&series.entrant(at).name]).collect();
    }

    pub fn seat_of(&self, id: MemberId) -> Option<usize> {
        self.players.iter().position(|&player| player == Some(id))
    }

    pub fn members_of(&self, side: Side) -> impl Iterator<Item = MemberId> {
        let seats = self.players.iter().enumerate();
        seats
            .filter(move |&(seat, _)| self.referee.series().side(seat) == side)
            .filter_map(|(_, &id)| id)
    }

    /// What there is to store, the first time that this is called after the referee has decided.
    pub fn decide(
        &mut self,
        settings: &RoomSettings,
        is_unlisted: bool,
    ) -> Option<Box<FinishedMatch>> {
        let verdict =
            self.referee.verdict().filter(|_| !std::mem::replace(&mut self.is_decided, true))?;
        let (series, recording) =
            (Box::new(self.referee.series().clone()), self.referee.recording().clone());
        let game = FinishedGame::Battle { verdict, series, recording };
        Some(Box::new(FinishedMatch {
            id: self.id,
            rules: settings.label(),
            players: self.ids.clone(),
            is_unlisted,
            game,
            booking: None,
        }))
    }

    /// The result, the first time that this is called after the referee has decided.
    pub fn conclude(&mut self, recorded: bool) -> Option<MatchResult> {
        let verdict = self.referee.verdict().filter(|_| self.result.is_none())?.into();
        self.referee.discard_recording();
        let checksum = self.referee.series().battle().checksum();
        self.result = Some(MatchResult { id: self.id, verdict, checksum, recorded });
        self.result
    }

    /// How it ended, for the log.
    pub fn summary(&self) -> String {
        let (series, winner) =
            (self.referee.series(), self.referee.verdict().and_then(|it| it.winner));
        let winner = winner.map_or("nobody".to_owned(), |side| series.name(side).to_string());
        format!("a battle of {}, won by {winner}", series.players().len())
    }

    pub fn snapshot(&self, now: Time, seat: Option<usize>) -> ServerMessage {
        let own = |seat| (seat as u8, self.referee.held(seat).iter().map(Into::into).collect());
        ServerMessage::BattleSnapshot(Box::new(BattleSnapshot {
            id: self.id,
            players: self.ids.clone(),
            round: self.referee.round(),
            series: self.referee.series().into(),
            halt: self.referee.halt(now),
            result: self.result,
            seat: seat.map(own),
        }))
    }
}
