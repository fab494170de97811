//! What both kinds of file say of each entrant, match and bye. The names here are the JSON's.

use minoduel_shared::protocol::{
    Absence, Decision, EntrantStatus, MatchSlot, Name, Part, Standing, TournamentMatch,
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
}

#[derive(Serialize)]
pub(super) struct ByeRow<'a> {
    pub number: u32,
    pub round: String,
    pub player: &'a Name,
}

pub(super) fn standings(state: &TournamentState) -> Vec<StandingRow<'_>> {
    state.standings.iter().map(|it| standing_row(state, it)).collect()
}

fn standing_row<'a>(state: &TournamentState, it: &'a Standing) -> StandingRow<'a> {
    let is_by_points = !state.summary.format.is_elimination();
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
        absence: it.absence.map(|absence| match absence {
            Absence::NeverCame => "never_came",
            Absence::Dropout => "dropout",
        }),
    }
}

pub(super) fn matches(state: &TournamentState) -> Vec<MatchRow<'_>> {
    let mut rows = Vec::new();
    for round in &state.rounds {
        let title = state.round_title(round);
        let held = round.matches.iter().filter(|it| it.is_held());
        rows.extend(held.map(|it| match_row(state, round, title.clone(), it)));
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
