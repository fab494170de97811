//! Getting into a tournament and out of it, and its seeding.

use std::cmp::Reverse;

use minoduel_shared::{
    fields::{HasFields, Range},
    protocol::{
        Done, Format, GuestReason, Name, Notice, Refusal, Seeding, Stage, TournamentOptions,
    },
};
use rand::seq::SliceRandom;

use super::{
    bracket::{Bracket, Draw, EntrantId},
    record::{Entrant, Tournament, position},
};
use crate::{identity::Profile, store::Ratings};

const MAX_ENTRANTS: usize = TournamentOptions::MAX_ENTRANTS;
const MAX_APPLICANTS: usize = 32;

impl Tournament {
    /// After the start it only asks the organiser. Doing it twice changes nothing.
    pub fn sign_up(&mut self, who: &Profile) -> Result<Done, Refusal> {
        if self.entrant_of(who.id).is_none() {
            self.require_open()?;
            if !self.claim_place(who) {
                self.enlist(who)?;
            }
        } else if let Some(id) = self.place_of(who.id)
            && self.bracket().is_ok_and(|it| it.has_withdrawn(id) && !it.is_over())
            && position(&self.record.applicants, self.name_of(id)).is_none()
        {
            self.record.applicants.push(self.record.entrants[id].clone());
            self.changed();
        }
        let name = self.entrant_of(who.id).ok_or(Refusal::NotEntered)?.name.clone();
        let tournament = self.record.name.clone();
        Ok(match position(&self.record.applicants, &name) {
            Some(_) => Done::Applied(tournament),
            None => Done::SignedUp { tournament, name },
        })
    }

    fn enlist(&mut self, who: &Profile) -> Result<(), Refusal> {
        let mut entrant = Entrant::of(who).ok_or(Refusal::Anonymous)?;
        // Most likely they have lost their token, and would be in it twice once they have it back.
        if let Some(GuestReason::NameTaken(asked)) = who.identity().guest
            && !who.is_bot
            && position(&self.record.entrants, &asked).is_some()
        {
            return Err(Refusal::NamesakeIn(asked));
        }
        entrant.name = self.name_for(who.id, &entrant.name);
        let (list, max) = match self.record.stage {
            Stage::SignUp => (&mut self.record.entrants, MAX_ENTRANTS),
            _ => (&mut self.record.applicants, MAX_APPLICANTS),
        };
        if list.len() >= max {
            return Err(Refusal::TournamentFull(max as u32));
        }
        list.push(entrant);
        self.changed();
        Ok(())
    }

    /// Lets in an applicant, someone who has withdrawn, or else the player who is `named`.
    pub fn add(&mut self, name: Name, named: Option<Entrant>) -> Result<Done, Refusal> {
        // They may be here under a variant of it.
        let known = named.as_ref().and_then(|it| self.entrant_of(it.player?));
        let name = known.map_or(name, |it| it.name.clone());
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
            return Ok(Done::Readmitted(name));
        }
        if record.entrants.len() >= MAX_ENTRANTS {
            return Err(Refusal::TournamentFull(MAX_ENTRANTS as u32));
        }
        let (id, mut is_renumbered, mut is_among_losers) = (record.entrants.len(), false, false);
        if let Some(bracket) = &mut record.bracket {
            let size = bracket.matches().len();
            *bracket = bracket
                .with_latecomer(id, &in_play)
                .ok_or_else(|| Refusal::TooLate(name.clone()))?;
            is_renumbered = self.options.format.is_elimination() && bracket.matches().len() > size;
            is_among_losers = bracket.results().any(|result| result.loser == id);
        }
        let applicant = position(&record.applicants, &name).map(|at| record.applicants.remove(at));
        let entrant =
            record.entrants.push_mut(applicant.or(named).unwrap_or(Entrant::awaited(name)));
        self.notices
            .extend(entrant.player.map(|player| (player, Notice::Entered(record.name.clone()))));
        Ok(Done::Added { name: entrant.name.clone(), is_renumbered, is_among_losers })
    }

    pub fn withdraw(&mut self, name: &Name) -> Result<Done, Refusal> {
        self.require_open()?;
        if let Some(at) = position(&self.record.applicants, name) {
            self.record.applicants.remove(at);
            return Ok(Done::TurnedAway(name.clone()));
        }
        self.remove_entrant(self.entrant_called(name)?);
        Ok(Done::Withdrawn(name.clone()))
    }

    pub fn remove_entrant(&mut self, id: EntrantId) {
        match &mut self.record.bracket {
            Some(bracket) => bracket.withdraw(id),
            None => _ = self.record.entrants.remove(id),
        }
    }

    /// Keeps the list in the order of the ratings, if that is how it is seeded.
    pub fn sort_by_rating(&mut self, ratings: &Ratings) {
        if self.record.stage == Stage::SignUp && self.options.seeding == Seeding::Rating {
            self.record.entrants.sort_by_cached_key(|it| Reverse(ratings.of(it.player)));
        }
    }

    pub fn seed(&mut self, first: &[Name]) -> Result<Done, Refusal> {
        self.require_sign_up()?;
        let first = first.iter().take(MAX_ENTRANTS).map(|name| self.entrant_called(name));
        let first = first.collect::<Result<Vec<_>, _>>()?;
        let mut numbered: Vec<_> = self.record.entrants.drain(..).enumerate().collect();
        numbered.sort_by_key(|(id, _)| first.iter().position(|it| it == id).unwrap_or(usize::MAX));
        self.record.entrants = numbered.into_iter().map(|(_, entrant)| entrant).collect();
        self.options.seeding = Seeding::Hand;
        self.record.setup.options = self.options.changes();
        Ok(Done::Seeded)
    }

    pub fn start(&mut self, ratings: &Ratings) -> Result<Done, Refusal> {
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
        Ok(Done::Started { tournament: self.record.name.clone(), entrants: count as u32 })
    }

    pub fn require_open(&self) -> Result<(), Refusal> {
        (!self.stage().is_over()).then_some(()).ok_or(Refusal::TournamentOver)
    }

    fn require_sign_up(&self) -> Result<(), Refusal> {
        self.require_open()?;
        (self.record.stage == Stage::SignUp).then_some(()).ok_or(Refusal::AlreadyStarted)
    }
}
