//! How a level of the bot compares with people.

use minoduel_shared::bot::Level;
use minoduel_words::say;

/// Each TETR.IO League rank's mean pieces a second and attack a minute, in June 2026, from
/// DameDeveloper's tetrio-coach.
const RANKS: [(&str, f64, f64); 11] = [
    ("C", 0.87, 12.97),
    ("B", 1.04, 18.87),
    ("B+", 1.11, 20.93),
    ("A", 1.24, 27.16),
    ("A+", 1.37, 33.84),
    ("S", 1.63, 46.41),
    ("S+", 1.79, 57.48),
    ("SS", 2.04, 79.21),
    ("U", 2.49, 107.81),
    ("X", 2.82, 130.81),
    ("X+", 3.27, 169.84),
];

/// Its pace, its attack, and the rank that is nearest in both.
pub fn describe(level: Level) -> String {
    let (pps, apm) = (level.pieces_per_second(), level.attack_per_minute());
    let ratio = |a: f64, b: f64| (a / b).max(b / a);
    let distance = |rank: &(&str, f64, f64)| ratio(pps, rank.1) * ratio(apm.into(), rank.2);
    let nearest =
        RANKS.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&RANKS[0]);
    // The table has no lower rank, and these are further from it than any two neighbours.
    say!(level_figures, pps, apm, is_below = distance(nearest) > 2.0, rank = nearest.0)
}

/// Its number, and how hard it is.
pub fn label(level: Level) -> String {
    say!(level_label, level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_levels_span_the_ranks_from_below_the_lowest() {
        let said: Vec<_> = Level::all().map(describe).collect();
        let ranks: Vec<_> = said
            .iter()
            .map(|it| it.split(": ").last().unwrap().replace(" TETR.IO rank", "").replace('.', ""))
            .collect();
        assert_eq!(
            ranks.join(", "),
            "below C, below C, below C, near B, near A+, near S+, near SS, near U, near X, near X+"
        );
        assert_eq!(said[6], "1.6 pieces a second, 80 lines sent a minute: near TETR.IO rank SS.");
    }
}
