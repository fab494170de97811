//! What all of a server's tasks share.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use minoduel_shared::protocol::Welcome;
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::{
    lobby::Lobby, metrics::Metrics, outbox::Outbox, page::Cameras, room::ConnId,
    settings::Settings, store::Store,
};

pub struct ServerState {
    pub settings: Settings,
    pub welcome: Welcome,
    pub lobby: Lobby,
    pub store: Store,
    pub cameras: Cameras,
    pub metrics: Metrics,
    pub bots: Arc<Semaphore>,
    /// Every client that has said hello, for what must be told to all.
    pub clients: Mutex<HashMap<ConnId, Outbox>>,
    connections_so_far: AtomicU64,
}

impl ServerState {
    pub fn new(settings: Settings, store: Store) -> Arc<Self> {
        Arc::new(Self {
            welcome: Welcome {
                id: store.id(),
                name: settings.server_name(),
                greeting: settings.welcome.clone(),
            },
            lobby: Lobby::default(),
            cameras: Cameras::default(),
            store,
            metrics: Metrics::default(),
            bots: Arc::new(Semaphore::new(settings.max_bots.min(u16::MAX.into()) as usize)),
            clients: Mutex::default(),
            connections_so_far: AtomicU64::new(0),
            settings,
        })
    }

    pub fn new_outbox(&self) -> Outbox {
        Outbox::new(self.metrics.queue_overflows.clone())
    }

    pub fn register(&self, outbox: Outbox) -> ConnId {
        let conn = ConnId(self.connections_so_far.fetch_add(1, Ordering::Relaxed));
        self.clients.lock().insert(conn, outbox);
        conn
    }
}
