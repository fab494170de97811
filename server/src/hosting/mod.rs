//! The host's powers, and who may come in at all.

mod access;
mod exposure;
mod roll;

use std::sync::Arc;

use minoduel_shared::{
    Time,
    protocol::{
        Done, HostAction, Name, Notice, PlayerId, Refusal, Reply, Sanction, ServerMessage, Token,
        TvChoice,
    },
};
use parking_lot::Mutex;
use tracing::info;

use self::roll::KeptOut;
use crate::{
    identity::{Address, NameKey, Profile},
    lobby::Lobby,
    people::People,
    room::Command,
    sanctions::{Sanctions, Target, add_missing},
    store::Store,
    tournament::Tournaments,
};

pub use self::{access::Access, exposure::Exposure};

pub struct Moderator {
    pub sanctions: Arc<Sanctions>,
    kept_out: Mutex<KeptOut>,
    tv: Mutex<(bool, TvChoice)>,
    people: Arc<People>,
    lobby: Arc<Lobby>,
    store: Arc<Store>,
    tournaments: Arc<Tournaments>,
}

impl Moderator {
    pub fn new(
        sanctions: Arc<Sanctions>,
        people: Arc<People>,
        lobby: Arc<Lobby>,
        store: Arc<Store>,
        tournaments: Arc<Tournaments>,
    ) -> Self {
        let (kept_out, tv) = Default::default();
        Self { sanctions, kept_out, tv, people, lobby, store, tournaments }
    }

    /// Whether TVs show the password, and what else they show.
    pub fn tv(&self) -> (bool, TvChoice) {
        *self.tv.lock()
    }

    fn change_tv(&self, change: impl FnOnce(&mut (bool, TvChoice))) {
        // It stays locked, so that all hear of two changes in the order in which they were made.
        let mut tv = self.tv.lock();
        change(&mut tv);
        self.people.tell_all(&ServerMessage::Tv { shows_password: tv.0, choice: tv.1 });
    }

    /// For someone who has just come. The host is told if another's ban keeps them out.
    pub fn check_entry(&self, now: Time, who: &Profile) -> Result<(), Refusal> {
        self.sanctions.follow(now, who);
        if let Some((name, banned)) = who.name().cloned().zip(self.sanctions.keeper_out(now, who))
            && self.kept_out.lock().add(now, who)
        {
            let notice = Notice::KeptOut { name, banned };
            info!("{notice}");
            for (_, outbox) in self.people.connected().iter().filter(|(it, _)| it.is_host) {
                outbox.notify(notice.clone());
            }
        }
        self.sanctions.check_entry(now, who)
    }

    /// For someone who has shown the host's key.
    pub async fn act(
        &self,
        now: Time,
        from: Address,
        action: HostAction,
    ) -> Result<Reply, Refusal> {
        let done = match action {
            HostAction::ListPeople => return Ok(Reply::People(self.roll(now))),
            HostAction::Recover(name) => {
                let owner = self.store.owner_of(from, &name).await?;
                let (owner, code) =
                    (owner.ok_or(Refusal::NoOwnerOfName(name))?, Token(rand::random()));
                self.store.set_recovery(owner.id, code.into()).await?;
                info!("host: made a recovery code for {}", owner.name);
                return Ok(Reply::RecoveryCode(owner.name, code));
            }
            HostAction::Impose(sanction, name) => {
                self.impose(now, sanction, self.target(from, name).await?).await?
            }
            HostAction::Lift(sanction, name) => {
                self.lift(now, sanction, self.target(from, name).await?).await?
            }
            HostAction::TakeRoom => unreachable!("its connection does that"),
            HostAction::CloseRoom(name) => {
                let room =
                    self.lobby.named(&name).ok_or_else(|| Refusal::NoSuchRoom(name.clone()))?;
                room.tell(now, Command::Close(Refusal::ClosedByHost));
                Done::RoomClosed(name)
            }
            HostAction::Announce(line) => {
                self.people.tell_all(&ServerMessage::Notice(Notice::Announcement(line.clone())));
                Done::Announced(line)
            }
            HostAction::ShowPassword(shows) => {
                self.change_tv(|tv| tv.0 = shows);
                Done::ShowsPassword(shows)
            }
            HostAction::SetTv(choice) => {
                self.change_tv(|tv| tv.1 = choice);
                Done::TvSet(choice)
            }
        };
        info!("host: {done}");
        Ok(Reply::Done(done, None))
    }

    /// Whoever is here under the name, or else its owner, or else the last who had it.
    async fn target(&self, from: Address, mut name: Name) -> Result<Target, Refusal> {
        let typed = NameKey::of(&name);
        if self.people.called(&typed).is_empty() {
            name = self.people.new_name_of(&typed).unwrap_or(name);
        }
        let (key, mut target) = (NameKey::of(&name), Target::named(name));
        let mut players: Vec<_> = self.people.called(&key).iter().map(|it| it.id).collect();
        let owner = match self.store.owner_of(from, &target.name).await {
            Ok(owner) => owner.filter(|it| players.is_empty() || players.contains(&it.id)),
            Err(why) if players.is_empty() && self.store.is_wanted() => return Err(why),
            // Someone who is here can be put out whatever the state of the store.
            Err(_) => None,
        };
        if let Some(owner) = owner {
            (target.name, target.devices, target.address) =
                (owner.name, owner.devices, owner.address);
            players = vec![owner.id];
        } else if players.is_empty() {
            let has_number =
                |it: &Profile| it.numbered_name().is_some_and(|name| NameKey::of(&name) == key);
            let guest = self.people.find_visit(|it| it.is_called(&key));
            let guest =
                guest.or_else(|| self.people.find_visit(has_number)).map(|it| it.profile.id);
            players.extend(self.shown_in_a_room_as(&target.name).or(guest));
        }
        for visit in players.iter().filter_map(|&player| self.people.visit_of(player)) {
            add_missing(&mut target.devices, visit.devices);
            target.address = Some(visit.profile.origin.address);
        }
        target.address.take_if(|address| address.is_loopback());
        target.is_name_only = players.is_empty();
        add_missing(&mut target.players, players);
        Ok(target)
    }

    /// In a room, the second to come under one name is shown with a number.
    fn shown_in_a_room_as(&self, name: &Name) -> Option<PlayerId> {
        let mut rooms = self.lobby.handles().into_iter();
        let conn = rooms.find_map(|room| room.inspect(|it| it.conn_of(name))?)?;
        Some(self.people.profile(conn)?.id)
    }

    async fn impose(
        &self,
        now: Time,
        sanction: Sanction,
        mut target: Target,
    ) -> Result<Done, Refusal> {
        let hosts = self.people.connected().into_iter().filter(|(it, _)| it.is_host);
        let hosts: Vec<_> = hosts.map(|(it, _)| it.id).collect();
        target.players.retain(|player| !hosts.contains(player));
        let (name, players) = (target.name.clone(), target.players.clone());
        let is_host = players.is_empty() && !target.is_name_only;
        if is_host || (target.is_name_only && sanction == Sanction::Kick) {
            return Err(Refusal::NoSuchPerson(name));
        }
        if players.len() > 1 {
            return Err(Refusal::SeveralCalled(name));
        }
        if sanction != Sanction::Ban {
            target.address = None;
        }
        let done = match target.is_name_only {
            true => Done::ImposedOnName(sanction, name),
            false => Done::Imposed { sanction, name, covers_address: target.address.is_some() },
        };
        self.sanctions.impose(now, sanction, target)?;
        for (profile, outbox) in self.people.connected() {
            match self.sanctions.check_entry(now, &profile) {
                Err(why) => outbox.close(why),
                Ok(()) if players.contains(&profile.id) => outbox.notify(Notice::Muted),
                Ok(()) => {}
            }
        }
        if sanction != Sanction::Mute {
            for &player in &players {
                self.lobby
                    .rooms_of(player)
                    .iter()
                    .for_each(|it| it.tell(now, Command::Expel(player)));
            }
        }
        let banned = if sanction == Sanction::Ban { players } else { Vec::new() };
        self.tournaments.change(move |registry| registry.apply_sanctions(now, &banned)).await?;
        Ok(done)
    }

    async fn lift(&self, now: Time, sanction: Sanction, target: Target) -> Result<Done, Refusal> {
        let done = if self.sanctions.lift(now, sanction, &target) {
            Done::Lifted(sanction, target.name)
        } else {
            let key = NameKey::of(&target.name);
            let mut others = self.people.called(&key);
            others.extend(self.kept_out.lock().called(&key));
            others.retain(|who| self.sanctions.exempt(now, sanction, who));
            match sanction {
                _ if others.is_empty() => {
                    return Err(Refusal::NotSanctioned(target.name, sanction));
                }
                Sanction::Ban => Done::LetIn(target.name),
                Sanction::Kick | Sanction::Mute => Done::Lifted(sanction, target.name),
            }
        };
        self.tournaments.change(move |registry| registry.apply_sanctions(now, &[])).await?;
        Ok(done)
    }
}
