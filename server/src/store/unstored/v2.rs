//! Version 2 of an unstored result. These types are its layout, so they never change.

use minoduel_shared::{
    protocol::{MatchId, MatchRow, PlayerId, PlayerResult},
    text::Name,
};
use serde::{Deserialize, Serialize};

use crate::store::{Record, reason};

pub(super) const VERSION: u8 = 2;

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

impl From<&Record> for Result {
    fn from(Record { row, players, replay }: &Record) -> Self {
        let player = |(result, id): (&PlayerResult, &Option<PlayerId>)| {
            let PlayerResult { name, team, place, score, knockouts } = result.clone();
            Player { id: id.map(|id| id.0), name, team, place, score, knockouts }
        };
        Self {
            id: row.id.0,
            ended: row.ended,
            is_battle: row.is_battle,
            winner: row.winner.clone(),
            reason: reason::name(row.reason).to_owned(),
            players: row.players.iter().zip(players).map(player).collect(),
            ticks: row.ticks,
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
            is_battle: self.is_battle,
            winner: self.winner,
            reason: reason::named(&self.reason)?,
            player_count: results.len() as u32,
            players: results,
            ticks: self.ticks,
            rules: self.rules,
            rated: self.is_rated,
            has_replay: self.replay.is_some(),
            is_unlisted: self.is_unlisted,
        };
        Ok(Record { row, players, replay: self.replay })
    }
}
