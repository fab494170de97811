//! What is wrong with the store, for players, the health answer and the metrics.

use minoduel_shared::{Time, protocol::StoreFault};
use prometheus_client::{
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};

use super::{QUERY_TIMEOUT, Store};

impl Store {
    /// Why something is taking too long.
    pub fn excuse(&self) -> StoreFault {
        self.writing.failure().map_or(StoreFault::SlowDisk, |(_, why)| why)
    }

    /// Since when nothing could be written.
    pub fn failing_since(&self) -> Option<Time> {
        self.writing.failure().map(|(since, _)| since)
    }

    /// A writer that hangs cannot say so itself, so this is to be called now and then.
    pub fn check_writer(&self, now: Time) {
        let is_stuck = self.queue.busy_since().is_some_and(|since| now > since + QUERY_TIMEOUT);
        if is_stuck && self.failing_since().is_none() {
            self.writing.note(now, Some(StoreFault::SlowDisk));
        }
    }

    /// A line for each thing that it cannot do now.
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        self.writing.complaint().into_iter().chain(self.reading.complaint())
    }

    pub fn register_metrics(&self, all: &mut Registry) {
        let failures = ConstCounter::new(self.writing.failures.get() + self.reading.failures.get());
        let is_failing = ConstGauge::new(i64::from(self.complaints().next().is_some()));
        all.register("store_failures", "Reads and writes that failed", failures);
        all.register("store_failing", "Whether the last read or write failed", is_failing);
        all.register(
            "results_unstored",
            "Results that could not be stored yet",
            self.unstored_results.clone(),
        );
    }
}
