//! Getting into a tournament and out of it, and its seeding.

use std::{cmp::Reverse, collections::HashSet, sync::Arc};

use minoduel_shared::{
    fields::{HasFields, Range},
    protocol::{Format, Name, Seeding, Stage, TournamentOptions},
};
use rand::seq::SliceRandom;

use super::{
    bracket::{Bracket, Draw},
    record::{Entrant, Tournament, position},
};
use crate::{
    name_key::NameKey,
    outbox::Outbox,
    profile::Profile,
    refusal::{Refusal, notice},
    store::Ratings,
};

const MAX_ENTRANTS: usize = TournamentOptions::MAX_ENTRANTS;
const MAX_APPLICANTS: usize = 32;

impl Entrant {
    fn awaited(name: Name) -> Self {
        Self { name, secret: None, device: None, player: None, is_here: false }
    }

    fn bind(&mut self, to: &Profile) {
        (self.secret, self.device, self.player, self.is_here) =
            (Some(to.secret), to.device, to.player, true);
    }

    fn awaits(&self, who: &Profile) -> bool {
        self.secret.is_none() && who.is_name_settled && who.is_called(&NameKey::of(&self.name))
    }
}

impl Tournament {
    fn everyone(&self) -> impl Iterator<Item = &Entrant> {
        self.record.entrants.iter().chain(&self.record.applicants)
    }

    pub fn entrant_of(&self, who: &Profile) -> Option<&Entrant> {
        self.everyone().find(|it| it.secret == Some(who.secret))
    }

    /// After the start it only asks the organiser. Doing it twice changes nothing.
    pub fn sign_up(&mut self, who: &Profile) -> Result<String, Refusal> {
        let wanted = who.name.as_ref().ok_or(Refusal::Anonymous)?;
        if self.entrant_of(who).is_none() {
            self.require_open()?;
            match self.record.entrants.iter_mut().find(|it| it.awaits(who)) {
                Some(entrant) => entrant.bind(who),
                None => self.enlist(wanted, who)?,
            }
            self.changed();
        } else if let Some(id) =
            self.record.entrants.iter().position(|it| it.secret == Some(who.secret))
            && self.bracket().is_ok_and(|it| it.has_withdrawn(id) && !it.is_over())
            && position(&self.record.applicants, self.name_of(id)).is_none()
        {
            self.record.applicants.push(self.record.entrants[id].clone());
            self.changed();
        }
        let (name, tournament) =
            (self.entrant_of(who).map_or(wanted, |it| &it.name), &self.record.name);
        Ok(match position(&self.record.applicants, name) {
            Some(_) => {
                format!("{tournament} has begun, so its organiser has been asked to let you in")
            }
            None => format!("you are in {tournament} as {name}"),
        })
    }

    fn enlist(&mut self, wanted: &Name, who: &Profile) -> Result<(), Refusal> {
        let taken: HashSet<_> = self.everyone().map(|it| NameKey::of(&it.name)).collect();
        let mut names =
            [wanted.clone()].into_iter().chain((2..).map(|number| wanted.numbered(number)));
        let name = names.find(|name| !taken.contains(&NameKey::of(name))).unwrap_or(wanted.clone());
        let (list, max) = match self.record.stage {
            Stage::SignUp => (&mut self.record.entrants, MAX_ENTRANTS),
            _ => (&mut self.record.applicants, MAX_APPLICANTS),
        };
        if list.len() >= max {
            return Err(Refusal::TournamentFull(max));
        }
        list.push_mut(Entrant::awaited(name)).bind(who);
        Ok(())
    }

    /// Lets in an applicant, someone who has withdrawn, or whoever comes under this name.
    pub fn add(&mut self, name: Name) -> Result<String, Refusal> {
        // A withdrawal may have been what ended it.
        if self.record.stage == Stage::Closed || self.entrant_called(&name).is_err() {
            self.require_open()?;
        }
        let (in_play, record) = (self.in_play(), &mut self.record);
        if let Some(id) = position(&record.entrants, &name) {
            let bracket = record.bracket.as_mut().filter(|it| it.has_withdrawn(id));
            let bracket = bracket.ok_or_else(|| Refusal::AlreadyIn(name.clone()))?;
            *bracket =
                bracket.with_return(id, &in_play).ok_or_else(|| Refusal::TooLate(name.clone()))?;
            record.applicants.retain(|it| it.name != record.entrants[id].name);
            return Ok(format!("{name} is back in"));
        }
        if record.entrants.len() >= MAX_ENTRANTS {
            return Err(Refusal::TournamentFull(MAX_ENTRANTS));
        }
        let (id, mut news) = (record.entrants.len(), format!("{name} is in"));
        if let Some(bracket) = &mut record.bracket {
            let size = bracket.matches().len();
            *bracket = bracket
                .with_latecomer(id, &in_play)
                .ok_or_else(|| Refusal::TooLate(name.clone()))?;
            if self.options.format.is_elimination() && bracket.matches().len() > size {
                news += "; the bracket has grown, so the matches have new numbers";
            }
            if bracket.results().any(|result| result.loser == id) {
                news += ", in the losers' bracket, since their first match has gone by";
            }
        }
        let applicant = position(&record.applicants, &name).map(|at| record.applicants.remove(at));
        record.entrants.push(applicant.unwrap_or(Entrant::awaited(name)));
        Ok(news)
    }

    pub fn withdraw(&mut self, name: &Name) -> Result<String, Refusal> {
        self.require_open()?;
        if let Some(at) = position(&self.record.applicants, name) {
            self.record.applicants.remove(at);
            return Ok(format!("{name} no longer asks to join"));
        }
        let id = self.entrant_called(name)?;
        match &mut self.record.bracket {
            Some(bracket) => bracket.withdraw(id),
            None => _ = self.record.entrants.remove(id),
        }
        Ok(format!("{name} has withdrawn"))
    }

    /// Notes who is connected, and gives a name that was added to whoever has come under it.
    pub fn take_roll(&mut self, people: &[(Arc<Profile>, Outbox)]) {
        let here: HashSet<_> = people.iter().map(|(who, _)| who.secret).collect();
        let awaited = self.record.entrants.iter().filter(|it| it.secret.is_none());
        let awaited: HashSet<_> = awaited.map(|it| NameKey::of(&it.name)).collect();
        for (who, outbox) in people.iter().filter(|_| !awaited.is_empty()) {
            if who.name.as_ref().is_some_and(|name| awaited.contains(&NameKey::of(name)))
                && self.entrant_of(who).is_none()
                && let Some(entrant) = self.record.entrants.iter_mut().find(|it| it.awaits(who))
            {
                entrant.bind(who);
                let text = format!("you have been entered in the tournament {}", self.record.name);
                self.notices.push((outbox.clone(), notice("tournament_role", &text)));
                self.changed();
            }
        }
        for entrant in &mut self.record.entrants {
            let is_here = entrant.secret.is_some_and(|secret| here.contains(&secret));
            self.is_posted &= std::mem::replace(&mut entrant.is_here, is_here) == is_here;
        }
    }

    /// Keeps the list in the order of the ratings, if that is how it is seeded.
    pub fn sort_by_rating(&mut self, ratings: &Ratings) {
        if self.record.stage == Stage::SignUp && self.options.seeding == Seeding::Rating {
            self.record.entrants.sort_by_cached_key(|it| Reverse(ratings.of(it.player)));
        }
    }

    pub fn seed(&mut self, first: &[Name]) -> Result<String, Refusal> {
        self.require_sign_up()?;
        let first = first.iter().take(MAX_ENTRANTS).map(|name| self.entrant_called(name));
        let first = first.collect::<Result<Vec<_>, _>>()?;
        let mut numbered: Vec<_> = self.record.entrants.drain(..).enumerate().collect();
        numbered.sort_by_key(|(id, _)| first.iter().position(|it| it == id).unwrap_or(usize::MAX));
        self.record.entrants = numbered.into_iter().map(|(_, entrant)| entrant).collect();
        self.options.seeding = Seeding::Hand;
        self.record.setup.options = self.options.changes();
        Ok("the seeding is by hand, in the order of the list".to_owned())
    }

    pub fn start(&mut self, ratings: &Ratings) -> Result<String, Refusal> {
        self.require_sign_up()?;
        let count = self.record.entrants.len();
        if count < 2 {
            return Err(Refusal::TooFewEntrants);
        }
        self.sort_by_rating(ratings);
        if self.options.seeding == Seeding::Random {
            self.record.entrants.shuffle(&mut rand::rng());
        }
        let rounds = match self.options.rounds {
            Range::UNLIMITED => count.next_power_of_two().ilog2(),
            // By then each has met every other.
            rounds => rounds.min(count.next_multiple_of(2) as u32 - 1),
        };
        self.record.bracket = Some(Bracket::new(Draw {
            format: self.options.format,
            has_third_place: self.options.third_place,
            swiss_rounds: rounds,
            latecomers: 0,
            seeds: (0..count).map(Some).collect(),
        }));
        if self.options.format == Format::Swiss {
            self.options.rounds = rounds;
            self.record.setup.options = self.options.changes();
        }
        self.record.stage = Stage::Running;
        Ok(format!("{} has begun, with {count} entrants", self.record.name))
    }

    pub fn require_open(&self) -> Result<(), Refusal> {
        (!self.stage().is_over()).then_some(()).ok_or(Refusal::TournamentOver)
    }

    fn require_sign_up(&self) -> Result<(), Refusal> {
        self.require_open()?;
        (self.record.stage == Stage::SignUp).then_some(()).ok_or(Refusal::AlreadyStarted)
    }
}
