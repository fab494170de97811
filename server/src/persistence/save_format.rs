//! One save: each room that has changed since the save before, or has closed.

use minoduel_shared::codec::{self, CodecError};
use serde::de::DeserializeOwned;

use crate::{
    identity::Salt,
    room::{RoomId, SavedRoom, SavedRoomV1},
    versioned,
};

const VERSION: u8 = 2;
/// SQLite's own limit on a row.
const MAX_BYTES: usize = 1_000_000_000;

/// `None` is a room that has closed. Each is encoded by itself, so that damage to one loses no other.
pub(super) type SavedRooms = Vec<(RoomId, Option<Vec<u8>>)>;

pub(super) fn encode(salt: Salt, rooms: &SavedRooms) -> Vec<u8> {
    versioned::encode(VERSION, &(salt, rooms))
}

/// Version 1 has no salt.
pub(super) fn decode(bytes: &[u8]) -> anyhow::Result<(Option<Salt>, SavedRooms)> {
    match versioned::split(bytes) {
        (1, bytes) => Ok((None, read(bytes)?)),
        (VERSION, bytes) => Ok(read(bytes).map(|(salt, rooms)| (Some(salt), rooms))?),
        (newer, _) => Err(versioned::Newer(newer).into()),
    }
}

/// A room of a save that has this `salt`. If it has none, the room's password is given `new_salt`.
pub(super) fn decode_room(
    bytes: &[u8],
    salt: Option<Salt>,
    new_salt: Salt,
) -> Result<SavedRoom, CodecError> {
    match salt {
        Some(_) => read(bytes),
        None => read(bytes).map(|old: SavedRoomV1| old.upgrade(new_salt)),
    }
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    codec::decode_within::<MAX_BYTES, T>(bytes)
}
