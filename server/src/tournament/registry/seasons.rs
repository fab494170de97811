//! What is asked of a season.

use minoduel_shared::{
    Time,
    protocol::{
        Done, Name, Refusal, Reply, Scoring, SeasonAction as Action, SeasonRequest, Sentence,
    },
};
use rand::RngExt;
use tracing::info;

use super::Registry;
use crate::{identity::Profile, tournament::entrants::Entrant};

fn checked(scoring: Scoring) -> Result<Scoring, Refusal> {
    scoring.check().map_err(|why| Refusal::BadSetting(Sentence::lossy(&why)))?;
    Ok(scoring)
}

impl Registry {
    /// `named` is the player who has the name that an organiser has typed, if there is one.
    pub fn season_request(
        &mut self,
        now: Time,
        unix_seconds: u64,
        who: &Profile,
        request: SeasonRequest,
        named: Option<Entrant>,
    ) -> Result<Reply, Refusal> {
        let done = match request {
            SeasonRequest::List { offset } => {
                return Ok(Reply::Seasons(self.season_list(offset, None)));
            }
            SeasonRequest::Show(name) => {
                let season = self.seasons.find(&self.archive, name.as_ref())?;
                return Ok(Reply::Season(Box::new(season.state(&self.archive, who))));
            }
            SeasonRequest::Create(name, scoring) => {
                let marks = [self.services.random.lock().random(), unix_seconds];
                let season =
                    self.seasons.create(&self.archive, who, marks, name, checked(scoring)?)?;
                season.save(&self.services.store);
                Done::SeasonCreated(season.name.clone())
            }
            SeasonRequest::Organise(name, action) => {
                // A match that has just ended comes before whatever is asked about it.
                self.read_inbox(now);
                self.settle_all(now);
                self.organise_season(now, who, name.as_ref(), action, named)?
            }
        };
        info!("season: {done}");
        Ok(Reply::Done(done, None))
    }

    fn organise_season(
        &mut self,
        now: Time,
        who: &Profile,
        name: Option<&Name>,
        action: Action,
        named: Option<Entrant>,
    ) -> Result<Done, Refusal> {
        let (archive, store) = (&self.archive, self.services.store.clone());
        let season = self.seasons.find_mut(archive, name)?;
        let (id, name) = (season.id, season.name.clone());
        season.authorise(who)?;
        let done = match action {
            Action::AddTournament(tournament) => {
                season.admit(archive)?;
                return self.add_to_season(now, who, &tournament, id, name);
            }
            Action::RemoveTournament(tournament) => {
                season.require_open()?;
                let at = self.find(now, Some(&tournament))?;
                if self.all[at].terms.season != Some(id) {
                    return Err(Refusal::NotInSeason { tournament, season: name });
                }
                return Ok(Done::SeasonSet {
                    tournament: self.set_season(now, at, None),
                    season: name,
                    is_in: false,
                });
            }
            Action::Delete if !who.is_host => return Err(Refusal::NotHost),
            Action::Delete => {
                self.seasons.delete(&store, id);
                while let Some(at) = self.all.iter().position(|it| it.terms.season == Some(id)) {
                    self.set_season(now, at, None);
                }
                return Ok(Done::SeasonDeleted(name));
            }
            Action::SetScoring(scoring) => {
                season.require_open()?;
                season.scoring = checked(scoring)?;
                Done::ScoringSet(name)
            }
            Action::AddOrganiser(typed) => {
                let new = named.ok_or(Refusal::CannotOrganise(typed))?;
                season.organisers.add(&new)?;
                Done::OrganiserAdded(new.name)
            }
            Action::RemoveOrganiser(typed) => {
                let mut rest = season.organisers.clone();
                rest.remove_called(&typed)?;
                if rest.iter().next().is_none() {
                    return Err(Refusal::LastOrganiser);
                }
                season.organisers = rest;
                Done::OrganiserRemoved(typed)
            }
            Action::Close => {
                season.require_open()?;
                let table = season.table(archive);
                if let Some((_, open)) =
                    table.tournaments.iter().find(|(_, it)| !it.summary.state.is_over())
                {
                    return Err(Refusal::SeasonUnfinished(open.summary.name.clone()));
                }
                season.is_closed = true;
                Done::SeasonClosed { season: name, champion: table.leader().cloned() }
            }
            Action::Reopen => {
                season.is_closed = false;
                Done::SeasonReopened(name)
            }
        };
        season.save(&store);
        Ok(done)
    }

    /// It takes an organiser of the tournament too, or anyone could keep it from its own season.
    fn add_to_season(
        &mut self,
        now: Time,
        who: &Profile,
        tournament: &Name,
        id: u64,
        season: Name,
    ) -> Result<Done, Refusal> {
        let at = self.find(now, Some(tournament))?;
        let (terms, roles) = (&self.all[at].terms, &self.all[at].roles);
        if !who.is_host && !roles.may_organise(who) {
            return Err(Refusal::NotOrganiser(roles.organiser.name.clone()));
        }
        if let Some(other) = terms.season.filter(|&it| it != id).and_then(|it| self.seasons.get(it))
        {
            return Err(Refusal::InOtherSeason {
                tournament: terms.name.clone(),
                season: other.name.clone(),
            });
        }
        Ok(Done::SeasonSet { tournament: self.set_season(now, at, Some(id)), season, is_in: true })
    }

    /// Gives the tournament's name.
    fn set_season(&mut self, now: Time, at: usize, season: Option<u64>) -> Name {
        self.all[at].terms.season = season;
        self.all[at].changed();
        self.settle(now, at);
        self.all[at].terms.name.clone()
    }
}
