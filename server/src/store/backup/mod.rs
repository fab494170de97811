//! Backups. One is a database like the server's own, which also has the host's key and a checksum.

mod check;
mod create;
mod restore;
mod seal;
mod swap;

pub use self::{
    create::{BackedUp, back_up},
    restore::{Restored, restore},
};
pub(super) use self::{
    restore::unseal,
    swap::{existing_database, finish_restore},
};
