//! Gathers the events that have reached the Windows console together, by which a paste is known.

use std::io;

/// The most events that count as one read.
const MAX_BATCH: usize = 4096;
/// The console has a record for each Shift, Ctrl or Alt that goes down or up, as around a pasted
/// capital. crossterm drops such a record, and then says that nothing is waiting, though more is.
const MAX_DROPPED: usize = 8;

/// `first`, and all that is waiting behind it. `next` must not wait.
pub fn batch<T>(first: T, mut next: impl FnMut() -> io::Result<Option<T>>) -> io::Result<Vec<T>> {
    let (mut events, mut misses) = (vec![first], 0);
    while events.len() < MAX_BATCH && misses <= MAX_DROPPED {
        match next()? {
            Some(event) => {
                events.push(event);
                misses = 0;
            }
            None => misses += 1,
        }
    }
    Ok(events)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_with_capitals_is_one_batch() {
        let mut waiting = "_B__C_d".chars().map(|it| Some(it).filter(|&it| it != '_'));
        let events = batch('a', || Ok(waiting.next().flatten())).unwrap();
        assert_eq!(String::from_iter(events), "aBCd");
    }
}
