//! The selected match or entrant of a tournament.

use minoduel_frontend::{
    app::Command,
    input::{Cursor, Key},
    online::{self, TournamentTab, TournamentView},
    tournament::BracketView,
};
use minoduel_shared::protocol::{JoinRequest, Role};

#[derive(Default)]
pub struct TournamentCursor {
    tab: TournamentTab,
    /// Among the live matches, or the standings.
    pub cursor: Cursor,
    /// In a bracket. `None` takes it to the focus.
    card: Option<(usize, usize)>,
}

/// The nearest card in a round to a place in it.
fn nearest(bracket: &BracketView, round: usize, index: usize) -> Option<(usize, usize)> {
    let cards =
        bracket.rounds.get(round)?.cards.iter().enumerate().filter(|(_, card)| card.is_some());
    Some((round, cards.map(|(at, _)| at).min_by_key(|at| at.abs_diff(index))?))
}

fn moved(
    bracket: &BracketView,
    (round, index): (usize, usize),
    key: Key,
) -> Option<(usize, usize)> {
    let cards = &bracket.rounds.get(round)?.cards;
    let is_there = |&at: &usize| cards[at].is_some();
    match key {
        Key::Left | Key::Right => {
            let other = if key == Key::Left { round.checked_sub(1)? } else { round + 1 };
            nearest(bracket, other, index * bracket.rounds.get(other)?.cards.len() / cards.len())
        }
        Key::Up => Some((round, (0..index).rfind(is_there)?)),
        Key::Down => Some((round, (index + 1..cards.len()).find(is_there)?)),
        Key::PageUp => nearest(bracket, round, index.saturating_sub(6)),
        Key::PageDown => nearest(bracket, round, index + 6),
        Key::Home => nearest(bracket, round, 0),
        Key::End => nearest(bracket, round, cards.len()),
        _ => None,
    }
}

impl TournamentCursor {
    /// Another tab starts afresh, and the standings at the person's own row.
    pub fn follow(&mut self, view: &TournamentView) {
        if self.tab != view.tab {
            *self = Self { tab: view.tab, ..Self::default() };
            let own = view
                .tables
                .iter()
                .flat_map(|table| &table.rows)
                .position(|row| row.name.highlighted);
            if view.tab != TournamentTab::Now {
                self.cursor.select(own.unwrap_or(0));
            }
        }
        // It must not move by itself from under someone who is about to press Enter.
        self.card = self.card.or(view.brackets.first().map(|bracket| bracket.focus));
    }

    pub fn card(&self, bracket: &BracketView) -> (usize, usize) {
        self.card.and_then(|(round, index)| nearest(bracket, round, index)).unwrap_or(bracket.focus)
    }

    fn command_for(&mut self, key: Key, view: &TournamentView) -> Option<online::Command> {
        let rows: Vec<_> = view.tables.iter().flat_map(|table| &table.rows).collect();
        match (view.tab, view.tables.first(), view.brackets.first()) {
            (TournamentTab::Now, ..) if key == Key::Enter => {
                let watch = |room| online::Command::Enter(JoinRequest::existing(room, Role::Watch));
                return match self.cursor.pick(&view.live) {
                    Some(duel) => Some(watch(duel.room.clone())),
                    None => view.main.as_ref().map(|main| main.command.clone()),
                };
            }
            (TournamentTab::Now, ..) => {
                let key = match key {
                    Key::Left => Key::Up,
                    Key::Right => Key::Down,
                    key => key,
                };
                self.cursor.update(key, view.live.len());
            }
            (_, Some(_), _) if key == Key::Enter => {
                return Some(online::Command::ShowEntrantMenu(
                    self.cursor.pick(&rows)?.name.text.clone(),
                ));
            }
            (_, Some(_), _) => _ = self.cursor.update(key, rows.len()),
            (.., Some(bracket)) if key == Key::Enter => {
                let (round, index) = self.card(bracket);
                return Some(online::Command::ShowMatchMenu(
                    bracket.rounds.get(round)?.cards.get(index)?.as_ref()?.number,
                ));
            }
            (.., Some(_)) if key.us_char() == Some('m') => self.card = None,
            (.., Some(bracket)) => {
                self.card = moved(bracket, self.card(bracket), key).or(self.card)
            }
            (_, None, None) => {}
        }
        None
    }

    pub fn press(&mut self, view: &TournamentView, key: Key) -> Option<Vec<Command>> {
        use Key::*;
        if !matches!(key, Left | Right | Up | Down | PageUp | PageDown | Home | End | Enter)
            && key.us_char() != Some('m')
        {
            return None;
        }
        Some(Vec::from_iter(self.command_for(key, view).map(Command::Online)))
    }
}
