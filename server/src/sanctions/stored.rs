//! A mute or a ban as it is stored.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{PlayerId, Sanction},
    text::Name,
};
use serde::{Deserialize, Serialize};

use super::{ADDRESS_TIME, Imposed, Target, add_missing};
use crate::{
    identity::{Address, NameKey, SecretHash},
    versioned,
};

const VERSION: u8 = 2;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Mute,
    Ban,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    version: u8,
    id: u64,
    sanction: Kind,
    name: Name,
    is_name_only: bool,
    players: Vec<u64>,
    devices: Vec<SecretHash>,
    /// With the end of the ban's hold on it, in seconds since 1970.
    address: Option<(Address, u64)>,
    exempt: Vec<u64>,
}

/// Version 1 knew someone by any of several marks.
#[derive(Deserialize)]
struct DocumentV1 {
    id: u64,
    sanction: Kind,
    name: Name,
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mark {
    Name(serde::de::IgnoredAny),
    /// The hash of a seat's, a name's or a device's token.
    Secret(SecretHash),
    Player(u64),
    Address(Address),
}

impl DocumentV1 {
    fn upgrade(self, unix_seconds: u64, owner: Option<PlayerId>) -> Document {
        let Self { id, sanction, name, marks } = self;
        let (mut players, mut devices) = (Vec::from_iter(owner.map(|owner| owner.0)), Vec::new());
        let mut address = None;
        for mark in marks {
            match mark {
                Mark::Name(_) => {}
                Mark::Player(player) => add_missing(&mut players, [player]),
                Mark::Secret(hash) => {
                    add_missing(&mut players, [hash.player_id().0]);
                    add_missing(&mut devices, [hash]);
                }
                Mark::Address(from) if sanction == Kind::Ban => {
                    address = Some((from, unix_seconds + ADDRESS_TIME.as_secs()));
                }
                Mark::Address(_) => {}
            }
        }
        let (version, is_name_only, exempt) = (VERSION, owner.is_none(), Vec::new());
        Document { version, id, sanction, name, is_name_only, players, devices, address, exempt }
    }
}

/// A kick has none.
pub(super) fn document(now: Time, unix_seconds: u64, imposed: &Imposed) -> Option<Document> {
    let numbers = |players: &[PlayerId]| players.iter().map(|player| player.0).collect();
    let (target, left) = (&imposed.target, imposed.until.saturating_sub(now));
    Some(Document {
        version: VERSION,
        id: imposed.id,
        sanction: match imposed.sanction {
            Sanction::Kick => return None,
            Sanction::Mute => Kind::Mute,
            Sanction::Ban => Kind::Ban,
        },
        name: target.name.clone(),
        is_name_only: target.is_name_only,
        players: numbers(&target.players),
        devices: target.devices.clone(),
        address: target.address.map(|address| (address, unix_seconds + left.as_secs())),
        exempt: numbers(&imposed.exempt),
    })
}

/// Also says whether it was of the present version.
pub(super) fn read(
    now: Time,
    unix_seconds: u64,
    json: &str,
    owner_of: &dyn Fn(&Name) -> Option<PlayerId>,
) -> anyhow::Result<(Imposed, bool)> {
    let version = versioned::of_document(json)?;
    let stored: Document = match version {
        1 => {
            let old: DocumentV1 = serde_json::from_str(json)?;
            let owner = owner_of(&old.name);
            old.upgrade(unix_seconds, owner)
        }
        VERSION => serde_json::from_str(json)?,
        newer => return Err(versioned::Newer(newer).into()),
    };
    let ids = |numbers: Vec<u64>| numbers.into_iter().map(PlayerId).collect();
    let left = stored.address.map_or(0, |(_, until)| until.saturating_sub(unix_seconds));
    let imposed = Imposed {
        id: stored.id,
        sanction: match stored.sanction {
            Kind::Mute => Sanction::Mute,
            Kind::Ban => Sanction::Ban,
        },
        key: NameKey::of(&stored.name),
        target: Target {
            name: stored.name,
            players: ids(stored.players),
            devices: stored.devices,
            address: stored.address.map(|(address, _)| address),
            is_name_only: stored.is_name_only,
        },
        since: Time::ZERO,
        until: now + Duration::from_secs(left).min(ADDRESS_TIME),
        exempt: ids(stored.exempt),
    };
    Ok((imposed, version == VERSION))
}
