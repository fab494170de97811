//! What an organiser is shown before an action undoes anything.

use std::hash::{DefaultHasher, Hash, Hasher};

use minoduel_shared::protocol::{Change, Preview};

/// A preview has to fit a screen.
const MAX_CHANGES_LISTED: usize = 12;

pub(super) fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The preview of these changes, unless there are none or they are what was `agreed`.
pub(super) fn preview(mut changes: Vec<Change>, agreed: Option<u64>) -> Option<Preview> {
    let digest = digest(&changes);
    if changes.is_empty() || agreed == Some(digest) {
        return None;
    }
    if changes.len() > MAX_CHANGES_LISTED {
        let more = changes.split_off(MAX_CHANGES_LISTED - 1).len();
        changes.push(Change::More(more as u32));
    }
    Some(Preview { changes, digest })
}
