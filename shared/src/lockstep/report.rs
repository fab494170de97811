//! How a match went, by one copy of it. The server, its clients and a replay all make theirs here.

use std::time::Duration;

use crate::{
    battle::{BattleSeries, BattleVerdict},
    engine::Totals,
    fields::Choice,
    protocol::{MatchResult, Name, PlayerResult},
    sorting::sort_by_key,
    versus::{Seat, Series, Verdict},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub result: MatchResult,
    /// In the order of the result's players.
    pub totals: Vec<Totals>,
    pub checksum: u64,
    /// How often a client's copy went wrong.
    pub desyncs: u32,
    /// How long its player had to wait for the server.
    pub waited: Duration,
}

impl Report {
    pub fn of_duel(names: &[Name; 2], series: &Series, verdict: Verdict) -> Self {
        let player = |seat: Seat| PlayerResult {
            name: names[seat].clone(),
            team: None,
            place: if verdict.winner == Some(seat.other()) { 2 } else { 1 },
            score: series.score()[seat],
            knockouts: 0,
        };
        let result = MatchResult {
            is_battle: false,
            winner: verdict.winner.map(|seat| names[seat].clone()),
            reason: verdict.reason.into(),
            player_count: 2,
            players: Seat::BOTH.map(player).into(),
            ticks: series.ticks(),
        };
        let totals = Seat::BOTH.map(|seat| series.totals(seat)).into();
        Self::new(result, totals, series.duel().checksum())
    }

    pub fn of_battle(series: &BattleSeries, verdict: BattleVerdict) -> Self {
        let player = |(player, place)| {
            let standing = series.standing(player);
            let result = PlayerResult {
                name: standing.entrant.name,
                team: standing.entrant.team.map(|team| Name::lossy(team.name())),
                place,
                score: series.wins(series.side(player)),
                knockouts: standing.knockouts,
            };
            (result, standing.totals)
        };
        let mut ranked: Vec<_> = series.places(verdict.winner).into_iter().enumerate().collect();
        sort_by_key(&mut ranked, |&(_, place)| place);
        let (players, totals): (Vec<_>, _) = ranked.into_iter().map(player).unzip();
        let result = MatchResult {
            is_battle: true,
            winner: verdict.winner.map(|side| series.name(side)),
            reason: verdict.reason.into(),
            player_count: players.len() as u32,
            players,
            ticks: series.ticks(),
        };
        Self::new(result, totals, series.battle().checksum())
    }

    fn new(result: MatchResult, totals: Vec<Totals>, checksum: u64) -> Self {
        Self { result, totals, checksum, desyncs: 0, waited: Duration::ZERO }
    }
}
