//! Points in the solo modes.

use super::Mode;
use crate::engine::{Lock, Spin};

// By the lines cleared, from none.
const PLAIN: [u32; 5] = [0, 100, 300, 500, 800];
const MINI: [u32; 5] = [100, 200, 400, 400, 400];
const T_SPIN: [u32; 5] = [400, 800, 1200, 1600, 1600];
const ALL_CLEAR: [u32; 5] = [0, 800, 1200, 1800, 2000];

pub(super) fn points(mode: Mode, level: u32, drop_points: u32, lock: Option<Lock>) -> u32 {
    let lines = lock.map_or(0, |lock| lock.rows.count_ones());
    let at_level_one = match mode {
        Mode::Quota => return 10 * lines + 4 * lines.saturating_sub(1),
        Mode::Classic => PLAIN[lines as usize],
        _ => lock.map_or(0, guideline),
    };
    at_level_one.saturating_mul(level).saturating_add(drop_points)
}

fn guideline(lock: Lock) -> u32 {
    let table = match lock.spin {
        Spin::None => PLAIN,
        Spin::Mini => MINI,
        Spin::Full => T_SPIN,
    };
    let Some(clear) = lock.clear else { return table[0] };
    let base = table[clear.lines as usize];
    let chained = if clear.back_to_back > Some(0) { base * 3 / 2 } else { base };
    chained + 50 * clear.combo + if clear.all_clear { ALL_CLEAR[clear.lines as usize] } else { 0 }
}
