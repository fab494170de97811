//! What a tournament and the room of one of its matches tell each other.

use minoduel_shared::protocol::PlayerId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booking {
    pub tournament: u64,
    pub call: u32,
    pub entrants: [usize; 2],
    /// There is none for an entrant who has been added by name, until they come.
    pub players: [Option<PlayerId>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BookingStatus {
    pub ready: [bool; 2],
    pub has_begun: bool,
    pub is_over: bool,
    /// The seat that gave up or dropped out before the first tick. Such a match has no result.
    pub forfeited_by: Option<usize>,
}
