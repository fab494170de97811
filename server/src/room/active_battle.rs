//! A battle in a room: its referee, and who plays it.

use minoduel_shared::{
    Time,
    battle::Side,
    lockstep::BattleReferee,
    protocol::{BattleResult, BattleSnapshot, MatchId, RoundId, ServerMessage},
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
    /// Once the owner has kicked a player, nobody wins by being the last one there.
    pub has_kicked: bool,
    pub is_decided: bool,
    /// Set once the store has answered, or has taken too long.
    pub result: Option<BattleResult>,
}

impl ActiveBattle {
    pub fn new(
        id: MatchId,
        referee: BattleReferee,
        seeds: (u64, RoundId),
        players: Vec<Option<MemberId>>,
    ) -> Self {
        Self { id, referee, seeds, players, has_kicked: false, is_decided: false, result: None }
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
    pub fn decide(&mut self, settings: &RoomSettings) -> Option<Box<FinishedMatch>> {
        let verdict =
            self.referee.verdict().filter(|_| !std::mem::replace(&mut self.is_decided, true))?;
        let (series, recording) =
            (Box::new(self.referee.series().clone()), self.referee.recording().clone());
        let game = FinishedGame::Battle { verdict, series, recording };
        Some(Box::new(FinishedMatch { id: self.id, rules: settings.label(), game }))
    }

    /// The result, the first time that this is called after the referee has decided.
    pub fn conclude(&mut self, recorded: bool) -> Option<BattleResult> {
        let verdict = self.referee.verdict().filter(|_| self.result.is_none())?.into();
        self.referee.discard_recording();
        let checksum = self.referee.series().battle().checksum();
        self.result = Some(BattleResult { id: self.id, verdict, checksum, recorded });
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
            round: self.referee.round(),
            series: self.referee.series().into(),
            halt: self.referee.halt(now),
            result: self.result,
            seat: seat.map(own),
        }))
    }
}
