//! One player's review while it is being made.

use super::{
    Flaw, MAX_LOSS, Mistake, NOISE, PlayerReview,
    moves::Move,
    puzzle,
    setups::{self, Deed},
    tally::{Judged, Tally},
};
use crate::bot::{Judgement, Placement, Weights};

/// What a whole game is judged by.
pub(super) struct Standard {
    pub weights: Weights,
    /// The positions in which the search looks for a better move.
    pub budget: u32,
    pub rewards_attack: bool,
}

pub(super) struct Reviewer<'a> {
    standard: &'a Standard,
    /// What each of the player's moves did, and how many of them have been judged.
    deeds: Vec<Deed>,
    judged: usize,
    tally: Tally,
    /// The costliest first.
    mistakes: Vec<Mistake>,
    /// The first of those again, with what it takes to make puzzles of them.
    candidates: Vec<Judged>,
}

impl<'a> Reviewer<'a> {
    pub fn new(standard: &'a Standard, deeds: Vec<Deed>) -> Self {
        let (judged, tally, mistakes, candidates) = Default::default();
        Self { standard, deeds, judged, tally, mistakes, candidates }
    }

    /// Judges the player's next move, after which their pieces went to `next`. Gives the mistakes
    /// that are certain now.
    pub fn judge(&mut self, made: Move, next: Vec<Placement>) -> Vec<Mistake> {
        let &Standard { ref weights, budget, rewards_attack } = self.standard;
        let Move { position, piece, input, plan: played, is_last } = made;
        let Judgement { better, loss, seems_fatal } =
            input.judge(weights, played, &next, budget, NOISE);
        let (flaw, loss) = if seems_fatal && is_last {
            (Flaw::TopOut, MAX_LOSS)
        } else {
            (Flaw::of(&input, played, better, rewards_attack), loss.clamp(-MAX_LOSS, MAX_LOSS))
        };
        let is_excused = rewards_attack && setups::pays_off(&self.deeds, self.judged);
        let loss = if is_excused { loss.min(0) } else { loss };
        self.judged += 1;

        let (sequel, solutions, cost) = Default::default();
        let mistake = Mistake { position, piece, played, better, sequel, solutions, cost, flaw };
        let mut certain = self.tally.add(Judged { mistake, loss, input, next });
        if self.judged == self.deeds.len() {
            certain.extend(self.tally.finish());
        }
        certain.into_iter().map(|judged| self.keep(judged)).collect()
    }

    /// Works out what a mistake shows.
    fn keep(&mut self, mut judged: Judged) -> Mistake {
        let &Standard { ref weights, budget, rewards_attack } = self.standard;
        let Judged { mistake, input, .. } = &mut judged;
        mistake.sequel = input.sequel(weights, mistake.better, budget / 2);
        if rewards_attack {
            mistake.flaw = mistake.flaw.in_view_of(input, mistake.better, &mistake.sequel);
        }
        let mistake = mistake.clone();
        let rank = mistake.clone().insert_into(&mut self.mistakes);
        if rank < puzzle::CANDIDATES {
            self.candidates.insert(rank, judged);
            self.candidates.truncate(puzzle::CANDIDATES);
        }
        mistake
    }

    /// Makes a puzzle of the mistake at this place in the list, if it is fit and more are wanted.
    pub fn try_puzzle(&mut self, rank: usize) {
        let made = self.mistakes.iter().take(rank).filter(|it| !it.solutions.is_empty()).count();
        if let Some(Judged { mistake, input, next, .. }) = self.candidates.get(rank)
            && made < puzzle::MOST
        {
            self.mistakes[rank].solutions =
                puzzle::solutions(input, &self.standard.weights, mistake, next);
        }
    }

    /// Unless the game `is_whole`, there is no accuracy.
    pub fn finish(self, is_whole: bool, trouble: Vec<u8>) -> PlayerReview {
        let Self { tally, mistakes, .. } = self;
        let accuracy = if is_whole { tally.accuracy() } else { None };
        PlayerReview { moves: tally.moves(), accuracy, mistakes, trouble, rounds: tally.rounds() }
    }
}
