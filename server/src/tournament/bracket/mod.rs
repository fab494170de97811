//! Who plays whom: a pure function of a [`Draw`] and a list of what has happened since.
//!
//! A result names its two players and not its match, so the list outlasts a latecomer, who can
//! change every match's number.

mod edit;
mod elimination;
mod round_robin;
mod standings;
mod swiss;

use std::collections::BTreeSet;

use minoduel_shared::protocol::{Decision, Format, Part};
use serde::{Deserialize, Serialize};

pub use self::standings::Placing;

/// An entrant, by the order of signing up.
pub type EntrantId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    #[serde(with = "super::stored::StoredFormat")]
    pub format: Format,
    pub has_third_place: bool,
    pub swiss_rounds: u32,
    /// The strongest first. An elimination's gaps, and the rest up to a power of two, are byes.
    pub seeds: Vec<Option<EntrantId>>,
    /// How many of a round robin's last seeds came late.
    pub latecomers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: EntrantId,
    pub loser: EntrantId,
    /// The winner's rounds first.
    pub score: [u32; 2],
    #[serde(with = "super::stored::StoredDecision")]
    pub decision: Decision,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Result(Outcome),
    Withdrawal(EntrantId),
    /// A Swiss round as it was paired, which no correction changes. `None` is a bye.
    Round(Vec<(EntrantId, Option<EntrantId>)>),
}

/// Who has one side of a match. A `usize` is another match's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Player(EntrantId),
    Nobody,
    WinnerOf(usize),
    LoserOf(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// For an earlier match.
    Waiting,
    Open,
    Decided(Outcome),
    /// There are not two to play it. Whoever is there goes on.
    Bye(Option<EntrantId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub part: Part,
    /// Within its part, from 1.
    pub round: u32,
    pub slots: [Slot; 2],
    pub state: State,
    /// Where its result is in the list, unless a withdrawal has decided it.
    entry: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Source", into = "Source")]
pub struct Bracket {
    draw: Draw,
    entries: Vec<Entry>,
    /// Round by round. None depends on a later one.
    matches: Vec<Match>,
    /// The open matches, each after its two players, the lower first.
    open: BTreeSet<([EntrantId; 2], usize)>,
    withdrawn: BTreeSet<EntrantId>,
}

/// All that is stored of a bracket. The names in it, and in its parts, never change.
#[derive(Serialize, Deserialize)]
struct Source {
    draw: Draw,
    entries: Vec<Entry>,
}

impl From<Source> for Bracket {
    fn from(Source { draw, entries }: Source) -> Self {
        Self::compute(draw, entries)
    }
}

impl From<Bracket> for Source {
    fn from(Bracket { draw, entries, .. }: Bracket) -> Self {
        Self { draw, entries }
    }
}

impl Outcome {
    pub fn walkover(winner: EntrantId, loser: EntrantId) -> Self {
        Self { winner, loser, score: [0; 2], decision: Decision::Walkover }
    }
}

impl From<Option<EntrantId>> for Slot {
    fn from(player: Option<EntrantId>) -> Self {
        player.map_or(Self::Nobody, Self::Player)
    }
}

impl Match {
    fn new(part: Part, round: u32, slots: [Slot; 2]) -> Self {
        Self { part, round, slots, state: State::Waiting, entry: None }
    }

    pub fn players(&self) -> Option<[EntrantId; 2]> {
        if let [Slot::Player(one), Slot::Player(two)] = self.slots {
            Some([one, two])
        } else {
            None
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let State::Decided(outcome) = self.state { Some(outcome) } else { None }
    }

    /// Whether it was decided by a withdrawal, and so has no result to change.
    pub fn is_forfeited(&self) -> bool {
        self.outcome().is_some() && self.entry.is_none()
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.state, State::Waiting | State::Open)
    }

    /// Who goes on from it, and who has lost it, once that is known.
    fn winner_and_loser(&self) -> Option<[Option<EntrantId>; 2]> {
        match self.state {
            State::Decided(outcome) => Some([Some(outcome.winner), Some(outcome.loser)]),
            State::Bye(winner) => Some([winner, None]),
            State::Waiting | State::Open => None,
        }
    }
}

pub fn sorted([one, two]: [EntrantId; 2]) -> [EntrantId; 2] {
    [one.min(two), one.max(two)]
}

impl Bracket {
    pub fn new(draw: Draw) -> Self {
        Self::compute(draw, []).with_next_round()
    }

    /// Entries that do not apply are left out.
    fn compute(draw: Draw, entries: impl IntoIterator<Item = Entry>) -> Self {
        let matches = match draw.format {
            Format::Single | Format::Double => elimination::matches(&draw),
            Format::RoundRobin => round_robin::matches(&draw),
            Format::Swiss => Vec::new(),
        };
        let (open, withdrawn) = Default::default();
        let mut bracket = Self { draw, entries: Vec::new(), matches, open, withdrawn };
        bracket.settle();
        entries.into_iter().for_each(|entry| bracket.apply(entry));
        bracket
    }

    /// Decides the open match of these two, if they have one.
    pub fn report(&mut self, outcome: Outcome) {
        self.apply(Entry::Result(outcome));
        self.pair_next_round();
    }

    /// They lose each match that they have left.
    pub fn withdraw(&mut self, entrant: EntrantId) {
        self.apply(Entry::Withdrawal(entrant));
        self.pair_next_round();
    }

    fn with_next_round(mut self) -> Self {
        self.pair_next_round();
        self
    }

    fn apply(&mut self, entry: Entry) {
        match &entry {
            Entry::Result(outcome) => {
                let players = sorted([outcome.winner, outcome.loser]);
                let Some(index) = self.open_match(players) else { return };
                self.open.remove(&(players, index));
                let decided = &mut self.matches[index];
                (decided.state, decided.entry) =
                    (State::Decided(*outcome), Some(self.entries.len()));
            }
            Entry::Withdrawal(entrant) if self.withdrawn.insert(*entrant) => {}
            Entry::Withdrawal(_) => return,
            Entry::Round(pairs) => {
                let round = self.rounds() + 1;
                let pair = |&(one, two): &(_, Option<_>)| {
                    Match::new(Part::Main, round, [Slot::Player(one), two.into()])
                };
                self.matches.extend(pairs.iter().map(pair));
            }
        }
        // Nothing follows from a result in the other formats, which can have very many matches.
        if self.draw.format.is_elimination() || !matches!(entry, Entry::Result(_)) {
            self.settle();
        }
        self.entries.push(entry);
    }

    /// Moves everyone on as far as they can go without playing.
    fn settle(&mut self) {
        self.open.clear();
        for index in 0..self.matches.len() {
            let (earlier, later) = self.matches.split_at_mut(index);
            let Some(this) = later.first_mut().filter(|it| it.is_pending()) else { continue };
            this.slots = elimination::advance(this, earlier);
            let present = this.slots.map(|slot| match slot {
                Slot::Player(id) => Some(Some(id).filter(|id| !self.withdrawn.contains(id))),
                Slot::Nobody => Some(None),
                Slot::WinnerOf(_) | Slot::LoserOf(_) => None,
            });
            this.state = match (present, this.players()) {
                ([None, _] | [_, None], _) => State::Waiting,
                ([Some(Some(one)), Some(Some(two))], _) => {
                    self.open.insert((sorted([one, two]), index));
                    State::Open
                }
                ([Some(Some(winner)), _], Some([_, loser]))
                | ([_, Some(Some(winner))], Some([loser, _])) => {
                    State::Decided(Outcome::walkover(winner, loser))
                }
                ([Some(one), Some(two)], _) => State::Bye(one.or(two)),
            };
        }
    }

    pub fn open_match(&self, players: [EntrantId; 2]) -> Option<usize> {
        let players = sorted(players);
        self.open.range((players, 0)..=(players, usize::MAX)).next_back().map(|&(_, index)| index)
    }

    /// The open matches to start now, the earliest first, so that nobody has two at once.
    pub fn startable(&self, mut busy: BTreeSet<EntrantId>) -> Vec<(usize, [EntrantId; 2])> {
        let open = self.matches.iter().enumerate().filter(|(_, it)| it.state == State::Open);
        let mut open: Vec<_> =
            open.filter_map(|(index, it)| Some((index, it.players()?))).collect();
        // A latecomer's matches are listed last, and must not all be left until the end.
        let late = &self.draw.seeds[self.draw.seeds.len().saturating_sub(self.draw.latecomers)..];
        open.sort_by_key(|(_, players)| !players.iter().any(|&id| late.contains(&Some(id))));
        let mut take = |&(_, players): &(usize, [EntrantId; 2])| {
            let is_free = players.iter().all(|id| !busy.contains(id));
            busy.extend(is_free.then_some(players).into_iter().flatten());
            is_free
        };
        open.into_iter().filter(&mut take).collect()
    }

    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// Every result that was reported, the earliest first.
    pub fn results(&self) -> impl Iterator<Item = Outcome> {
        self.entries
            .iter()
            .filter_map(|entry| if let Entry::Result(it) = entry { Some(*it) } else { None })
    }

    pub fn entrants(&self) -> impl Iterator<Item = EntrantId> {
        self.draw.seeds.iter().flatten().copied()
    }

    pub fn has_withdrawn(&self, entrant: EntrantId) -> bool {
        self.withdrawn.contains(&entrant)
    }

    pub fn is_over(&self) -> bool {
        self.open.is_empty()
    }

    fn rounds(&self) -> u32 {
        self.matches.last().map_or(0, |last| last.round)
    }
}

#[cfg(test)]
mod tests;
