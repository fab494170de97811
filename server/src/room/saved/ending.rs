//! How a saved match has ended. Its result may not have reached the store, and only play is in its
//! progress.

use minoduel_shared::protocol::wire::Reason;
use serde::{Deserialize, Serialize};

use crate::room::matches::Match;

/// With a seat of the side that has won.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Ending {
    PlayedOut,
    CalledOff,
    Forfeit(u8),
    Timeout(u8),
}

impl Ending {
    pub fn of(active: &Match) -> Option<Self> {
        let (verdict, _) = active.referee().verdict()?;
        Some(match (verdict.reason, active.referee().winners().first()) {
            (Reason::TopOut | Reason::Draw, _) => Self::PlayedOut,
            (Reason::Forfeit, Some(&seat)) => Self::Forfeit(seat as u8),
            (Reason::Timeout, Some(&seat)) => Self::Timeout(seat as u8),
            _ => Self::CalledOff,
        })
    }
}
