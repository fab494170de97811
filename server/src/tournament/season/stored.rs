//! A season as it is stored: one JSON document. The names here are the format's, so they never change.

use minoduel_shared::{
    protocol::{PlayerId, Scoring},
    text::Name,
};
use serde::{Deserialize, Serialize};

use super::Season;
use crate::{
    identity::{Address, SecretHash},
    tournament::{organisers::Organisers, roles::Creator},
    versioned,
};

const KEY_PREFIX: &str = "season/";
const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    version: u8,
    name: Name,
    created: u64,
    points: Vec<u32>,
    best: Option<u32>,
    is_closed: bool,
    organisers: Vec<(u64, Name)>,
    /// Their id and their device.
    creator: Option<(Option<u64>, SecretHash)>,
    address: Address,
}

pub(super) fn key(id: u64) -> String {
    format!("{KEY_PREFIX}{id}")
}

impl Document {
    pub fn of(season: &Season) -> Self {
        Self {
            version: VERSION,
            name: season.name.clone(),
            created: season.created,
            points: season.scoring.points.clone(),
            best: season.scoring.best,
            is_closed: season.is_closed,
            organisers: season.organisers.to_stored(),
            creator: season.creator.map(|it| (it.player.map(|id| id.0), it.device)),
            address: season.address,
        }
    }
}

/// `None` for a document that is no season.
pub(super) fn read(key: &str, json: &str) -> anyhow::Result<Option<Season>> {
    let Some(id) = key.strip_prefix(KEY_PREFIX) else { return Ok(None) };
    let stored: Document = match versioned::of_document(json)? {
        VERSION => serde_json::from_str(json)?,
        newer => return Err(versioned::Newer(newer).into()),
    };
    let scoring = Scoring { points: stored.points, best: stored.best };
    scoring.check().map_err(anyhow::Error::msg)?;
    let creator =
        |(player, device): (Option<u64>, _)| Creator { player: player.map(PlayerId), device };
    Ok(Some(Season {
        id: id.parse()?,
        name: stored.name,
        created: stored.created,
        scoring,
        is_closed: stored.is_closed,
        organisers: Organisers::from_stored(stored.organisers),
        creator: stored.creator.map(creator),
        address: stored.address,
        is_silenced: false,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is never made again.
    const VERSION_1: &str = r#"{"version":1,"name":"spring","created":1798900000,"points":[10,7,5],"best":3,"is_closed":true,"organisers":[[7,"ann"],[9,"bo"]],"creator":[7,[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]],"address":"10.0.0.1"}"#;

    #[test]
    fn a_document_is_read_and_written_as_it_is_pinned() {
        let season = read(&key(4), VERSION_1).unwrap().unwrap();
        assert_eq!((season.id, season.scoring.points_for(2), season.is_closed), (4, 7, true));
        assert_eq!(serde_json::to_string(&Document::of(&season)).unwrap(), VERSION_1);
    }

    #[test]
    fn a_newer_or_a_senseless_one_is_refused() {
        for (old, new) in [(r#""version":1"#, r#""version":2"#), ("[10,7,5]", "[4294967295]")] {
            assert!(read(&key(4), &VERSION_1.replace(old, new)).is_err(), "{new}");
        }
    }
}
