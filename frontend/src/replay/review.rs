//! The viewer's review: asking for it, and going from mistake to mistake.

use minoduel_shared::{
    Time,
    engine::TICKS_PER_SECOND,
    replay::Spawn,
    review::{self, Flaw, Mistake, Review},
};

use super::{Output, ReplayPlayer};
use crate::{
    analysis::{Answer, Task},
    ticker::Ticker,
};

/// A mistake is watched from this long before its piece.
const RUN_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Debug, Default)]
pub(super) enum Progress {
    #[default]
    NotAsked,
    /// With its percentage, and each player's mistakes so far.
    Running(u8, Vec<Vec<Mistake>>),
    Failed(String),
    Done(Review),
}

/// Which of a replay's players the person is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    Unknown,
    /// The one who has their name.
    Named(usize),
    /// One whose name they have said is theirs.
    Claimed(usize),
}

impl Owner {
    pub fn player(self) -> Option<usize> {
        if let Self::Named(player) | Self::Claimed(player) = self { Some(player) } else { None }
    }
}

#[derive(Debug, Default)]
pub(super) struct Reviewing {
    pub owner: Owner,
    pub progress: Progress,
    /// Whether it is in view instead of the game, and whether the viewer opened on it.
    is_shown: bool,
    is_home: bool,
    /// Among the chosen player's mistakes. While they are being found, only the person selects one.
    pub selected: Option<usize>,
    /// What the player saw when the piece of that mistake appeared.
    pub spawn: Option<Spawn>,
}

impl ReplayPlayer {
    /// Opens on the review.
    pub fn reviewing(mut self) -> Self {
        self.reviewing.is_home = true;
        self.show_review();
        self
    }

    /// It turns to their board.
    pub fn set_owner(&mut self, owner: Owner) {
        (self.reviewing.owner, self.player) = (owner, owner.player().unwrap_or(self.player));
        if self.review().is_some() || self.reviewing.selected.is_some() {
            self.select_player(self.player);
        }
    }

    pub fn owner(&self) -> Owner {
        self.reviewing.owner
    }

    pub fn review(&self) -> Option<&Review> {
        if let Progress::Done(review) = &self.reviewing.progress { Some(review) } else { None }
    }

    pub(super) fn toggle_claim(&mut self) {
        let (before, chosen) = (self.owner(), Owner::Claimed(self.player));
        if self.review().is_none() || matches!(before, Owner::Named(_)) {
            return;
        }
        self.reviewing.owner = if before == chosen { Owner::Unknown } else { chosen };
        for (owner, is_own) in [(before, false), (self.owner(), true)] {
            let name = owner.player().map(|player| self.replay().players()[player].to_owned());
            self.outputs.extend(name.map(|name| Output::Claim { name, is_own }));
        }
    }

    pub(super) fn is_reviewing(&self) -> bool {
        self.reviewing.is_shown
    }

    /// Whether it has turned from the review to the game, or the other way, since it opened.
    pub fn can_go_back(&self) -> bool {
        self.reviewing.is_home != self.is_reviewing()
    }

    pub fn back(&mut self) {
        if self.reviewing.is_home { self.show_review() } else { self.reviewing.is_shown = false }
    }

    pub fn hear(&mut self, answer: Answer) {
        let Reviewing { progress, selected, .. } = &mut self.reviewing;
        let Progress::Running(shown, found) = progress else { return };
        match answer {
            Answer::Reviewing(review::Progress { percent, mistakes }) => {
                *shown = percent;
                for (player, mistake) in mistakes {
                    let Some(list) = found.get_mut(player) else { continue };
                    let rank = mistake.insert_into(list);
                    if let Some(selected) = selected
                        && player == self.player
                        && rank <= *selected
                    {
                        *selected += 1;
                    }
                }
            }
            Answer::Review(review) => {
                *progress = Progress::Done(review);
                if selected.is_none() {
                    self.select_first();
                }
            }
            Answer::Failed(why) => {
                *progress = Progress::Failed(why);
                self.select(None);
            }
            _ => {}
        }
    }

    fn show_review(&mut self) {
        self.pause();
        self.choose_followed();
        self.reviewing.is_shown = true;
        if let Progress::NotAsked | Progress::Failed(_) = self.reviewing.progress {
            self.reviewing.progress =
                Progress::Running(0, vec![Vec::new(); self.replay().players().len()]);
            let task = Task::Review(self.replay().to_bytes(), self.owner().player());
            self.outputs.push_back(Output::Analyse(task));
        }
        match self.reviewing.selected {
            None => self.select_first(),
            selected => self.select(selected),
        }
    }

    /// The chosen player's, the costliest first.
    pub(super) fn mistakes(&self) -> &[Mistake] {
        let mistakes = match &self.reviewing.progress {
            Progress::Running(_, found) => found.get(self.player),
            Progress::Done(review) => review.players.get(self.player).map(|it| &it.mistakes),
            Progress::NotAsked | Progress::Failed(_) => None,
        };
        mistakes.map_or(&[], Vec::as_slice)
    }

    pub(super) fn mistake(&self) -> Option<&Mistake> {
        self.mistakes().get(self.reviewing.selected?)
    }

    /// The mistake that is in view, and what its player saw.
    pub(super) fn shown_mistake(&self) -> Option<(&Mistake, &Spawn)> {
        if self.is_reviewing() { self.mistake().zip(self.reviewing.spawn.as_ref()) } else { None }
    }

    /// Goes to the mistake at this place in the list, or to the last.
    pub fn select_mistake(&mut self, index: usize) {
        self.select(Some(index));
    }

    fn select(&mut self, index: Option<usize>) {
        self.reviewing.selected = index.min(self.mistakes().len().checked_sub(1));
        self.reviewing.spawn = None;
        if let Some(mistake) = self.mistake().cloned()
            && self.is_reviewing()
        {
            self.reviewing.spawn = mistake.find(&mut self.playback, self.player);
            self.seek(mistake.position);
        }
    }

    /// The move that ended a game teaches the least, so it starts at the costliest of the others.
    fn select_first(&mut self) {
        let first = self.mistakes().iter().position(|it| it.flaw != Flaw::TopOut).unwrap_or(0);
        self.select(self.review().and(Some(first)));
    }

    pub fn select_player(&mut self, player: usize) {
        self.player = player.min(self.replay().players().len() - 1);
        self.select_first();
        self.follow(self.chosen_seat());
    }

    pub(super) fn step_player(&mut self, forward: bool) {
        let count = self.replay().players().len();
        self.select_player((self.player + if forward { 1 } else { count - 1 }) % count);
    }

    /// To the next mistake in time, or the one before, going round at the ends.
    pub(super) fn jump(&mut self, forward: bool) {
        let at = self.playback.position();
        self.show_review();
        let distance = |&(_, it): &(usize, &Mistake)| {
            let ticks =
                if forward { it.position.wrapping_sub(at) } else { at.wrapping_sub(it.position) };
            ticks.wrapping_sub(1)
        };
        if let Some((index, _)) = self.mistakes().iter().enumerate().min_by_key(distance) {
            self.select_mistake(index);
        }
    }

    pub(super) fn toggle_review(&mut self) {
        if self.is_reviewing() { self.reviewing.is_shown = false } else { self.show_review() }
    }

    /// Plays the game from just before the chosen mistake.
    pub(super) fn watch_mistake(&mut self, now: Time) {
        let start = self.mistake().map_or(0, |it| it.position.saturating_sub(RUN_UP_TICKS));
        self.follow(self.chosen_seat());
        self.seek(start);
        (self.reviewing.is_shown, self.ticker) = (false, Ticker::starting(now));
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use minoduel_shared::replay::Replay;

    use super::*;
    use crate::input::Key;

    /// A viewer that has asked for its review, and all the answers to that.
    fn asked() -> (ReplayPlayer, Vec<Answer>) {
        let file = include_bytes!("../../../shared/src/replay/fixtures/classic.mdr");
        let replay = Replay::from_bytes(file).unwrap();
        let mut viewer = ReplayPlayer::new(Time::ZERO, replay, None).reviewing();
        let Some(Output::Analyse(task)) = viewer.poll_output() else { panic!("it asks nothing") };
        let mut answers = Vec::new();
        task.run(|answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        });
        (viewer, answers)
    }

    #[test]
    fn mistakes_are_listed_as_they_come_and_the_costliest_is_shown_at_the_end() {
        let (mut viewer, mut answers) = asked();
        let (last, mut listed) = (answers.pop().unwrap(), Vec::new());
        for answer in answers {
            viewer.hear(answer);
            let view = viewer.review_view();
            assert!(view.progress.is_some() && view.selected.is_none());
            listed.push(view.mistakes);
        }
        viewer.hear(last);
        let view = viewer.review_view();
        assert!(view.progress.is_none() && viewer.shown_mistake().is_some());
        assert_eq!(listed.last(), Some(&view.mistakes));
        assert!(listed.iter().any(|some| (1..view.mistakes.len()).contains(&some.len())));
    }

    #[test]
    fn a_mistake_that_is_selected_early_stays_in_view() {
        let (mut viewer, answers) = asked();
        let mut chosen = None;
        for answer in answers {
            viewer.hear(answer);
            if chosen.is_none() && !viewer.mistakes().is_empty() {
                viewer.command(Time::ZERO, viewer.command_for(Key::Down).unwrap());
                chosen = viewer.mistake().map(|it| it.position);
            }
            assert_eq!(viewer.shown_mistake().map(|(it, _)| it.position), chosen);
        }
        assert!(viewer.review().is_some() && viewer.reviewing.selected > Some(0));
    }

    #[test]
    fn an_early_selection_does_not_carry_over_to_another_player() {
        let (mut viewer, mut answers) = asked();
        answers.pop();
        answers.into_iter().for_each(|answer| viewer.hear(answer));
        viewer.select_mistake(0);
        assert!(viewer.shown_mistake().is_some());
        viewer.set_owner(Owner::Named(1));
        assert!(viewer.shown_mistake().is_none());
    }
}
