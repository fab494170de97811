//! What all of a server's tasks share.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use minoduel_shared::{
    Time,
    protocol::{PlayerId, ServerInfo, Text, Token, channel::PrivateKey},
};
use parking_lot::Mutex;
use rand::{SeedableRng, rngs::StdRng};
use tokio::sync::mpsc;

use crate::{
    bot_pool::BotPool,
    hosting::{Access, Exposure, Moderator},
    identity::{Address, Profile},
    limits::{HandshakeLimiter, KeyedLimiter},
    lobby::Lobby,
    ops::{metrics::Metrics, pulse::Pulse, settings::Settings, trouble::Trouble},
    outbox::{ConnId, Outbox},
    people::People,
    room::RoomTask,
    sanctions::Sanctions,
    store::Store,
    tournament::{Services, Tournaments},
};

/// Each new name is a row for ever, so they cannot come from one address at any rate.
const NEW_NAMES_PER_SECOND: u32 = 1;
const NEW_NAME_BURST: u32 = 500;
const RENAME_BURST: u32 = 5;

pub struct ServerState {
    pub settings: Settings,
    pub name: Text<40>,
    /// Differs each time that the server starts.
    pub(crate) run: u64,
    /// What a client in the same program says hello with.
    pub(crate) host_token: Token,
    pub(crate) handshakes: Mutex<HandshakeLimiter>,
    pub lobby: Arc<Lobby>,
    pub store: Arc<Store>,
    pub pulse: Arc<Pulse>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) accepting: Trouble<String>,
    pub(crate) bots: Mutex<BotPool>,
    pub(crate) new_names: Mutex<KeyedLimiter<Address>>,
    pub(crate) renames: Mutex<KeyedLimiter<PlayerId>>,
    /// When a room last had news of its result.
    pub(crate) last_result: Mutex<Option<Time>>,
    pub(crate) people: Arc<People>,
    pub access: Access,
    pub(crate) exposure: Exposure,
    pub(crate) moderator: Moderator,
    pub tournaments: Arc<Tournaments>,
    connections_so_far: AtomicU64,
}

impl ServerState {
    /// Each one is told to rooms and written to tournaments.
    pub(crate) const RENAMES_PER_SECOND: u32 = 1;

    /// Also gives the tasks that its rooms will ask for, which the caller has to run.
    pub fn new(
        settings: Settings,
        store: Arc<Store>,
        mut random: StdRng,
    ) -> (Arc<Self>, mpsc::UnboundedReceiver<RoomTask>) {
        let (metrics, (tasks, asked)) = (Arc::<Metrics>::default(), mpsc::unbounded_channel());
        let pulse = Arc::<Pulse>::default();
        let lobby = Lobby::new(
            &settings,
            metrics.clone(),
            pulse.clone(),
            tasks,
            store.ratings.clone(),
            StdRng::from_rng(&mut random),
        );
        let (people, timing) = (Arc::<People>::default(), settings.timing);
        let sanctions = Arc::new(Sanctions::new(store.clone()));
        let tournaments = Arc::new(Tournaments::new(Services {
            lobby: lobby.clone(),
            store: store.clone(),
            people: people.clone(),
            sanctions: sanctions.clone(),
            timing,
            random: Mutex::new(random),
        }));
        let name = settings.server_name(store.last_name());
        store.remember_name(&name);
        let state = Self {
            name,
            run: rand::random(),
            host_token: Token(rand::random()),
            handshakes: Mutex::default(),
            access: Access::new(settings.password.as_ref(), store.clone()),
            exposure: Exposure::default(),
            moderator: Moderator::new(
                sanctions,
                people.clone(),
                lobby.clone(),
                store.clone(),
                tournaments.clone(),
            ),
            tournaments,
            lobby,
            people,
            store,
            pulse,
            metrics,
            accepting: Trouble::new("accept connections"),
            bots: Mutex::default(),
            new_names: Mutex::new(KeyedLimiter::new(NEW_NAMES_PER_SECOND, NEW_NAME_BURST)),
            renames: Mutex::new(KeyedLimiter::new(Self::RENAMES_PER_SECOND, RENAME_BURST)),
            last_result: Mutex::default(),
            connections_so_far: AtomicU64::new(0),
            settings,
        };
        (Arc::new(state), asked)
    }

    /// The key that it shakes hands with, and what it says of itself then.
    pub fn introduction(&self) -> (PrivateKey, ServerInfo) {
        let id = self.store.server_id();
        let info =
            ServerInfo { id, name: self.name.clone(), has_password: self.access.has_password() };
        (self.store.private_key(), info)
    }

    pub fn new_outbox(&self) -> Outbox {
        Outbox::new(self.metrics.queue_overflows.clone())
    }

    pub(crate) fn register(&self, profile: Arc<Profile>, outbox: Outbox) -> ConnId {
        let conn = ConnId(self.connections_so_far.fetch_add(1, Ordering::Relaxed));
        self.people.add(conn, profile, outbox);
        conn
    }
}
