//! What both kinds of file say of each entrant, match and bye. The names here are the JSON's.

use minoduel_shared::protocol::{
    Absence, Decision, EntrantStatus, MatchSlot, Name, Part, Pool, Standing, TournamentMatch,
    TournamentRound, TournamentState,
};
use serde::{Serialize, Serializer};

/// It is written as an integer unless it has a half.
#[derive(Clone, Copy)]
pub(super) struct TieBreak(f64);

impl Serialize for TieBreak {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u32(self.0 as u32)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

#[derive(Serialize)]
pub(super) struct StandingRow<'a> {
    pub name: &'a Name,
    pub place: u32,
    pub wins: u32,
    pub losses: u32,
    pub seed: u32,
    pub status: &'static str,
    pub tie_breaks: (TieBreak, i64),
    pub byes: u32,
    pub rounds_won: u32,
    pub rounds_lost: u32,
    pub play_off_wins: &'a [u32],
    pub absence: Option<&'static str>,
    pub pool: Option<char>,
}

#[derive(Serialize)]
pub(super) struct MatchRow<'a> {
    pub number: u32,
    pub round: String,
    pub players: [Option<&'a Name>; 2],
    pub winner: Option<&'a Name>,
    pub score: Option<[u32; 2]>,
    pub decision: Option<&'static str>,
    /// Of the match in `/api/matches`, if it was played.
    pub id: Option<String>,
    pub counts: Option<bool>,
    pub withdrawal: bool,
    pub play_off: bool,
    pub pool: Option<char>,
}

#[derive(Serialize)]
pub(super) struct ByeRow<'a> {
    pub number: u32,
    pub round: String,
    pub player: &'a Name,
}

pub(super) fn standings(state: &TournamentState) -> Vec<StandingRow<'_>> {
    let (is_by_points, pools) = (!state.summary.format.is_elimination(), pool_letters(state));
    let row = |(it, pool)| StandingRow { pool, ..standing_row(state, it, is_by_points) };
    state.standings.iter().zip(pools).map(row).collect()
}

/// In the order of the standings.
fn pool_letters(state: &TournamentState) -> Vec<Option<char>> {
    state.standings.iter().map(|it| state.pool_of(&it.name).map(Pool::letter)).collect()
}

#[derive(Serialize)]
pub(super) struct PoolRow<'a> {
    name: char,
    advancing: u32,
    standings: Vec<StandingRow<'a>>,
}

pub(super) fn pools(state: &TournamentState) -> Vec<PoolRow<'_>> {
    let rows = state.pools.iter().enumerate().map(|(index, pool)| {
        let name = Pool::letter(index);
        let row = |it| StandingRow { pool: Some(name), ..standing_row(state, it, true) };
        PoolRow {
            name,
            advancing: pool.advancing,
            standings: pool.standings.iter().map(row).collect(),
        }
    });
    rows.collect()
}

fn standing_row<'a>(
    state: &TournamentState,
    it: &'a Standing,
    is_by_points: bool,
) -> StandingRow<'a> {
    StandingRow {
        name: &it.name,
        place: it.place,
        wins: it.wins,
        losses: it.losses,
        seed: it.seed,
        status: match it.status {
            _ if state.summary.champion.as_ref() == Some(&it.name) => "champion",
            EntrantStatus::In => "in",
            EntrantStatus::Out => "out",
            EntrantStatus::Withdrawn => "withdrawn",
        },
        tie_breaks: if is_by_points {
            (TieBreak(it.tie_break()), it.round_difference())
        } else {
            (TieBreak(0.0), 0)
        },
        byes: it.byes,
        rounds_won: it.rounds[0],
        rounds_lost: it.rounds[1],
        play_off_wins: &it.play_offs,
        pool: None,
        absence: it.absence.map(|absence| match absence {
            Absence::NeverCame => "never_came",
            Absence::Dropout => "dropout",
        }),
    }
}

pub(super) fn matches(state: &TournamentState) -> Vec<MatchRow<'_>> {
    let (mut rows, pools) = (Vec::new(), pool_letters(state));
    for round in &state.rounds {
        let title = state.round_title(round);
        for each in round.matches.iter().filter(|it| it.is_held()) {
            let pool = match (round.part, each.slots[0]) {
                (Part::Pool, MatchSlot::Player(row)) => pools[usize::from(row)],
                _ => None,
            };
            rows.push(MatchRow { pool, ..match_row(state, round, title.clone(), each) });
        }
    }
    rows
}

fn match_row<'a>(
    state: &'a TournamentState,
    round: &TournamentRound,
    title: String,
    each: &TournamentMatch,
) -> MatchRow<'a> {
    let players = each.slots.map(|slot| match slot {
        MatchSlot::Player(row) => Some(&state.standings[usize::from(row)].name),
        _ => None,
    });
    let decision = each.result.map(|it| it.decision);
    MatchRow {
        number: each.number,
        round: title,
        players,
        winner: each.result.and_then(|it| players[usize::from(it.winner?)]),
        score: each.result.map(|it| it.score),
        decision: each.result.map(|it| it.code()),
        id: if let Some(Decision::Played(id)) = decision { Some(id.to_string()) } else { None },
        counts: each.result.map(|it| it.counts),
        withdrawal: decision == Some(Decision::Withdrawal),
        play_off: round.part == Part::PlayOff,
        pool: None,
    }
}

pub(super) fn bye_rows(state: &TournamentState) -> Vec<ByeRow<'_>> {
    let mut rows = Vec::new();
    for round in &state.rounds {
        let title = state.round_title(round);
        let row = |(number, player)| ByeRow { number, round: title.clone(), player };
        rows.extend(state.byes(round).map(row));
    }
    rows
}
