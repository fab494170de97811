//! Who is kicked, muted or banned. Mutes and bans outlast a restart.

mod stored;

use std::{sync::Arc, time::Duration};

use minoduel_platform::clock;
use minoduel_shared::{
    Time,
    protocol::{KICK_TIME, Name, PlayerId, Refusal, Sanction},
};
use parking_lot::Mutex;

use crate::{
    identity::{Address, NameKey, Profile, SecretHash},
    people::MAX_DEVICES,
    store::Store,
};

/// Each newcomer is held against them all.
const MAX_SANCTIONS: usize = 500;
/// An address passes to someone else in time, and is shared meanwhile.
const ADDRESS_TIME: Duration = Duration::from_secs(12 * 60 * 60);

/// Whom a name stands for.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub name: Name,
    pub players: Vec<PlayerId>,
    pub devices: Vec<SecretHash>,
    /// Where they last came from, unless that is the server's own machine, which tells nobody apart.
    pub address: Option<Address>,
    /// Nobody was known by the name, so it stands for whoever takes it.
    pub is_name_only: bool,
}

#[derive(Debug)]
struct Imposed {
    pub id: u64,
    pub sanction: Sanction,
    pub target: Target,
    /// That of the target's name.
    pub key: NameKey,
    /// When it was imposed, or zero if that was before this run of the server.
    pub since: Time,
    /// When a ban's hold on the address ends, or all of a kick.
    pub until: Time,
    /// Others on their devices or at their address, whom the host has let in.
    pub exempt: Vec<PlayerId>,
}

/// How a sanction reaches someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Player,
    Device,
    Address,
}

pub struct Sanctions {
    imposed: Mutex<Vec<Imposed>>,
    store: Arc<Store>,
}

impl Target {
    pub fn named(name: Name) -> Self {
        Self { name, players: Vec::new(), devices: Vec::new(), address: None, is_name_only: true }
    }
}

impl Imposed {
    fn document_key(&self) -> String {
        format!("{}{}", Sanctions::KEY_PREFIX, self.id)
    }

    fn reach(&self, now: Time, who: &Profile) -> Option<Reach> {
        let Target { players, devices, address, is_name_only, .. } = &self.target;
        let is_newcomer = who.label.is_some() && who.known_since > self.since;
        if who.is_host || self.exempt.contains(&who.id) {
            None
        } else if players.contains(&who.id) || (*is_name_only && who.is_called(&self.key)) {
            Some(Reach::Player)
        } else if devices.contains(&who.device) {
            Some(Reach::Device)
        } else if is_newcomer && now < self.until && *address == Some(who.origin.address) {
            Some(Reach::Address)
        } else {
            None
        }
    }

    fn is_on(&self, target: &Target) -> bool {
        self.key == NameKey::of(&target.name)
            || self.target.players.iter().any(|player| target.players.contains(player))
    }
}

impl Sanctions {
    /// Each is a document of its own.
    pub const KEY_PREFIX: &str = "sanction/";

    pub fn new(store: Arc<Store>) -> Self {
        Self { imposed: Mutex::default(), store }
    }

    /// Takes a stored one. `owner_of` gives a name's owner, for those that were stored by name.
    pub fn restore(
        &self,
        now: Time,
        unix_seconds: u64,
        json: &str,
        owner_of: &dyn Fn(&Name) -> Option<PlayerId>,
    ) -> anyhow::Result<()> {
        let (imposed, is_current) = stored::read(now, unix_seconds, json, owner_of)?;
        if !is_current {
            self.save(now, &imposed);
        }
        self.imposed.lock().push(imposed);
        Ok(())
    }

    fn save(&self, now: Time, imposed: &Imposed) {
        if let Some(document) = stored::document(now, clock::unix_seconds(), imposed) {
            self.store.keep(imposed.document_key(), Some(&document));
        }
    }

    fn in_force<T>(&self, now: Time, work: impl FnOnce(&mut Vec<Imposed>) -> T) -> T {
        let mut all = self.imposed.lock();
        all.retain(|it| it.sanction != Sanction::Kick || now < it.until);
        work(&mut all)
    }

    /// Imposing it again renews it.
    pub(crate) fn impose(
        &self,
        now: Time,
        sanction: Sanction,
        mut target: Target,
    ) -> Result<(), Refusal> {
        let until = now + if sanction == Sanction::Kick { KICK_TIME } else { ADDRESS_TIME };
        self.in_force(now, |all| {
            let mut id = rand::random();
            if let Some(at) = all.iter().position(|it| it.sanction == sanction && it.is_on(&target))
            {
                let earlier = all.remove(at);
                id = earlier.id;
                add_missing(&mut target.players, earlier.target.players);
                add_missing(&mut target.devices, earlier.target.devices);
            } else if all.len() >= MAX_SANCTIONS {
                return Err(Refusal::TooManySanctions(MAX_SANCTIONS as u32));
            }
            let key = NameKey::of(&target.name);
            let imposed =
                Imposed { id, sanction, target, key, since: now, until, exempt: Vec::new() };
            self.save(now, all.push_mut(imposed));
            Ok(())
        })
    }

    /// Returns whether they were under it.
    pub(crate) fn lift(&self, now: Time, sanction: Sanction, target: &Target) -> bool {
        self.in_force(now, |all| {
            let lifted = all.extract_if(.., |it| it.sanction == sanction && it.is_on(target));
            lifted.map(|it| self.store.keep(it.document_key(), None::<&()>)).count() > 0
        })
    }

    /// Frees someone from those on others that reach them. Returns whether there were any.
    pub(crate) fn exempt(&self, now: Time, sanction: Sanction, who: &Profile) -> bool {
        self.in_force(now, |all| {
            let mut has_any = false;
            for imposed in all.iter_mut().filter(|it| it.sanction == sanction) {
                if imposed.reach(now, who) > Some(Reach::Player) {
                    imposed.exempt.push(who.id);
                    self.save(now, imposed);
                    has_any = true;
                }
            }
            has_any
        })
    }

    /// A sanction follows its player to each device that they come from.
    pub(crate) fn follow(&self, now: Time, who: &Profile) {
        self.in_force(now, |all| {
            for imposed in all.iter_mut().filter(|it| it.reach(now, who) == Some(Reach::Player)) {
                // Someone who only tries a banned name may come in under another.
                let Target { players, devices, .. } = &mut imposed.target;
                if (players.contains(&who.id) || imposed.sanction == Sanction::Mute)
                    && !devices.contains(&who.device)
                    && devices.len() < 2 * MAX_DEVICES
                {
                    devices.push(who.device);
                    self.save(now, imposed);
                }
            }
        });
    }

    /// Looks at the one of this kind that reaches them most directly.
    fn find<T>(
        &self,
        now: Time,
        sanction: Sanction,
        who: &Profile,
        look: impl FnOnce(Reach, &Imposed) -> T,
    ) -> Option<T> {
        self.in_force(now, |all| {
            let of_kind = all.iter().filter(|it| it.sanction == sanction);
            let reaching = of_kind.filter_map(|it| Some((it.reach(now, who)?, it)));
            reaching.min_by_key(|&(reach, _)| reach).map(|(reach, it)| look(reach, it))
        })
    }

    pub fn check_entry(&self, now: Time, who: &Profile) -> Result<(), Refusal> {
        let banned =
            |reach, _: &_| if reach == Reach::Player { Refusal::Banned } else { Refusal::KeptOut };
        let kicked =
            |_, it: &Imposed| Refusal::Kicked((it.until - now).as_secs_f64().ceil() as u64);
        let refusal = self.find(now, Sanction::Ban, who, banned);
        refusal.or_else(|| self.find(now, Sanction::Kick, who, kicked)).map_or(Ok(()), Err)
    }

    /// The other player whose ban keeps them out.
    pub(crate) fn keeper_out(&self, now: Time, who: &Profile) -> Option<Name> {
        let other = |reach, it: &Imposed| (reach > Reach::Player).then(|| it.target.name.clone());
        self.find(now, Sanction::Ban, who, other)?
    }

    pub fn is_muted(&self, now: Time, who: &Profile) -> bool {
        self.find(now, Sanction::Mute, who, |_, _| ()).is_some()
    }

    /// Whether their name would be new words of someone who is muted.
    pub fn is_muted_under_another_name(&self, now: Time, who: &Profile) -> bool {
        self.find(now, Sanction::Mute, who, |_, it| !who.is_called(&it.key)) == Some(true)
    }

    /// Whether whoever takes this name is under one.
    pub fn is_on_name(&self, now: Time, name: &NameKey) -> bool {
        self.in_force(now, |all| all.iter().any(|it| it.target.is_name_only && it.key == *name))
    }

    /// Whether a mute or a ban is on this player, or on the device that they used.
    pub fn silences(&self, now: Time, player: Option<PlayerId>, device: SecretHash) -> bool {
        let is_on_them = |it: &Imposed| match player {
            Some(player) if it.exempt.contains(&player) => false,
            Some(player) if it.target.players.contains(&player) => true,
            _ => it.target.devices.contains(&device),
        };
        self.in_force(now, |all| {
            all.iter().any(|it| it.sanction != Sanction::Kick && is_on_them(it))
        })
    }

    /// Each one in force, with whom it is on.
    pub(crate) fn list(&self, now: Time) -> Vec<(Sanction, Target)> {
        self.in_force(now, |all| all.iter().map(|it| (it.sanction, it.target.clone())).collect())
    }
}

pub(crate) fn add_missing<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
