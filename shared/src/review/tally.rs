//! Turns one player's judged moves into verdicts, each as soon as no later move can change it.
//!
//! A move that beats the search shows that the search has underrated the position, and so the moves
//! that led there. They get the credit, less and less the further back they are.

use super::{HALF_RIGHT, LINE, MAX_LOSS, MISTAKE, MISTAKE_WITH_HOLE, Mistake, NOISE};
use crate::bot::{BotInput, Placement};

/// No run of moves, however good, passes back more than this.
const MAX_CREDIT: i32 = 2 * MAX_LOSS;

/// A move, as the mistake that it would be.
pub(super) struct Judged {
    pub mistake: Mistake,
    pub loss: i32,
    pub input: BotInput,
    /// Where the player's next pieces went.
    pub next: Vec<Placement>,
}

impl Judged {
    /// What it passes back to the move before, if it gets `credit` from the move after.
    fn passes_back(&self, credit: i32) -> i32 {
        if self.mistake.piece == 1 { 0 } else { (credit - self.loss).max(0) * 2 / 3 }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    /// The latest moves, whose credit is not known yet.
    open: Vec<Judged>,
    /// How right each of the others was, in thousandths.
    points: Vec<u64>,
    /// Where each round starts among those.
    round_starts: Vec<usize>,
}

impl Tally {
    /// Takes the next move, and gives the mistakes that are certain now.
    pub fn add(&mut self, judged: Judged) -> Vec<Judged> {
        self.open.push(judged);
        let mut bounds = [0, MAX_CREDIT];
        for (at, judged) in self.open.iter().enumerate().rev() {
            bounds = bounds.map(|credit| judged.passes_back(credit));
            if bounds[0] == bounds[1] {
                return self.settle(at, bounds[0]);
            }
        }
        Vec::new()
    }

    /// There are no more moves. Gives the last mistakes.
    pub fn finish(&mut self) -> Vec<Judged> {
        self.settle(self.open.len(), 0)
    }

    /// For the first so many open moves, of which the last gets `credit`.
    fn settle(&mut self, count: usize, mut credit: i32) -> Vec<Judged> {
        for judged in self.open[..count].iter_mut().rev() {
            (judged.loss, credit) = (judged.loss - credit, judged.passes_back(credit));
        }
        let mut mistakes = Vec::new();
        for mut judged in self.open.drain(..count) {
            let Judged { ref mut mistake, loss, .. } = judged;
            if mistake.piece == 1 {
                self.round_starts.push(self.points.len());
            }
            self.points.push(rightness(loss));
            if loss >= if mistake.flaw.is_hole() { MISTAKE_WITH_HOLE } else { MISTAKE } {
                mistake.cost = (loss * 10 / LINE).unsigned_abs();
                mistakes.push(judged);
            }
        }
        mistakes
    }

    pub fn moves(&self) -> u32 {
        self.points.len() as u32
    }

    pub fn accuracy(&self) -> Option<u32> {
        mean(&self.points)
    }

    /// The accuracy in each.
    pub fn rounds(&self) -> Vec<u32> {
        let ends = self.round_starts.iter().skip(1).copied().chain([self.points.len()]);
        let rounds = self.round_starts.iter().zip(ends);
        rounds.filter_map(|(&start, end)| mean(&self.points[start..end])).collect()
    }
}

fn mean(points: &[u64]) -> Option<u32> {
    points.iter().sum::<u64>().checked_div(points.len() as u64).map(|mean| mean as u32)
}

/// In thousandths.
fn rightness(loss: i32) -> u64 {
    let [loss, half] =
        [(loss - NOISE).max(0), HALF_RIGHT].map(|it| u64::from(it.unsigned_abs()).pow(2));
    1_000 * half / (half + loss)
}
