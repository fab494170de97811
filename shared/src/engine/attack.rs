//! What a clear is worth.

use super::{Rules, Spin, rules::Combo};

/// A surge needs a back-to-back count of at least this.
const SURGE_FROM: u32 = 4;
/// The combo counts from which the multiplier sends at least 1, 2, 3 and 4 lines.
const COMBO_FLOORS: [u32; 4] = [2, 6, 16, 43];

/// A lock that cleared lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// How many lines.
    pub lines: u32,
    /// How many locks in a row cleared before this one.
    pub combo: u32,
    /// How many difficult clears in a row came before this one, if it is difficult itself.
    pub back_to_back: Option<u32>,
    /// Whether it left the board empty.
    pub all_clear: bool,
    /// Its attack by the tables, before growth with time and any handicap.
    pub(crate) attack: u32,
    /// The lines released by ending a long back-to-back chain.
    pub(crate) surge: u32,
}

impl Clear {
    /// The separate attacks that it makes, some perhaps of no lines.
    pub(crate) fn attacks(&self) -> [u32; 4] {
        let third = self.surge.saturating_add(1) / 3;
        [third, third, self.surge - 2 * third, self.attack]
    }
}

/// The counts of the last clear, while they can still be continued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    pub combo: Option<u32>,
    pub back_to_back: Option<u32>,
}

impl Streak {
    /// The lines that ending the chain would release, under rules with a surge.
    pub fn surge(&self) -> Option<u32> {
        self.back_to_back.filter(|&count| count >= SURGE_FROM)
    }

    /// Counts a lock that cleared `lines`, which is 4 at most.
    pub fn lock(&mut self, rules: &Rules, lines: u32, spin: Spin, empty: bool) -> Option<Clear> {
        if lines == 0 {
            self.combo = None;
            return None;
        }
        let next = |count: Option<u32>| count.map_or(0, |count| count.saturating_add(1));
        let difficult = lines >= 4 || spin != Spin::None || (empty && rules.all_clear_difficult);
        let ended = self.surge().filter(|_| !difficult);
        let combo = next(self.combo);
        let back_to_back = difficult.then(|| next(self.back_to_back));
        *self = Self { combo: Some(combo), back_to_back };

        let base = match spin {
            Spin::None => capped(&rules.attack_plain, lines - 1),
            Spin::Mini => capped(&rules.attack_mini, lines - 1),
            Spin::Full => capped(&rules.attack_spin, lines - 1),
        } + if back_to_back > Some(0) { rules.back_to_back } else { 0 };
        let combined = match rules.combo {
            Combo::None => base,
            Combo::Table => base + capped(&rules.combo_table, combo),
            Combo::Multiplier => {
                let floor = COMBO_FLOORS.iter().filter(|&&from| combo >= from).count() as u32;
                (base.saturating_mul(combo.saturating_add(4)) / 4).max(floor)
            }
        };
        Some(Clear {
            lines,
            combo,
            back_to_back,
            all_clear: empty,
            attack: combined + if empty { rules.all_clear } else { 0 },
            surge: ended.filter(|_| rules.surge).unwrap_or(0),
        })
    }
}

/// The entry at `index`, or the last one.
fn capped(table: &[u32], index: u32) -> u32 {
    table[(index as usize).min(table.len() - 1)]
}
