//! A tournament as one table, in which a row is a place in the standings, a match or a bye.

use minoduel_shared::protocol::{Name, TournamentState};
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{
    date,
    figures::{self, ByName},
    rows,
};

/// Without it Excel takes the file for another encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What a spreadsheet may split a line on, whatever the quotes say. No name has a tab.
const SEPARATORS: [char; 2] = [',', ';'];
const FORMULA_SIGNS: [char; 5] = ['=', '+', '-', '\u{2212}', '@'];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// New ones go at the end.
const COLUMNS: &str = "row place match round name wins losses opponent score opponent_score winner \
    decision seed status absence byes tie_break rounds_won rounds_lost play_off_wins counts withdrawal id \
                       date tournament season pool apm pps vs";

/// In the order of the [`COLUMNS`]. No number is ever negative, since a cell that starts with a sign
/// looks like a formula.
#[derive(Default, Serialize)]
struct Row {
    row: &'static str,
    place: Option<u32>,
    number: Option<u32>,
    round: String,
    name: Option<String>,
    wins: Option<u32>,
    losses: Option<u32>,
    opponent: Option<String>,
    score: Option<u32>,
    opponent_score: Option<u32>,
    winner: Option<String>,
    decision: Option<&'static str>,
    seed: Option<u32>,
    status: Option<&'static str>,
    absence: Option<&'static str>,
    byes: Option<u32>,
    tie_break: Option<rows::TieBreak>,
    rounds_won: Option<u32>,
    rounds_lost: Option<u32>,
    play_off_wins: String,
    counts: Option<bool>,
    withdrawal: Option<bool>,
    id: Option<String>,
    /// The same in every row: the date, the tournament and its season.
    occasion: [String; 3],
    pool: Option<char>,
    figures: [String; 3],
}

pub(super) fn start(columns: &str) -> anyhow::Result<csv::Writer<Vec<u8>>> {
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    table.write_record(columns.split(' '))?;
    Ok(table)
}

pub(super) fn of_tournament(state: &TournamentState, figures: &ByName) -> anyhow::Result<Vec<u8>> {
    let standings = rows::standings(state).into_iter().map(|it| Row {
        row: "standing",
        place: Some(it.place),
        name: Some(name_cell(it.name)),
        wins: Some(it.wins),
        losses: Some(it.losses),
        seed: Some(it.seed),
        status: Some(it.status),
        absence: it.absence,
        pool: it.pool,
        figures: figures::cells(figures.get(it.name).copied()),
        byes: Some(it.byes),
        tie_break: Some(it.tie_breaks.0),
        rounds_won: Some(it.rounds_won),
        rounds_lost: Some(it.rounds_lost),
        play_off_wins: Vec::from_iter(it.play_off_wins.iter().map(u32::to_string)).join(" then "),
        ..Row::default()
    });
    let matches = rows::matches(state).into_iter().map(|it| Row {
        row: "match",
        number: Some(it.number),
        round: it.round,
        name: it.players[0].map(name_cell),
        opponent: it.players[1].map(name_cell),
        score: it.score.map(|[own, _]| own),
        opponent_score: it.score.map(|[_, other]| other),
        winner: it.winner.map(name_cell),
        decision: it.decision,
        counts: it.counts,
        pool: it.pool,
        withdrawal: it.decision.map(|_| it.withdrawal),
        // An id such as 1234e567… would be read as a number.
        id: it.id.map(|id| format!("'{id}")),
        ..Row::default()
    });
    let byes = rows::bye_rows(state).into_iter().map(|it| Row {
        row: "bye",
        number: Some(it.number),
        round: it.round,
        name: Some(name_cell(it.player)),
        ..Row::default()
    });

    let (summary, mut table) = (&state.summary, start(COLUMNS)?);
    let season = summary.season.as_ref().map(name_cell).unwrap_or_default();
    let occasion = [date(summary.date), name_cell(&summary.name), season];
    for row in standings.chain(matches).chain(byes) {
        table.serialize(Row { occasion: occasion.clone(), ..row })?;
    }
    Ok(table.into_inner()?)
}

/// A spreadsheet would run `=1+1`, and make a number of `007`, a date of `May 5` or a truth value of
/// `true`. After an apostrophe it keeps them as they are. One that splits on another separator ignores
/// the quotes, so what follows a separator needs an apostrophe too if it could be a formula.
pub(super) fn name_cell(name: &Name) -> String {
    let lower = name.to_lowercase();
    let is_date =
        MONTHS.iter().any(|month| lower.starts_with(month)) && name.ends_with(char::is_numeric);
    let is_text =
        name.starts_with(char::is_alphabetic) && !is_date && lower != "true" && lower != "false";
    let mut cell = String::from(if is_text { "" } else { "'" });
    for (at, part) in name.split_inclusive(SEPARATORS).enumerate() {
        // Spaces and quotes before a sign may be dropped, and a wide sign made narrow.
        let mut start = part.nfkc().take_while(|c| !c.is_alphanumeric());
        if at > 0 && start.any(|c| FORMULA_SIGNS.contains(&c)) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_no_danger_is_left_as_it_is() {
        for name in ["Zoë", "김하늘", "Smith, J", "a;b", "a,\"b\"", "ann-2", "Maya"] {
            assert_eq!(name_cell(&Name::lossy(name)), name);
        }
    }

    #[test]
    fn no_part_of_a_name_starts_a_formula_on_whichever_separator_the_line_is_split() {
        let starts = ["=", "+", "-", "@", "＝", "＋", "－", "＠"];
        let leads = ["", "x;", "x,", "x; ", "x;\"", "x\";", ";;", "x;\u{200b}", "x,\"\"", "\""];
        for (lead, start) in leads.into_iter().flat_map(|lead| starts.map(|it| (lead, it))) {
            let mut line = csv::Writer::from_writer(Vec::new());
            let cell = name_cell(&Name::lossy(&format!("{lead}{start}1;")));
            line.write_record(["standing", &cell, "0"]).unwrap();
            let line = line.into_inner().unwrap();
            for (separator, has_quotes) in b",;\t".iter().flat_map(|&it| [(it, true), (it, false)])
            {
                let mut reader = csv::ReaderBuilder::new();
                reader.delimiter(separator).quoting(has_quotes).has_headers(false);
                let cells = reader.from_reader(&line[..]).records().next().unwrap().unwrap();
                let is_formula =
                    |cell: &str| cell.trim_start_matches([' ', '"', '\u{200b}']).starts_with(start);
                assert!(!cells.iter().any(is_formula), "{cells:?}");
            }
        }
    }
}
