//! Judges every move of a recorded game. It looks at a fixed number of positions, and so gives the
//! same answer on every machine.

mod flaw;
mod moves;

use std::{cmp::Reverse, ops::ControlFlow};

pub use flaw::Flaw;
pub use moves::OUT;
use serde::{Deserialize, Serialize};

use self::moves::{Move, Reading};
use crate::{
    bot::{Plan, Term, Weights},
    replay::{Playback, Replay, Spawn},
};

/// The positions in which the search looks for a better move. Weighing the two takes a few times more.
const BUDGET: usize = 4_000;

/// A game with more moves than this shares out as many positions among all of them, down to the
/// least with which a search still goes through the previews.
const MAX_FULL_MOVES: usize = 5_000;
const MIN_BUDGET: usize = 600;

/// What a line of attack is worth to the bot. A move's cost is counted in these.
const LINE: i32 = Weights::TUNED.of(Term::Attack);

/// The search is too rough to tell moves apart that differ by less.
const NOISE: i32 = LINE;

/// From what loss a move is a mistake, and one that leaves a hole where it need not.
const MISTAKE: i32 = 4 * LINE;
const MISTAKE_WITH_HOLE: i32 = NOISE;

/// No move costs or gains more than a whole board of lines.
const MAX_LOSS: i32 = 20 * LINE;

/// A move that loses this much beyond the noise counts as half right.
const HALF_RIGHT: i32 = LINE / 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// In the order of [`Replay::players`].
    pub players: Vec<PlayerReview>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerReview {
    /// How many of their moves were judged.
    pub moves: u32,
    /// In tenths, from 0 to 1,000. There is none unless they have moved and every move was judged.
    pub accuracy: Option<u32>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// How many rows of trouble their board was in, at even steps through the game, or [`OUT`].
    pub trouble: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// The first position in the replay by which its piece had appeared.
    pub position: u32,
    /// Which of the round's pieces it was, from 1.
    pub piece: u32,
    pub played: Plan,
    pub better: Plan,
    /// In tenths of a line of attack.
    pub cost: u32,
    pub flaw: Flaw,
}

impl Mistake {
    /// Seeks to it, and gives what `player`, who made it, saw when the piece appeared.
    pub fn find(&self, playback: &mut Playback, player: usize) -> Option<Spawn> {
        let mut spawns = playback.spawns_at(self.position).into_iter();
        spawns.rfind(|it| it.player == player && it.well.totals().pieces + 1 == self.piece)
    }
}

impl Review {
    /// Tells `progress` each new percentage, and gives up if that breaks.
    pub fn of(replay: &Replay, mut progress: impl FnMut(u8) -> ControlFlow<()>) -> Option<Self> {
        let attacks = replay.mode().is_none_or(|mode| mode.rewards_attack());
        let weights = if attacks { Weights::TUNED } else { Weights::for_clearing() };
        let (mut total, mut done) = (0, 0u64);
        let Reading { troubles, is_whole } = moves::read(replay, |_, _, _| {
            total += 1;
            ControlFlow::Continue(())
        })?;
        let budget = (BUDGET * MAX_FULL_MOVES / total.max(MAX_FULL_MOVES)).max(MIN_BUDGET) as u32;
        let mut judged = vec![Vec::new(); troubles.len()];
        moves::read(replay, |player, &Move { position, piece, ref input, plan }, sequel| {
            let judgement = input.judge(&weights, plan, sequel, budget, NOISE);
            let (better, flaw) = (judgement.better, Flaw::of(input, plan, judgement, attacks));
            let mistake = Mistake { position, piece, played: plan, better, cost: 0, flaw };
            judged[player].push((mistake, judgement.loss.clamp(-MAX_LOSS, MAX_LOSS)));
            let [before, now] = [done, done + 1].map(|done| (done * 100 / total as u64) as u8);
            done += 1;
            if now > before { progress(now) } else { ControlFlow::Continue(()) }
        })?;
        let players = judged.iter().zip(troubles);
        let players = players.map(|(moves, trouble)| sum_up(moves, is_whole, trouble));
        Some(Self { players: players.collect() })
    }
}

/// `moves` are one player's, each as the mistake that it would be and with its loss.
///
/// A move that beats the search shows that the search has underrated the position, and so the moves
/// that led there. They get the credit, less and less the further back they are.
fn sum_up(moves: &[(Mistake, i32)], is_whole: bool, trouble: Vec<u8>) -> PlayerReview {
    let (mut points, mut credit, mut mistakes) = (0, 0, Vec::new());
    for &(mistake, loss) in moves.iter().rev() {
        let loss = loss - credit;
        credit = if mistake.piece == 1 { 0 } else { (-loss).max(0) * 2 / 3 };
        points += rightness(loss);
        if loss >= if mistake.flaw.is_hole() { MISTAKE_WITH_HOLE } else { MISTAKE } {
            mistakes.push(Mistake { cost: (loss * 10 / LINE).unsigned_abs(), ..mistake });
        }
    }
    mistakes.sort_unstable_by_key(|mistake| (Reverse(mistake.cost), mistake.position));
    let mean = points.checked_div(moves.len() as u64).map(|mean| mean as u32);
    let accuracy = if is_whole { mean } else { None };
    PlayerReview { moves: moves.len() as u32, accuracy, mistakes, trouble }
}

/// In thousandths.
fn rightness(loss: i32) -> u64 {
    let [loss, half] =
        [(loss - NOISE).max(0), HALF_RIGHT].map(|it| u64::from(it.unsigned_abs()).pow(2));
    1_000 * half / (half + loss)
}
