//! Who won how many rounds, and how sure that makes one.

use crate::versus::{Outcome, Seat};

/// The normal distribution has 95% of its mass within this many standard deviations.
const Z: f64 = 1.96;

#[derive(Clone, Debug, Default)]
pub struct Score {
    pairs: Vec<[Outcome; 2]>,
}

impl Score {
    /// Adds the two rounds of one seed.
    pub fn add(&mut self, pair: [Outcome; 2]) {
        self.pairs.push(pair);
    }

    pub fn rounds(&self) -> usize {
        2 * self.pairs.len()
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.pairs.as_flattened().iter().filter(|&&each| each == outcome).count()
    }

    /// The first seat's share of the rounds, with a draw as half.
    pub fn rate(&self) -> f64 {
        self.shares().sum::<f64>() / self.pairs.len().max(1) as f64
    }

    /// Wilson's 95% interval around the rate. The two rounds of a pair may well end alike, so the
    /// pair counts as between one trial and two, by how much the pairs differ.
    pub fn interval(&self) -> [f64; 2] {
        let (rate, pairs) = (self.rate(), self.pairs.len().max(1) as f64);
        let spread = rate * (1.0 - rate);
        let variance = self.shares().map(|share| (share - rate).powi(2)).sum::<f64>() / pairs;
        let trials = pairs * if spread > 0.0 { (spread / variance).clamp(1.0, 2.0) } else { 1.0 };
        let prior = Z * Z / trials;
        let reach = (prior * spread + prior * prior / 4.0).sqrt();
        [-reach, reach].map(|reach| ((rate + prior / 2.0 + reach) / (1.0 + prior)).clamp(0.0, 1.0))
    }

    fn shares(&self) -> impl Iterator<Item = f64> {
        let points = |outcome| match outcome {
            Outcome::Won(Seat::One) => 1.0,
            Outcome::Drawn => 0.5,
            Outcome::Won(Seat::Two) => 0.0,
        };
        self.pairs.iter().map(move |&[a, b]| (points(a) + points(b)) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WON: Outcome = Outcome::Won(Seat::One);
    const LOST: Outcome = Outcome::Won(Seat::Two);

    fn percents(pairs: &[(usize, [Outcome; 2])]) -> [u32; 3] {
        let mut score = Score::default();
        pairs.iter().for_each(|&(times, pair)| (0..times).for_each(|_| score.add(pair)));
        let [low, high] = score.interval();
        [low, score.rate(), high].map(|share| (share * 100.0).round() as u32)
    }

    #[test]
    fn pairs_that_split_count_as_two_trials_and_pairs_that_agree_as_one() {
        // Wilson's intervals for 50 of 100, 25 of 50, and 50 of 50.
        assert_eq!(percents(&[(50, [WON, LOST])]), [40, 50, 60]);
        assert_eq!(percents(&[(25, [WON, WON]), (25, [LOST, LOST])]), [37, 50, 63]);
        assert_eq!(percents(&[(50, [WON, WON])]), [93, 100, 100]);
    }

    #[test]
    fn a_draw_is_half_a_win() {
        assert_eq!(percents(&[(50, [WON, Outcome::Drawn])])[1], 75);
    }
}
