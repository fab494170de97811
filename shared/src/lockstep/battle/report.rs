//! How a battle went.

use std::time::Duration;

use crate::{
    battle::{BattleSeries, BattleVerdict, Teams},
    engine::Totals,
    fields::Choice,
    protocol::{Name, PlayerResult},
    versus::Reason,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleReport {
    /// A player's name, or a team's.
    pub winner: Option<Name>,
    pub reason: Reason,
    pub teams: Teams,
    /// The best first.
    pub players: Vec<(PlayerResult, Totals)>,
    pub ticks: u32,
    pub checksum: u64,
    pub desyncs: u32,
    pub waited: Duration,
}

impl BattleReport {
    pub fn new(series: &BattleSeries, verdict: BattleVerdict) -> Self {
        let player = |(player, place)| {
            let standing = series.standing(player);
            let row = PlayerResult {
                name: standing.entrant.name,
                team: standing.entrant.team.map(|team| Name::lossy(team.name())),
                place,
                score: series.wins(series.side(player)),
                knockouts: standing.knockouts,
            };
            (row, standing.totals)
        };
        let mut players: Vec<_> =
            series.places(verdict.winner).into_iter().enumerate().map(player).collect();
        players.sort_by_key(|(row, _)| row.place);
        Self {
            winner: verdict.winner.map(|side| series.name(side)),
            reason: verdict.reason,
            teams: series.settings().teams,
            players,
            ticks: series.ticks(),
            checksum: series.battle().checksum(),
            desyncs: 0,
            waited: Duration::ZERO,
        }
    }
}
