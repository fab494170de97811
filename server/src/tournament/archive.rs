//! The places of every finished tournament, to be found by player or by season without reading the rest.

use std::collections::{BTreeSet, HashMap};

use minoduel_shared::protocol::{
    Absence, Name, PlayerId, Stage, TournamentPlace, TournamentSummary,
};

use super::model::Tournament;
use crate::identity::NameKey;

/// With the longest names, this many still fit in a profile.
const MAX_PLACES_LISTED: usize = 300;

/// Someone who came to a tournament.
#[derive(Clone, Debug)]
pub(super) struct Finisher {
    pub name: Name,
    pub key: NameKey,
    pub player: Option<PlayerId>,
    pub is_bot: bool,
    pub place: u32,
}

pub(super) struct Entry {
    pub summary: TournamentSummary,
    /// The best first. There are none unless it has finished.
    pub finishers: Vec<Finisher>,
    season: Option<u64>,
    is_unlisted: bool,
}

/// What a tournament is filed under.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Heading {
    Player(PlayerId),
    /// A place goes with its name too, for those who were typed in, for bots, and after `free-name`.
    Name(NameKey),
    Season(u64),
}

impl Entry {
    fn headings(&self) -> impl Iterator<Item = Heading> {
        let players = self.finishers.iter().filter_map(|it| it.player).map(Heading::Player);
        let names = self.finishers.iter().map(|it| Heading::Name(it.key.clone()));
        players.chain(names).chain(self.season.map(Heading::Season))
    }
}

#[derive(Default)]
pub(super) struct Archive {
    /// By tournament.
    entries: HashMap<u64, Entry>,
    index: HashMap<Heading, BTreeSet<u64>>,
}

impl Archive {
    /// Files it as it is now.
    pub fn file(&mut self, tournament: &Tournament) {
        self.remove(tournament.id);
        let finished = tournament.bracket().filter(|_| tournament.state() == Stage::Finished);
        let standings = finished.map(|it| it.standings());
        let came = standings
            .iter()
            .flat_map(|it| &it.rows)
            .filter(|it| it.absence != Some(Absence::NeverCame));
        let finishers = came.map(|row| {
            let entrant = &tournament.entrants.list[row.entrant];
            let (name, key) = (entrant.name.clone(), NameKey::of(&entrant.name));
            Finisher { name, key, player: entrant.player, is_bot: entrant.is_bot, place: row.place }
        });
        let entry = Entry {
            finishers: finishers.collect(),
            summary: tournament.summary(standings.and_then(|it| it.champion)),
            season: tournament.terms.season,
            is_unlisted: tournament.is_unlisted(),
        };
        for heading in entry.headings() {
            self.index.entry(heading).or_default().insert(tournament.id);
        }
        self.entries.insert(tournament.id, entry);
    }

    pub fn remove(&mut self, id: u64) {
        for heading in self.entries.remove(&id).iter().flat_map(Entry::headings) {
            if self.index.get_mut(&heading).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                self.index.remove(&heading);
            }
        }
    }

    /// Each with its id, the earliest first.
    fn under(&self, headings: impl IntoIterator<Item = Heading>) -> Vec<(u64, &Entry)> {
        let ids = headings.into_iter().filter_map(|it| self.index.get(&it)).flatten();
        let mut entries: Vec<_> = ids.map(|&id| (id, &self.entries[&id])).collect();
        entries.sort_by_key(|&(id, it)| (it.summary.date, it.summary.created, id));
        entries.dedup_by_key(|&mut (id, _)| id);
        entries
    }

    pub fn of_season(&self, season: u64) -> Vec<(u64, &Entry)> {
        self.under([Heading::Season(season)])
    }

    /// The latest first.
    pub fn places_of(&self, name: &Name, player: Option<PlayerId>) -> Vec<TournamentPlace> {
        let key = NameKey::of(name);
        let headings = player.map(Heading::Player).into_iter().chain([Heading::Name(key.clone())]);
        let place = |(_, Entry { summary, finishers, .. }): (_, &Entry)| {
            let by_id = finishers.iter().find(|it| player.is_some() && it.player == player);
            // Whoever takes a bot's name does not get its places.
            let is_namesake = |it: &&Finisher| it.key == key && !(it.is_bot && player.is_some());
            Some(TournamentPlace {
                name: summary.name.clone(),
                place: by_id.or_else(|| finishers.iter().find(is_namesake))?.place,
                entrants: summary.entrants,
                date: summary.date,
                season: summary.season.clone(),
            })
        };
        let listed = self.under(headings).into_iter().filter(|(_, it)| !it.is_unlisted);
        listed.rev().filter_map(place).take(MAX_PLACES_LISTED).collect()
    }
}
