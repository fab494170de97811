//! Work that takes too long for the thread that draws. A front end runs one [`Task`] at a time for
//! each screen, somewhere else, and passes on each [`Answer`] until it is given the next task.

use std::ops::ControlFlow;

use minoduel_shared::{
    bot::{BotInput, Level, NoPerfectClear, Plan, SearchResult, Searcher},
    replay::Replay,
    review::{self, Review},
    sandbox::Situation,
};
use serde::{Deserialize, Serialize};

/// Between what the two best levels look at.
const HINT_BUDGET: u32 = 60_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Hint(Box<Situation>),
    /// With the first moves of those that have been shown.
    PerfectClear(Box<Situation>, Vec<Plan>),
    /// Of a replay's file, with which of its players the person is.
    Review(Vec<u8>, Option<usize>),
    /// A bot's move in a duel. Its mistakes follow from the `seed`.
    Move {
        situation: Box<Situation>,
        in_flight: u32,
        level: u8,
        seed: u64,
        max_nodes: u32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    /// In percent.
    Progress(u8),
    Reviewing(review::Progress),
    Hint(Plan),
    PerfectClear(Result<Vec<Plan>, NoPerfectClear>),
    Review(Review),
    Move(SearchResult),
    /// The page's worker has no words, so this is no failure with a sentence.
    NoPiece,
    Failed(String),
}

impl Answer {
    /// Whether its task is over.
    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Progress(_) | Self::Reviewing(_))
    }
}

impl Task {
    /// Gives up if `tell` breaks.
    pub fn run(self, mut tell: impl FnMut(Answer) -> ControlFlow<()>) {
        let input = |situation: &Situation, in_flight| {
            let input = situation.well().and_then(|well| BotInput::new(&well, in_flight));
            input.ok_or(Answer::NoPiece)
        };
        let answer = match self {
            Self::Hint(situation) => {
                input(&situation, 0).map(|it| Answer::Hint(it.search(HINT_BUDGET)))
            }
            Self::PerfectClear(situation, shown) => input(&situation, 0).map(|it| {
                let progress = |percent| tell(Answer::Progress(percent));
                Answer::PerfectClear(it.perfect_clear(&situation.pieces, &shown, progress))
            }),
            Self::Move { situation, in_flight, level, seed, max_nodes } => {
                let mut bot = Searcher::new(level.try_into().unwrap_or(Level::DEFAULT), seed);
                input(&situation, in_flight).map(|it| Answer::Move(bot.answer(&it, max_nodes)))
            }
            Self::Review(file, own) => {
                let progress = |progress| tell(Answer::Reviewing(progress));
                match Replay::from_bytes(&file).map(|it| Review::of(&it, own, progress)) {
                    Ok(Some(review)) => Ok(Answer::Review(review)),
                    Ok(None) => return,
                    Err(why) => Err(Answer::Failed(why.to_string())),
                }
            }
        };
        // There is nothing more to stop.
        let _ = tell(answer.unwrap_or_else(|failure| failure));
    }
}
