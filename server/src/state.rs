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
use rand::rngs::StdRng;
use tokio::sync::{Semaphore, mpsc};

use crate::{
    lobby::Lobby,
    ops::{metrics::Metrics, settings::Settings},
    outbox::Outbox,
    room::{ConnId, RoomTask},
    store::Store,
};

pub struct ServerState {
    pub settings: Settings,
    pub welcome: Welcome,
    /// Differs each time that the server starts.
    pub(crate) run: u64,
    pub lobby: Arc<Lobby>,
    pub store: Store,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) bots: Semaphore,
    /// Every client that has said hello, for what must be told to all.
    pub(crate) clients: Mutex<HashMap<ConnId, Outbox>>,
    connections_so_far: AtomicU64,
}

impl ServerState {
    /// Also gives the tasks that its rooms will ask for, which the caller has to run.
    pub fn new(
        settings: Settings,
        store: Store,
        random: StdRng,
    ) -> (Arc<Self>, mpsc::UnboundedReceiver<RoomTask>) {
        let (metrics, (tasks, asked)) = (Arc::<Metrics>::default(), mpsc::unbounded_channel());
        let state = Self {
            welcome: Welcome {
                id: store.id(),
                name: settings.server_name(),
                greeting: settings.welcome.clone(),
            },
            run: rand::random(),
            lobby: Lobby::new(&settings, metrics.clone(), tasks, random),
            store,
            metrics,
            bots: Semaphore::new(settings.max_bots.min(u16::MAX.into()) as usize),
            clients: Mutex::default(),
            connections_so_far: AtomicU64::new(0),
            settings,
        };
        (Arc::new(state), asked)
    }

    pub fn new_outbox(&self) -> Outbox {
        Outbox::new(self.metrics.queue_overflows.clone())
    }

    pub(crate) fn register(&self, outbox: Outbox) -> ConnId {
        let conn = ConnId(self.connections_so_far.fetch_add(1, Ordering::Relaxed));
        self.clients.lock().insert(conn, outbox);
        conn
    }
}
