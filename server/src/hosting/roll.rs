//! The host's list of people: who is here, who is under a sanction, and who is kept out.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use minoduel_shared::{
    Time,
    protocol::{Name, Person, PlayerId, Sanction},
};

use super::Moderator;
use crate::{
    identity::{NameKey, Profile},
    limits::RateLimiter,
    sanctions::add_missing,
};

/// Of those who are connected. The list then fits in an outbox.
const MAX_LISTED: usize = 500;
const MAX_KEPT_OUT: usize = 32;

/// Those who have lately been turned away for a ban on someone else, the latest last.
pub(super) struct KeptOut {
    profiles: VecDeque<Arc<Profile>>,
    /// Whoever is banned can come under one new name after another.
    notices: RateLimiter,
}

impl Default for KeptOut {
    fn default() -> Self {
        Self { profiles: VecDeque::new(), notices: RateLimiter::new(1, 5) }
    }
}

impl KeptOut {
    /// Returns whether the host should be told.
    pub fn add(&mut self, now: Time, who: &Profile) -> bool {
        let before = self.profiles.iter().position(|it| it.id == who.id);
        if let Some(at) = before.or((self.profiles.len() == MAX_KEPT_OUT).then_some(0)) {
            self.profiles.remove(at);
        }
        self.profiles.push_back(Arc::new(who.clone()));
        before.is_none() && self.notices.spend(now)
    }

    /// The first to have come under this name, since a later one may only have copied it.
    pub fn called(&self, name: &NameKey) -> Option<Arc<Profile>> {
        self.profiles.iter().find(|it| it.is_called(name)).cloned()
    }
}

#[derive(Default)]
struct Roll(Vec<(Vec<PlayerId>, NameKey, Person)>);

impl Roll {
    /// The row of any of these players or of this name, which is made if need be.
    fn row(&mut self, players: &[PlayerId], name: &Name) -> &mut Person {
        let key = NameKey::of(name);
        let by_id =
            self.0.iter().position(|(known, ..)| known.iter().any(|it| players.contains(it)));
        let at = by_id.or_else(|| self.0.iter().position(|(_, known, _)| *known == key));
        let at = at.unwrap_or_else(|| {
            let name = name.clone();
            let person = Person { name, is_here: false, sanctions: Vec::new(), kept_out_by: None };
            self.0.push((Vec::new(), key, person));
            self.0.len() - 1
        });
        let (known, _, person) = &mut self.0[at];
        add_missing(known, players.iter().copied());
        person
    }
}

/// Guests can share a name, and then each has it with a number.
fn distinct_names<'a>(people: impl Iterator<Item = &'a Arc<Profile>>) -> Vec<(Name, &'a Profile)> {
    let mut by_name = HashMap::<&NameKey, Vec<&Profile>>::new();
    for who in people {
        if let Some(label) = &who.label {
            by_name.entry(&label.key).or_default().push(who);
        }
    }
    let mut named = Vec::new();
    for namesakes in by_name.into_values() {
        let is_shared = namesakes.iter().any(|it| it.id != namesakes[0].id);
        for who in namesakes {
            let name = if is_shared && !who.owns_name() {
                who.numbered_name()
            } else {
                who.name().cloned()
            };
            named.extend(name.map(|name| (name, who)));
        }
    }
    named
}

impl Moderator {
    /// Those who are here come first, by name.
    pub(super) fn roll(&self, now: Time) -> Vec<Person> {
        let (mut roll, connected) = (Roll::default(), self.people.connected());
        let others = connected.iter().map(|(who, _)| who).filter(|who| !who.is_host);
        let mut here = distinct_names(others);
        here.sort_by(|(one, _), (other, _)| one.cmp(other));
        for (name, who) in here.into_iter().take(MAX_LISTED) {
            let person = roll.row(&[who.id], &name);
            person.is_here = true;
            if self.sanctions.is_muted(now, who) {
                add_missing(&mut person.sanctions, [Sanction::Mute]);
            }
        }
        for (sanction, target) in self.sanctions.list(now) {
            add_missing(&mut roll.row(&target.players, &target.name).sanctions, [sanction]);
        }
        let kept_out = self.kept_out.lock().profiles.clone();
        for who in kept_out {
            if let Some((name, banned)) = who.name().zip(self.sanctions.keeper_out(now, &who)) {
                roll.row(&[who.id], name).kept_out_by = Some(banned);
            }
        }
        roll.0.into_iter().map(|(.., person)| person).collect()
    }
}
