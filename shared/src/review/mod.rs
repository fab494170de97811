//! Judges every move of a recorded game. It looks at a fixed number of positions, and so gives the
//! same answer on every machine.

mod flaw;
mod moves;
mod puzzle;
mod reviewer;
mod setups;
mod tally;

use std::{cmp::Reverse, ops::ControlFlow};

pub use flaw::Flaw;
pub use moves::OUT;
use serde::{Deserialize, Serialize};

use self::{
    moves::Reading,
    reviewer::{Reviewer, Standard},
    setups::Deed,
};
use crate::{
    bot::{Placement, Plan, Term, Weights},
    replay::{Playback, Replay, Spawn},
};

/// The positions in which the search looks for a better move. Weighing the two takes a few times more.
const BUDGET: usize = 4_000;

/// A game with more moves than this shares out as many positions among all of them, down to the
/// least with which a search still goes through the previews.
const MAX_FULL_MOVES: usize = 5_000;
const MIN_BUDGET: usize = 600;

/// The share of a review, in percent, that comes before the search for puzzles.
const JUDGING_PERCENT: usize = 70;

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
    /// The accuracy in each round.
    pub rounds: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// The first position in the replay by which its piece had appeared.
    pub position: u32,
    /// Which of the round's pieces it was, from 1.
    pub piece: u32,
    pub played: Plan,
    pub better: Plan,
    /// The few moves after the better one that make it so.
    pub sequel: Vec<Placement>,
    /// The moves that are about as good as the better one. There are none unless it makes a puzzle.
    pub solutions: Vec<Placement>,
    /// In tenths of a line of attack.
    pub cost: u32,
    pub flaw: Flaw,
}

impl Mistake {
    /// The better move, and its sequel.
    pub fn line(&self) -> Vec<Placement> {
        [&[self.better.placement], &self.sequel[..]].concat()
    }

    /// Adds it to a list that has the costliest first. Gives its place there.
    pub fn insert_into(self, mistakes: &mut Vec<Self>) -> usize {
        let order = |it: &Self| (Reverse(it.cost), it.position);
        let rank = mistakes.partition_point(|it| order(it) < order(&self));
        mistakes.insert(rank, self);
        rank
    }

    /// Seeks to it, and gives what `player`, who made it, saw when the piece appeared.
    pub fn find(&self, playback: &mut Playback, player: usize) -> Option<Spawn> {
        let mut spawns = playback.spawns_at(self.position).into_iter();
        spawns.rfind(|it| it.player == player && it.well.totals().pieces + 1 == self.piece)
    }
}

/// How far a review has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub percent: u8,
    /// Those found since the last time, each with its player. The review will have them just so,
    /// but for their solutions.
    pub mistakes: Vec<(usize, Mistake)>,
}

impl Review {
    /// Tells `progress` of each new percentage, and gives up if that breaks. In a battle it looks for
    /// puzzles only among the mistakes of the `own` player.
    pub fn of(
        replay: &Replay,
        own: Option<usize>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Self> {
        let mut deeds = vec![Vec::new(); replay.players().len()];
        let Reading { troubles, is_whole } = moves::read(replay, |player, made, _| {
            deeds[player].push(Deed::of(&made.input, made.plan, made.piece));
            ControlFlow::Continue(())
        })?;
        let (total, rewards_attack) = (deeds.iter().map(Vec::len).sum(), replay.rewards_attack());
        let standard = Standard {
            weights: if rewards_attack { Weights::TUNED } else { Weights::for_clearing() },
            budget: (BUDGET * MAX_FULL_MOVES / MAX_FULL_MOVES.max(total)).max(MIN_BUDGET) as u32,
            rewards_attack,
        };
        let mut reviewers: Vec<_> =
            deeds.into_iter().map(|it| Reviewer::new(&standard, it)).collect();

        let (mut told, mut found) = (0, Vec::new());
        let mut advance = |percent: usize, found: &mut Vec<_>| {
            if std::mem::replace(&mut told, percent) == percent {
                return ControlFlow::Continue(());
            }
            progress(Progress { percent: percent as u8, mistakes: std::mem::take(found) })
        };
        let mut done = 0;
        moves::read(replay, |player, made, next| {
            found.extend(reviewers[player].judge(made, next).into_iter().map(|it| (player, it)));
            done += 1;
            advance(done * JUDGING_PERCENT / total, &mut found)
        })?;

        let has_puzzles = |&player: &usize| !replay.is_battle() || own == Some(player);
        let puzzled: Vec<_> = (0..reviewers.len()).filter(has_puzzles).collect();
        let tries = puzzled.len() * puzzle::CANDIDATES;
        for index in 0..tries {
            reviewers[puzzled[index / puzzle::CANDIDATES]].try_puzzle(index % puzzle::CANDIDATES);
            let percent = JUDGING_PERCENT + (100 - JUDGING_PERCENT) * (index + 1) / tries;
            advance(percent, &mut found).continue_value()?;
        }
        let players = reviewers.into_iter().zip(troubles);
        Some(Self { players: players.map(|(it, trouble)| it.finish(is_whole, trouble)).collect() })
    }
}
