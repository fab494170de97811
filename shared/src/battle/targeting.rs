//! Whom an attack goes to.

use arrayvec::ArrayVec;

use super::{Battle, MAX_SEATS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Targeting {
    /// The enemy who has been sent least. The others fall back on this.
    #[default]
    Even,
    Random,
    /// The last enemy to attack this seat.
    Payback,
    /// The enemy with the highest stack.
    Knockout,
    Seat(usize),
}

impl Targeting {
    pub(crate) const STREAM: u64 = 3;

    /// The mode that follows in the cycle.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Even => Self::Random,
            Self::Random => Self::Payback,
            Self::Payback => Self::Knockout,
            Self::Knockout | Self::Seat(_) => Self::Even,
        }
    }
}

impl Battle {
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

    pub(super) fn draw_target(&mut self, seat: usize) -> Option<usize> {
        let likely = self.likely_targets(seat, self.seats[seat].targeting);
        (!likely.is_empty()).then(|| likely[self.targets.below(likely.len() as u32) as usize])
    }
}
