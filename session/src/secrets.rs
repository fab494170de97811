//! What a session is given to prove who the person is, and what it gives back to be kept.

use minoduel_shared::protocol::{Line, Name, ServerId, ServerKey, Token, Who};

use crate::name_code::NameCode;

/// What the person has brought: from flags, a link or a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Login {
    pub who: Who,
    pub password: Option<Line>,
    pub host_key: Option<Token>,
    /// The token in a name's code, or in a recovery code.
    pub code: Option<Token>,
    /// Whether these may go to the first key that answers, even if the address had another.
    pub accepts_new_key: bool,
}

impl Login {
    pub fn new(who: Who) -> Self {
        Self { who, password: None, host_key: None, code: None, accepts_new_key: false }
    }
}

/// Asks a front end for what it has stored for a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecretsQuery {
    pub key: ServerKey,
    /// Finds what was stored before servers had keys. For a server with none, nothing is stored.
    pub id: Option<ServerId>,
    /// Whose token is wanted. Without one, a new random token is.
    pub owner: Option<Name>,
}

/// The answer to a [`SecretsQuery`]. None of it is sent to another key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secrets {
    pub token: Token,
    /// The name that the token is still stored under, if the server has yet to hear of a rename.
    pub former_name: Option<Name>,
    /// Why the token could not be saved. No name is taken with it, since that would be lost for good.
    pub unsaved: Option<String>,
    pub device: Token,
    /// Leads back to a seat. For whoever owns no name, it also stands for `token`.
    pub client: Token,
    pub password: Option<Line>,
    pub host_key: Option<Token>,
    /// Whether another key is the trusted one at this address.
    pub is_new_key: bool,
}

impl Secrets {
    /// With one token for everything, and no other secret.
    pub fn new(token: Token) -> Self {
        Self {
            token,
            former_name: None,
            unsaved: None,
            device: token,
            client: token,
            password: None,
            host_key: None,
            is_new_key: false,
        }
    }
}

/// What a server has accepted, for a front end to store under its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accepted {
    pub key: ServerKey,
    /// Whether it is the key that its address should have from now on.
    pub is_trusted: bool,
    /// If the person owns their name.
    pub player: Option<NameCode>,
    /// The name that the token was stored under, until a rename from this device.
    pub former_name: Option<Name>,
    pub password: Option<Line>,
    pub host_key: Option<Token>,
}
