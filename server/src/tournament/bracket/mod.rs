//! Who plays whom: a pure function of a [`Draw`] and a log of what has happened since.
//!
//! A result in the log names its two players and not its match, so the log outlasts a change to the draw.

mod draw;
mod edit;
mod elimination;
mod matches;
mod placing;
mod play_off;
mod pool_tables;
mod pools;
mod rematches;
mod round_robin;
mod standings;
mod swiss;

use std::collections::BTreeSet;

use minoduel_shared::protocol::{Decision, Part};

use self::standings::Facts;
pub use self::{
    draw::{Draw, System},
    elimination::Elimination,
    matches::{EntrantId, Match, Outcome, Pair, Slot, State, sorted},
    placing::Placing,
    pools::Pools,
    round_robin::RoundRobin,
    standings::Standings,
    swiss::{Pairings, Swiss},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Result(Outcome),
    Withdrawal(EntrantId),
    /// A Swiss round as it was paired, which no correction changes.
    Round(Pairings),
    /// These were level for the title.
    PlayOff(Vec<EntrantId>),
    /// They were there at the end, though they had nobody to play.
    Presence(EntrantId),
    /// They have said ready for the first time.
    Ready(EntrantId),
    /// The bracket is drawn from their tables as they are here, so a correction draws it again.
    PoolsEnded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    draw: Draw,
    log: Vec<Entry>,
    /// Round by round. None depends on a later one.
    matches: Vec<Match>,
    /// The indices of the open matches, each after its two players, the lower first.
    open: BTreeSet<(Pair, usize)>,
    withdrawn: BTreeSet<EntrantId>,
    /// Those who are known to have been there.
    came: BTreeSet<EntrantId>,
    /// The pools' tables, once they have ended. A withdrawal from the bracket does not change them.
    ended_pools: Option<Vec<Standings>>,
}

impl Bracket {
    pub fn new(draw: Draw) -> Self {
        Self::compute(draw, []).advanced()
    }

    /// Entries that do not apply are left out. The draw's entrants must be numbered from 0, and the
    /// log must name no others.
    pub fn compute(draw: Draw, log: impl IntoIterator<Item = Entry>) -> Self {
        let (matches, (open, withdrawn, came)) = (draw.layout(), Default::default());
        let mut bracket =
            Self { draw, log: Vec::new(), matches, open, withdrawn, came, ended_pools: None };
        bracket.settle();
        log.into_iter().for_each(|entry| bracket.apply(entry));
        bracket
    }

    /// Decides the open match of these two, if they have one.
    pub fn report(&mut self, outcome: Outcome) {
        self.apply(Entry::Result(outcome));
        self.advance();
    }

    /// Notes that they have answered a call, and so have come, whatever becomes of the match.
    pub fn note_ready(&mut self, entrant: EntrantId) {
        self.apply(Entry::Ready(entrant));
    }

    /// At the end, notes who is there of those who have had no match to show it. Only they can be
    /// placed by walkovers alone.
    pub fn confirm_presence(&mut self, is_here: impl Fn(EntrantId) -> bool) {
        if !self.is_over() || self.draw.has_old_ranking {
            return;
        }
        let called: BTreeSet<_> = self.results().flat_map(|it| it.players).collect();
        let is_unproven = |id: &EntrantId| {
            [&called, &self.withdrawn, &self.came].iter().all(|known| !known.contains(id))
        };
        let present: Vec<_> =
            self.draw.entrants().filter(is_unproven).filter(|&id| is_here(id)).collect();
        present.into_iter().for_each(|id| self.apply(Entry::Presence(id)));
        self.advance();
    }

    /// Draws the bracket after the pools, or pairs the next round or the play-off, if one is due.
    fn advance(&mut self) {
        if !self.is_over() {
            return;
        }
        if self.is_in_pools() {
            return self.apply(Entry::PoolsEnded);
        }
        let table = || self.standings_if(false).rows;
        let round =
            if self.has_play_off() { None } else { self.draw.next_round(&self.matches, table) };
        self.apply(match round {
            Some(pairings) => Entry::Round(pairings),
            None => Entry::PlayOff(self.standings().level_for_title),
        });
    }

    fn advanced(mut self) -> Self {
        self.advance();
        self
    }

    fn apply(&mut self, entry: Entry) {
        let applies = match &entry {
            Entry::Result(outcome) => self.decide(*outcome),
            Entry::Withdrawal(id) => self.withdrawn.insert(*id),
            Entry::Presence(id) => self.came.insert(*id),
            Entry::Ready(id) => {
                let is_news = self.came.insert(*id);
                if is_news {
                    self.fix_way_of(&[*id]);
                }
                is_news
            }
            Entry::Round(pairings) => {
                let round = self.rounds(Part::Main) + 1;
                let pair = |&(one, two): &(_, Option<_>)| {
                    Match::new(Part::Main, round, [Slot::Player(one), two.into()])
                };
                !self.has_play_off() && self.add_round(pairings.iter().map(pair).collect())
            }
            Entry::PoolsEnded => self.end_pools(),
            Entry::PlayOff(level) => {
                level.len() > 1
                    && *level == self.standings().level_for_title
                    && self.add_round(play_off::layout(level, self.rounds(Part::PlayOff) + 1))
            }
        };
        if !applies {
            return;
        }
        // Nothing follows from a result in the other formats, which can have very many matches.
        if self.is_eliminating() || !matches!(entry, Entry::Result(_)) {
            self.settle();
        }
        self.log.push(entry);
    }

    /// Returns whether it was time to.
    fn end_pools(&mut self) -> bool {
        let (System::Elimination(elimination), Some(pools), true) =
            (self.draw.system, self.draw.pools, self.is_in_pools() && self.is_over())
        else {
            return false;
        };
        let (tables, count) = (self.pool_tables(), self.matches.len());
        let bracket = elimination.layout(&pools.bracket_seeds(&tables));
        self.ended_pools = Some(tables);
        self.add_round(bracket.into_iter().map(|it| it.shifted(count)).collect())
    }

    /// Returns whether its two have an open match.
    fn decide(&mut self, outcome: Outcome) -> bool {
        let Some(index) = self.open_index(outcome.players) else { return false };
        self.open.remove(&(sorted(outcome.players), index));
        self.came.extend(outcome.attendees());
        self.fix_way_of(&outcome.players);
        let decided = &mut self.matches[index];
        (decided.state, decided.entry) = (State::Decided(outcome), Some(self.log.len()));
        decided.is_fixed = true;
        true
    }

    /// Play has gone on from the byes and walkovers that have brought these here, so those stand.
    fn fix_way_of(&mut self, entrants: &[EntrantId]) {
        if self.is_eliminating() {
            for each in self.matches.iter_mut().filter(|it| !it.is_pending()) {
                each.is_fixed |= each.entrants().any(|id| entrants.contains(&id));
            }
        }
    }

    /// It is paired from the results so far, so those stay as they are. Returns whether it has a match.
    fn add_round(&mut self, round: Vec<Match>) -> bool {
        for earlier in &mut self.matches {
            earlier.is_fixed = !earlier.is_pending();
        }
        let count = self.matches.len();
        let numbered = round.into_iter().zip(count as u32 + 1..);
        self.matches.extend(numbered.map(|(each, number)| Match { number, ..each }));
        self.matches.len() > count
    }

    /// Moves everyone on as far as they can go without playing. It goes by who has withdrawn, and
    /// not by when, so the order of withdrawals decides nothing.
    fn settle(&mut self) {
        self.open.clear();
        for index in 0..self.matches.len() {
            if self.matches[index].is_fixed {
                continue;
            }
            let slots = self.matches[index].filled_slots(&self.matches[..index]);
            let state = self.state_of(slots);
            let each = &mut self.matches[index];
            (each.slots, each.state) = (slots, state);
            each.is_fixed = self.draw.has_old_ranking && !each.is_pending();
            if let (State::Open, Some(players)) = (state, each.players()) {
                self.open.insert((sorted(players), index));
            }
        }
    }

    /// That of a match with no result.
    fn state_of(&self, slots: [Slot; 2]) -> State {
        let by_withdrawal =
            |outcome| State::Decided(Outcome { decision: Decision::Withdrawal, ..outcome });
        let is_old = self.draw.has_old_ranking;
        match slots {
            [Slot::Player(one), Slot::Player(two)] => {
                match [one, two].map(|id| self.has_withdrawn(id)) {
                    [false, false] => State::Open,
                    [false, true] => by_withdrawal(Outcome::walkover(one, two)),
                    [true, false] => by_withdrawal(Outcome::walkover(two, one)),
                    [true, true] if is_old => State::Bye(None),
                    [true, true] => by_withdrawal(Outcome::double_forfeit([one, two])),
                }
            }
            // A bye must not lift someone who has left. One who never came is last anyway, and goes
            // on so that their first match is still there to be forfeited.
            [Slot::Player(only), Slot::Nobody] | [Slot::Nobody, Slot::Player(only)] => {
                let stops = self.has_withdrawn(only) && (is_old || self.came.contains(&only));
                State::Bye(if stops { None } else { Some(only) })
            }
            [Slot::Nobody, Slot::Nobody] => State::Bye(None),
            _ => State::Waiting,
        }
    }

    fn open_index(&self, players: Pair) -> Option<usize> {
        let players = sorted(players);
        self.open.range((players, 0)..=(players, usize::MAX)).next_back().map(|&(_, index)| index)
    }

    pub fn open_match(&self, players: Pair) -> Option<&Match> {
        Some(&self.matches[self.open_index(players)?])
    }

    /// Whether it is the match that a result of its two would decide. A Swiss can repeat a pairing,
    /// and if both matches are open, the later one is played first.
    pub fn is_due(&self, each: &Match) -> bool {
        each.state == State::Open
            && each.players().and_then(|it| self.open_match(it)).map(|it| it.number)
                == Some(each.number)
    }

    pub fn numbered(&self, number: u32) -> Option<&Match> {
        self.matches.iter().find(|it| it.number == number)
    }

    /// The open matches to start now, the earliest first, so that nobody has two at once.
    pub fn startable(&self, mut busy: BTreeSet<EntrantId>) -> Vec<(&Match, Pair)> {
        let open = self.matches.iter().filter(|it| self.is_due(it));
        let mut open: Vec<_> = open.filter_map(|it| Some((it, it.players()?))).collect();
        let hurried = self.draw.hurried();
        open.sort_by_key(|(_, players)| !players.iter().any(|&id| hurried.contains(&Some(id))));
        open.retain(|(_, players)| {
            let is_free = players.iter().all(|id| !busy.contains(id));
            if is_free {
                busy.extend(players);
            }
            is_free
        });
        open
    }

    pub fn standings(&self) -> Standings {
        self.standings_if(self.is_over())
    }

    fn standings_if(&self, is_over: bool) -> Standings {
        Standings::of(&Facts { pools: &self.pool_tables(), ..self.facts(is_over) })
    }

    fn facts(&self, is_over: bool) -> Facts<'_> {
        let Self { draw, matches, withdrawn, came, .. } = self;
        Facts { draw, matches, pools: &[], withdrawn, came, is_over }
    }

    pub fn pool_tables(&self) -> Vec<Standings> {
        let so_far = || Some(self.draw.pools?.tables(&self.facts(false)));
        self.ended_pools.clone().or_else(so_far).unwrap_or_default()
    }

    fn is_in_pools(&self) -> bool {
        self.draw.pools.is_some() && self.ended_pools.is_none()
    }

    /// Whether a result now decides who plays a later match.
    fn is_eliminating(&self) -> bool {
        self.draw.is_elimination() && !self.is_in_pools()
    }

    pub fn draw(&self) -> &Draw {
        &self.draw
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// Every result that was reported, the earliest first.
    pub fn results(&self) -> impl Iterator<Item = Outcome> {
        self.log.iter().filter_map(|it| if let Entry::Result(it) = it { Some(*it) } else { None })
    }

    pub fn has_withdrawn(&self, entrant: EntrantId) -> bool {
        self.withdrawn.contains(&entrant)
    }

    pub fn has_come(&self, entrant: EntrantId) -> bool {
        self.came.contains(&entrant)
    }

    pub fn is_over(&self) -> bool {
        self.open.is_empty()
    }

    fn has_play_off(&self) -> bool {
        self.rounds(Part::PlayOff) > 0
    }

    /// How many there are of the last part, if that is this one.
    fn rounds(&self, part: Part) -> u32 {
        self.matches.last().filter(|last| last.part == part).map_or(0, |last| last.round)
    }
}

#[cfg(test)]
mod tests;
