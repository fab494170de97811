//! The tournament as its exported JSON has it, and what has to hold within that.

use std::collections::{BTreeMap, BTreeSet};

use minoduel_shared::protocol::{
    ExportRequest, ExportSubject, FileFormat, Format, MatchId, Name, Reply, Request, Stage,
};
use serde::Deserialize;

use super::{person::Person, tournament_name};
use crate::sim::Hall;

#[derive(Debug, Deserialize)]
pub(super) struct Bracket {
    pub format: Format,
    pub state: Stage,
    pub champion: Option<Name>,
    pub options: BTreeMap<String, String>,
    pub standings: Vec<Standing>,
    pub matches: Vec<Match>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Standing {
    pub name: Name,
    pub place: u32,
    pub wins: u32,
    pub losses: u32,
    pub status: Status,
    absence: Option<Absence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Absence {
    NeverCame,
    Dropout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    In,
    Out,
    Withdrawn,
    Champion,
}

#[derive(Debug, Deserialize)]
pub(super) struct Match {
    pub number: u32,
    players: [Option<Name>; 2],
    winner: Option<Name>,
    pub score: Option<[u32; 2]>,
    pub decision: Option<Decision>,
    id: Option<String>,
    counts: Option<bool>,
    pub withdrawal: bool,
    pub play_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Decision {
    Played,
    Walkover,
    Awarded,
    DoubleForfeit,
}

impl Match {
    /// Once both are known.
    pub fn players(&self) -> Option<[Person; 2]> {
        let [Some(one), Some(two)] = &self.players else { return None };
        Some([one, two].map(|name| Person::called(name)))
    }

    pub fn winner(&self) -> Option<Person> {
        self.winner.as_deref().map(Person::called)
    }

    pub fn is_lost_by(&self, person: Person) -> bool {
        let has_played = self.players().is_some_and(|it| it.contains(&person));
        has_played && self.decision.is_some() && self.winner() != Some(person)
    }

    pub fn id(&self) -> Option<MatchId> {
        self.id.as_ref().map(|id| id.parse().unwrap())
    }
}

impl Bracket {
    /// Asks the server for it, and checks that it agrees with itself.
    pub fn fetch(hall: &mut Hall) -> Self {
        let subject = ExportSubject::Tournament(Some(tournament_name()));
        let reply = hall.inspect(Request::Export(ExportRequest::new(subject, FileFormat::Json)));
        let Reply::Export(chunk) = reply else { panic!("{reply:?} is no export") };
        let bracket: Self = serde_json::from_slice(&chunk.bytes).unwrap();
        bracket.check_matches();
        bracket.check_records();
        bracket.check_places();
        bracket
    }

    pub fn standing(&self, person: Person) -> Option<&Standing> {
        self.standings.iter().find(|it| Person::called(&it.name) == person)
    }

    pub fn numbered(&self, number: u32) -> &Match {
        self.matches.iter().find(|it| it.number == number).expect("a match has that number")
    }

    pub fn has_counted(&self, id: MatchId) -> bool {
        self.matches.iter().any(|it| it.id() == Some(id))
    }

    fn check_matches(&self) {
        let (mut numbers, mut ids) = (BTreeSet::new(), BTreeSet::new());
        for each in &self.matches {
            assert!(numbers.insert(each.number), "two matches have one number: {each:?}");
            assert!(each.id().is_none_or(|id| ids.insert(id)), "it counts twice: {each:?}");
            assert_eq!(each.id.is_some(), each.decision == Some(Decision::Played), "{each:?}");
            assert!(each.winner.is_none() || each.players.contains(&each.winner), "{each:?}");
            let has_winner = each.decision.is_some_and(|it| it != Decision::DoubleForfeit);
            assert_eq!(each.winner.is_some(), has_winner, "{each:?}");
            if each.counts == Some(false) {
                let is_absent = |who| self.standing(who).is_some_and(|it| it.absence.is_some());
                let has_absentee = each.players().is_some_and(|it| it.into_iter().any(is_absent));
                assert!(has_absentee, "it is left out for no reason: {each:?}");
            }
            let is_open = each.decision.is_none();
            assert!(!is_open || self.state != Stage::Finished, "it is left open: {each:?}");
        }
    }

    /// Everyone has the wins and the losses that the matches give them.
    fn check_records(&self) {
        let people: BTreeSet<_> =
            self.standings.iter().map(|it| Person::called(&it.name)).collect();
        assert_eq!(people.len(), self.standings.len(), "someone is in it twice: {self:#?}");
        let counted = || self.matches.iter().filter(|it| it.counts == Some(true) && !it.play_off);
        for standing in &self.standings {
            let person = Person::called(&standing.name);
            let wins = counted().filter(|it| it.winner() == Some(person)).count() as u32;
            let losses = counted().filter(|it| it.is_lost_by(person)).count() as u32;
            assert_eq!((standing.wins, standing.losses), (wins, losses), "{person:?} in {self:#?}");
            let mut played = self.matches.iter().filter(|it| it.id.is_some());
            let has_played = played.any(|it| it.players().is_some_and(|it| it.contains(&person)));
            let never_came = standing.absence == Some(Absence::NeverCame);
            assert!(!(has_played && never_came), "{person:?} has played: {self:#?}");
        }
    }

    fn check_places(&self) {
        // Nobody is first in a tournament that has ended with no champion.
        let mut next = if self.state == Stage::Finished && self.champion.is_none() { 2 } else { 1 };
        let mut above = 0;
        for level in self.standings.chunk_by(|a, b| a.place == b.place) {
            assert_eq!(level[0].place, next.max(above + 1), "the places: {self:#?}");
            (next, above) = (level[0].place + 1, above + level.len() as u32);
        }
        if self.format == Format::RoundRobin && !self.matches.iter().any(|it| it.play_off) {
            let stayers = self
                .standings
                .iter()
                .filter(|it| it.status != Status::Withdrawn && it.absence.is_none());
            assert!(stayers.is_sorted_by(|a, b| a.wins >= b.wins), "wins come first: {self:#?}");
        }
        let Some(champion) = &self.champion else { return };
        let firsts: Vec<_> = self.standings.iter().filter(|it| it.place == 1).collect();
        assert!(matches!(firsts[..], [first] if first.name == *champion), "the title: {self:#?}");
        assert_eq!(firsts[0].absence, None, "the champion was absent: {self:#?}");
        let max_losses = match self.format {
            Format::Single => 0,
            Format::Double => 1,
            Format::RoundRobin | Format::Swiss => u32::MAX,
        };
        assert!(firsts[0].losses <= max_losses, "the champion was knocked out: {self:#?}");
    }
}
