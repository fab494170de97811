//! The order in which pieces come.

use arrayvec::ArrayVec;

use super::{
    Pcg32, Piece,
    rules::{MAX_PREVIEWS, Pieces},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Queue {
    /// Always drawn this far ahead, so the number of previews does not change the state.
    pub upcoming: [Piece; Self::AHEAD],
    /// The pieces left in the bag, one bit each in the order of [`Piece::ALL`].
    pub bag: u8,
    pub random: Pcg32,
}

impl Queue {
    pub const AHEAD: usize = MAX_PREVIEWS;
    pub const STREAM: u64 = 1;
    pub const FULL_BAG: u8 = 0x7f;

    pub fn new(seed: u64, pieces: Pieces) -> Self {
        let random = Pcg32::new(seed, Self::STREAM);
        let mut queue = Self { upcoming: [Piece::I; Self::AHEAD], bag: 0, random };
        for _ in 0..Self::AHEAD {
            queue.take(pieces);
        }
        queue
    }

    /// The pieces that can follow the first `seen` upcoming ones, if there is a bag.
    pub fn bag_after(&self, seen: usize, pieces: Pieces) -> Option<ArrayVec<Piece, 7>> {
        let put_back = |bag: u8, &piece: &Piece| (bag % Self::FULL_BAG) | (1 << piece as u8);
        let bag = self.upcoming[seen..].iter().rev().fold(self.bag, put_back);
        let left = Piece::ALL.into_iter().filter(|&piece| bag == 0 || bag >> piece as u8 & 1 == 1);
        (pieces == Pieces::Bag).then(|| left.collect())
    }

    pub fn take(&mut self, pieces: Pieces) -> Piece {
        if self.bag == 0 || pieces == Pieces::Uniform {
            self.bag = Self::FULL_BAG;
        }
        let skipped = self.random.below(self.bag.count_ones());
        let index = (0..skipped).fold(self.bag, |bag, _| bag & (bag - 1)).trailing_zeros();
        self.bag &= !(1 << index);
        let next = std::mem::replace(&mut self.upcoming[0], Piece::ALL[index as usize]);
        self.upcoming.rotate_left(1);
        next
    }
}
