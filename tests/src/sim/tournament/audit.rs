//! Checks that the bracket, the history, the ratings and the replays agree.

use std::collections::{BTreeMap, BTreeSet};

use minoduel_shared::{
    protocol::{HostAction, MatchId, Name, Reply, Request, Sanction, Unrated},
    versus::Seat,
};
use rusqlite::Connection;

use super::{bracket::Bracket, history::StoredMatch, person::Person, promises::Promises, ratings};
use crate::sim::Hall;

pub(super) struct Audit {
    pub promises: Promises,
    /// The matches whose players have been told their new ratings.
    pub told_rated: BTreeSet<MatchId>,
    /// As it was at the last audit.
    pub history: Vec<StoredMatch>,
    /// Those who have owned their names from the start. A latecomer may be a guest.
    owners: Vec<Person>,
    /// The number that each played match has had in the bracket.
    numbers: BTreeMap<MatchId, u32>,
    database: Connection,
}

/// As the host is told.
pub(super) fn banned(hall: &mut Hall) -> Vec<Person> {
    let reply = hall.inspect(Request::Host(HostAction::ListPeople));
    let Reply::People(people) = reply else { panic!("{reply:?} is no list of people") };
    let banned = people.iter().filter(|it| it.sanctions.contains(&Sanction::Ban));
    banned.map(|it| Person::called(&it.name)).collect()
}

impl Audit {
    pub fn new(hall: &Hall, entrants: &[Person]) -> Self {
        let mut promises = Promises::default();
        entrants.iter().for_each(|&it| promises.signed_up(it));
        let (told_rated, history, numbers) = Default::default();
        let (owners, database) = (entrants.to_vec(), hall.disk().connect());
        Self { promises, told_rated, history, owners, numbers, database }
    }

    /// While the database takes no writes it is behind the bracket, so what needs all of it is left out.
    pub fn check(&mut self, hall: &mut Hall) -> Bracket {
        hall.catch_up();
        let bracket = Bracket::fetch(hall);
        self.read_history();
        ratings::check(&self.database, &self.history);
        self.promises.check(&bracket, &banned(hall));
        self.check_history_is_in(&bracket);
        self.check_numbers(&bracket);
        if !hall.disk().is_failing() {
            self.check_history_has(&bracket);
            self.check_names(&bracket);
            self.promises.stored(&bracket);
        }
        bracket
    }

    /// The history only grows, and has each match once and each person under one id.
    fn read_history(&mut self) {
        let history = StoredMatch::all(&self.database);
        let new = history.strip_prefix(&self.history[..]).expect("the history only grows");
        for played in new {
            let series = played.check_replay(&self.database);
            let may_be_too_fast =
                Seat::BOTH.iter().any(|&it| series.totals(it).pieces >= Unrated::BURST_PIECES);
            let is_between_owners = played.players.iter().all(|it| self.owners.contains(it));
            let should_be_rated =
                is_between_owners && played.reason == "top_out" && !may_be_too_fast;
            assert!(played.is_rated || !should_be_rated, "it is not rated: {played:?}");
        }
        let (mut ids, mut player_ids) = (BTreeSet::new(), BTreeMap::new());
        for played in &history {
            assert!(ids.insert(played.id), "it is stored twice: {played:?}");
            for (person, id) in played.players.into_iter().zip(played.player_ids) {
                assert_eq!(*player_ids.entry(person).or_insert(id), id, "{person:?} has two ids");
            }
        }
        for id in &self.told_rated {
            let is_rated = history.iter().any(|it| it.id == *id && it.is_rated);
            assert!(is_rated, "match {id} was said to be rated, and is not stored so");
        }
        self.history = history;
    }

    /// Every match here is the tournament's, so every win is in its bracket unless someone took it out.
    fn check_history_is_in(&self, bracket: &Bracket) {
        for played in self.history.iter().filter(|it| it.winner().is_some()) {
            let is_accounted_for = bracket.has_counted(played.id) || self.promises.excuses(played);
            assert!(is_accounted_for, "the history has {played:?}, and the bracket has not");
        }
    }

    fn check_history_has(&self, bracket: &Bracket) {
        for each in &bracket.matches {
            let Some(id) = each.id() else { continue };
            let Some(played) = self.history.iter().find(|it| it.id == id) else {
                panic!("the bracket has {each:?}, and the history has not")
            };
            let (mut players, mut score) = (played.players, played.score);
            if each.players() != Some(players) {
                players.reverse();
                score.reverse();
            }
            assert_eq!(
                (each.players(), each.winner(), each.score),
                (Some(players), played.winner(), Some(score)),
                "the bracket and the history differ on match {id}"
            );
        }
    }

    fn check_numbers(&mut self, bracket: &Bracket) {
        for each in &bracket.matches {
            if let Some(before) = each.id().and_then(|id| self.numbers.insert(id, each.number)) {
                assert_eq!(each.number, before, "a match has a new number: {each:?}");
            }
        }
    }

    pub fn owned_names(&self) -> Vec<Name> {
        let mut query = self.database.prepare_cached("SELECT name FROM players").unwrap();
        let names = query.query_map([], |row| row.get::<_, String>(0)).unwrap();
        names.map(|name| Name::lossy(&name.unwrap())).collect()
    }

    /// Whoever owns a name has it in the bracket too.
    fn check_names(&self, bracket: &Bracket) {
        for name in self.owned_names() {
            self.promises.check_name(&name);
            if let Some(standing) = bracket.standing(Person::called(&name)) {
                assert_eq!(standing.name, name, "the bracket and the players differ on a name");
            }
        }
    }
}
