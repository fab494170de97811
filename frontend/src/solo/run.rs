//! How a solo game goes over time: its splits, and the counts for its chart.

use minoduel_shared::{
    engine::{Controls, TICKS_PER_SECOND},
    solo::{Measure, Solo},
};
use minoduel_words::say;

use crate::view::{Stat, Text, Tone};

/// A timed game has a split at each quarter of its goal.
const SPLITS: u32 = 4;

/// A personal best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    /// In the [measure](Measure) of its mode.
    pub value: u32,
    /// The ticks at each split, if they are known.
    pub splits: Vec<u32>,
}

impl Best {
    /// One with no splits of its own counts as played at an even pace.
    fn split(&self, index: usize) -> u32 {
        let even = || (u64::from(self.value) * (index as u64 + 1) / u64::from(SPLITS)) as u32;
        let own =
            if self.splits.last() == Some(&self.value) { self.splits.get(index) } else { None };
        own.copied().unwrap_or_else(even)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub ticks: u32,
    pub pieces: u32,
    pub score: u32,
    pub lines_left: u32,
}

#[derive(Debug, Default)]
pub(super) struct Run {
    /// The best that it is compared with, which stays when this game replaces it.
    pub rival: Option<Best>,
    pub splits: Vec<u32>,
    /// After each second, and at the end.
    pub samples: Vec<Sample>,
}

/// The lines after which the split with this index is taken.
pub(super) fn split_lines(goal: u32, index: usize) -> u32 {
    (goal * (index as u32 + 1)).div_ceil(SPLITS)
}

impl Run {
    /// Call it after every tick.
    pub fn follow(&mut self, solo: &Solo) {
        let (ticks, lines_left) = (solo.well().tick(), solo.lines_left().unwrap_or(0));
        let goal = if solo.mode().measure() == Measure::Ticks { solo.mode().goal() } else { None };
        while goal.is_some_and(|goal| goal - lines_left >= split_lines(goal, self.splits.len())) {
            self.splits.push(ticks);
        }
        if ticks.is_multiple_of(TICKS_PER_SECOND) || solo.ending().is_some() {
            self.samples.push(Sample {
                ticks,
                pieces: solo.well().totals().pieces,
                score: solo.score(),
                lines_left,
            });
        }
    }

    /// The seconds by which a split is behind the best's, or with a minus ahead of it.
    pub fn difference(&self, index: usize) -> Option<Text> {
        let (own, best) = (*self.splits.get(index)?, self.rival.as_ref()?.split(index));
        let hundredths = u64::from(own.abs_diff(best)) * 100 / u64::from(TICKS_PER_SECOND);
        let (sign, tone) = if own < best { ('-', Tone::Good) } else { ('+', Tone::Bad) };
        Some(Text::new(format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100), tone))
    }

    pub fn latest_split(&self) -> Stat {
        let latest = self.splits.len().checked_sub(1).and_then(|index| self.difference(index));
        let Text { text, tone, .. } = latest.unwrap_or(Text::new("-", Tone::Plain));
        Stat { tone, ..Stat::new(say!(stat_split), text) }
    }
}
