//! What keys and bots play on.

use super::{Action, Well};

/// A well that keys or a bot can play, whichever game it is part of.
pub trait Controls {
    /// The well as it is now.
    fn well(&self) -> &Well;

    /// Returns whether the action was taken.
    fn act(&mut self, action: Action) -> bool;

    /// Whether actions are taken now, as they are not in a countdown or a pause.
    fn takes_keys(&self) -> bool {
        true
    }
}

impl Controls for Well {
    fn well(&self) -> &Well {
        self
    }

    fn act(&mut self, action: Action) -> bool {
        Well::act(self, action).is_some()
    }
}
