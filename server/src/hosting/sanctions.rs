//! Who is kicked, muted or banned. Mutes and bans outlast a restart.

use std::sync::Arc;

use minoduel_shared::{
    Time,
    protocol::{Name, Person, Sanction},
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    name_key::NameKey,
    profile::{Mark, Profile},
    refusal::Refusal,
    store::Store,
};

/// Each newcomer is held against them all.
const MAX_SANCTIONS: usize = 500;

#[derive(Serialize, Deserialize)]
struct Imposed {
    id: u64,
    sanction: Sanction,
    name: Name,
    marks: Vec<Mark>,
    #[serde(skip)]
    until: Option<Time>,
}

pub struct Sanctions {
    imposed: Mutex<Vec<Imposed>>,
    store: Arc<Store>,
}

impl Imposed {
    fn key(&self) -> String {
        format!("{}{}", Sanctions::KEY_PREFIX, self.id)
    }

    fn is_on(&self, name: &Name) -> bool {
        NameKey::of(&self.name) == NameKey::of(name)
    }
}

impl Sanctions {
    /// Each is a document of its own, so that two servers on one folder undo none of each other's.
    pub const KEY_PREFIX: &str = "sanction/";

    pub(super) fn new(store: Arc<Store>) -> Self {
        Self { imposed: Mutex::default(), store }
    }

    pub fn restore(&self, json: &str) -> serde_json::Result<()> {
        let (stored, mut all) = (serde_json::from_str::<Imposed>(json)?, self.imposed.lock());
        all.retain(|known| known.id != stored.id);
        all.push(stored);
        Ok(())
    }

    fn in_force<T>(&self, now: Time, work: impl FnOnce(&mut Vec<Imposed>) -> T) -> T {
        let mut all = self.imposed.lock();
        all.retain(|it| it.until.is_none_or(|until| now < until));
        work(&mut all)
    }

    pub(super) fn impose(
        &self,
        now: Time,
        sanction: Sanction,
        name: Name,
        marks: Vec<Mark>,
        until: Option<Time>,
    ) -> Result<(), Refusal> {
        self.in_force(now, |all| {
            if all.len() >= MAX_SANCTIONS {
                return Err(Refusal::TooManySanctions(MAX_SANCTIONS));
            }
            let imposed =
                all.push_mut(Imposed { id: rand::random(), sanction, name, marks, until });
            if until.is_none() {
                self.store.keep(imposed.key(), Some(imposed));
            }
            Ok(())
        })
    }

    pub(super) fn lift(&self, now: Time, sanction: Sanction, name: &Name) -> Result<(), Refusal> {
        self.in_force(now, |all| {
            let lifted: Vec<_> =
                all.extract_if(.., |it| it.sanction == sanction && it.is_on(name)).collect();
            lifted.iter().for_each(|it| self.store.keep(it.key(), None::<&Imposed>));
            (!lifted.is_empty())
                .then_some(())
                .ok_or_else(|| Refusal::NotSanctioned(name.clone(), sanction.participle()))
        })
    }

    /// When this sanction on them ends, if it does, and if there is one.
    fn find(&self, now: Time, sanction: Sanction, profile: &Profile) -> Option<Option<Time>> {
        self.in_force(now, |all| {
            let marks = (!all.is_empty() && !profile.is_host).then(|| profile.marks())?;
            let is_theirs = |it: &&Imposed| {
                it.sanction == sanction && it.marks.iter().any(|mark| marks.contains(mark))
            };
            all.iter().rfind(is_theirs).map(|it| it.until)
        })
    }

    pub fn check_entry(&self, now: Time, profile: &Profile) -> Result<(), Refusal> {
        match [Sanction::Ban, Sanction::Kick].into_iter().find_map(|it| self.find(now, it, profile))
        {
            Some(Some(until)) => Err(Refusal::Kicked((until - now).as_secs_f64().ceil() as u64)),
            Some(None) => Err(Refusal::Banned),
            None => Ok(()),
        }
    }

    pub fn is_muted(&self, now: Time, profile: &Profile) -> bool {
        self.find(now, Sanction::Mute, profile).is_some()
    }

    /// Those who are `here`, and then the others who are under a sanction.
    pub(super) fn describe(&self, now: Time, here: Vec<Name>) -> Vec<Person> {
        let person = |name| Person { name, is_here: true, sanctions: Vec::new() };
        let mut people: Vec<_> =
            here.into_iter().map(|name| (NameKey::of(&name), person(name))).collect();
        self.in_force(now, |all| {
            for Imposed { sanction, name, .. } in all {
                let key = NameKey::of(name);
                let at = people.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                    people.push((key, Person { is_here: false, ..person(name.clone()) }));
                    people.len() - 1
                });
                let sanctions = &mut people[at].1.sanctions;
                sanctions.extend((!sanctions.contains(sanction)).then_some(*sanction));
            }
        });
        people.into_iter().map(|(_, person)| person).collect()
    }
}
