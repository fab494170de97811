//! Backups. One is a database like the server's own, which also has the host's key and a checksum.

mod check;
mod create;
mod restore;
mod seal;
mod swap;

pub(super) use self::swap::{existing_database, finish_restore};
pub use self::{
    create::back_up,
    restore::{Restored, restore},
};
