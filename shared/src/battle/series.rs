//! A match of battles: rounds until a side has won enough. Who plays may change between them.

use super::{
    Battle, BattleFrame, BattleOutcome, BattleStep, Entrant, MAX_SEATS, Ranking, SeatEvent, Side,
    Teams,
};
use crate::{
    engine::{Input, Rules, Totals, Well},
    fields::Choice,
    text::Name,
    versus::{Duel, MAX_DRAWS, Reason},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleSettings {
    pub rules: Rules,
    pub first_to: u32,
    pub teams: Teams,
    pub ranking: Ranking,
}

/// What someone has done over the rounds that they were in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub entrant: Entrant,
    /// Rounds won alone. A team has its own count.
    pub wins: u32,
    pub knockouts: u32,
    pub ticks: u32,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleVerdict {
    /// A seat is one of the last round's.
    pub winner: Option<Side>,
    pub reason: Reason,
}

/// The round in play, or just ended, and what the earlier ones left.
#[derive(Clone, Debug)]
pub struct BattleSeries {
    pub(crate) settings: BattleSettings,
    pub(crate) battle: Battle,
    /// By seat, and then those who are not in this round. Only their wins count this round in.
    pub(crate) earlier: Vec<Standing>,
    pub(crate) team_wins: [u32; 4],
    pub(crate) draws_in_a_row: u32,
    pub(crate) earlier_rounds: u32,
    pub(crate) earlier_ticks: u32,
}

impl BattleSeries {
    /// Beyond this, whoever has not played for longest is forgotten.
    pub const MAX_PLAYERS: usize = 2 * MAX_SEATS;

    /// Whether a round can be played by these: two sides at least, and teams as the settings have them.
    pub fn is_playable(teams: Teams, lineup: &[Entrant]) -> bool {
        let fits = |entrant: &Entrant| match entrant.team {
            Some(team) => teams.all().contains(&team),
            None => teams == Teams::None,
        };
        let has_rival =
            |entrant: &Entrant| entrant.team.is_none() || entrant.team != lineup[0].team;
        (2..=MAX_SEATS).contains(&lineup.len())
            && lineup.iter().all(fits)
            && lineup.iter().any(has_rival)
    }

    /// The `lineup` is playable.
    pub fn new(settings: BattleSettings, seed: u64, lineup: &[Entrant]) -> Self {
        Self {
            settings,
            battle: Battle::new(settings.rules, seed, lineup),
            earlier: seated_first(lineup, Vec::new()),
            team_wins: [0; 4],
            draws_in_a_row: 0,
            earlier_rounds: 0,
            earlier_ticks: 0,
        }
    }

    /// The `lineup` is playable.
    pub fn next_round(&mut self, seed: u64, lineup: &[Entrant]) {
        (self.earlier_rounds, self.earlier_ticks) = (self.round(), self.ticks());
        self.earlier = seated_first(lineup, self.players().map(|it| self.standing(it)).collect());
        self.battle = Battle::new(self.settings.rules, seed, lineup);
    }

    /// Whether there is such a seat, and it has ticks left to play.
    pub fn is_playing(&self, seat: usize) -> bool {
        let battle = &self.battle;
        battle.all_seats().contains(&seat) && battle.is_in(seat) && battle.outcome.is_none()
    }

    /// Plays one tick of a seat that [is playing](Self::is_playing).
    pub fn step(&mut self, seat: usize, input: &Input) -> BattleStep {
        self.battle.step(seat, input, |_, _, _| {})
    }

    /// It is for a seat that [is playing](Self::is_playing).
    pub fn apply(&mut self, seat: usize, event: SeatEvent) {
        self.battle.apply(seat, event);
    }

    /// Ends a frame of a round that is not over.
    pub fn end_frame(&mut self) {
        self.battle.end_frame();
        let wins = match self.battle.outcome {
            None => return,
            Some(BattleOutcome::Drawn) => {
                return self.draws_in_a_row = self.draws_in_a_row.saturating_add(1);
            }
            Some(BattleOutcome::Won(Side::Seat(seat))) => &mut self.earlier[seat].wins,
            Some(BattleOutcome::Won(Side::Team(team))) => &mut self.team_wins[team as usize],
        };
        (*wins, self.draws_in_a_row) = (wins.saturating_add(1), 0);
    }

    /// Plays a frame, and shows `observe` each tick with its seat. `None` if it cannot follow from
    /// this state, which is then of no more use.
    pub fn play(
        &mut self,
        frame: &BattleFrame,
        observe: impl FnMut(usize, &Battle, BattleStep),
    ) -> Option<()> {
        self.play_watched(frame, observe, |_, _, _| {})
    }

    pub(crate) fn play_watched(
        &mut self,
        frame: &BattleFrame,
        mut observe: impl FnMut(usize, &Battle, BattleStep),
        mut on_lock: impl FnMut(usize, &Well, u32),
    ) -> Option<()> {
        self.battle.outcome.is_none().then_some(())?;
        for &(seat, event) in &frame.events {
            self.is_playing(seat.into()).then(|| self.apply(seat.into(), event))?;
        }
        frame.moves.read(|seat, input| {
            let may_step =
                self.is_playing(seat) && self.battle.wells[seat].tick() < Duel::MAX_TICKS;
            let step = may_step.then(|| self.battle.step(seat, input, &mut on_lock))?;
            observe(seat, &self.battle, step);
            Some(())
        })?;
        self.end_frame();
        Some(())
    }

    /// Gives back a verdict from elsewhere, unless its winner is not in the present round.
    pub fn check_verdict(&self, verdict: BattleVerdict) -> Option<BattleVerdict> {
        let mut sides = self.battle.all_seats().map(|seat| self.battle.side(seat));
        verdict.winner.is_none_or(|winner| sides.any(|side| side == winner)).then_some(verdict)
    }

    /// The verdict that the rounds have reached by themselves.
    pub fn verdict(&self) -> Option<BattleVerdict> {
        match self.battle.outcome? {
            BattleOutcome::Won(side) if self.wins(side) >= self.settings.first_to => {
                let reason = self.settings.ranking.reason(&self.battle, side);
                Some(BattleVerdict { winner: Some(side), reason })
            }
            BattleOutcome::Drawn if self.draws_in_a_row >= MAX_DRAWS => {
                Some(BattleVerdict { winner: None, reason: Reason::Draw })
            }
            _ => None,
        }
    }

    pub fn settings(&self) -> &BattleSettings {
        &self.settings
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The number of the present round, from 1.
    pub fn round(&self) -> u32 {
        self.earlier_rounds.saturating_add(1)
    }

    /// The length of all its rounds.
    pub fn ticks(&self) -> u32 {
        self.earlier_ticks.saturating_add(self.battle.ticks())
    }

    /// Everyone who has played. Those of the present round come first, and their number is their seat.
    pub fn players(&self) -> std::ops::Range<usize> {
        0..self.earlier.len()
    }

    pub fn entrant(&self, player: usize) -> &Entrant {
        &self.earlier[player].entrant
    }

    pub fn player_named(&self, name: &str) -> Option<usize> {
        self.earlier.iter().position(|standing| &*standing.entrant.name == name)
    }

    pub fn standing(&self, player: usize) -> Standing {
        let mut standing = self.earlier[player].clone();
        if let Some(well) = self.battle.wells.get(player) {
            standing.knockouts = standing.knockouts.saturating_add(self.battle.knockouts(player));
            standing.ticks = standing.ticks.saturating_add(well.tick());
        }
        Standing { totals: self.totals(player), ..standing }
    }

    pub fn totals(&self, player: usize) -> Totals {
        let mut totals = self.earlier[player].totals;
        if let Some(well) = self.battle.wells.get(player) {
            totals.add(well.totals());
        }
        totals
    }

    pub fn side(&self, player: usize) -> Side {
        self.entrant(player).team.map_or(Side::Seat(player), Side::Team)
    }

    pub fn wins(&self, side: Side) -> u32 {
        match side {
            Side::Seat(player) => self.earlier[player].wins,
            Side::Team(team) => self.team_wins[team as usize],
        }
    }

    pub fn name(&self, side: Side) -> Name {
        match side {
            Side::Seat(player) => self.entrant(player).name.clone(),
            Side::Team(team) => Name::lossy(team.name()),
        }
    }

    /// Each seat's place in the present round, from 1.
    pub fn round_places(&self) -> Vec<u32> {
        self.settings.ranking.round_places(&self.battle)
    }

    /// Each player's place in the match: the `winner` first, then by rounds won, and then by the
    /// present round.
    pub fn places(&self, winner: Option<Side>) -> Vec<u32> {
        let sides = self.players().map(|player| self.side(player));
        self.settings.ranking.places(&self.battle, winner, sides.map(|it| (it, self.wins(it))))
    }
}

/// The standings of the `lineup`, and then the rest of those `before`.
fn seated_first(lineup: &[Entrant], mut before: Vec<Standing>) -> Vec<Standing> {
    let seated = lineup.iter().cloned().map(|entrant| {
        match before.iter().position(|standing| standing.entrant.name == entrant.name) {
            Some(index) => Standing { entrant, ..before.remove(index) },
            None => {
                Standing { entrant, wins: 0, knockouts: 0, ticks: 0, totals: Totals::default() }
            }
        }
    });
    let seated: Vec<_> = seated.collect();
    seated.into_iter().chain(before).take(BattleSeries::MAX_PLAYERS).collect()
}
