//! What a clear is worth.

use super::{
    Rules, Spin, TICKS_PER_SECOND,
    rules::{Combo, Growth},
};

/// A surge needs a back-to-back count of at least this.
const SURGE_FROM: u32 = 4;
/// One line, in the millionths that an attack has before it is rounded.
const LINE: u64 = 1_000_000;

/// The least that the multiplier sends at each combo count `c`: from 2 on, ln(1 + 1.25c). The field
/// has cells for no longer combo.
const COMBO_FLOORS: [u32; 61] = [
    0, 0, 1_252_763, 1_558_145, 1_791_759, 1_981_001, 2_140_066, 2_277_267, 2_397_895, 2_505_526,
    2_602_690, 2_691_243, 2_772_589, 2_847_812, 2_917_771, 2_983_153, 3_044_522, 3_102_342,
    3_157_000, 3_208_825, 3_258_097, 3_305_054, 3_349_904, 3_392_829, 3_433_987, 3_473_518,
    3_511_545, 3_548_180, 3_583_519, 3_617_652, 3_650_658, 3_682_610, 3_713_572, 3_743_604,
    3_772_761, 3_801_091, 3_828_641, 3_855_453, 3_881_564, 3_907_010, 3_931_826, 3_956_040,
    3_979_682, 4_002_777, 4_025_352, 4_047_428, 4_069_027, 4_090_169, 4_110_874, 4_131_159,
    4_151_040, 4_170_534, 4_189_655, 4_208_417, 4_226_834, 4_244_917, 4_262_680, 4_280_132,
    4_297_285, 4_314_149, 4_330_733,
];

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
    /// Its attack by the tables and the combo, in millionths of a line.
    exact: u64,
    /// The lines released by ending a long back-to-back chain.
    surge: u32,
    /// Whether it is a quad or a spin, which earn the bonus for clearing garbage.
    earns_bonus: bool,
}

impl Clear {
    /// All its lines, before growth with time and the bonus for garbage.
    pub(crate) fn base_attack(&self, rules: &Rules) -> u32 {
        ((self.exact / LINE) as u32)
            .saturating_add(self.surge)
            .saturating_add(self.all_clear_lines(rules))
    }

    fn all_clear_lines(&self, rules: &Rules) -> u32 {
        if self.all_clear { rules.all_clear } else { 0 }
    }

    /// The separate attacks that it makes in this tick, some perhaps of no lines.
    pub(crate) fn attacks(&self, rules: &Rules, tick: u32, clears_garbage: bool) -> [u64; 5] {
        let grown = |millionths: u64| rules.grown(tick, millionths);
        let thirds = |lines: u64| [(lines + 1) / 3, (lines + 1) / 3, lines - (lines + 1) / 3 * 2];
        let [first, second, third] = match rules.surge_grows_whole {
            true => thirds(grown(u64::from(self.surge) * LINE)),
            false => thirds(self.surge.into()).map(|lines| grown(lines * LINE)),
        };
        let own = if rules.round_last { self.exact } else { self.exact / LINE * LINE };
        let all_clear = u64::from(self.all_clear_lines(rules)) * LINE;
        let (own, all_clear) =
            if rules.all_clear_separate { (own, all_clear) } else { (own + all_clear, 0) };
        let bonus = if clears_garbage && self.earns_bonus { rules.garbage_bonus } else { 0 };
        [first, second, third, grown(own) + u64::from(bonus), grown(all_clear)]
    }
}

impl Rules {
    /// The whole lines that so many millionths have grown to by this tick.
    fn grown(&self, tick: u32, millionths: u64) -> u64 {
        let ticks = tick.saturating_sub(self.attack_rise_after * TICKS_PER_SECOND);
        let ticks = match self.attack_rise_every {
            Growth::Second => ticks - ticks % TICKS_PER_SECOND,
            Growth::Tick => ticks,
        };
        let one = u128::from(LINE) * u128::from(TICKS_PER_SECOND);
        let factor = one + u128::from(self.attack_rise) * u128::from(ticks);
        let lines = u128::from(millionths) * factor / (one * u128::from(LINE));
        lines.min(u32::MAX.into()) as u64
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
        let earns_bonus = lines >= 4 || spin != Spin::None;
        let difficult = earns_bonus || (empty && rules.all_clear_difficult);
        let ended = if !difficult { self.surge() } else { None };
        let combo = next(self.combo);
        let back_to_back = difficult.then(|| next(self.back_to_back));
        *self = Self { combo: Some(combo), back_to_back };

        let base = match spin {
            Spin::None => capped(&rules.attack_plain, lines - 1),
            Spin::Mini => capped(&rules.attack_mini, lines - 1),
            Spin::Full => capped(&rules.attack_spin, lines - 1),
        } + if back_to_back > Some(0) { rules.back_to_back } else { 0 };
        let exact = match rules.combo {
            Combo::None => u64::from(base) * LINE,
            Combo::Table => u64::from(base + capped(&rules.combo_table, combo)) * LINE,
            Combo::Multiplier => {
                let quarters = base.saturating_mul(combo.saturating_add(4));
                (u64::from(quarters) * (LINE / 4)).max(capped(&COMBO_FLOORS, combo).into())
            }
        };
        Some(Clear {
            lines,
            combo,
            back_to_back,
            all_clear: empty,
            exact,
            earns_bonus,
            surge: if rules.surge { ended.unwrap_or(0) } else { 0 },
        })
    }
}

/// The entry at `index`, or the last one.
fn capped(table: &[u32], index: u32) -> u32 {
    table[(index as usize).min(table.len() - 1)]
}
