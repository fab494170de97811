//! What the server counts, for `/metrics`.

use std::time::Duration;

use minoduel_shared::{Time, protocol::Refusal};
use parking_lot::Mutex;
use prometheus_client::{
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::Gauge,
    },
    registry::Registry,
};
use tracing::{error, info};

use super::log;
use crate::{identity::Address, limits::KeyedLimiter};

/// How long the health answer tells of an incident.
const INCIDENT_MEMORY: Duration = Duration::from_secs(600);

type ByLabel = Family<[(&'static str, &'static str); 1], Counter>;

#[derive(Debug, Default)]
pub struct Metrics {
    pub connections: Gauge,
    pub sockets: Gauge,
    pub rooms: Gauge,
    pub matches_running: Gauge,
    pub matches: ByLabel,
    pub matches_restored: Counter,
    pub damaged_saves: Counter,
    pub queue_overflows: Counter,
    pub room_panics: Counter,
    pub connection_panics: Counter,
    pub stalls: Counter,
    refusals: ByLabel,
    refusal_lines: RefusalLines,
    last_incident: Mutex<Option<(Time, String)>>,
}

/// How often one address's refusals of one kind are logged.
#[derive(Debug)]
struct RefusalLines(Mutex<KeyedLimiter<(Address, &'static str)>>);

impl Default for RefusalLines {
    fn default() -> Self {
        Self(Mutex::new(KeyedLimiter::new(1, 20)))
    }
}

impl Metrics {
    /// Counts a refusal, and logs it unless this address has just had many of its kind.
    pub fn refused(&self, now: Time, address: Address, why: &Refusal) {
        self.refusals.get_or_create(&[("code", why.code())]).inc();
        if self.refusal_lines.0.lock().of(now, (address, why.code())).spend(now) {
            info!("{address}: {}", why);
        }
    }

    /// Logs and counts something that should never happen, and keeps it for the health answer.
    pub fn incident(&self, now: Time, counter: &Counter, line: String) {
        error!("{line}");
        counter.inc();
        *self.last_incident.lock() = Some((now, line));
    }

    pub fn recent_incident(&self, now: Time) -> Option<String> {
        let (at, line) = self.last_incident.lock().clone()?;
        (now < at + INCIDENT_MEMORY).then_some(line)
    }

    pub fn register(&self, all: &mut Registry) {
        all.register("connections", "Open connections", self.connections.clone());
        all.register("websockets", "Those of them that are WebSockets", self.sockets.clone());
        all.register("rooms", "Open rooms", self.rooms.clone());
        all.register("matches_running", "Matches in play", self.matches_running.clone());
        all.register("matches", "Matches ended, by reason", self.matches.clone());
        all.register("refusals", "Clients and requests turned away", self.refusals.clone());
        for (name, help, counter) in [
            (
                "matches_restored",
                "Matches taken up after a stop or a crash",
                &self.matches_restored,
            ),
            ("damaged_saves", "Saves that could not be restored", &self.damaged_saves),
            ("queue_overflows", "Times a client fell behind", &self.queue_overflows),
            ("room_panics", "Rooms ended by a fault", &self.room_panics),
            ("connection_panics", "Connections ended by a fault", &self.connection_panics),
            ("stalls", "Times the whole server stood still", &self.stalls),
        ] {
            all.register(name, help, counter.clone());
        }
        all.register(
            "log_lines_dropped",
            "Lines not logged",
            ConstCounter::new(log::dropped_lines()),
        );
    }
}
