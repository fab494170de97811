//! Garbage that has arrived at a well and waits to enter.

use arrayvec::ArrayVec;

use super::{Pcg32, Stack, WIDTH};

/// The attacks that leave a well in one tick, in lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attacks(pub ArrayVec<u32, { Attacks::MAX }>);

impl Attacks {
    /// Under a preset one clear makes no more. Any further attack in the same tick joins the last.
    pub const MAX: usize = 4;
    /// No attack is larger than this, which keeps every sum of them far from overflowing.
    pub const MAX_LINES: u32 = 10_000;

    pub fn add(&mut self, lines: u32) {
        if lines > 0 && self.0.try_push(lines).is_err() {
            self.0[Self::MAX - 1] = (self.0[Self::MAX - 1] + lines).min(Self::MAX_LINES);
        }
    }

    /// Takes up to `lines`, oldest first. Returns how many it took.
    pub fn spend(&mut self, lines: u32) -> u32 {
        self.0.iter_mut().fold(0, |taken, attack| {
            let share = (lines - taken).min(*attack);
            *attack -= share;
            taken + share
        })
    }

    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }
}

/// What is left of one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Garbage {
    pub lines: u32,
    pub hole: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pending {
    /// Oldest first.
    pub attacks: ArrayVec<Garbage, { Pending::MAX }>,
    pub holes: Pcg32,
}

impl Pending {
    /// Enough attacks to fill the field. Any further one joins the last.
    pub const MAX: usize = 40;
    pub const STREAM: u64 = 2;

    pub fn new(seed: u64) -> Self {
        Self { attacks: ArrayVec::new(), holes: Pcg32::new(seed, Self::STREAM) }
    }

    pub fn lines(&self) -> u32 {
        self.attacks.iter().fold(0, |sum, attack| sum.saturating_add(attack.lines))
    }

    pub fn add(&mut self, lines: u32) {
        let hole = self.holes.below(WIDTH as u32) as u8;
        if self.attacks.try_push(Garbage { lines, hole }).is_err() {
            let last = &mut self.attacks[Self::MAX - 1];
            last.lines = last.lines.saturating_add(lines);
        }
    }

    /// Removes up to `lines`, oldest first. Returns how many it removed.
    pub fn cancel(&mut self, lines: u32) -> u32 {
        let mut left = lines;
        self.attacks.retain(|attack| {
            let cancelled = left.min(attack.lines);
            left -= cancelled;
            attack.lines -= cancelled;
            attack.lines > 0
        });
        lines - left
    }

    /// Moves up to `cap` rows into the stack, with a `messiness` percent chance that the hole
    /// moves after each. Returns the rows that entered, and whether the stack still fits.
    pub fn enter(&mut self, stack: &mut Stack, cap: u32, messiness: u32) -> (u32, bool) {
        let (mut rows, mut fits) = (0, true);
        while fits
            && rows < cap
            && let Some(attack) = self.attacks.first_mut()
        {
            fits = stack.raise(attack.hole);
            rows += 1;
            if attack.lines > 1 && messiness > 0 && self.holes.below(100) < messiness {
                let others = WIDTH as u32 - 1;
                attack.hole = (attack.hole + 1 + self.holes.below(others) as u8) % WIDTH as u8;
            }
            self.cancel(1);
        }
        (rows, fits)
    }
}
