//! Asks what locks are worth, without having to build them.

use serde::{Deserialize, Serialize};

use super::{Attacks, Rules, Spin, Stack, Well};

/// A lock as it is described.
#[derive(Clone, Debug, Deserialize)]
#[doc(hidden)]
pub struct TrialLock {
    pub lines: u32,
    #[serde(default)]
    pub spin: Spin,
    #[serde(default)]
    pub all_clear: bool,
    /// Whether a cleared row held garbage.
    #[serde(default)]
    pub garbage_row: bool,
    /// Attacks that become pending just before it.
    #[serde(default)]
    pub incoming: Vec<u32>,
    #[serde(default)]
    pub tick: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[doc(hidden)]
pub struct TrialOutcome {
    /// Lines before cancelling, and the separate attacks that are left after it.
    pub attack: u32,
    pub sent: Vec<u32>,
    pub entered: u32,
    pub pending: u32,
}

/// A fresh round's well, whose board never fills.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct AttackTrial(Well);

#[doc(hidden)]
impl AttackTrial {
    pub fn new(rules: Rules) -> Self {
        Self(Well::new(rules, 0))
    }

    pub fn lock(&mut self, lock: &TrialLock) -> TrialOutcome {
        let well = &mut self.0;
        (well.tick, well.stack, well.outgoing) = (lock.tick, Stack::default(), Attacks::default());
        lock.incoming.iter().for_each(|&lines| well.receive(lines));
        let (_, gained) =
            well.settle(lock.lines, lock.spin, lock.all_clear, lock.garbage_row.into(), false);
        TrialOutcome {
            attack: gained.sent,
            sent: well.outgoing.0.to_vec(),
            entered: gained.received,
            pending: well.pending(),
        }
    }
}
