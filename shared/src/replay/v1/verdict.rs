//! How a match ended, as a replay holds it.

use serde::{Deserialize, Serialize};

use crate::{same_variants, versus};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Verdict {
    winner: Option<Seat>,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Seat {
    One,
    Two,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Reason {
    TopOut,
    Forfeit,
    Timeout,
    Draw,
    Aborted,
}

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
