//! A tournament as JSON and as CSV.

use bytes::Bytes;
use minoduel_frontend::tournament::{round_title, tie_breaks};
use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{Decision, MatchSlot, Name, TournamentState, TournamentSummary},
};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{organiser::digest, record::Tournament};

/// The JSON and the CSV, each with its digest, once they have been asked for.
pub(super) type Exports = [Option<(Bytes, u64)>; 2];

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    summary: &'a TournamentSummary,
    options: Map<String, Value>,
    tie_breaks: &'static str,
    standings: Vec<Value>,
    matches: Vec<MatchRow<'a>>,
}

#[derive(Serialize)]
struct MatchRow<'a> {
    number: u32,
    round: String,
    players: [Option<&'a Name>; 2],
    winner: Option<&'a Name>,
    score: Option<[u32; 2]>,
    decision: Option<&'static str>,
    /// Of the match in `/api/matches`, if it was played.
    id: Option<String>,
}

impl Tournament {
    pub fn export(&mut self, is_csv: bool) -> (Bytes, u64) {
        if let Some(known) = &self.exports[usize::from(is_csv)] {
            return known.clone();
        }
        let state = self.state(Time::ZERO, usize::MAX);
        let bytes = if is_csv { csv(&state) } else { self.json(&state) };
        let file = Bytes::from(bytes.expect("text can be written to memory"));
        self.exports[usize::from(is_csv)].insert((file.clone(), digest(&file))).clone()
    }

    fn json(&self, state: &TournamentState) -> anyhow::Result<Vec<u8>> {
        let options = self
            .options
            .fields()
            .into_iter()
            .filter(|(name, _)| !self.options.unused().contains(&&**name));
        let standings = state.standings.iter().map(|it| {
            let is_champion = state.summary.champion.as_ref() == Some(&it.name);
            let status = if is_champion { json!("champion") } else { json!(it.status) };
            json!({
                "name": it.name, "place": it.place, "wins": it.wins, "losses": it.losses,
                "seed": it.seed, "status": status, "tie_breaks": it.tie_breaks,
            })
        });
        let document = Document {
            summary: &state.summary,
            options: options.map(|(name, value)| (name, value.into())).collect(),
            tie_breaks: tie_breaks(state.summary.format),
            standings: standings.collect(),
            matches: matches(state),
        };
        Ok((serde_json::to_string(&document)? + "\n").into())
    }
}

/// Byes are left out.
fn matches(state: &TournamentState) -> Vec<MatchRow<'_>> {
    let name = |slot| {
        if let MatchSlot::Player(row) = slot {
            Some(&state.standings[row as usize].name)
        } else {
            None
        }
    };
    let rows = state.rounds.iter().flat_map(|round| {
        let title = round_title(state, round);
        round.matches.iter().filter(|it| !it.slots.contains(&MatchSlot::Nobody)).map(move |it| {
            let (decision, id) = match it.result.map(|result| result.decision) {
                Some(Decision::Played(id)) => (Some("played"), Some(id.to_string())),
                Some(Decision::Walkover) => (Some("walkover"), None),
                Some(Decision::Awarded) => (Some("awarded"), None),
                None => (None, None),
            };
            MatchRow {
                number: it.number,
                round: title.clone(),
                players: it.slots.map(name),
                winner: it
                    .result
                    .and_then(|result| name(it.slots[usize::from(!result.has_first_won)])),
                score: it.result.map(|result| result.score),
                decision,
                id,
            }
        })
    });
    rows.collect()
}

/// A spreadsheet would run `=1+1`, and make a number of `007`, a date of `May 5` or a truth value of
/// `true`. After an apostrophe it keeps them as they are.
fn as_text(name: Option<&Name>) -> String {
    let Some(name) = name else { return String::new() };
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let lower = name.to_lowercase();
    let is_date =
        MONTHS.iter().any(|month| lower.starts_with(month)) && name.ends_with(char::is_numeric);
    let is_safe =
        name.starts_with(char::is_alphabetic) && !is_date && lower != "true" && lower != "false";
    if is_safe { name.to_string() } else { format!("'{name}") }
}

/// One table, in which a row is a place in the standings or a match.
fn csv(state: &TournamentState) -> anyhow::Result<Vec<u8>> {
    // Without the mark Excel takes the file for another encoding.
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    table.write_record([
        "row",
        "place",
        "match",
        "round",
        "name",
        "wins",
        "losses",
        "opponent",
        "score",
        "opponent_score",
        "winner",
        "decision",
    ])?;
    for it in &state.standings {
        table.serialize((
            "standing",
            it.place,
            "",
            "",
            as_text(Some(&it.name)),
            it.wins,
            it.losses,
            [""; 5],
        ))?;
    }
    for it in matches(state) {
        let ([one, two], score) =
            (it.players.map(as_text), [0, 1].map(|slot| it.score.map(|score| score[slot])));
        table.serialize((
            "match",
            "",
            it.number,
            it.round,
            one,
            "",
            "",
            two,
            score,
            as_text(it.winner),
            it.decision,
        ))?;
    }
    Ok(table.into_inner()?)
}
