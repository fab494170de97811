//! A match that is over, with all that its record needs but the date.

use minoduel_shared::{
    battle::{BattleSeries, BattleVerdict},
    lockstep::BattleReport,
    protocol::{MatchId, MatchRow, Name, PlayerId, PlayerResult},
    replay::{BattleRecording, Recording},
    versus::{Seat, Series, Verdict},
};

use super::Booking;
use crate::store::Record;

#[derive(Debug)]
pub struct FinishedMatch {
    pub(super) id: MatchId,
    pub(super) rules: Name,
    /// By seat, or in the order of the series' players.
    pub(super) players: Vec<PlayerId>,
    pub(super) is_unlisted: bool,
    pub(super) game: FinishedGame,
    /// If it is a tournament's.
    pub booking: Option<Booking>,
}

#[derive(Debug)]
pub(super) enum FinishedGame {
    Duel {
        names: [Name; 2],
        is_rated: bool,
        verdict: Verdict,
        series: Box<Series>,
        recording: Recording,
    },
    Battle {
        verdict: BattleVerdict,
        series: Box<BattleSeries>,
        recording: BattleRecording,
    },
}

impl FinishedMatch {
    pub(super) fn ticks(&self) -> u32 {
        match &self.game {
            FinishedGame::Duel { series, .. } => series.ticks(),
            FinishedGame::Battle { series, .. } => series.ticks(),
        }
    }

    pub fn into_record(self, ended: u64) -> Record {
        let (ticks, Self { id, rules, players: ids, is_unlisted, game, .. }) = (self.ticks(), self);
        let is_battle = matches!(game, FinishedGame::Battle { .. });
        let rated = matches!(game, FinishedGame::Duel { is_rated: true, .. });
        let (winner, reason, results, replay): (_, _, Vec<_>, _) = match game {
            FinishedGame::Duel { names, verdict, series, recording, .. } => {
                let result = |seat: Seat| {
                    let place = if verdict.winner == Some(seat.other()) { 2 } else { 1 };
                    let (name, score) = (names[seat].clone(), series.score()[seat]);
                    (
                        PlayerResult { name, team: None, place, score, knockouts: 0 },
                        Some(ids[seat as usize]),
                    )
                };
                let replay = recording.into_duel(ended, id.0, names.clone(), &series, verdict);
                let winner = verdict.winner.map(|seat| names[seat].clone());
                (winner, verdict.reason, Seat::BOTH.map(result).into(), replay)
            }
            FinishedGame::Battle { verdict, series, recording } => {
                let BattleReport { winner, players, .. } = BattleReport::new(&series, verdict);
                let with_id = |(result, _): (PlayerResult, _)| {
                    let id = series.player_named(&result.name).map(|at| ids[at]);
                    (result, id)
                };
                let replay = recording.into_file(ended, id.0, &series, verdict);
                (winner, verdict.reason, players.into_iter().map(with_id).collect(), replay)
            }
        };
        let (players, ids): (Vec<_>, _) = results.into_iter().unzip();
        let row = MatchRow {
            id,
            ended,
            is_battle,
            winner,
            reason: reason.into(),
            player_count: players.len() as u32,
            players,
            ticks,
            rules,
            rated,
            has_replay: replay.is_some(),
            is_unlisted,
        };
        Record { row, players: ids, replay }
    }
}
