//! Why a match ended, as the database and the unstored results have it.

use minoduel_shared::protocol::wire::Reason;

/// In the order of version 1 of the unstored results, which has their numbers.
pub(super) const ALL: [Reason; 5] =
    [Reason::TopOut, Reason::Forfeit, Reason::Timeout, Reason::Draw, Reason::Aborted];

pub(super) fn name(reason: Reason) -> &'static str {
    match reason {
        Reason::TopOut => "top_out",
        Reason::Forfeit => "forfeit",
        Reason::Timeout => "timeout",
        Reason::Draw => "draw",
        Reason::Aborted => "aborted",
    }
}

#[derive(Debug, thiserror::Error)]
#[error("no match ends for the reason {0:?}")]
pub(super) struct UnknownReason(String);

pub(super) fn named(text: &str) -> Result<Reason, UnknownReason> {
    ALL.into_iter().find(|&it| name(it) == text).ok_or_else(|| UnknownReason(text.to_owned()))
}
