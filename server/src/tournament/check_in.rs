//! Check-in: entrants say that they have come, and the start drops the rest.

use minoduel_shared::protocol::{Done, Name, Notice, Refusal, Stage};

use super::{entrants::Entrant, model::Tournament};

impl Tournament {
    pub fn asks_to_check_in(&self) -> bool {
        self.terms.options.check_in && self.state() == Stage::SignUp
    }

    pub fn has_yet_to_check_in(&self, entrant: &Entrant) -> bool {
        self.asks_to_check_in() && !entrant.is_checked_in()
    }

    pub fn not_checked_in(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.list.iter().filter(|it| self.has_yet_to_check_in(it))
    }

    fn notify_not_checked_in(&mut self, notice: fn(Name) -> Notice) {
        let players: Vec<_> = self.not_checked_in().map(|it| it.player).collect();
        players.into_iter().for_each(|player| self.notify(player, notice));
    }

    pub fn set_check_in(&mut self, is_on: bool) -> Result<Done, Refusal> {
        self.require_sign_up()?;
        self.terms.options.check_in = is_on;
        self.notify_not_checked_in(Notice::CheckIn);
        Ok(Done::CheckInSet(is_on))
    }

    /// Checks in all of these, or none.
    pub fn check_in(&mut self, names: &[Name]) -> Result<Done, Refusal> {
        self.require_sign_up()?;
        if !self.asks_to_check_in() {
            return Err(Refusal::NoCheckIn);
        }
        let entrants = &mut self.entrants;
        let ids = names.iter().take(entrants.list.len() + 1).map(|name| entrants.called(name));
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        ids.iter().for_each(|&id| entrants.list[id].has_checked_in = true);
        let names = ids.into_iter().map(|id| entrants.name(id).clone()).collect();
        self.changed();
        Ok(Done::CheckedIn(names))
    }

    /// Whether it could start with those who are left.
    pub fn require_players(&self) -> Result<(), Refusal> {
        self.require_sign_up()?;
        match self.entrants.list.len() {
            0 | 1 => Err(Refusal::TooFewEntrants),
            count if count - self.not_checked_in().count() < 2 => Err(Refusal::TooFewCheckedIn),
            _ => Ok(()),
        }
    }

    pub fn drop_not_checked_in(&mut self) {
        self.notify_not_checked_in(Notice::Dropped);
        if self.asks_to_check_in() {
            self.entrants.list.retain(Entrant::is_checked_in);
        }
    }
}
