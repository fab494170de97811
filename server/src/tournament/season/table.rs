//! A season's standings.

use std::{cmp::Reverse, collections::HashMap};

use minoduel_shared::protocol::{Name, Scoring, SeasonStanding, Stage};

use crate::tournament::{
    archive::{Entry, Finisher},
    season_places::SeasonPlaces,
};

/// One player's result in one tournament.
#[derive(Clone, Copy, Debug)]
pub(in crate::tournament) struct Finish<'a> {
    /// What they were called there.
    pub name: &'a Name,
    /// Its index among those that have finished.
    pub tournament: usize,
    pub place: u32,
    pub points: u32,
    /// Whether it is among their best.
    pub counts: bool,
}

pub(in crate::tournament) struct Row<'a> {
    /// As they were in their latest tournament.
    pub who: &'a Finisher,
    pub place: u32,
    pub points: u32,
    /// The latest first.
    pub finishes: Vec<Finish<'a>>,
}

pub(in crate::tournament) struct Table<'a> {
    /// Each with its id, the earliest first.
    pub tournaments: Vec<(u64, &'a Entry)>,
    pub finished: Vec<&'a Entry>,
    /// The best first.
    pub rows: Vec<Row<'a>>,
}

impl Row<'_> {
    pub fn standing(&self) -> SeasonStanding {
        SeasonStanding {
            name: self.who.name.clone(),
            place: self.place,
            points: self.points,
            played: self.finishes.len() as u32,
            best_place: self.finishes.iter().map(|it| it.place).min().unwrap_or(0),
        }
    }

    pub fn finish_in(&self, tournament: usize) -> Option<&Finish<'_>> {
        self.finishes.iter().find(|it| it.tournament == tournament)
    }

    /// Marks their `best` finishes, and adds those up.
    fn count(&mut self, best: Option<u32>) {
        let mut best_first: Vec<_> = self.finishes.iter_mut().collect();
        best_first.sort_by_key(|it| (it.place, it.tournament));
        for finish in best_first.into_iter().take(best.unwrap_or(u32::MAX) as usize) {
            finish.counts = true;
            self.points += finish.points;
        }
    }

    /// More is better: the points, then the most first places, second places and so on, and then the
    /// latest tournament in which two differ.
    fn merit(&self) -> impl Ord + use<> {
        let mut places: Vec<_> = self.finishes.iter().map(|it| Reverse(it.place)).collect();
        let latest_first: Vec<_> =
            self.finishes.iter().map(|it| (it.tournament, Reverse(it.place))).collect();
        places.sort_by(|one, two| two.cmp(one));
        (self.points, places, latest_first)
    }
}

impl<'a> Table<'a> {
    pub fn new(scoring: &Scoring, tournaments: Vec<(u64, &'a Entry)>) -> Self {
        let entries = tournaments.iter().map(|&(_, entry)| entry);
        let finished: Vec<_> = entries.filter(|it| it.summary.state == Stage::Finished).collect();
        let mut rows = Vec::<Row>::new();
        // One person has one id, or else one name: a bot or a guest has a new id each week.
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::new());
        for (tournament, entry) in finished.iter().enumerate().rev() {
            // An id comes first, since someone else may have had their name that week.
            let mut finishers: Vec<_> = entry.finishers.iter().collect();
            finishers.sort_by_key(|it| !it.player.is_some_and(|id| by_id.contains_key(&id)));
            for who in finishers {
                let name = (&who.key, who.is_bot);
                let known = [who.player.and_then(|id| by_id.get(&id)), by_name.get(&name)];
                let is_free = |&at: &usize| {
                    rows[at].finishes.last().is_none_or(|it| it.tournament != tournament)
                };
                let at = known.into_iter().flatten().copied().find(is_free).unwrap_or(rows.len());
                if at == rows.len() {
                    rows.push(Row { who, place: 0, points: 0, finishes: Vec::new() });
                }
                by_id.extend(who.player.map(|id| (id, at)));
                by_name.entry(name).or_insert(at);
                let (place, points) = (who.place, scoring.points_for(who.place));
                rows[at].finishes.push(Finish {
                    name: &who.name,
                    tournament,
                    place,
                    points,
                    counts: false,
                });
            }
        }
        rows.iter_mut().for_each(|row| row.count(scoring.best));
        let mut ranked: Vec<_> = rows.into_iter().map(|row| (row.merit(), row)).collect();
        ranked.sort_by(|(one, a), (two, b)| two.cmp(one).then(a.who.name.cmp(&b.who.name)));
        let mut place = 1;
        for level in ranked.chunk_by_mut(|(one, _), (two, _)| one == two) {
            level.iter_mut().for_each(|(_, row)| row.place = place);
            place += level.len() as u32;
        }
        Self { tournaments, finished, rows: ranked.into_iter().map(|(_, row)| row).collect() }
    }

    /// Who is first alone.
    pub fn leader(&self) -> Option<&Name> {
        let is_shared = self.rows.get(1).is_some_and(|second| second.place == 1);
        if is_shared { None } else { Some(&self.rows.first()?.who.name) }
    }

    pub fn places(&self) -> SeasonPlaces {
        let worst_first = || self.rows.iter().rev();
        SeasonPlaces {
            by_id: worst_first().filter_map(|it| Some((it.who.player?, it.place))).collect(),
            by_name: worst_first().map(|it| (it.who.key.clone(), it.place)).collect(),
        }
    }
}
