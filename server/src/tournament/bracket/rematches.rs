//! Seeds a bracket so that those of one pool meet again as late as they can.
//!
//! A stored tournament has only its results, and is drawn again from them. So any change to what this
//! gives needs a new version of that document.

use minoduel_shared::engine::Pcg32;

use super::elimination::seed_order;

const TRIES: usize = 10_000;

/// A place, and the two pools that exchange their seeds for it.
type Swap = (usize, [usize; 2]);

struct Seeding {
    /// By pool and then by place.
    seeds: Vec<Vec<usize>>,
    /// For each seed, its line in the bracket's first round.
    lines: Vec<usize>,
}

impl Seeding {
    fn in_order(advancing: &[usize]) -> Self {
        let (mut seeds, mut count) = (vec![Vec::new(); advancing.len()], 0usize);
        for place in 0..advancing.iter().copied().max().unwrap_or(0) {
            for pool in (0..advancing.len()).filter(|&pool| advancing[pool] > place) {
                seeds[pool].push(count);
                count += 1;
            }
        }
        let mut lines = vec![0; count.next_power_of_two()];
        seed_order(lines.len()).into_iter().enumerate().for_each(|(line, seed)| lines[seed] = line);
        Self { seeds, lines }
    }

    /// The rematches of one player. One weighs more than all that there could be in later rounds.
    fn cost(&self, pool: usize, place: usize) -> i128 {
        let own = self.lines[self.seeds[pool][place]];
        let rounds =
            self.seeds[pool].iter().filter_map(|&it| (self.lines[it] ^ own).checked_ilog2());
        rounds.map(|round| 1 << (15 * (7 - round))).sum()
    }

    /// Gives what it has added to the cost. Doing it again undoes it.
    fn swap(&mut self, (place, [one, two]): Swap) -> i128 {
        let [Some(&first), Some(&second)] = [one, two].map(|it| self.seeds[it].get(place)) else {
            return 0;
        };
        let before = self.cost(one, place) + self.cost(two, place);
        (self.seeds[one][place], self.seeds[two][place]) = (second, first);
        self.cost(one, place) + self.cost(two, place) - before
    }
}

/// Given how many go on from each pool, the seed for each pool and place. Every winner is seeded above
/// every runner-up, and so on, and the winners are in the order of their pools.
///
/// It tries swaps, one or two at a time, and keeps those that do no harm. Keeping only those that help
/// would get stuck.
pub(super) fn seeds(advancing: &[usize]) -> Vec<Vec<usize>> {
    let (mut seeding, mut random) = (Seeding::in_order(advancing), Pcg32::new(0, 0));
    let Some(places @ 2..) = advancing.iter().copied().max() else { return seeding.seeds };
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    for count in [1, 2].into_iter().cycle().take(TRIES) {
        let swaps = [(); 2].map(|()| (1 + below(places - 1), [advancing.len(); 2].map(&mut below)));
        if swaps[..count].iter().map(|&it| seeding.swap(it)).sum::<i128>() > 0 {
            swaps[..count].iter().rev().for_each(|&it| _ = seeding.swap(it));
        }
    }
    seeding.seeds
}
