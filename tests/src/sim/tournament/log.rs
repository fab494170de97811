//! What has happened in a tournament, line by line and in counts.

use std::{collections::BTreeMap, fmt::Debug};

use minoduel_shared::Time;

#[derive(Debug, Default)]
pub struct Log {
    /// The same seed gives the same lines.
    pub lines: Vec<String>,
    /// How often each kind of thing has happened.
    pub tally: BTreeMap<&'static str, u32>,
}

impl Log {
    pub(super) fn note(&mut self, now: Time, what: impl Debug) {
        self.lines.push(format!("{:8.3}  {what:?}", now.as_secs_f64()));
    }

    pub(super) fn count(&mut self, kind: &'static str) {
        *self.tally.entry(kind).or_default() += 1;
    }
}

impl Drop for Log {
    /// A failed check shows what has led up to it.
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.lines.join("\n"));
        }
    }
}
