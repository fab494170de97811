//! Between the game's values and protocol 1's. Every match here is exhaustive, so a value that the
//! game gains does not compile until it is settled what version 1 says for it.

use super::v1;
use crate::{engine, versus};

macro_rules! same_variants {
    ($module:ident::$name:ident: $($variant:ident)*) => {
        impl From<$module::$name> for v1::$name {
            fn from(value: $module::$name) -> Self {
                match value {
                    $($module::$name::$variant => Self::$variant),*
                }
            }
        }

        impl From<v1::$name> for $module::$name {
            fn from(value: v1::$name) -> Self {
                match value {
                    $(v1::$name::$variant => Self::$variant),*
                }
            }
        }
    };
}

same_variants!(engine::Action:
    Left Right LeftWall RightWall Down Floor Clockwise Anticlockwise HalfTurn Hold HardDrop);
same_variants!(engine::Piece: I J L S T Z O);
same_variants!(engine::Facing: North East South West);
same_variants!(engine::Spin: None Mini Full);
same_variants!(engine::Loss: BlockOut LockOut TopOut);
same_variants!(versus::Seat: One Two);
same_variants!(versus::Reason: TopOut Forfeit Timeout Draw Aborted);

impl From<&engine::Input> for v1::Input {
    fn from(input: &engine::Input) -> Self {
        Self(input.iter().map(|&action| action.into()).collect())
    }
}

impl From<&v1::Input> for engine::Input {
    fn from(wire: &v1::Input) -> Self {
        let mut input = Self::default();
        for &action in &wire.0 {
            input.push(action.into());
        }
        input
    }
}

impl From<versus::Verdict> for v1::Verdict {
    fn from(versus::Verdict { winner, reason }: versus::Verdict) -> Self {
        Self { winner: winner.map(Into::into), reason: reason.into() }
    }
}

impl From<v1::Verdict> for versus::Verdict {
    fn from(v1::Verdict { winner, reason }: v1::Verdict) -> Self {
        Self { winner: winner.map(Into::into), reason: reason.into() }
    }
}
