//! A match that is over, with all that its record needs but the date.

use minoduel_shared::{
    battle::{BattleSeries, BattleVerdict},
    lockstep::BattleReport,
    protocol::{BattleRow, HistoryRow, MatchId, MatchRow, Name},
    replay::{BattleRecording, Recording},
    versus::{Series, Verdict},
};

use crate::store::{PlayerId, Record};

#[derive(Debug)]
pub struct FinishedMatch {
    pub(super) id: MatchId,
    pub(super) rules: Name,
    pub(super) game: FinishedGame,
}

#[derive(Debug)]
pub(super) enum FinishedGame {
    Duel {
        names: [Name; 2],
        rated: Option<[PlayerId; 2]>,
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
        let (ticks, Self { id, rules, game }) = (self.ticks(), self);
        match game {
            FinishedGame::Duel { names, rated, verdict, series, recording } => {
                let replay = recording.into_duel(ended, id.0, names.clone(), &series, verdict);
                let row = MatchRow {
                    id,
                    ended,
                    names,
                    verdict: verdict.into(),
                    score: series.score(),
                    ticks,
                    rules,
                    rated: rated.is_some(),
                    has_replay: replay.is_some(),
                };
                Record { row: HistoryRow::Duel(row), players: rated, replay }
            }
            FinishedGame::Battle { verdict, series, recording } => {
                let replay = recording.into_file(ended, id.0, &series, verdict);
                let BattleReport { winner, reason, teams, players, .. } =
                    BattleReport::new(&series, verdict);
                let row = BattleRow {
                    id,
                    ended,
                    winner,
                    reason: reason.into(),
                    teams: teams as u32,
                    player_count: players.len() as u32,
                    players: players.into_iter().map(|(row, _)| row).collect(),
                    ticks,
                    rules,
                    has_replay: replay.is_some(),
                };
                Record { row: HistoryRow::Battle(row), players: None, replay }
            }
        }
    }
}
