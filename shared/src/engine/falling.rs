//! The piece in play, with its gravity and lock timers.

use super::{
    Board, Position, Rules, Spin,
    rules::{Locking, ROW},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Falling {
    pub position: Position,
    /// The spin of its last movement.
    pub spin: Spin,
    /// Millionths of a row gathered toward the next step of gravity.
    pub fall: u32,
    pub lowest: i8,
    /// Whether it has rested since it reached its lowest row.
    pub rested: bool,
    pub lock_ticks: u32,
    pub resets: u32,
}

impl Falling {
    pub fn new(position: Position) -> Self {
        let (spin, lowest) = (Spin::None, position.y);
        Self { position, spin, fall: 0, lowest, rested: false, lock_ticks: 0, resets: 0 }
    }

    /// A sideways move or a turn.
    pub fn steer(&mut self, rules: &Rules, board: &Board, to: Position, spin: Spin) {
        self.rested |= self.rests(board);
        if self.rested && self.resets < rules.lock_resets {
            self.resets += 1;
            self.lock_ticks = 0;
        }
        self.arrive(to, spin);
    }

    /// A drop by the player, which starts the gravity timer again.
    pub fn drop_to(&mut self, to: Position) {
        self.fall = 0;
        self.arrive(to, Spin::None);
    }

    /// Runs one tick of gravity and of the lock timer. Returns whether the piece locks.
    pub fn run(&mut self, rules: &Rules, board: &Board, gravity: u32) -> bool {
        self.fall += gravity;
        let mut blocked = false;
        for step in 0..self.fall / ROW {
            if self.rests(board) {
                // A piece that landed in this very tick gets one more, however strong gravity is.
                blocked = step == 0;
                break;
            }
            self.arrive(self.position.moved(0, -1), Spin::None);
        }
        self.fall %= ROW;
        match rules.lock {
            Locking::Step => blocked,
            Locking::Delay if self.rests(board) => {
                self.rested = true;
                self.lock_ticks += 1;
                self.lock_ticks >= rules.lock_delay || self.resets >= rules.lock_resets
            }
            Locking::Delay => false,
        }
    }

    fn rests(&self, board: &Board) -> bool {
        !board.fits(self.position.moved(0, -1))
    }

    fn arrive(&mut self, to: Position, spin: Spin) {
        if to.y < self.lowest {
            *self = Self { fall: self.fall, ..Self::new(to) };
        }
        (self.position, self.spin) = (to, spin);
    }
}
