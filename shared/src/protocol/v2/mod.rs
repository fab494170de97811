//! What protocol 2 adds to protocol 1: battles, tournaments and the host's powers. Its types
//! are bytes on the wire and in replays, so the rules of [`v1`](super::v1) hold for them too.

pub(super) mod battle;
mod frame;
pub(super) mod hosting;
pub(super) mod organising;
pub(super) mod records;
pub(super) mod room;
pub(super) mod tournament;

pub use self::{
    battle::{BattleVerdict, Cause, Entrant, SeatEvent, Side, Targeting},
    frame::{BattleFrame, ConfirmedFrame, Moves},
};
