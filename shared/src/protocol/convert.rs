//! Between the game's values and the protocol's.

use super::wire;
use crate::{battle, engine, same_variants, versus};

same_variants!(engine::Action, wire::Action:
    Left Right LeftWall RightWall Down Floor Clockwise Anticlockwise HalfTurn Hold HardDrop);
same_variants!(engine::Piece, wire::Piece: I J L S T Z O);
same_variants!(engine::Facing, wire::Facing: North East South West);
same_variants!(engine::Spin, wire::Spin: None Mini Full);
same_variants!(engine::Loss, wire::Loss: BlockOut LockOut TopOut);
same_variants!(versus::Seat, wire::Seat: One Two);
same_variants!(versus::Reason, wire::Reason: TopOut Forfeit Timeout Draw Aborted);
same_variants!(battle::Cause, wire::Cause: ToppedOut Left TimedOut);

impl From<&engine::Input> for wire::Input {
    fn from(input: &engine::Input) -> Self {
        Self(input.iter().map(|&action| action.into()).collect())
    }
}

impl From<&wire::Input> for engine::Input {
    fn from(wire: &wire::Input) -> Self {
        let mut input = Self::default();
        for &action in &wire.0 {
            input.push(action.into());
        }
        input
    }
}

impl From<versus::Verdict> for wire::Verdict {
    fn from(versus::Verdict { winner, reason }: versus::Verdict) -> Self {
        Self { winner: winner.map(|seat| wire::Side::Seat(seat as u8)), reason: reason.into() }
    }
}

impl From<wire::Verdict> for versus::Verdict {
    /// A side that no duel has reads as none.
    fn from(wire::Verdict { winner, reason }: wire::Verdict) -> Self {
        let is_winner = |&seat: &versus::Seat| winner == Some(wire::Side::Seat(seat as u8));
        Self { winner: versus::Seat::BOTH.into_iter().find(is_winner), reason: reason.into() }
    }
}
