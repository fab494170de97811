//! The placements that a person would think of, and can make in a game.

use fearless_simd::Simd;

use super::{
    Placement,
    grids::Grids,
    reach::Reach,
    slots::{BySpin, Slots},
};
use crate::engine::{Action, Board, Piece, Spin};

/// What can follow a soft drop. A half turn there is a trick that few people know.
pub(super) const LOW_MOVES: [Action; 4] =
    [Action::Clockwise, Action::Anticlockwise, Action::Left, Action::Right];

impl Placement {
    /// How many moves and turns it may take after the piece has landed. A T-spin triple takes two.
    pub(super) fn low_moves(self) -> usize {
        if self.position.piece == Piece::T && self.spin == Spin::Full { 2 } else { 1 }
    }

    /// Whether the piece can fall straight there.
    pub fn is_plain_drop(self, board: &Board) -> bool {
        let is_open = |&(x, y): &(i8, i8)| board.columns[x as usize] >> y == 0;
        self.spin == Spin::None && self.position.cells().iter().all(is_open)
    }

    /// Whether it is a plain drop that is a column or a rotation away from the move that was `played`.
    pub(crate) fn is_near(self, played: Self, board: &Board) -> bool {
        let (at, other) = (self.position, played.position);
        at != other
            && at.piece == other.piece
            && at.x.abs_diff(other.x) <= u8::from(at.facing == other.facing)
            && self.is_plain_drop(board)
    }
}

/// Plain drops, and the tucks and spins that take no more than their low moves after one. They are
/// by the first facing that covers their cells.
#[inline(always)]
pub(super) fn placements<S: Simd, const N: usize>(
    reach: &Reach<S, N>,
    slots: &[Slots<S, N>; 4],
) -> [BySpin<S, N>; 4] {
    let Reach { simd, shapes, free, grounded, .. } = reach;
    let (none, sky) = (Grids::none(*simd), Grids::splat(*simd, Reach::<S, N>::SKY));
    let quarter_turns = |to: usize| if to.is_multiple_of(2) { 0b1010 } else { 0b0101 };
    let (mut landed, mut moved, mut by_facing) = ([none; 4], [none; 4], [[none; 3]; 4]);
    for f in 0..4 {
        landed[f] = (sky & free[f]).fallen(free[f]) & grounded[f];
    }
    for (f, slots) in slots.iter().enumerate() {
        let sets = &mut by_facing[f % shapes];
        let (mut unspun, mut spun) = (landed[f].stepped() & free[f], none);
        if let Some(turned) = reach.turned(&landed, quarter_turns(f), f, free[f]) {
            slots.add_spins(&turned, sets);
            spun = (turned.early | turned.last) & slots.any;
            unspun |= (turned.early | turned.last) - slots.any;
        }
        let dropped = unspun.fallen(free[f]) & grounded[f];
        sets[Spin::None as usize] |= landed[f] | dropped;
        moved[f] = dropped | spun;
    }
    for (f, slots) in slots.iter().enumerate() {
        if let Some(turned) = reach.turned(&moved, quarter_turns(f), f, slots.cornered) {
            by_facing[f][Spin::Full as usize] |= slots.full_spins(&turned);
        }
    }
    by_facing
}
