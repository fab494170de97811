//! What protocol 2 adds to protocol 1: battles, and rooms and lists with space for them. Its types
//! are bytes on the wire and in replays, so the rules of [`v1`](super::v1) hold for them too.

pub(super) mod battle;
mod frame;
pub(super) mod records;
pub(super) mod room;

pub use self::{
    battle::{BattleVerdict, Cause, Entrant, SeatEvent, Side, Targeting},
    frame::{BattleFrame, ConfirmedFrame, Moves},
};
