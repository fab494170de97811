//! A duel's whole state.

use serde::{Deserialize, Serialize};

use super::{Facing, Loss, Piece, Seat, Spin};
use crate::protocol::Fields;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeriesState {
    pub rules: Fields,
    pub handicaps: [Fields; 2],
    pub first_to: u32,
    pub score: [u32; 2],
    pub draws_in_a_row: u32,
    pub earlier_rounds: u32,
    pub earlier_ticks: u32,
    pub earlier_totals: [[u32; 9]; 2],
    pub tick: u32,
    pub wells: [WellState; 2],
    /// Due tick, lines and target of each attack in flight, oldest first.
    pub flights: Vec<(u32, u16, Seat)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WellState {
    /// Bottom row first: 0 is empty, pieces count from 1, and 8 is garbage.
    pub rows: Vec<[u8; 10]>,
    pub position: (Piece, Facing, u8, u8),
    pub spin: Spin,
    pub fall: u32,
    pub lowest: u8,
    pub rested: bool,
    pub lock_ticks: u32,
    pub resets: u32,
    pub held: Option<Piece>,
    pub hold_used: bool,
    pub upcoming: [Piece; 5],
    pub bag: u8,
    pub piece_generator: u64,
    /// Lines and hole of each pending attack, oldest first.
    pub pending: Vec<(u32, u8)>,
    pub hole_generator: u64,
    pub combo: Option<u32>,
    pub back_to_back: Option<u32>,
    pub attack_carry: u32,
    pub loss: Option<Loss>,
    pub totals: [u32; 9],
}
