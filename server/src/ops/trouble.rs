//! Something that the server cannot do for now. The log, the metrics and the health answer all
//! tell of it from here.

use std::fmt::Display;

use minoduel_shared::Time;
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tracing::{error, info};

#[derive(Debug)]
pub struct Trouble {
    /// Follows "cannot".
    task: &'static str,
    /// Since when it has failed, and why it did last.
    failure: Mutex<Option<(Time, String)>>,
    pub failures: Counter,
}

impl Trouble {
    pub fn new(task: &'static str) -> Self {
        Self { task, failure: Mutex::default(), failures: Counter::default() }
    }

    /// Notes how an attempt went. Only a change is logged.
    pub fn note<T>(&self, now: Time, outcome: &Result<T, impl Display>) {
        let mut failure = self.failure.lock();
        match (failure.take(), outcome) {
            (None, Ok(_)) => {}
            (Some(_), Ok(_)) => info!("can {} again", self.task),
            (before, Err(why)) => {
                let why = why.to_string();
                if before.as_ref().is_none_or(|(_, earlier)| *earlier != why) {
                    error!("cannot {} for now: {why}", self.task);
                }
                *failure = Some((before.map_or(now, |(since, _)| since), why));
                self.failures.inc();
            }
        }
    }

    pub fn failure(&self) -> Option<(Time, String)> {
        self.failure.lock().clone()
    }

    /// A line for the host, while it lasts.
    pub fn complaint(&self) -> Option<String> {
        self.failure().map(|(_, why)| format!("cannot {}: {why}", self.task))
    }
}
