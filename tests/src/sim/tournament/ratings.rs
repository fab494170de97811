//! Ratings worked out again from the history. It follows Mark Glickman's steps for Glicko-2, and shares
//! no code with the server.

use std::{collections::BTreeMap, f64::consts::PI};

use rusqlite::Connection;

use super::history::StoredMatch;

/// Rating points in one unit of Glicko-2's own scale.
const SCALE: f64 = 173.7178;
/// It limits how fast a volatility changes.
const TAU: f64 = 0.5;
/// In rating points. The two sides find a volatility by different methods.
const TOLERANCE: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
struct Rating {
    value: f64,
    deviation: f64,
    volatility: f64,
    /// Wins, draws and losses.
    record: [u32; 3],
}

impl Rating {
    const NEW: Self = Self { value: 1500.0, deviation: 350.0, volatility: 0.06, record: [0; 3] };

    /// After a rating period of one match. `outcome` is its place in the record.
    fn after(mut self, opponent: Self, outcome: usize) -> Self {
        let (score, phi) = ([1.0, 0.5, 0.0][outcome], self.deviation / SCALE);
        let g = 1.0 / (1.0 + 3.0 * (opponent.deviation / SCALE / PI).powi(2)).sqrt();
        let expected = 1.0 / (1.0 + (-g * (self.value - opponent.value) / SCALE).exp());
        let variance = 1.0 / (g * g * expected * (1.0 - expected));
        let delta = variance * g * (score - expected);

        let a = self.volatility.powi(2).ln();
        let f = |x: f64| {
            let spread = phi * phi + variance + x.exp();
            x.exp() * (delta * delta - spread) / (2.0 * spread * spread) - (x - a) / (TAU * TAU)
        };
        let (mut low, mut high) = (a - 1.0, a + 1.0);
        while high - low > 1e-9 {
            let middle = low.midpoint(high);
            if f(middle) > 0.0 { low = middle } else { high = middle }
        }
        self.volatility = (low / 2.0).exp();

        let phi = (1.0 / (phi * phi + self.volatility.powi(2)) + 1.0 / variance).powf(-0.5);
        self.value += SCALE * phi * phi * g * (score - expected);
        self.deviation = SCALE * phi;
        self.record[outcome] += 1;
        self
    }
}

/// Every player has the rating, and the wins and losses, that the rated matches of `history` lead to.
pub(super) fn check(database: &Connection, history: &[StoredMatch]) {
    let mut ratings = BTreeMap::new();
    for played in history.iter().filter(|it| it.is_rated) {
        let before = played.player_ids.map(|id| *ratings.entry(id).or_insert(Rating::NEW));
        for seat in [0, 1] {
            let outcome = played.winning_seat.map_or(1, |won| if won == seat { 0 } else { 2 });
            ratings.insert(played.player_ids[seat], before[seat].after(before[1 - seat], outcome));
        }
    }
    let query = "SELECT id, name, rating, deviation, wins, draws, losses FROM players";
    let mut query = database.prepare_cached(query).unwrap();
    for row in query.query_map([], |row| row.try_into()).unwrap() {
        let (id, name, value, deviation, wins, draws, losses): (
            i64,
            String,
            f64,
            f64,
            u32,
            u32,
            u32,
        ) = row.unwrap();
        let due = ratings.remove(&id).unwrap_or(Rating::NEW);
        assert_eq!([wins, draws, losses], due.record, "the wins, draws and losses of {name}");
        let error = (value - due.value).abs().max((deviation - due.deviation).abs());
        assert!(error < TOLERANCE, "{name} has {value} ± {deviation}, and not {due:?}");
    }
    assert!(ratings.is_empty(), "rated matches have players who are not stored: {ratings:?}");
}
