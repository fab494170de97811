//! What all of a server's tasks share.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use minoduel_shared::{
    Time,
    protocol::{Text, Token, Welcome},
};
use parking_lot::Mutex;
use rand::rngs::StdRng;
use tokio::sync::mpsc;

use crate::{
    bot_pool::BotPool,
    hosting::{Access, Moderator},
    lobby::Lobby,
    ops::{metrics::Metrics, pulse::Pulse, settings::Settings, trouble::Trouble},
    origin::Address,
    outbox::{ConnId, Outbox},
    people::People,
    rate_limiter::KeyedLimiter,
    room::RoomTask,
    store::Store,
    tournament::{Services, Tournaments},
};

/// Each new name is a row for ever, so they cannot come from one address at any rate.
const NEW_NAMES_PER_SECOND: u32 = 1;
const NEW_NAME_BURST: u32 = 500;

pub struct ServerState {
    pub settings: Settings,
    pub name: Text<40>,
    /// Differs each time that the server starts.
    pub(crate) run: u64,
    /// What a client in the same program says hello with.
    pub(crate) host_token: Token,
    pub lobby: Arc<Lobby>,
    pub store: Arc<Store>,
    pub pulse: Arc<Pulse>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) accepting: Trouble,
    pub(crate) bots: Mutex<BotPool>,
    pub(crate) new_names: Mutex<KeyedLimiter<Address>>,
    /// When a room last had news of its result.
    pub(crate) last_result: Mutex<Option<Time>>,
    pub(crate) people: Arc<People>,
    pub access: Access,
    pub(crate) moderator: Moderator,
    pub tournaments: Arc<Tournaments>,
    connections_so_far: AtomicU64,
}

impl ServerState {
    /// Also gives the tasks that its rooms will ask for, which the caller has to run.
    pub fn new(
        settings: Settings,
        store: Arc<Store>,
        random: StdRng,
    ) -> (Arc<Self>, mpsc::UnboundedReceiver<RoomTask>) {
        let (metrics, (tasks, asked)) = (Arc::<Metrics>::default(), mpsc::unbounded_channel());
        let pulse = Arc::<Pulse>::default();
        let lobby = Lobby::new(
            &settings,
            metrics.clone(),
            pulse.clone(),
            tasks,
            store.ratings.clone(),
            random,
        );
        let (people, timing) = (Arc::<People>::default(), settings.timing);
        let services =
            Services { lobby: lobby.clone(), store: store.clone(), people: people.clone(), timing };
        let state = Self {
            name: settings.server_name(),
            run: rand::random(),
            host_token: Token(rand::random()),
            access: Access::new(settings.password.as_ref()),
            moderator: Moderator::new(people.clone(), lobby.clone(), store.clone()),
            tournaments: Arc::new(Tournaments::new(services)),
            lobby,
            people,
            store,
            pulse,
            metrics,
            accepting: Trouble::new("accept connections"),
            bots: Mutex::default(),
            new_names: Mutex::new(KeyedLimiter::new(NEW_NAMES_PER_SECOND, NEW_NAME_BURST)),
            last_result: Mutex::default(),
            connections_so_far: AtomicU64::new(0),
            settings,
        };
        (Arc::new(state), asked)
    }

    pub(crate) fn welcome(&self) -> Welcome {
        Welcome {
            id: self.store.id(),
            name: self.name.clone(),
            greeting: self.settings.welcome.clone(),
        }
    }

    pub fn new_outbox(&self) -> Outbox {
        Outbox::new(self.metrics.queue_overflows.clone())
    }

    pub(crate) fn register(&self, outbox: Outbox) -> ConnId {
        let conn = ConnId(self.connections_so_far.fetch_add(1, Ordering::Relaxed));
        self.people.add(conn, outbox);
        conn
    }
}
