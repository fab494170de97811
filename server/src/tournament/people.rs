//! Keeps a tournament's places and its role with the right players.

use std::{collections::HashSet, sync::Arc};

use minoduel_shared::{
    Time,
    protocol::{Done, Name, Notice, PlayerId, Refusal},
};

use super::{
    bracket::EntrantId,
    record::{Entrant, Organiser, Record, Tournament, position},
};
use crate::{
    identity::{NameKey, Profile},
    outbox::Outbox,
};

impl Entrant {
    /// Whether the place is kept for their name, or was that of an owner whose name the host has freed.
    fn awaits(&self, who: &Profile) -> bool {
        match self.player {
            None => who.is_rightly_called(&NameKey::of(&self.name)),
            Some(player) => who.former_owners().contains(&player),
        }
    }
}

impl Tournament {
    pub fn everyone(&self) -> impl Iterator<Item = &Entrant> {
        self.record.entrants.iter().chain(&self.record.applicants)
    }

    pub fn entrant_of(&self, player: PlayerId) -> Option<&Entrant> {
        self.everyone().find(|it| it.player == Some(player))
    }

    pub fn place_of(&self, player: PlayerId) -> Option<EntrantId> {
        self.record.entrants.iter().position(|it| it.player == Some(player))
    }

    /// `wanted`, or a variant if someone other than `player` has that here.
    pub fn name_for(&self, player: PlayerId, wanted: &Name) -> Name {
        let others = self.everyone().filter(|it| it.player != Some(player));
        let taken: HashSet<_> = others.map(|it| NameKey::of(&it.name)).collect();
        wanted.first_variant(|name| !taken.contains(&NameKey::of(name)))
    }

    /// Gives someone who has no place the one that awaits them. Returns whether there was one.
    pub fn claim_place(&mut self, who: &Profile) -> bool {
        let Some(id) = self.record.entrants.iter().position(|it| it.awaits(who)) else {
            return false;
        };
        let entrant = &mut self.record.entrants[id];
        // Someone who has withdrawn and asks to come back is in both lists.
        self.record.applicants.retain(|it| it.name != entrant.name);
        (entrant.player, entrant.is_bot, entrant.is_here) = (Some(who.id), who.is_bot, true);
        self.changed();
        true
    }

    /// Version 1 of the record gave the role to a device, under a name that nobody had checked. It
    /// becomes a player's when that name's owner comes from that device.
    pub fn recognise_organiser(&mut self, who: &Profile) {
        let Record { organiser, author, .. } = &mut self.record;
        if organiser.player.is_none()
            && organiser.device == Some(who.device)
            && who.owns_name()
            && who.is_called(&NameKey::of(&organiser.name))
        {
            organiser.player = Some(who.id);
            if let Some(author) = author {
                author.player = Some(who.id);
            }
            self.changed();
        }
    }

    /// Notes who is connected, and gives each place that is kept to its name's owner. A guest may be
    /// only passing, and has to sign up for it.
    pub fn take_roll(&mut self, people: &[(Arc<Profile>, Outbox)]) {
        let kept = self.record.entrants.iter().filter(|it| it.player.is_none());
        let kept: HashSet<_> = kept.map(|it| NameKey::of(&it.name)).collect();
        let may_be_awaited = |who: &Profile| {
            !who.former_owners().is_empty()
                || who.label.as_ref().is_some_and(|it| kept.contains(&it.key))
        };
        people.iter().for_each(|(who, _)| self.recognise_organiser(who));
        for (who, _) in people.iter().filter(|(who, _)| who.owns_name() && may_be_awaited(who)) {
            if self.entrant_of(who.id).is_none() && self.claim_place(who) {
                self.notices.push((who.id, Notice::Entered(self.record.name.clone())));
            }
        }
        let here: HashSet<_> = people.iter().map(|(who, _)| who.id).collect();
        for entrant in &mut self.record.entrants {
            let is_here = entrant.player.is_some_and(|player| here.contains(&player));
            self.is_posted &= std::mem::replace(&mut entrant.is_here, is_here) == is_here;
        }
    }

    pub fn rename(&mut self, player: PlayerId, wanted: &Name) {
        if self.record.organiser.player == Some(player) {
            self.record.organiser.name = wanted.clone();
            self.changed();
        }
        if self.entrant_of(player).is_some() {
            let (name, record) = (self.name_for(player, wanted), &mut self.record);
            for entrant in record.entrants.iter_mut().chain(&mut record.applicants) {
                if entrant.player == Some(player) {
                    entrant.name = name.clone();
                }
            }
            self.changed();
        }
    }

    /// Withdraws someone who has been banned, and passes their role on to someone who is taking part.
    pub fn expel(&mut self, player: PlayerId) {
        if self.stage().is_over() {
            return;
        }
        self.record.applicants.retain(|it| it.player != Some(player));
        if self.record.organiser.player == Some(player) {
            let has_withdrawn = |id| self.bracket().is_ok_and(|it| it.has_withdrawn(id));
            let entrants =
                self.record.entrants.iter().enumerate().filter(|&(id, _)| !has_withdrawn(id));
            let people =
                entrants.filter(|(_, it)| !it.is_bot && it.player.is_some_and(|it| it != player));
            match people.min_by_key(|(_, it)| !it.is_here) {
                Some((_, heir)) => self.make_organiser(heir.clone()),
                None => {
                    self.record.organiser = Organiser::new(self.record.organiser.name.clone(), None)
                }
            }
        }
        if let Some(id) = self.place_of(player) {
            self.remove_entrant(id);
        }
        self.changed();
    }

    /// To an entrant, or to the player who has that name.
    pub fn hand_over(&mut self, name: Name, named: Option<Entrant>) -> Result<Done, Refusal> {
        let entrant = self.entrant_called(&name).ok().map(|id| self.record.entrants[id].clone());
        let heir = entrant.filter(|it| it.player.is_some()).or(named).filter(|it| !it.is_bot);
        let heir = heir.ok_or(Refusal::CannotOrganise(name))?;
        let done = Done::HandedOver(heir.name.clone());
        self.make_organiser(heir);
        Ok(done)
    }

    fn make_organiser(&mut self, Entrant { name, player, .. }: Entrant) {
        self.notices
            .extend(player.map(|player| (player, Notice::MadeOrganiser(self.record.name.clone()))));
        self.record.organiser = Organiser::new(name, player);
    }

    /// The results so far stay with the place. Any match of its that is called is called afresh.
    pub fn give_place(&mut self, now: Time, from: &Name, to: Entrant) -> Result<Done, Refusal> {
        self.require_open()?;
        let id = self.entrant_called(from)?;
        let other = to
            .player
            .and_then(|player| self.place_of(player))
            .or(position(&self.record.entrants, &to.name));
        if other.is_some_and(|other| other != id) {
            return Err(Refusal::AlreadyIn(to.name));
        }
        let from = self.name_of(id).clone();
        let is_either = |it: &Entrant| {
            it.name == from || it.name == to.name || (it.player.is_some() && it.player == to.player)
        };
        self.record.applicants.retain(|it| !is_either(it));
        if let Some(players) = self.calls.iter().map(|it| it.players).find(|it| it.contains(&id)) {
            self.call_off(now, players);
        }
        self.notices
            .extend(to.player.map(|player| (player, Notice::Entered(self.record.name.clone()))));
        let done = Done::PlaceGiven { from, to: to.name.clone() };
        self.record.entrants[id] = to;
        Ok(done)
    }
}
