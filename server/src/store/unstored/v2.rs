//! Version 2 of an unstored file, which is a list of changes. These types are its layout, so they never change.

use std::net::IpAddr;

use minoduel_shared::{
    protocol::{MatchId, MatchResult, MatchRow, PlayerId, PlayerResult},
    text::Name,
};
use serde::{Deserialize, Serialize};

use crate::{
    identity::SecretHash,
    store::{Record, Save, batch, reason},
};

pub(super) const VERSION: u8 = 2;

#[derive(Serialize, Deserialize)]
pub(super) enum Change {
    Result(Result),
    Document { key: String, json: Option<String> },
    Save { saved_at: u64, bytes: Vec<u8> },
    ClearSaves,
    Name(String),
    Visit { player: u64, device: [u8; 32], address: IpAddr },
    Forget(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Result {
    pub id: u64,
    pub ended: u64,
    pub is_battle: bool,
    pub winner: Option<Name>,
    pub reason: String,
    pub players: Vec<Player>,
    pub ticks: u32,
    pub rules: Name,
    pub is_rated: bool,
    pub is_unlisted: bool,
    pub replay: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Player {
    pub id: Option<u64>,
    pub name: Name,
    pub team: Option<Name>,
    pub place: u32,
    pub score: u32,
    pub knockouts: u32,
}

impl From<&batch::Change> for Change {
    fn from(change: &batch::Change) -> Self {
        match change {
            batch::Change::Result(record) => Self::Result(record.into()),
            batch::Change::Document { key, json } => {
                Self::Document { key: key.clone(), json: json.clone() }
            }
            batch::Change::Save(save) => {
                Self::Save { saved_at: save.saved_at, bytes: save.bytes.clone() }
            }
            batch::Change::ClearSaves => Self::ClearSaves,
            batch::Change::Name(name) => Self::Name(name.clone()),
            batch::Change::Visit { player, device, address } => {
                Self::Visit { player: player.0, device: device.0, address: address.ip() }
            }
            batch::Change::Forget(player) => Self::Forget(player.0),
        }
    }
}

impl Change {
    pub fn read(self) -> anyhow::Result<batch::Change> {
        Ok(match self {
            Self::Result(result) => batch::Change::Result(result.read()?),
            Self::Document { key, json } => batch::Change::Document { key, json },
            Self::Save { saved_at, bytes } => batch::Change::Save(Save { saved_at, bytes }),
            Self::ClearSaves => batch::Change::ClearSaves,
            Self::Name(name) => batch::Change::Name(name),
            Self::Visit { player, device, address } => batch::Change::Visit {
                player: PlayerId(player),
                device: SecretHash(device),
                address: address.into(),
            },
            Self::Forget(player) => batch::Change::Forget(PlayerId(player)),
        })
    }
}

impl From<&Record> for Result {
    fn from(Record { row, players, replay, .. }: &Record) -> Self {
        let player = |(result, id): (&PlayerResult, &Option<PlayerId>)| {
            let PlayerResult { name, team, place, score, knockouts } = result.clone();
            Player { id: id.map(|id| id.0), name, team, place, score, knockouts }
        };
        Self {
            id: row.id.0,
            ended: row.ended,
            is_battle: row.result.is_battle,
            winner: row.result.winner.clone(),
            reason: reason::name(row.result.reason).to_owned(),
            players: row.result.players.iter().zip(players).map(player).collect(),
            ticks: row.result.ticks,
            rules: row.rules.clone(),
            is_rated: row.rated,
            is_unlisted: row.is_unlisted,
            replay: replay.clone(),
        }
    }
}

impl Result {
    pub fn read(self) -> anyhow::Result<Record> {
        let player = |Player { id, name, team, place, score, knockouts }| {
            (PlayerResult { name, team, place, score, knockouts }, id.map(PlayerId))
        };
        let (results, players): (Vec<_>, _) = self.players.into_iter().map(player).unzip();
        let row = MatchRow {
            id: MatchId(self.id),
            ended: self.ended,
            result: MatchResult {
                is_battle: self.is_battle,
                winner: self.winner,
                reason: reason::named(&self.reason)?,
                player_count: results.len() as u32,
                players: results,
                ticks: self.ticks,
            },
            rules: self.rules,
            rated: self.is_rated,
            has_replay: self.replay.is_some(),
            is_unlisted: self.is_unlisted,
        };
        Ok(Record { row, players, replay: self.replay, figures: None })
    }
}
