//! The numbers by which players compare their play.

use minoduel_shared::engine::{TICKS_PER_SECOND, Totals};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Stat {
    pub label: &'static str,
    pub value: String,
}

impl Stat {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self { label, value: value.to_string() }
    }
}

/// Pieces a second, attack a minute, and VS score: attack and garbage cleared per 100 seconds.
pub(crate) fn rates(totals: &Totals, ticks: u32) -> [Stat; 3] {
    let seconds = f64::from(ticks.max(TICKS_PER_SECOND)) / f64::from(TICKS_PER_SECOND);
    let in_four_columns = |label, value: f64, decimals: usize| {
        let value = match value {
            ..9.995 => format!("{value:.decimals$}"),
            ..99.95 => format!("{value:.1}"),
            _ => format!("{:.0}", value.min(9999.0)),
        };
        Stat { label, value }
    };
    let (sent, dug) = (f64::from(totals.sent), f64::from(totals.garbage_cleared));
    [
        in_four_columns("PPS", f64::from(totals.pieces) / seconds, 2),
        in_four_columns("APM", sent * 60.0 / seconds, 1),
        in_four_columns("VS", (sent + dug) * 100.0 / seconds, 1),
    ]
}

pub(crate) fn attack_per_piece(totals: &Totals) -> Stat {
    Stat::new("APP", format!("{:.2}", f64::from(totals.sent) / f64::from(totals.pieces.max(1))))
}
