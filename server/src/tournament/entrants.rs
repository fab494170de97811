//! Who is in a tournament and who asks to be, with each place kept for the right player.

use std::{cmp::Reverse, collections::HashSet};

use minoduel_shared::protocol::{GuestReason, Name, PlayerId, Refusal, TournamentOptions};

use super::bracket::{EntrantId, Pair};
use crate::{
    identity::{NameKey, Profile},
    store::Ratings,
};

const MAX_ENTRANTS: usize = TournamentOptions::MAX_ENTRANTS;
const MAX_APPLICANTS: usize = 32;

#[derive(Clone, Debug)]
pub struct Entrant {
    /// The player's, or a variant if another entrant has that.
    pub name: Name,
    /// With none, the place is kept for whoever comes under the name.
    pub player: Option<PlayerId>,
    pub is_bot: bool,
    pub is_here: bool,
    pub has_checked_in: bool,
}

impl Entrant {
    pub fn awaited(name: Name) -> Self {
        Self { name, player: None, is_bot: false, is_here: false, has_checked_in: false }
    }

    /// Someone who is connected, unless they have no name.
    pub fn of(who: &Profile) -> Option<Self> {
        let name = who.name()?.clone();
        Some(Self {
            player: Some(who.id),
            is_bot: who.is_bot,
            is_here: true,
            ..Self::awaited(name)
        })
    }

    /// A bot has no button to press, and is there for as long as it is connected.
    pub fn is_checked_in(&self) -> bool {
        if self.is_bot && !self.has_checked_in { self.is_here } else { self.has_checked_in }
    }

    /// Whether the place is kept for their name, or was that of an owner whose name the host has freed.
    fn awaits(&self, who: &Profile) -> bool {
        match self.player {
            None => who.is_rightly_called(&NameKey::of(&self.name)),
            Some(player) => who.former_owners().contains(&player),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Entrants {
    /// From the draw on, an [`EntrantId`] is an index here.
    pub list: Vec<Entrant>,
    /// They wait for the organiser. Someone who has withdrawn and asks to come back is in both lists.
    pub applicants: Vec<Entrant>,
}

impl Entrants {
    pub fn everyone(&self) -> impl Iterator<Item = &Entrant> {
        self.list.iter().chain(&self.applicants)
    }

    /// Their entry in either list.
    pub fn of_player(&self, player: PlayerId) -> Option<&Entrant> {
        self.everyone().find(|it| it.player == Some(player))
    }

    pub fn id_of(&self, player: PlayerId) -> Option<EntrantId> {
        self.list.iter().position(|it| it.player == Some(player))
    }

    pub fn called(&self, name: &Name) -> Result<EntrantId, Refusal> {
        let nearest = || name.nearest(self.list.iter().map(|it| &it.name));
        position(&self.list, name).ok_or_else(|| Refusal::NoSuchEntrant(name.clone(), nearest()))
    }

    pub fn is_applicant(&self, name: &Name) -> bool {
        position(&self.applicants, name).is_some()
    }

    pub fn name(&self, id: EntrantId) -> &Name {
        &self.list[id].name
    }

    pub fn names(&self, pair: Pair) -> [Name; 2] {
        pair.map(|id| self.name(id).clone())
    }

    /// How many are connected.
    pub fn present(&self) -> usize {
        self.list.iter().filter(|it| it.is_here).count()
    }

    pub fn require_space(&self) -> Result<(), Refusal> {
        require_space(&self.list, MAX_ENTRANTS)
    }

    pub fn enter(&mut self, who: &Profile) -> Result<(), Refusal> {
        let entrant = self.newcomer(who)?;
        self.require_space()?;
        self.list.push(entrant);
        Ok(())
    }

    /// Adds all who are not in it yet, or none of them. Gives those who are new.
    pub fn enter_all(&mut self, roster: Vec<Entrant>) -> Result<&[Entrant], Refusal> {
        let mut taken: HashSet<_> = self.list.iter().map(|it| NameKey::of(&it.name)).collect();
        let is_new = |it: &Entrant| {
            it.player.is_none_or(|player| self.id_of(player).is_none())
                && taken.insert(NameKey::of(&it.name))
        };
        let (new, before) = (Vec::from_iter(roster.into_iter().filter(is_new)), self.list.len());
        if before + new.len() > MAX_ENTRANTS {
            return Err(Refusal::TournamentFull(MAX_ENTRANTS as u32));
        }
        self.list.extend(new);
        Ok(&self.list[before..])
    }

    pub fn apply(&mut self, who: &Profile) -> Result<(), Refusal> {
        let entrant = self.newcomer(who)?;
        require_space(&self.applicants, MAX_APPLICANTS)?;
        self.applicants.push(entrant);
        Ok(())
    }

    fn newcomer(&self, who: &Profile) -> Result<Entrant, Refusal> {
        let entrant = Entrant::of(who).ok_or(Refusal::Anonymous)?;
        // Most likely they have lost their token, and would be in it twice once they have it back.
        if let Some(GuestReason::NameTaken(asked)) = who.identity().guest
            && !who.is_bot
            && self.called(&asked).is_ok()
        {
            return Err(Refusal::NamesakeIn(asked));
        }
        Ok(Entrant { name: self.name_for(who.id, &entrant.name), ..entrant })
    }

    pub fn take_applicant(&mut self, name: &Name) -> Option<Entrant> {
        Some(self.applicants.remove(position(&self.applicants, name)?))
    }

    /// `wanted`, or a variant if someone other than `player` has that here.
    fn name_for(&self, player: PlayerId, wanted: &Name) -> Name {
        let others = self.everyone().filter(|it| it.player != Some(player));
        let taken: HashSet<_> = others.map(|it| NameKey::of(&it.name)).collect();
        wanted.first_variant(|name| !taken.contains(&NameKey::of(name)))
    }

    /// Returns whether they are in either list.
    pub fn rename(&mut self, player: PlayerId, wanted: &Name) -> bool {
        if self.of_player(player).is_none() {
            return false;
        }
        let name = self.name_for(player, wanted);
        let everyone = self.list.iter_mut().chain(&mut self.applicants);
        everyone.filter(|it| it.player == Some(player)).for_each(|it| it.name = name.clone());
        true
    }

    /// A place that is kept for a name goes with its owner, who is about to give that name up.
    pub fn bind(&mut self, player: PlayerId, name: &NameKey) {
        if self.of_player(player).is_none() {
            let mut kept = self.list.iter_mut().filter(|it| it.player.is_none());
            kept.find(|it| NameKey::of(&it.name) == *name)
                .into_iter()
                .for_each(|it| it.player = Some(player));
        }
    }

    /// Gives someone who has no place the one that awaits them. Returns whether there was one.
    pub fn claim_place(&mut self, who: &Profile) -> bool {
        let Some(entrant) = self.list.iter_mut().find(|it| it.awaits(who)) else { return false };
        self.applicants.retain(|it| it.name != entrant.name);
        (entrant.player, entrant.is_bot, entrant.is_here) = (Some(who.id), who.is_bot, true);
        true
    }

    /// Gives each place that is kept to its name's owner, and returns who got one. A guest may be only
    /// passing, and has to sign up for it.
    pub fn give_out_kept_places(&mut self, connected: &[&Profile]) -> Vec<PlayerId> {
        let kept = self.list.iter().filter(|it| it.player.is_none());
        let kept: HashSet<_> = kept.map(|it| NameKey::of(&it.name)).collect();
        let may_be_awaited = |who: &Profile| {
            !who.former_owners().is_empty()
                || who.label.as_ref().is_some_and(|it| kept.contains(&it.key))
        };
        let owners = connected.iter().filter(|who| who.owns_name() && may_be_awaited(who));
        let placed = owners.filter(|who| self.of_player(who.id).is_none() && self.claim_place(who));
        placed.map(|who| who.id).collect()
    }

    /// Returns whether anyone has come or gone.
    pub fn note_who_is_here(&mut self, connected: &[&Profile]) -> bool {
        let here: HashSet<_> = connected.iter().map(|who| who.id).collect();
        let mut has_changed = false;
        for entrant in &mut self.list {
            let is_here = entrant.player.is_some_and(|player| here.contains(&player));
            has_changed |= std::mem::replace(&mut entrant.is_here, is_here) != is_here;
        }
        has_changed
    }

    /// Gives back whose it was.
    pub fn give_place(&mut self, id: EntrantId, to: Entrant) -> Result<Name, Refusal> {
        let other = to.player.and_then(|it| self.id_of(it)).or(position(&self.list, &to.name));
        if other.is_some_and(|other| other != id) {
            return Err(Refusal::AlreadyIn(to.name));
        }
        let from = self.name(id).clone();
        self.applicants.retain(|it| {
            it.name != from && it.name != to.name && (it.player.is_none() || it.player != to.player)
        });
        self.list[id] = to;
        Ok(from)
    }

    /// Those who have played no rated match come last, in the order in which they signed up.
    pub fn sort_by_rating(&mut self, ratings: &Ratings) {
        self.list.sort_by_cached_key(|it| Reverse(it.player.and_then(|it| ratings.get(it))));
    }

    pub fn put_first(&mut self, names: &[Name]) -> Result<(), Refusal> {
        let first = names.iter().take(MAX_ENTRANTS).map(|name| self.called(name));
        let first = first.collect::<Result<Vec<_>, _>>()?;
        let mut numbered: Vec<_> = self.list.drain(..).enumerate().collect();
        numbered.sort_by_key(|(id, _)| first.iter().position(|it| it == id).unwrap_or(usize::MAX));
        self.list = numbered.into_iter().map(|(_, entrant)| entrant).collect();
        Ok(())
    }
}

fn position(entrants: &[Entrant], name: &Name) -> Option<usize> {
    let key = NameKey::of(name);
    entrants.iter().position(|it| NameKey::of(&it.name) == key)
}

fn require_space(list: &[Entrant], max: usize) -> Result<(), Refusal> {
    if list.len() < max { Ok(()) } else { Err(Refusal::TournamentFull(max as u32)) }
}
