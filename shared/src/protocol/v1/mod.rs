//! Protocol 1, as `docs/protocol.md` specifies it. It is frozen, and so uses no type of the engine's.
//!
//! The encoding goes by position, so a released struct never gains a field and a released enum
//! other than the two top-level ones never gains a variant. Those two only grow at the end.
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
