//! One round.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{
    Cause, Entrant, Flight, Flights, MAX_SEATS, Out, SeatEvent, Senders, Side, Targeting, Team,
};
use crate::{
    engine::{Attacks, Checksum, Input, Lock, Pcg32, Rules, Well},
    versus::Duel,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleOutcome {
    Won(Side),
    /// Sides share the first place, or the round has lasted [`Duel::MAX_TICKS`].
    Drawn,
}

/// What became of the lines that left a well in one tick, and of those that were coming at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BattleStep {
    /// Lines in flight that were cancelled, each at the cost of one line.
    pub cancelled: u32,
    /// Lines that had no enemy to go to, or whose target has gone out.
    pub vanished: u32,
}

/// All of a seat's state that is not in its well.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BattleSeat {
    pub team: Option<Team>,
    pub flights: Flights,
    pub senders: Senders,
    pub targeting: Targeting,
    pub lost_ticks: u32,
    pub lines_aimed_at: u32,
    pub last_target: Option<usize>,
    pub last_attacker: Option<usize>,
    /// The last enemy whose garbage entered the well.
    pub last_hit_by: Option<usize>,
    pub out: Option<Out>,
}

#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) wells: Vec<Well>,
    pub(crate) seats: Vec<BattleSeat>,
    pub(crate) targets: Pcg32,
    pub(crate) frames: u32,
    pub(crate) outcome: Option<BattleOutcome>,
}

impl Battle {
    /// Everyone gets the same pieces. There are at least two in `lineup`, and [`MAX_SEATS`](super::MAX_SEATS) at most.
    pub(super) fn new(rules: Rules, seed: u64, lineup: &[Entrant]) -> Self {
        let well = |entrant: &Entrant| Well::with_handicap(rules, seed, entrant.handicap);
        let seat = |entrant: &Entrant| BattleSeat { team: entrant.team, ..BattleSeat::default() };
        Self {
            wells: lineup.iter().map(well).collect(),
            seats: lineup.iter().map(seat).collect(),
            targets: Pcg32::new(seed, Targeting::STREAM),
            frames: 0,
            outcome: None,
        }
    }

    /// Plays one tick of a seat that is in. After each lock, `on_lock` gets the seat, its well and
    /// the lines in flight toward it.
    pub(super) fn step(
        &mut self,
        seat: usize,
        input: &Input,
        mut on_lock: impl FnMut(usize, &Well, u32),
    ) -> BattleStep {
        let (well, state) = (&mut self.wells[seat], &mut self.seats[seat]);
        while let Some(Flight { lines, from, .. }) = state.flights.take_due(well.tick()) {
            well.receive(lines);
            state.senders.add(from, lines);
        }
        let mut attacks = well.play(input, |well, lock| {
            state.follow_lock(lock, well);
            on_lock(seat, well, state.flights.lines());
        });
        let (cancelled, has_lost) = (state.flights.cancel(&mut attacks), well.loss().is_some());
        let unaimed = self.launch(seat, &attacks);
        let orphaned = if has_lost { self.put_out(seat, Cause::ToppedOut) } else { 0 };
        BattleStep { cancelled, vanished: unaimed.saturating_add(orphaned) }
    }

    /// Sends all of `attacks` to one target. Returns the lines for which there is none.
    fn launch(&mut self, from: usize, attacks: &Attacks) -> u32 {
        let total = attacks.total();
        let Some(to) = (total > 0).then(|| self.draw_target(from)).flatten() else { return total };
        let due = self.wells[to].tick() + self.rules().travel();
        self.seats[from].last_target = Some(to);
        let target = &mut self.seats[to];
        for &lines in attacks.0.iter().filter(|&&lines| lines > 0) {
            target.flights.add(Flight { due, lines, from });
        }
        target.lines_aimed_at = target.lines_aimed_at.saturating_add(total);
        target.last_attacker = Some(from);
        0
    }

    /// It is for a seat that is in.
    pub(super) fn apply(&mut self, seat: usize, event: SeatEvent) {
        let state = &mut self.seats[seat];
        match event {
            SeatEvent::Target(targeting) => state.targeting = targeting,
            SeatEvent::Lost(ticks) => state.lost_ticks = state.lost_ticks.saturating_add(ticks),
            SeatEvent::Left => _ = self.put_out(seat, Cause::Left),
            SeatEvent::TimedOut => _ = self.put_out(seat, Cause::TimedOut),
        }
    }

    /// Returns the lines that were in flight toward it.
    fn put_out(&mut self, seat: usize, cause: Cause) -> u32 {
        self.seats[seat].out = Some(Out { cause, frame: self.frames });
        std::mem::take(&mut self.seats[seat].flights).lines()
    }

    /// A round can end only here.
    pub(super) fn end_frame(&mut self) {
        self.frames = self.frames.saturating_add(1);
        self.outcome = self.find_outcome();
    }

    pub(crate) fn find_outcome(&self) -> Option<BattleOutcome> {
        let (tick, survivors) = (|seat: usize| self.wells[seat].tick(), || self.survivors());
        let (last_out, leader) = (self.last_out(), survivors().map(tick).max());
        let decided = match (leader, self.only_side(survivors())) {
            (None, _) => {
                let first = self.all_seats().filter(|&seat| Some(tick(seat)) == last_out);
                Some(self.only_side(first).map_or(BattleOutcome::Drawn, BattleOutcome::Won))
            }
            // A team does not wait long for a member who lags.
            (Some(leader), Some(side)) => {
                let have_all_passed = survivors().all(|seat| Some(tick(seat)) > last_out);
                let is_far_past = leader > last_out.unwrap_or(0) + self.rules().travel();
                (have_all_passed || is_far_past).then_some(BattleOutcome::Won(side))
            }
            (Some(_), None) => None,
        };
        decided.or((leader >= Some(Duel::MAX_TICKS)).then_some(BattleOutcome::Drawn))
    }

    fn only_side(&self, seats: impl Iterator<Item = usize>) -> Option<Side> {
        let mut sides = seats.map(|seat| self.side(seat));
        sides.next().filter(|&first| sides.all(|side| side == first))
    }

    /// The latest tick at which a seat has gone out.
    pub(super) fn last_out(&self) -> Option<u32> {
        self.all_seats().filter(|&seat| !self.is_in(seat)).map(|seat| self.wells[seat].tick()).max()
    }

    /// Whether `other` is in, and on another side.
    pub fn is_enemy(&self, seat: usize, other: usize) -> bool {
        other < self.seats.len() && self.is_in(other) && self.side(other) != self.side(seat)
    }

    /// The seats among which chance chooses the target of `seat`'s next attack.
    pub fn likely_targets(&self, seat: usize, targeting: Targeting) -> ArrayVec<usize, MAX_SEATS> {
        let named = match targeting {
            Targeting::Payback => self.seats[seat].last_attacker,
            Targeting::Seat(chosen) => Some(chosen),
            Targeting::Even | Targeting::Random | Targeting::Knockout => None,
        };
        if let Some(named) = named.filter(|&named| self.is_enemy(seat, named)) {
            return [named].into_iter().collect();
        }
        let rank = |other: usize| match targeting {
            Targeting::Random => 0,
            Targeting::Knockout => u32::MAX - self.wells[other].board().height(),
            _ => self.seats[other].lines_aimed_at,
        };
        let enemies = || self.all_seats().filter(|&other| self.is_enemy(seat, other));
        let best = enemies().map(rank).min();
        enemies().filter(|&other| Some(rank(other)) == best).collect()
    }

    fn draw_target(&mut self, seat: usize) -> Option<usize> {
        let likely = self.likely_targets(seat, self.seats[seat].targeting);
        (!likely.is_empty()).then(|| likely[self.targets.below(likely.len() as u32) as usize])
    }

    pub fn outcome(&self) -> Option<BattleOutcome> {
        self.outcome
    }

    pub fn rules(&self) -> &Rules {
        self.wells[0].rules()
    }

    pub fn wells(&self) -> &[Well] {
        &self.wells
    }

    pub fn all_seats(&self) -> Range<usize> {
        0..self.seats.len()
    }

    pub fn survivors(&self) -> impl Iterator<Item = usize> {
        self.all_seats().filter(|&seat| self.is_in(seat))
    }

    pub fn is_in(&self, seat: usize) -> bool {
        self.seats[seat].out.is_none()
    }

    pub fn out(&self, seat: usize) -> Option<Out> {
        self.seats[seat].out
    }

    pub fn side(&self, seat: usize) -> Side {
        self.seats[seat].team.map_or(Side::Seat(seat), Side::Team)
    }

    /// How many frames have been played.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// A seat's ticks with those that it has lost: how far it has come by the round clock.
    pub fn clock(&self, seat: usize) -> u32 {
        self.wells[seat].tick().saturating_add(self.seats[seat].lost_ticks)
    }

    /// The round's length so far, by the seat that has come furthest. It is 0 until one has played.
    pub fn ticks(&self) -> u32 {
        let has_begun = self.wells.iter().any(|well| well.tick() > 0);
        let furthest =
            if has_begun { self.all_seats().map(|seat| self.clock(seat)).max() } else { None };
        furthest.unwrap_or(0).min(2 * Duel::MAX_TICKS)
    }

    pub fn lost_ticks(&self, seat: usize) -> u32 {
        self.seats[seat].lost_ticks
    }

    pub fn in_flight(&self, seat: usize) -> u32 {
        self.seats[seat].flights.lines()
    }

    pub fn targeting(&self, seat: usize) -> Targeting {
        self.seats[seat].targeting
    }

    /// Where a seat's latest attack went.
    pub fn last_target(&self, seat: usize) -> Option<usize> {
        self.seats[seat].last_target
    }

    /// Who gets the credit for a seat that is out.
    pub fn knocked_out_by(&self, seat: usize) -> Option<usize> {
        if !self.is_in(seat) { self.seats[seat].last_hit_by } else { None }
    }

    pub fn knockouts(&self, seat: usize) -> u32 {
        self.all_seats().filter(|&other| self.knocked_out_by(other) == Some(seat)).count() as u32
    }

    /// A hash of the whole round's state, as `docs/protocol.md` specifies it.
    pub fn checksum(&self) -> u64 {
        let optional = |value: Option<usize>| value.map_or(0, |value| value as u64 + 1);
        let mut sum = Checksum::new();
        sum.add([self.frames.into(), self.targets.state]);
        for (well, seat) in self.wells.iter().zip(&self.seats) {
            sum.add([u64::from(well.tick()), well.checksum()]);
            sum.add([seat.lost_ticks, seat.lines_aimed_at, seat.flights.0.len() as u32]);
            sum.add(seat.flights.0.iter().flat_map(|it| [it.due, it.lines, it.from as u32]));
            let cause = seat.out.map(|out| out.cause as usize);
            sum.add([seat.last_attacker, seat.last_hit_by, cause].map(optional));
        }
        sum.0
    }
}

impl BattleSeat {
    /// A lock either cancels pending garbage or lets it enter.
    fn follow_lock(&mut self, lock: Lock, well: &Well) {
        let last = self.senders.shrink_to(well.pending());
        if lock.received > 0 {
            self.last_hit_by = last.or(self.last_hit_by);
        }
    }
}
