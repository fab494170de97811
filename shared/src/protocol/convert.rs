//! Between the game's values and the protocol's. Every match here is exhaustive, so a value that the
//! game gains does not compile until it is settled what the wire says for it.

use super::{v1, v2};
use crate::{battle, engine, versus};

macro_rules! same_variants {
    ($module:ident::$name:ident in $wire:ident: $($variant:ident)*) => {
        impl From<$module::$name> for $wire::$name {
            fn from(value: $module::$name) -> Self {
                match value {
                    $($module::$name::$variant => Self::$variant),*
                }
            }
        }

        impl From<$wire::$name> for $module::$name {
            fn from(value: $wire::$name) -> Self {
                match value {
                    $($wire::$name::$variant => Self::$variant),*
                }
            }
        }
    };
}

same_variants!(engine::Action in v1:
    Left Right LeftWall RightWall Down Floor Clockwise Anticlockwise HalfTurn Hold HardDrop);
same_variants!(engine::Piece in v1: I J L S T Z O);
same_variants!(engine::Facing in v1: North East South West);
same_variants!(engine::Spin in v1: None Mini Full);
same_variants!(engine::Loss in v1: BlockOut LockOut TopOut);
same_variants!(versus::Seat in v1: One Two);
same_variants!(versus::Reason in v1: TopOut Forfeit Timeout Draw Aborted);
same_variants!(battle::Cause in v2: ToppedOut Left TimedOut);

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
