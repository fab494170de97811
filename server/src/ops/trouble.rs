//! Something that the server cannot do for now. The log, the metrics and the health answer all
//! tell of it from here.

use std::fmt::Display;

use minoduel_shared::Time;
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tracing::{error, info};

#[derive(Debug)]
pub struct Trouble<Why> {
    /// Follows "cannot".
    task: &'static str,
    /// Since when it has failed, and why it did last.
    failure: Mutex<Option<(Time, Why)>>,
    pub failures: Counter,
}

impl<Why: Clone + Display + PartialEq> Trouble<Why> {
    pub fn new(task: &'static str) -> Self {
        Self { task, failure: Mutex::default(), failures: Counter::default() }
    }

    /// Notes why an attempt failed, or that it did not. Only a change is logged.
    pub fn note(&self, now: Time, failed: Option<Why>) {
        let mut failure = self.failure.lock();
        match (failure.take(), failed) {
            (None, None) => {}
            (Some(_), None) => info!("can {} again", self.task),
            (before, Some(why)) => {
                if before.as_ref().is_none_or(|(_, earlier)| *earlier != why) {
                    error!("cannot {} for now: {why}", self.task);
                }
                *failure = Some((before.map_or(now, |(since, _)| since), why));
                self.failures.inc();
            }
        }
    }

    pub fn failure(&self) -> Option<(Time, Why)> {
        self.failure.lock().clone()
    }

    /// A line for the host, while it lasts.
    pub fn complaint(&self) -> Option<String> {
        self.failure().map(|(_, why)| format!("cannot {}: {why}", self.task))
    }
}
