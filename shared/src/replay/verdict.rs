//! Converts between the game's verdict and the one that a replay holds.

use super::v1::{Reason, Seat, Verdict};
use crate::{same_variants, versus};

same_variants!(versus::Seat, Seat: One Two);
same_variants!(versus::Reason, Reason: TopOut Forfeit Timeout Draw Aborted);

impl From<versus::Verdict> for Verdict {
    fn from(versus::Verdict { winner, reason }: versus::Verdict) -> Self {
        Self { winner: winner.map(Into::into), reason: reason.into() }
    }
}

impl From<Verdict> for versus::Verdict {
    fn from(Verdict { winner, reason }: Verdict) -> Self {
        Self { winner: winner.map(Into::into), reason: reason.into() }
    }
}
