//! What `/metrics` reports.

use prometheus_client::{
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};

type ByLabel = Family<[(&'static str, &'static str); 1], Counter>;

#[derive(Debug, Default)]
pub struct Metrics {
    pub connections: Gauge,
    pub sockets: Gauge,
    pub rooms: Gauge,

    pub matches_running: Gauge,
    pub matches: ByLabel,
    pub refusals: ByLabel,
    pub queue_overflows: Counter,
    pub room_panics: Counter,
}

impl Metrics {
    /// The OpenMetrics text that Prometheus reads.
    pub fn text(&self) -> String {
        let mut all = Registry::with_prefix("minoduel");
        all.register("connections", "Open connections", self.connections.clone());
        all.register("websockets", "Those of them that are WebSockets", self.sockets.clone());
        all.register("rooms", "Open rooms", self.rooms.clone());

        all.register("matches_running", "Matches in play", self.matches_running.clone());
        all.register("matches", "Matches ended, by reason", self.matches.clone());
        all.register("refusals", "Connections turned away or closed", self.refusals.clone());
        all.register("queue_overflows", "Times a client fell behind", self.queue_overflows.clone());
        all.register("room_panics", "Rooms ended by a fault", self.room_panics.clone());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &all).map_or(String::new(), |()| text)
    }
}
