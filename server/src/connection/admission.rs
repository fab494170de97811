//! From a hello to a player: the password, who they are, what they are called, and any ban.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{GuestReason, Hello, Name, Refusal, Token, Who},
};

use crate::{
    identity::{Claim, Distance, Label, NameKey, Origin, Profile, SecretHash},
    state::ServerState,
    store::Found,
};

/// How long someone who has a place waits for the store. The place is theirs whatever it says.
const RETURN_TIMEOUT: Duration = Duration::from_secs(1);
/// A new name beyond its address's limit is given all the same, since it may be a newcomer's. But it
/// is kept only if its connection lasts this long.
pub(super) const TRIAL_TIME: Duration = Duration::from_secs(60);

/// For someone who is muted, in place of a new name of their choosing.
const NEUTRAL_NAME: &str = "guest";

pub(super) struct Admission {
    pub profile: Profile,
    /// What proves the player from now on.
    pub token: Token,
    /// A new name is forgotten if the connection ends before this time.
    pub trial_until: Option<Time>,
}

pub(super) async fn admit(
    now: Time,
    server: &ServerState,
    mut origin: Origin,
    hello: Hello,
) -> Result<Admission, Refusal> {
    if SecretHash::from(hello.client) == server.host_token.into() {
        origin.distance = Distance::SameProgram;
    }
    let is_host = hello.host_key.is_some_and(|key| server.access.is_host_key(key));
    if !is_host && origin.distance != Distance::SameProgram {
        server.access.check_password(now, origin.address, &hello)?;
    }
    let profile = Profile { is_host, ..Profile::unchecked(now, &hello, origin) };
    let mut admission = Admission { profile, token: hello.token, trial_until: None };
    match hello.who.name() {
        None => server.moderator.check_entry(now, &admission.profile)?,
        Some(asked) => admission.identify(now, server, &hello, asked).await?,
    }
    Ok(admission)
}

impl Admission {
    async fn identify(
        &mut self,
        now: Time,
        server: &ServerState,
        hello: &Hello,
        asked: &Name,
    ) -> Result<(), Refusal> {
        if let Some(code) = hello.code {
            self.redeem(now, server, code, asked).await?;
        }
        let (token, has_place) =
            (self.profile.token, server.lobby.holds_place(self.profile.client));
        if has_place
            && let Some(visit) = server.people.find_visit(|it| it.token == token && it.is_checked())
        {
            // A match is waiting, and must not wait for the disk too.
            let Profile { id, ref label, known_since, .. } = *visit.profile;
            self.profile =
                Profile { id, label: label.clone(), known_since, ..self.profile.clone() };
            return server.moderator.check_entry(now, &self.profile);
        }
        if has_place {
            self.profile.known_since = Time::ZERO;
        }
        let wants_name = matches!(hello.who, Who::Person(_));
        let settling = self.settle(now, server, asked, wants_name);
        let settled = if has_place {
            let too_slow = |_| Err(Refusal::Store(server.store.excuse()));
            tokio::time::timeout(RETURN_TIMEOUT, settling).await.unwrap_or_else(too_slow)
        } else {
            settling.await
        };
        match settled {
            Err(Refusal::Store(cause)) => {
                if server.people.was_recovered(token.player_id()) {
                    // This is the token that was lost.
                    self.profile.id = token.next().player_id();
                }
                if let Some(visit) = server.people.visit_of(self.profile.id) {
                    self.profile.known_since = visit.profile.known_since;
                }
                let is_news = wants_name && server.store.is_wanted();
                let claim = Claim::Unchecked(is_news.then_some(GuestReason::Store(cause)));
                self.profile.label = Some(Label::new(asked.clone(), claim.clone()));
                if server.moderator.sanctions.is_muted_under_another_name(now, &self.profile) {
                    self.profile.label = Some(Label::new(Name::lossy(NEUTRAL_NAME), claim));
                }
                server.moderator.check_entry(now, &self.profile)
            }
            settled => settled,
        }
    }

    /// Makes the connection the player whose code this is.
    async fn redeem(
        &mut self,
        now: Time,
        server: &ServerState,
        code: Token,
        name: &Name,
    ) -> Result<(), Refusal> {
        let (store, Profile { token, origin, .. }) = (&server.store, self.profile.clone());
        let is_known = async |token| {
            Ok::<_, Refusal>(store.find_player(origin.address, token, name).await?.name.is_some())
        };
        if is_known(code.into()).await? {
            (self.token, self.profile.token) = (code, code.into());
        } else if let Some(player) = store.player_to_recover(origin.address, code.into()).await? {
            // A client keeps its new token only after a welcome, so a refusal must leave the code whole.
            let returning = Profile { id: player, known_since: Time::ZERO, ..self.profile.clone() };
            server.moderator.check_entry(now, &returning)?;
            if !store.recover(code.into(), token).await? {
                return Err(Refusal::WrongCode);
            }
            server.people.note_recovery(player);
            for (_, outbox) in server.people.connected().iter().filter(|(it, _)| it.id == player) {
                outbox.close(Refusal::Replaced);
            }
            server.tournaments.change(move |registry| registry.forget_devices_of(player)).await?;
        } else if !is_known(token).await? {
            // If the token is known, only the welcome was lost the last time.
            return Err(Refusal::WrongCode);
        }
        Ok(())
    }

    /// Nothing is stored for someone who is turned away.
    async fn settle(
        &mut self,
        now: Time,
        server: &ServerState,
        asked: &Name,
        wants_name: bool,
    ) -> Result<(), Refusal> {
        let (store, profile) = (&server.store, &mut self.profile);
        let address = profile.origin.address;
        let Found { id, name, is_taken, former_owners } =
            store.find_player(address, profile.token, asked).await?;
        profile.id = id;
        match server.people.visit_of(id) {
            Some(visit) => profile.known_since = visit.profile.known_since,
            None if name.is_some() => profile.known_since = Time::ZERO,
            None => {}
        }
        let owner = |name| Some(Label::new(name, Claim::Owner { former_owners }));
        if let Some(name) = name {
            profile.label = owner(name);
            server.moderator.check_entry(now, profile)?;
            store.note_visit(id, profile.device, address).await;
            return Ok(());
        }
        // The host could not tell a new owner from a guest who is here under the name.
        let is_in_use = wants_name && server.people.is_in_use(&NameKey::of(asked), id);
        let taken = GuestReason::NameTaken(asked.clone());
        profile.label = Some(if is_taken {
            guest_label(server, profile, asked, taken.clone()).await?
        } else if is_in_use {
            guest_label(server, profile, asked, GuestReason::NameInUse(asked.clone())).await?
        } else {
            Label::new(asked.clone(), Claim::Guest(None))
        });
        server.moderator.check_entry(now, profile)?;
        if server.moderator.sanctions.is_muted_under_another_name(now, profile) {
            let neutral = Name::lossy(NEUTRAL_NAME);
            profile.label = Some(guest_label(server, profile, &neutral, GuestReason::Muted).await?);
        } else if wants_name && !is_taken && !is_in_use {
            if !store.take_name(id, profile.token, asked).await? {
                profile.label = Some(guest_label(server, profile, asked, taken).await?);
                return Ok(());
            }
            profile.label = owner(asked.clone());
            store.note_visit(id, profile.device, address).await;
            if !server.new_names.lock().of(now, address).spend(now) {
                self.trial_until = Some(now + TRIAL_TIME);
            }
        }
        Ok(())
    }
}

/// A variant of `name` that nobody owns and no other guest has had, so that the host can tell them apart.
async fn guest_label(
    server: &ServerState,
    guest: &Profile,
    name: &Name,
    why: GuestReason,
) -> Result<Label, Refusal> {
    let claim = Claim::Guest(Some(why));
    let before = server.people.visit_of(guest.id).and_then(|visit| visit.profile.label.clone());
    let before = before.filter(|label| label.claim == claim).map(|label| label.name);
    // Low numbers read best, but whoever has them all must not make each guest try them.
    let numbers = (2..10).chain(std::iter::repeat_with(|| rand::random_range(10..1_000_000)));
    let mut variants = before.into_iter().chain(numbers.map(|number| name.numbered(number)));
    loop {
        let variant = variants.next().expect("numbers do not run out");
        let key = NameKey::of(&variant);
        if server.people.find_visit(|it| it.id != guest.id && it.is_called(&key)).is_none()
            && server.store.owner_of(guest.origin.address, &variant).await?.is_none()
        {
            return Ok(Label::new(variant, claim));
        }
    }
}
