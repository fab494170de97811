//! How a connection begins: what the server shows, what the client says, and whom it is taken for.

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::{Line, Name, PlayerId, ServerId, StoreFault, Text, Token, TvChoice};

/// It comes with the handshake, before the client has said anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerInfo {
    /// `None` if the server keeps no records, and then its key lasts only until it stops. Any server
    /// can claim any id. It only finds what a client stored before servers had keys.
    pub id: Option<ServerId>,
    pub name: Text<40>,
    pub has_password: bool,
}

/// All that a client knows. It draws each token at random, and sends it to no other server's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub who: Who,
    /// Proves the player. A [`Who::Person`] keeps it before sending it.
    pub token: Token,
    /// The same for every player on this machine or in this browser.
    pub device: Token,
    /// Names this running program. A later connection with the same one takes this one's place.
    pub client: Token,
    /// The token in a name's code, or in a recovery code from the host.
    pub code: Option<Token>,
    pub password: Option<Line>,
    pub host_key: Option<Token>,
}

impl Hello {
    /// With one token for everything, and no other secret.
    pub fn new(who: Who, token: Token) -> Self {
        Self {
            who,
            token,
            device: token,
            client: token,
            code: None,
            password: None,
            host_key: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    /// Owns the name, or takes it if it is free. A player who has been renamed gets their new name.
    Person(Name),
    /// Goes by the name without owning it.
    Guest(Name),
    /// A guest that is a program.
    Bot(Name),
    /// Has no name, and only watches and asks. It counts among the spectators.
    Viewer,
    /// The same for a screen, which nobody is told of.
    Tv,
}

impl Who {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Person(name) | Self::Guest(name) | Self::Bot(name) => Some(name),
            Self::Viewer | Self::Tv => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub identity: Identity,
    /// Proves this player from now on. It is the hello's `token`, unless a name's code was given.
    pub token: Token,
    pub greeting: Option<Line>,
    pub is_host: bool,
    /// The address by which others reach the server, and its page. See
    /// [`Welcome::address_for_others`].
    pub address: Option<[Line; 2]>,
    /// For the host, who needs none to come in, but does to invite others.
    pub password: Option<Line>,
    /// Whether the host lets TVs show the server's password.
    pub shows_password: bool,
    pub tv: TvChoice,
}

impl Welcome {
    /// What a client that has connected to `own` puts in its invitations instead. A whole URL is the
    /// server's public one, and is for everyone. A bare address is on its LAN, and is only better than
    /// loopback.
    pub fn address_for_others(&self, own: &str) -> Option<&[Line; 2]> {
        let is_loopback = ["127.", "localhost", "[::1]"].iter().any(|it| own.starts_with(it));
        self.address.as_ref().filter(|[address, _]| is_loopback || address.contains("://"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub id: PlayerId,
    /// `None` for a viewer or a TV.
    pub name: Option<Name>,
    pub owns_name: bool,
    /// Why the client has not got the name that it asked for, or does not own it.
    pub guest: Option<GuestReason>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum GuestReason {
    #[error(
        "{}", say!(guest_name_taken, name = .0))]
    NameTaken(Name),
    #[error("{}", say!(guest_muted))]
    Muted,
    #[error("{}", say!(guest_store, why = .0))]
    Store(StoreFault),
    #[error(
        "{}", say!(guest_name_in_use, name = .0))]
    NameInUse(Name),
}
