//! Making a tournament.

use minoduel_shared::{
    Time,
    protocol::{Done, Name, Notice, Refusal, RoomSetup, Seeding},
};
use rand::RngExt;
use tracing::info;

use super::Registry;
use crate::{
    identity::Profile,
    tournament::{entrants::Entrant, model::Tournament, retention, roles::Roles, terms::Terms},
};

pub(super) struct NewTournament {
    pub name: Name,
    pub setup: RoomSetup,
    pub season: Option<Name>,
    pub like: Option<Name>,
}

impl Registry {
    fn called(&self, name: &Name) -> Option<usize> {
        self.position(self.feed.find(Time::ZERO, Some(name))?.id)
    }

    pub(super) fn create(
        &mut self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        new: NewTournament,
    ) -> Result<Done, Refusal> {
        let name = new.name.clone();
        if self.called(&name).is_some_and(|at| !self.all[at].is_over()) {
            return Err(Refusal::TournamentExists(name));
        }
        // Tournaments are put in order by this, so it is after all others, but for those of a wrong clock.
        let after_each = self.all.iter().map(|it| it.terms.created.saturating_add(1));
        let created =
            after_each.filter(|&it| it < unix_seconds + 3600).fold(unix_seconds, u64::max);
        let (terms, roles) = self.terms_and_roles(now, created, who, new)?;
        for id in retention::expired(&self.all, who, unix_seconds) {
            if let Some(at) = self.position(id) {
                self.delete(now, at);
            }
        }
        retention::admit(&self.all, who, unix_seconds)?;
        // A club uses one name every week, so an earlier tournament gives it up.
        let earlier = self.called(&name).map(|at| self.give_up_name(now, at));
        info!("tournament {name}: created by {}", roles.organiser.name);
        let id = self.services.random.lock().random();
        let tournament = self.all.push_mut(Tournament::new(id, terms, roles));
        tournament.made_at = Some(now);
        tournament.changed();
        Ok(Done::Created { name, earlier })
    }

    /// One that is like another is in its season while that is open. If one of its organisers has made
    /// it, it has the others too.
    fn terms_and_roles(
        &self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        NewTournament { name, setup, season, like }: NewTournament,
    ) -> Result<(Terms, Roles), Refusal> {
        let mut roles = Roles::of_creator(who, who.name().ok_or(Refusal::Anonymous)?.clone());
        let model =
            like.map(|name| self.find(now, Some(&name))).transpose()?.map(|at| &self.all[at]);
        let setup = model.map_or(setup.clone(), |it| it.terms.repeated(setup));
        let mut terms = Terms::new(name, unix_seconds, setup)?;
        let season = match season {
            Some(name) => Some(self.seasons.find(&self.archive, Some(&name))?),
            None => {
                model.and_then(|it| self.seasons.get(it.terms.season?)).filter(|it| !it.is_closed)
            }
        };
        match season {
            Some(season) => {
                // Whoever has run its latest tournament may repeat that.
                let latest = self.archive.of_season(season.id).last().map(|&(id, _)| id);
                if !model.is_some_and(|it| Some(it.id) == latest && it.roles.may_organise(who)) {
                    season.authorise(who)?;
                }
                season.admit(&self.archive)?;
            }
            None if terms.options.seeding != Seeding::Season => {}
            None if model.is_some() => terms.options.seeding = Seeding::Rating,
            None => return Err(Refusal::SeedingNeedsSeason),
        }
        terms.season = season.map(|it| it.id);
        if let Some(earlier) = model.map(|it| &it.roles).filter(|it| it.may_organise(who)) {
            let first = earlier.organiser.player.map(|id| (id, earlier.organiser.name.clone()));
            let others = first.into_iter().chain(earlier.co_organisers.iter().cloned());
            for (id, name) in others.filter(|&(id, _)| id != who.id) {
                // A device that had the role may make one too many, who is then left out.
                let _ = roles
                    .co_organisers
                    .add(&Entrant { player: Some(id), ..Entrant::awaited(name) });
            }
        }
        Ok((terms, roles))
    }

    /// Those who are in rooms would not see it in the lobby.
    pub(super) fn announce(&mut self, now: Time, creator: &Profile, at: usize) {
        // It has to be in the list by the time that anyone asks.
        self.settle(now, at);
        let notice = Notice::NewTournament(self.all[at].terms.name.clone());
        for (who, outbox) in self.services.people.connected() {
            if who.id != creator.id && !who.is_bot {
                outbox.notify(notice.clone());
            }
        }
    }

    /// Gives its new one.
    fn give_up_name(&mut self, now: Time, at: usize) -> Name {
        let mut variants = (1..).map(|number| self.all[at].terms.name.numbered(number));
        let free = variants.find(|it| self.called(it).is_none()).expect("numbers do not run out");
        self.feed.take_down(&self.all[at].terms.name);
        self.all[at].terms.name = free.clone();
        self.all[at].changed();
        self.settle(now, at);
        free
    }
}
