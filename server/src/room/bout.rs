//! A match in a room: its referee, and who plays it.

use minoduel_shared::{
    lockstep::Referee,
    protocol::{MatchId, MatchResult, Name, ServerMessage, Snapshot},
    versus::Seat,
};

use super::MemberId;

#[derive(Debug)]
pub(super) struct Bout {
    pub id: MatchId,
    pub referee: Referee,
    pub players: [MemberId; 2],
    pub names: [Name; 2],
    pub result: Option<MatchResult>,
}

impl Bout {
    pub fn seat_of(&self, id: MemberId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.players[seat] == id)
    }

    /// The result, the first time that this is called after the referee has decided.
    pub fn conclude(&mut self) -> Option<MatchResult> {
        let verdict = self.referee.verdict().filter(|_| self.result.is_none())?;
        let series = self.referee.series();
        let (score, checksum) = (series.score(), series.duel().checksum());
        self.result = Some(MatchResult { id: self.id, verdict, score, checksum, recorded: false });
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
            seat: seat.map(|seat| (seat, self.referee.held(seat))),
        }))
    }
}
