//! A tournament as JSON. Its objects only ever gain members.

use minoduel_shared::{
    fields::HasFields,
    protocol::{Name, TournamentOptions, TournamentState, TournamentSummary},
};
use serde::Serialize;
use serde_json::{Map, Value};

use super::rows::{self, ByeRow, MatchRow, PoolRow, StandingRow};

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    summary: &'a TournamentSummary,
    options: Map<String, Value>,
    tie_breaks: String,
    standings: Vec<StandingRow<'a>>,
    matches: Vec<MatchRow<'a>>,
    byes: Vec<ByeRow<'a>>,
    pools: Vec<PoolRow<'a>>,
    co_organisers: &'a [Name],
}

pub(super) fn write(
    state: &TournamentState,
    options: &TournamentOptions,
) -> anyhow::Result<Vec<u8>> {
    let used =
        options.fields().into_iter().filter(|(name, _)| !options.unused().contains(&&**name));
    let document = Document {
        summary: &state.summary,
        options: used.map(|(name, value)| (name, value.into())).collect(),
        tie_breaks: state.tie_breaks(),
        standings: rows::standings(state),
        matches: rows::matches(state),
        byes: rows::bye_rows(state),
        pools: rows::pools(state),
        co_organisers: &state.co_organisers,
    };
    Ok((serde_json::to_string(&document)? + "\n").into())
}
