//! The numbers by which players compare their play.

use minoduel_shared::engine::{TICKS_PER_SECOND, Totals};

use super::Tone;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Stat {
    pub label: &'static str,
    pub value: String,
    /// Of the value.
    pub tone: Tone,
}

impl Stat {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self { label, value: value.to_string(), tone: Tone::Plain }
    }
}

/// Pieces a second, attack a minute, and VS score: attack and garbage cleared per 100 seconds.
pub(crate) fn rates(totals: &Totals, ticks: u32) -> [Stat; 3] {
    let ticks = u64::from(ticks.max(TICKS_PER_SECOND));
    // These are worked out on every tick, and floats are slow to print.
    let in_four_columns = |label, count: u64, decimals: u32| {
        let rounded =
            |places| (count * u64::from(TICKS_PER_SECOND) * 10u64.pow(places) + ticks / 2) / ticks;
        let value = match (1..=decimals).rev().find(|&places| rounded(places) < 1000) {
            Some(places) => {
                let (value, one, places) = (rounded(places), 10u64.pow(places), places as usize);
                format!("{}.{:0places$}", value / one, value % one)
            }
            None => rounded(0).min(9999).to_string(),
        };
        Stat::new(label, value)
    };
    let (sent, dug) = (u64::from(totals.sent), u64::from(totals.garbage_cleared));
    [
        in_four_columns("PPS", totals.pieces.into(), 2),
        in_four_columns("APM", sent * 60, 1),
        in_four_columns("VS", (sent + dug) * 100, 1),
    ]
}

pub(crate) fn attack_per_piece(totals: &Totals) -> Stat {
    Stat::new("APP", format!("{:.2}", f64::from(totals.sent) / f64::from(totals.pieces.max(1))))
}
