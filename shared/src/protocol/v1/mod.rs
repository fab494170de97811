//! Protocol 1, as `docs/protocol.md` specifies it. It is frozen, and so uses no type of the engine's.
//!
//! The encoding goes by position, so a released struct never gains a field and a released enum
//! never gains a variant. Only the two lists of messages grow, at their ends.
//! Whatever else must grow travels as named [`Fields`].

pub(super) mod from_client;
pub(super) mod from_server;
pub(super) mod ids;
pub(super) mod play;
pub(super) mod records;
pub(super) mod snapshot;
mod values;

pub use values::{Action, Facing, Input, Loss, Piece, Reason, Seat, Spin, Verdict};

use crate::{
    fields::Fields,
    text::{Line, Name, Sentence, Text},
};
