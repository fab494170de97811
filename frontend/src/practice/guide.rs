//! What the bot has to say about the board: a hint, or a perfect clear to follow.

use minoduel_shared::{
    bot::{NoPerfectClear, Plan},
    engine::{Position, Well},
    sandbox::Sandbox,
};
use minoduel_words::say;

use super::queue::letters;
use crate::{
    analysis::{Answer, Task},
    view::{Mark, Text, Tone},
    wording,
};

#[derive(Clone, Debug, Default)]
enum Advice {
    #[default]
    None,
    Awaited,
    Hint(Position),
    /// The pieces that are still to be placed.
    PerfectClear(Vec<Position>),
    Refusal(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Guide {
    advice: Advice,
    /// The first moves of the perfect clears that have been shown for this piece.
    shown: Vec<Plan>,
}

impl Guide {
    pub fn ask_for_hint(&mut self, sandbox: &Sandbox) -> Task {
        self.advice = Advice::Awaited;
        Task::Hint(Box::new(sandbox.situation()))
    }

    pub fn ask_for_perfect_clear(&mut self, sandbox: &Sandbox) -> Task {
        self.advice = Advice::Awaited;
        Task::PerfectClear(Box::new(sandbox.situation()), self.shown.clone())
    }

    pub fn has_shown_one(&self) -> bool {
        !self.shown.is_empty()
    }

    /// An answer about a piece that has gone is dropped.
    pub fn hear(&mut self, answer: Answer) {
        let Advice::Awaited = self.advice else { return };
        self.advice = match answer {
            Answer::Hint(plan) => Advice::Hint(plan.placement.position),
            Answer::PerfectClear(Ok(plans)) => {
                self.shown.extend(plans.first());
                Advice::PerfectClear(plans.iter().map(|plan| plan.placement.position).collect())
            }
            Answer::PerfectClear(Err(why)) => {
                let had_one = !std::mem::take(&mut self.shown).is_empty();
                Advice::Refusal(refusal(why, had_one).to_owned())
            }
            Answer::NoPiece => Advice::Refusal(say!(no_piece_in_play).to_owned()),
            Answer::Failed(why) => Advice::Refusal(wording::capitalised(&why)),
            Answer::Progress(_) | Answer::Reviewing(_) | Answer::Review(_) | Answer::Move(_) => {
                return;
            }
        };
    }

    /// A perfect clear stays for as long as it is followed, and no garbage enters.
    pub fn follow(&mut self, placed: Position, well: &Well) {
        if let Advice::PerfectClear(mut rest) = std::mem::take(self).advice
            && well.last_lock().is_some_and(|lock| lock.received == 0)
            && rest.len() > 1
            && rest.remove(0) == placed
        {
            self.advice = Advice::PerfectClear(rest);
        }
    }

    fn places(&self) -> &[Position] {
        match &self.advice {
            Advice::Hint(place) => std::slice::from_ref(place),
            Advice::PerfectClear(places) => places,
            _ => &[],
        }
    }

    pub fn marks(&self, well: &Well) -> Vec<Mark> {
        Mark::of(well.board(), self.places())
    }

    pub fn text(&self, well: &Well) -> Option<Text> {
        Some(match &self.advice {
            Advice::None => return None,
            Advice::Awaited => Text::new(say!(thinking), Tone::Dim),
            Advice::Hint(place) => Text::new(instruction(well, *place), Tone::Accent),
            Advice::PerfectClear(places) => {
                let order = letters(places.iter().map(|place| place.piece));
                Text::new(
                    say!(
                        perfect_clear_with,
                        order,
                        instruction = instruction(well, *places.first()?)
                    ),
                    Tone::Good,
                )
            }
            Advice::Refusal(why) => Text::new(why, Tone::Warning),
        })
    }
}

/// How to get a piece to a marked place.
pub(super) fn instruction(well: &Well, place: Position) -> String {
    let is_in_hand = well.falling().is_some_and(|it| it.piece == place.piece);
    if !is_in_hand && !well.can_hold() {
        return say!(hold_is_used, piece = place.piece.letter());
    }
    say!(place_as_marked, piece = place.piece.letter(), is_in_hand)
}

fn refusal(why: NoPerfectClear, had_one: bool) -> &'static str {
    match why {
        NoPerfectClear::TooHigh => say!(finder_too_high),
        NoPerfectClear::GarbageWaits => say!(finder_garbage),
        NoPerfectClear::GaveUp => say!(finder_gave_up),
        NoPerfectClear::Impossible if had_one => say!(finder_no_other),
        NoPerfectClear::Impossible => say!(finder_impossible),
    }
}
