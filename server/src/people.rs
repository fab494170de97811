//! Everyone who is connected, and the players who have been since the server started.

use std::{
    collections::{HashMap, HashSet, VecDeque, hash_map::Entry},
    sync::Arc,
};

use minoduel_shared::protocol::{Name, PlayerId, ServerMessage};
use parking_lot::Mutex;

use crate::{
    identity::{Label, NameKey, Profile, SecretHash},
    outbox::{ConnId, Outbox},
};

/// Beyond this many who have gone, the earlier half are forgotten.
const MAX_DEPARTED: usize = 4096;
/// At a rename a second, that is over an hour's.
const MAX_OLD_NAMES: usize = 4096;
/// Of one player. The earliest is forgotten first.
pub const MAX_DEVICES: usize = 32;

/// A guest is stored nowhere, so this is all that is known of one who has gone.
#[derive(Clone)]
pub struct Visit {
    /// Of their latest connection.
    pub profile: Arc<Profile>,
    pub devices: Vec<SecretHash>,
    conn: ConnId,
}

#[derive(Default)]
struct Everyone {
    connected: HashMap<ConnId, (Arc<Profile>, Outbox)>,
    /// How many connections each has who is neither a bot nor a TV.
    present: HashMap<PlayerId, u32>,
    visits: HashMap<PlayerId, Visit>,
    /// Those that were given up in a rename and that nobody has had since, the latest last.
    old_names: VecDeque<(NameKey, PlayerId)>,
    recovered: HashSet<PlayerId>,
}

#[derive(Default)]
pub struct People(Mutex<Everyone>);

impl People {
    pub fn add(&self, conn: ConnId, profile: Arc<Profile>, outbox: Outbox) {
        let everyone = &mut *self.0.lock();
        everyone.connected.insert(conn, (profile.clone(), outbox));
        if !profile.is_bot && !profile.is_tv {
            *everyone.present.entry(profile.id).or_default() += 1;
        }
        if let Some(label) = &profile.label {
            everyone.old_names.retain(|(old, _)| *old != label.key);
            let mut devices =
                everyone.visits.remove(&profile.id).map_or(Vec::new(), |it| it.devices);
            devices.retain(|&device| device != profile.device);
            devices.drain(..devices.len().saturating_sub(MAX_DEVICES - 1));
            devices.reserve_exact(1);
            devices.push(profile.device);
            everyone.visits.insert(profile.id, Visit { profile, devices, conn });
            everyone.forget_the_earliest();
        }
    }

    pub fn remove(&self, conn: ConnId) {
        let Everyone { connected, present, .. } = &mut *self.0.lock();
        if let Some((profile, _)) = connected.remove(&conn)
            && !profile.is_bot
            && !profile.is_tv
            && let Entry::Occupied(mut count) = present.entry(profile.id)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }

    /// Bots and TVs are not counted, and a player on several devices is counted once.
    pub fn count(&self) -> u32 {
        self.0.lock().present.len() as u32
    }

    /// It changes when the player is renamed, on whichever connection.
    pub fn profile(&self, conn: ConnId) -> Option<Arc<Profile>> {
        Some(self.0.lock().connected.get(&conn)?.0.clone())
    }

    /// Tells each of the player's connections.
    pub fn rename(&self, player: PlayerId, label: &Label) {
        let Everyone { connected, visits, old_names, .. } = &mut *self.0.lock();
        let rename =
            |profile: &mut Arc<Profile>| Arc::make_mut(profile).label = Some(label.clone());
        for (profile, outbox) in connected.values_mut() {
            if profile.id == player && profile.label.is_some() {
                rename(profile);
                outbox.send_without_fail(&ServerMessage::Identity(profile.identity()));
            }
        }
        if let Some(visit) = visits.get_mut(&player) {
            old_names.extend(visit.profile.label.as_ref().map(|old| (old.key.clone(), player)));
            old_names.retain(|(old, _)| *old != label.key);
            old_names.drain(..old_names.len().saturating_sub(MAX_OLD_NAMES));
            rename(&mut visit.profile);
        }
    }

    /// What the last to have had this name is called now, if they gave it up for another.
    pub fn new_name_of(&self, name: &NameKey) -> Option<Name> {
        let everyone = self.0.lock();
        let (_, player) = everyone.old_names.iter().rfind(|(old, _)| old == name)?;
        everyone.visits.get(player)?.profile.name().cloned()
    }

    pub fn visit_of(&self, player: PlayerId) -> Option<Visit> {
        self.0.lock().visits.get(&player).cloned()
    }

    /// The latest visit that fits.
    pub fn find_visit(&self, fits: impl Fn(&Profile) -> bool) -> Option<Visit> {
        let everyone = self.0.lock();
        everyone.visits.values().filter(|it| fits(&it.profile)).max_by_key(|it| it.conn).cloned()
    }

    pub fn forget_visit(&self, player: PlayerId) {
        self.0.lock().visits.remove(&player);
    }

    /// Whoever has the lost token is that player no longer, even while the store cannot say so.
    pub fn note_recovery(&self, player: PlayerId) {
        self.0.lock().recovered.insert(player);
        self.forget_visit(player);
    }

    pub fn was_recovered(&self, player: PlayerId) -> bool {
        self.0.lock().recovered.contains(&player)
    }

    pub fn connected(&self) -> Vec<(Arc<Profile>, Outbox)> {
        self.0.lock().connected.values().cloned().collect()
    }

    /// Those who are connected under this name: its owner, or else the guests who have chosen it.
    pub fn called(&self, name: &NameKey) -> Vec<Arc<Profile>> {
        let everyone = self.0.lock();
        let profiles = everyone.connected.values().map(|(profile, _)| profile);
        let mut called: Vec<_> = profiles.filter(|it| it.is_called(name)).cloned().collect();
        if called.iter().any(|it| it.owns_name()) {
            called.retain(|it| it.owns_name());
        }
        called
    }

    /// Whether a guest other than `player` is connected under this name. For owners, ask the store:
    /// the host may have freed the name since they came.
    pub fn is_in_use(&self, name: &NameKey, player: PlayerId) -> bool {
        let is_user = |it: &Profile| it.id != player && !it.owns_name() && it.is_called(name);
        self.0.lock().connected.values().any(|(it, _)| is_user(it))
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.0.lock().connected.values().any(|(it, _)| it.id == player)
    }

    pub fn tell_all(&self, message: &ServerMessage) {
        self.connected().iter().for_each(|(_, outbox)| outbox.send_without_fail(message));
    }
}

impl Everyone {
    fn forget_the_earliest(&mut self) {
        if self.visits.len() <= self.connected.len() + MAX_DEPARTED {
            return;
        }
        let here: HashSet<_> = self.connected.values().map(|(profile, _)| profile.id).collect();
        let departed = self.visits.iter().filter(|(id, _)| !here.contains(id));
        let mut departed: Vec<_> = departed.map(|(&id, visit)| (visit.conn, id)).collect();
        departed.sort_unstable();
        for (_, id) in &departed[..departed.len() / 2] {
            self.visits.remove(id);
        }
    }
}
