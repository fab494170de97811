//! How places in a season's tournaments become points.

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::TournamentOptions;
use crate::fields::{Range, Slot, Unit, excerpt};

/// Everyone in a tournament of up to 32 gets something for coming. From the ninth on, places that an
/// elimination shares are worth the same.
const DEFAULT_POINTS: [u32; 32] = [
    25, 18, 15, 12, 10, 8, 6, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1,
];
const MAX_POINTS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoring {
    /// For first place, second place and so on. Lower places get none.
    pub points: Vec<u32>,
    /// How many of a player's results count. With none, all do.
    pub best: Option<u32>,
}

impl Default for Scoring {
    fn default() -> Self {
        Self { points: DEFAULT_POINTS.into(), best: None }
    }
}

impl Scoring {
    /// In one season.
    pub const MAX_TOURNAMENTS: u32 = 100;

    /// The values of `best`, where it is typed or stepped.
    pub const BEST: Range = Range::new(1, Self::MAX_TOURNAMENTS, Unit::Count).or("all").wrapping();

    pub fn parse_best(text: &str) -> Result<Option<u32>, String> {
        let mut best = 0;
        Slot::Number(&mut best, Self::BEST).parse(text)?;
        Ok((best != Range::UNLIMITED).then_some(best))
    }

    pub fn points_for(&self, place: u32) -> u32 {
        self.points.get((place as usize).wrapping_sub(1)).copied().unwrap_or(0)
    }

    /// Reads whole numbers with spaces, commas or the like between them.
    pub fn parse_points(text: &str) -> Result<Vec<u32>, String> {
        let words = text.split(|c: char| c.is_whitespace() || ",;/、".contains(c));
        let number =
            |word: &str| word.parse().map_err(|_| say!(points_wrong, word = excerpt(word)));
        let points = words.filter(|word| !word.is_empty()).map(number).collect::<Result<_, _>>()?;
        let scoring = Self { points, best: None };
        scoring.check().map(|()| scoring.points)
    }

    pub fn check(&self) -> Result<(), String> {
        let (points, places) = (&self.points, TournamentOptions::MAX_ENTRANTS);
        if let Some(at) = points.windows(2).position(|pair| pair[0] < pair[1]) {
            Err(say!(points_rise, place = at + 2))
        } else if points.len() > places || !matches!(points.first(), Some(1..=MAX_POINTS)) {
            Err(say!(points_range, places, max = MAX_POINTS))
        } else if !matches!(self.best, None | Some(1..=Self::MAX_TOURNAMENTS)) {
            Err(say!(best_range, max = Self::MAX_TOURNAMENTS))
        } else {
            Ok(())
        }
    }

    /// The table, which results count, and what breaks a tie.
    pub fn explanation(&self) -> String {
        let mut runs = Vec::new();
        for run in self.points.chunk_by(|one, two| one == two) {
            runs.push(match run.len() {
                1 => run[0].to_string(),
                count => format!("{}×{count}", run[0]),
            });
        }
        let mut sentences = vec![say!(scoring_points, points = runs.join(say!(comma)))];
        sentences.extend(self.best.map(|count| say!(scoring_best, count)));
        sentences.push(say!(scoring_ties).to_owned());
        sentences.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_however_it_is_separated() {
        for text in ["10 7 5", "10,7,5", " 10, 7, 5, ", "10/7/5", "10;7;5", "10\t7\n5", "10、7、5"]
        {
            assert_eq!(Scoring::parse_points(text), Ok(vec![10, 7, 5]), "{text}");
        }
    }

    #[test]
    fn a_wrong_table_names_its_fault() {
        for (text, cause) in [
            ("10 7.5", "7.5"),
            ("10 -1", "-1"),
            ("10 5 7", "place 3"),
            ("", "10000"),
            ("0 0", "10000"),
            ("10001", "10000"),
            (&"1 ".repeat(257), "256"),
        ] {
            assert!(Scoring::parse_points(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
