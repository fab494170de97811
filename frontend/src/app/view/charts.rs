//! Each player's stats, with their stack's height and their attack over time.

use minoduel_shared::engine::VISIBLE_ROWS;
use minoduel_words::say;

use crate::{replay::Timeline, view::Stat, wording};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Charts {
    pub length: String,
    /// Where each round starts, from 0 to 1.
    pub rounds: Vec<f64>,
    pub max_height: u32,
    pub max_attack: u32,
    pub height_title: String,
    pub attack_title: String,
    pub players: Vec<PlayerCharts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct PlayerCharts {
    pub name: String,
    pub stats: Vec<Stat>,
    pub heights: Vec<u32>,
    pub attacks: Vec<u32>,
}

impl Charts {
    pub(crate) fn of(timeline: &Timeline) -> Self {
        let players = timeline.players.iter().map(|player| PlayerCharts {
            name: player.name.clone(),
            stats: timeline.stats(player).into(),
            heights: player.heights.clone(),
            attacks: player.attacks.clone(),
        });
        let share = |&start: &u32| f64::from(start) / f64::from(timeline.ticks.max(1));
        Self {
            length: wording::clock(timeline.ticks),
            rounds: timeline.rounds.iter().map(share).collect(),
            max_height: VISIBLE_ROWS as u32,
            max_attack: timeline.max_attack(),
            height_title: say!(chart_height, rows = VISIBLE_ROWS),
            attack_title: say!(chart_attack, lines = timeline.max_attack()),
            players: players.collect(),
        }
    }
}
