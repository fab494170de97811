//! What a room's owner chooses, apart from the rules.

use minoduel_words::say;

use crate::{
    battle::{MAX_SEATS, Teams},
    fields::{FieldError, HasFields, Range, Slot, Unit},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomOptions {
    /// With two the room plays duels, and with more battles.
    pub seats: u32,
    pub teams: Teams,
    /// Rounds that win a match.
    pub first_to: u32,
    /// What the rounds' seeds are derived from, if not from chance.
    pub seed: Option<u64>,
}

impl RoomOptions {
    pub const MAX_FIRST_TO: u32 = 25;

    pub fn is_for_battles(&self) -> bool {
        self.seats > 2
    }

    /// Whether the options go together.
    pub fn check(&self) -> Result<(), FieldError> {
        let teams = self.teams as u32;
        let needed = teams.max(3);
        (teams == 0 || self.seats >= needed).then_some(()).ok_or_else(|| FieldError::Invalid {
            name: "teams",
            value: teams.to_string(),
            expected: say!(teams_need_seats, needed, seats = self.seats),
        })
    }
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self { seats: 2, teams: Teams::None, first_to: 2, seed: None }
    }
}

impl HasFields for RoomOptions {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        let rounds = Range::new(1, Self::MAX_FIRST_TO, Unit::Count);
        vec![
            ("seats", Slot::Number(&mut self.seats, Range::new(2, MAX_SEATS as u32, Unit::Count))),
            ("teams", Slot::Choice(&mut self.teams)),
            ("first_to", Slot::Number(&mut self.first_to, rounds)),
            ("seed", Slot::Seed(&mut self.seed)),
        ]
    }
}
