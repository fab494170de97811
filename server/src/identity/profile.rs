//! Who is behind a connection.

use minoduel_shared::{
    Time,
    protocol::{GuestReason, Hello, Identity, Name, PlayerId, Who},
};

use super::{NameKey, Origin, SecretHash};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub id: PlayerId,
    /// `None` for a viewer or a TV.
    pub label: Option<Label>,
    pub is_bot: bool,
    pub is_tv: bool,
    pub is_host: bool,
    /// These three are those of its hello.
    pub token: SecretHash,
    pub device: SecretHash,
    pub client: SecretHash,
    pub origin: Origin,
    /// When the player first came, or zero if that was before this run of the server.
    pub known_since: Time,
}

/// A player's name, and their right to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub name: Name,
    pub key: NameKey,
    pub claim: Claim,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// With those who had the name until the host freed it.
    Owner { former_owners: Vec<PlayerId> },
    /// The name is nobody's.
    Guest(Option<GuestReason>),
    /// The store could not be asked, so it may be someone else's.
    Unchecked(Option<GuestReason>),
}

impl Label {
    pub fn new(name: Name, claim: Claim) -> Self {
        Self { key: NameKey::of(&name), name, claim }
    }
}

impl Profile {
    /// Whom a hello gives before the store has been asked.
    pub fn unchecked(now: Time, hello: &Hello, origin: Origin) -> Self {
        let token = SecretHash::from(hello.token);
        // The store is never asked about a viewer, whose token may be one that has lost its player.
        let source =
            if hello.who.name().is_some() { token } else { SecretHash::of(&[b"viewer", &token.0]) };
        Self {
            id: source.player_id(),
            label: hello.who.name().map(|name| Label::new(name.clone(), Claim::Unchecked(None))),
            is_bot: matches!(hello.who, Who::Bot(_)),
            is_tv: hello.who == Who::Tv,
            is_host: false,
            token,
            device: hello.device.into(),
            client: hello.client.into(),
            origin,
            known_since: now,
        }
    }

    pub fn name(&self) -> Option<&Name> {
        self.label.as_ref().map(|label| &label.name)
    }

    /// What tells a guest from others of that name, for the host.
    pub fn numbered_name(&self) -> Option<Name> {
        Some(self.name()?.numbered(1000 + self.id.0 % 9000))
    }

    pub fn owns_name(&self) -> bool {
        matches!(self.claim(), Some(Claim::Owner { .. }))
    }

    pub fn is_called(&self, name: &NameKey) -> bool {
        self.label.as_ref().is_some_and(|label| label.key == *name)
    }

    /// The same, if the name is known not to be someone else's.
    pub fn is_rightly_called(&self, name: &NameKey) -> bool {
        self.is_called(name) && self.is_checked()
    }

    pub fn is_checked(&self) -> bool {
        !matches!(self.claim(), Some(Claim::Unchecked(_)))
    }

    pub fn former_owners(&self) -> &[PlayerId] {
        if let Some(Claim::Owner { former_owners }) = self.claim() { former_owners } else { &[] }
    }

    pub fn identity(&self) -> Identity {
        let guest = match self.claim() {
            Some(Claim::Guest(why) | Claim::Unchecked(why)) => why.clone(),
            Some(Claim::Owner { .. }) | None => None,
        };
        Identity { id: self.id, name: self.name().cloned(), owns_name: self.owns_name(), guest }
    }

    fn claim(&self) -> Option<&Claim> {
        self.label.as_ref().map(|label| &label.claim)
    }
}
