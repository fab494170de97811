//! The matches between those who are level for the title of a round robin or a Swiss.

use minoduel_shared::protocol::Part;

use super::{
    matches::{EntrantId, Match, Slot},
    placing::Placing,
};

/// Each meets those who are this near in a ring of them all. So up to five all play each other, and
/// the many who can be level after a short Swiss play four matches each.
const REACH: usize = 2;

pub(super) fn layout(level: &[EntrantId], round: u32) -> Vec<Match> {
    let count = level.len();
    let mut matches = Vec::new();
    for distance in 1..=REACH.min(count / 2) {
        // Half way round the ring, each pair would come up twice.
        let pairs = if 2 * distance == count { distance } else { count };
        let pair = |at: usize| [level[at], level[(at + distance) % count]].map(Slot::Player);
        matches.extend((0..pairs).map(|at| Match::new(Part::PlayOff, round, pair(at))));
    }
    matches
}

pub(super) fn count_wins(table: &mut [Placing], play_offs: &[Match]) {
    for each in play_offs {
        for id in each.entrants() {
            let wins = &mut table[id].play_offs;
            wins.resize(wins.len().max(each.round as usize), 0);
            if let Some(wins) = wins.last_mut()
                && each.outcome().is_some_and(|it| it.winner() == Some(id))
            {
                *wins += 1;
            }
        }
    }
}
