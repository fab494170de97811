//! How the server tells people apart: by player, name, secret and address.

mod name_key;
mod origin;
mod profile;
mod secret;

pub use self::{
    name_key::NameKey,
    origin::{Address, Distance, Origin},
    profile::{Claim, Label, Profile},
    secret::{Salt, SecretHash},
};
