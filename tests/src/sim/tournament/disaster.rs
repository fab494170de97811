//! What befalls the server, its store and the links during a tournament.

use std::time::Duration;

use minoduel_shared::lockstep::MAX_OUTAGE;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::person::Person;
use crate::sim::{Hall, ServerFault};

/// Most are short, so that there is time for many. The longest outlasts a client's patience.
const MAX_LENGTHS_MILLIS: [u64; 4] = [100, 1000, 3000, 7000];

#[derive(Clone, Copy, Debug)]
pub(super) enum Disaster {
    Server(ServerFault),
    /// A kill or a stop, for so long that the matches which it cuts off are called off.
    LongOutage(ServerFault),
    Cut {
        who: Person,
        is_noticed: bool,
        length: Duration,
    },
}

impl Disaster {
    pub fn choose(random: &mut StdRng, hall: &Hall) -> Self {
        let max_millis = *MAX_LENGTHS_MILLIS.choose(random).unwrap();
        let length = Duration::from_millis(random.random_range(0..max_millis));
        // The most is at stake when the server goes down with writes waiting.
        let kinds = if hall.disk().is_failing() { 12 } else { 24 };
        let is_long = random.random_ratio(1, 16);
        let going_down =
            |fault| if is_long { Self::LongOutage(fault) } else { Self::Server(fault) };
        match random.random_range(0..kinds) {
            0..6 => going_down(ServerFault::Crash(length / 4)),
            6..10 => going_down(ServerFault::Stop(length / 4)),
            10 => Self::Server(ServerFault::Freeze(length)),
            11 => Self::Server(ServerFault::Blackout(length)),
            12..17 => Self::Server(ServerFault::LockStore(2 * length)),
            17..21 => Self::Server(ServerFault::FillStore(2 * length)),
            _ => {
                let who = Person(random.random_range(0..hall.visitors.len()));
                Self::Cut { who, is_noticed: random.random(), length }
            }
        }
    }

    /// For the tally, given the hall before it.
    pub fn kind(self, hall: &Hall) -> &'static str {
        let (is_locked, is_full) = (hall.disk().is_locked(), hall.disk().is_full());
        match self {
            Self::Server(ServerFault::Crash(_)) if is_locked => "kill with the database locked",
            Self::Server(ServerFault::Crash(_)) if is_full => "kill with the database full",
            Self::Server(ServerFault::Crash(_)) => "kill",
            Self::Server(ServerFault::Stop(_)) if is_locked => "stop with the database locked",
            Self::Server(ServerFault::Stop(_)) if is_full => "stop with the database full",
            Self::Server(ServerFault::Stop(_)) => "stop",
            Self::Server(ServerFault::Freeze(_)) => "freeze",
            Self::Server(ServerFault::LockStore(_)) => "locked database",
            Self::Server(ServerFault::FillStore(_)) => "full database",
            Self::Server(ServerFault::Blackout(_)) => "all links cut",
            Self::LongOutage(_) => "long outage",
            Self::Cut { .. } => "one link cut",
        }
    }

    pub fn strike(self, hall: &mut Hall) {
        match self {
            Self::Server(fault) => hall.suffer(fault),
            Self::LongOutage(fault) => {
                hall.suffer(fault);
                hall.skip(MAX_OUTAGE + Duration::from_secs(60));
            }
            Self::Cut { who, is_noticed, length } => hall.cut(who.0, is_noticed, length),
        }
    }
}
