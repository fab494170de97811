//! Sorting, with one copy of the algorithm for every type. The standard library's has a copy for
//! each type and key, and each adds over a kilobyte to what a browser downloads.

use std::cmp::Ordering;

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    order
}

/// Equal items keep their order.
pub fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    let mut order = order(items.len(), &|one, other| key(&items[one]).cmp(&key(&items[other])));
    for place in 0..items.len() {
        // An item that was at an earlier place has been swapped out of it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
        items.swap(place, order[place]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_what_the_standard_library_gives() {
        for seed in 0..500u32 {
            let item = |at: u32| ((seed * 31 + at).wrapping_mul(2_654_435_761) >> 29, at);
            let mut ours: Vec<_> = (0..seed % 40).map(item).collect();
            let mut theirs = ours.clone();
            super::sort_by_key(&mut ours, |it| it.0);
            theirs.sort_by_key(|it| it.0);
            assert_eq!(ours, theirs);
        }
    }
}
