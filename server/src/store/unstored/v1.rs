//! Version 1 of an unstored result, which is only read. These types are its layout, so they never change.

use anyhow::Context;
use minoduel_shared::text::Name;
use serde::Deserialize;

use super::v2;
use crate::store::{Record, reason};

#[derive(Deserialize)]
pub(super) struct Result {
    row: Row,
    /// Only if it is rated.
    players: Option<[i64; 2]>,
    replay: Option<Vec<u8>>,
}

/// A `reason` is a position in [`reason::ALL`].
#[derive(Deserialize)]
enum Row {
    Duel {
        id: u64,
        ended: u64,
        names: [Name; 2],
        winner: Option<u32>,
        reason: u32,
        score: [u32; 2],
        ticks: u32,
        rules: Name,
        _rated: bool,
        _has_replay: bool,
    },
    Battle {
        id: u64,
        ended: u64,
        winner: Option<Name>,
        reason: u32,
        _teams: u32,
        _player_count: u32,
        /// Name, team, place, score and knockouts.
        players: Vec<(Name, Option<Name>, u32, u32, u32)>,
        ticks: u32,
        rules: Name,
        _has_replay: bool,
    },
}

impl Result {
    pub fn read(self) -> anyhow::Result<Record> {
        let is_battle = matches!(self.row, Row::Battle { .. });
        let (id, ended, winner, reason, players, ticks, rules) = match self.row {
            Row::Duel { id, ended, names, winner, reason, score, ticks, rules, .. } => {
                let player = |seat: usize| v2::Player {
                    id: self.players.map(|ids| ids[seat] as u64),
                    name: names[seat].clone(),
                    team: None,
                    place: if winner.is_some_and(|it| it as usize != seat) { 2 } else { 1 },
                    score: score[seat],
                    knockouts: 0,
                };
                let winner = winner.and_then(|seat| names.get(seat as usize)).cloned();
                (id, ended, winner, reason, vec![player(0), player(1)], ticks, rules)
            }
            Row::Battle { id, ended, winner, reason, players, ticks, rules, .. } => {
                let player = |(name, team, place, score, knockouts)| v2::Player {
                    id: None,
                    name,
                    team,
                    place,
                    score,
                    knockouts,
                };
                (id, ended, winner, reason, players.into_iter().map(player).collect(), ticks, rules)
            }
        };
        let reason = reason::name(*reason::ALL.get(reason as usize).context("it has no reason")?);
        let result = v2::Result {
            id,
            ended,
            is_battle,
            winner,
            reason: reason.to_owned(),
            players,
            ticks,
            rules,
            is_rated: self.players.is_some(),
            is_unlisted: false,
            replay: self.replay,
        };
        result.read()
    }
}
