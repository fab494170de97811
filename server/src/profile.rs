//! Who is behind a connection, and how they are known again.

use minoduel_shared::protocol::Name;
use serde::{Deserialize, Serialize};

use crate::{name_key::NameKey, origin::Address, secret::SecretHash, store::PlayerId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// `None` for the anonymous.
    pub name: Option<Name>,
    /// Whether the store has said that the name is nobody else's.
    pub is_name_settled: bool,
    /// That of its hello.
    pub token: SecretHash,
    /// What an entrant is known by: the token of its claim, which outlasts the program, or else `token`.
    pub secret: SecretHash,
    pub device: Option<SecretHash>,
    pub player: Option<PlayerId>,
    pub address: Address,
    pub is_host: bool,
}

/// One thing by which someone who has been put out is recognised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Name(NameKey),
    Secret(SecretHash),
    Player(PlayerId),
    Address(Address),
}

impl Mark {
    /// All on the server's machine share its address, so that tells nobody apart.
    pub fn list(
        name: Option<&Name>,
        secrets: impl IntoIterator<Item = SecretHash>,
        player: Option<PlayerId>,
        address: Option<Address>,
    ) -> Vec<Self> {
        let address = address.filter(|address| !address.is_loopback()).map(Self::Address);
        let others =
            [name.map(|name| Self::Name(NameKey::of(name))), player.map(Self::Player), address];
        secrets.into_iter().map(Self::Secret).chain(others.into_iter().flatten()).collect()
    }
}

impl Profile {
    pub fn marks(&self) -> Vec<Mark> {
        let secrets = [self.token, self.secret].into_iter().chain(self.device);
        Mark::list(self.name.as_ref(), secrets, self.player, Some(self.address))
    }

    pub fn is_called(&self, name: &NameKey) -> bool {
        self.name.as_ref().is_some_and(|own| NameKey::of(own) == *name)
    }
}
