//! What one seed makes of a tournament before it starts.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

/// Seeds differ in how often things happen, since a fault that needs calm before it is as likely as
/// one that needs a storm.
#[derive(Clone, Debug)]
pub struct Plan {
    pub seed: u64,
    pub format: &'static str,
    /// Those who sign up before the start.
    pub entrants: usize,
    pub(super) options: Vec<(&'static str, &'static str)>,
    /// How long things go wrong.
    pub(super) stormy_ticks: u32,
    /// The longest times from one event to the next, and from one disaster to the next.
    pub(super) event_gap: Duration,
    pub(super) disaster_gap: Duration,
    /// The longest that the server's threads leave their work waiting.
    pub(super) max_lag: Duration,
}

impl Plan {
    pub fn new(seed: u64) -> Self {
        let random = &mut StdRng::seed_from_u64(seed);
        let format = ["single", "double", "round-robin", "swiss"][seed as usize % 4];
        // A round robin of six already has more matches than a double elimination of eight.
        let entrants = random.random_range(3..=if format == "round-robin" { 6 } else { 8 });
        let mut one_of = |values: &[&'static str]| *values.choose(random).unwrap();
        let mut options = vec![
            ("format", format),
            ("first_to", one_of(&["1", "1", "2"])),
            ("no_show", one_of(&["1", "2"])),
            ("seeding", one_of(&["rating", "hand", "random"])),
        ];
        if format == "single" {
            options.push(("third_place", one_of(&["on", "off"])));
        }
        let mut millis = |values: &[u64]| Duration::from_millis(*values.choose(random).unwrap());
        Self {
            seed,
            format,
            entrants,
            options,
            event_gap: millis(&[600, 1500, 4000]),
            disaster_gap: millis(&[2000, 4000, 8000]),
            max_lag: millis(&[0, 50, 150]),
            stormy_ticks: random.random_range(300..900),
        }
    }
}
