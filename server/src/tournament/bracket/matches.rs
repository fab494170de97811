//! One match of a bracket: who plays it, and what has become of it.

use minoduel_shared::protocol::{Decision, Part};

/// An entrant, by their position in the tournament's list.
pub type EntrantId = usize;
pub type Pair = [EntrantId; 2];

pub fn sorted([one, two]: Pair) -> Pair {
    [one.min(two), one.max(two)]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The winner first.
    pub players: Pair,
    /// Without one, both have forfeited.
    pub has_winner: bool,
    /// In the order of `players`.
    pub score: [u32; 2],
    pub decision: Decision,
}

impl Outcome {
    pub fn win(players: Pair, score: [u32; 2], decision: Decision) -> Self {
        Self { players, has_winner: true, score, decision }
    }

    pub fn walkover(winner: EntrantId, loser: EntrantId) -> Self {
        Self::win([winner, loser], [0; 2], Decision::Walkover)
    }

    pub fn double_forfeit(players: Pair) -> Self {
        Self { has_winner: false, ..Self::win(sorted(players), [0; 2], Decision::Walkover) }
    }

    pub fn winner(&self) -> Option<EntrantId> {
        self.has_winner.then_some(self.players[0])
    }

    pub fn losers(&self) -> &[EntrantId] {
        &self.players[usize::from(self.has_winner)..]
    }

    /// Those who lost it without playing.
    pub fn absentees(&self) -> &[EntrantId] {
        if self.decision.is_forfeit() { self.losers() } else { &[] }
    }

    /// Those whom it shows to have been there. A rival's withdrawal shows nothing.
    pub fn attendees(&self) -> &[EntrantId] {
        match self.decision {
            Decision::Played(_) | Decision::Awarded => &self.players,
            Decision::Walkover => &self.players[..usize::from(self.has_winner)],
            Decision::Withdrawal => &[],
        }
    }
}

/// Who has one side of a match. A `usize` is another match's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Player(EntrantId),
    Nobody,
    WinnerOf(usize),
    LoserOf(usize),
}

impl From<Option<EntrantId>> for Slot {
    fn from(player: Option<EntrantId>) -> Self {
        player.map_or(Self::Nobody, Self::Player)
    }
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
    /// What people know it by, from 1. Unlike its index, it never changes.
    pub number: u32,
    pub part: Part,
    /// Within its part, from 1.
    pub round: u32,
    /// Its slots as they were drawn.
    pub(super) sources: [Slot; 2],
    pub slots: [Slot; 2],
    pub state: State,
    /// Where its result is in the log, unless a withdrawal has decided it.
    pub(super) entry: Option<usize>,
    /// Until play has gone on from a walkover, its winner can still withdraw from it too.
    pub(super) is_fixed: bool,
}

impl Match {
    /// It is numbered when it is added to a bracket.
    pub(super) fn new(part: Part, round: u32, sources: [Slot; 2]) -> Self {
        let (slots, state) = (sources, State::Waiting);
        Self { number: 0, part, round, sources, slots, state, entry: None, is_fixed: false }
    }

    pub fn players(&self) -> Option<Pair> {
        let [Slot::Player(one), Slot::Player(two)] = self.slots else { return None };
        Some([one, two])
    }

    /// Those of its two who are known.
    pub fn entrants(&self) -> impl Iterator<Item = EntrantId> + use<> {
        self.slots.into_iter().filter_map(|slot| match slot {
            Slot::Player(id) => Some(id),
            _ => None,
        })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let State::Decided(outcome) = self.state { Some(outcome) } else { None }
    }

    /// The same with other ids, if both its players have one.
    pub(super) fn between(&self, id_of: impl Fn(EntrantId) -> Option<EntrantId>) -> Option<Self> {
        let ids = |[one, two]: Pair| Some([id_of(one)?, id_of(two)?]);
        let slots = ids(self.players()?)?.map(Slot::Player);
        let state = match self.state {
            State::Decided(it) => State::Decided(Outcome { players: ids(it.players)?, ..it }),
            state => state,
        };
        Some(Self { sources: slots, slots, state, ..*self })
    }

    /// For a bracket that has so many matches put in front of it.
    pub(super) fn shifted(self, count: usize) -> Self {
        let sources = self.sources.map(|slot| match slot {
            Slot::WinnerOf(index) => Slot::WinnerOf(index + count),
            Slot::LoserOf(index) => Slot::LoserOf(index + count),
            Slot::Player(_) | Slot::Nobody => slot,
        });
        Self { sources, slots: sources, ..self }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.state, State::Waiting | State::Open)
    }

    /// Who goes on from it as its winner, and who as its loser, once that is known.
    pub(super) fn winner_and_loser(&self) -> Option<[Option<EntrantId>; 2]> {
        match self.state {
            State::Decided(outcome) if outcome.has_winner => Some(outcome.players.map(Some)),
            State::Decided(_) => Some([None; 2]),
            State::Bye(winner) => Some([winner, None]),
            State::Waiting | State::Open => None,
        }
    }

    /// Its slots, with all that the `earlier` matches have settled.
    pub(super) fn filled_slots(&self, earlier: &[Self]) -> [Slot; 2] {
        // The final is played again only if the losers' bracket has won it.
        if self.part == Part::Reset
            && let Some(last) = earlier.last().filter(|last| !last.is_pending())
            && last.outcome().and_then(|it| it.winner()).map(Slot::Player) != Some(last.slots[1])
        {
            return [Slot::Nobody; 2];
        }
        self.sources.map(|slot| {
            let (source, side) = match slot {
                Slot::WinnerOf(index) => (&earlier[index], 0),
                Slot::LoserOf(index) => (&earlier[index], 1),
                Slot::Player(_) | Slot::Nobody => return slot,
            };
            source.winner_and_loser().map_or(slot, |both| both[side].into())
        })
    }
}
