//! A match's result.

use minoduel_shared::{
    protocol::Name,
    versus::{Seat, Series},
};
use minoduel_words::say;

use super::{Hint, ResultRow, Stat, Text, Tone, stats};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultView {
    pub headline: Text,
    pub score: String,
    /// How it ended, where the score does not say it.
    pub reason: Option<String>,
    /// A duel has one for each player, and a battle a row for each.
    pub columns: Vec<String>,
    /// The most telling first.
    pub rows: Vec<ResultRow>,
    /// Who is ready, and how soon the person has to be.
    pub next: Vec<Text>,
    /// What Enter does.
    pub enter_hint: Option<Text>,
    /// The keys for the review, the replay and the charts once they work, and last the way out.
    pub hints: Vec<Hint>,
}

/// The columns and rows of a duel's result. Each seat's figures start with those that `first` gives.
pub(crate) fn duel_table(
    series: &Series,
    names: &[Name; 2],
    seats: [Seat; 2],
    first: impl Fn(Seat) -> Vec<Stat>,
) -> (Vec<String>, Vec<ResultRow>) {
    let columns = seats.map(|seat| {
        let (mut column, totals) = (first(seat), series.totals(seat));
        column.extend(stats::rates(&totals, series.ticks()));
        column.extend([
            stats::attack_per_piece(&totals),
            Stat::new(say!(stat_sent), totals.sent),
            Stat::new(say!(stat_spins), totals.spins),
            Stat::new(say!(stat_combo), totals.best_combo),
            Stat::new("B2B", totals.best_back_to_back),
        ]);
        column
    });
    let row = |(index, stat): (usize, &Stat)| ResultRow {
        label: Text::new(stat.label, Tone::Dim),
        values: columns.iter().map(|column| column[index].value.clone()).collect(),
    };
    let names = seats.map(|seat| names[seat].to_string());
    (names.into(), columns[0].iter().enumerate().map(row).collect())
}
