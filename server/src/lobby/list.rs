//! The list of rooms as everyone is shown it. It is built once and shared.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use minoduel_shared::{
    Time,
    protocol::{RoomList, RoomSummary},
};
use tokio::sync::OnceCell;

use super::index::RoomIndex;

/// Rooms in one page of the list. A page of the longest names still fits an outbox.
const PAGE: usize = 100;
/// A page of battles ends early, to have about as many names as a page of duels.
const PAGE_NAMES: usize = 2 * PAGE;
/// A list is shown for this much longer for each page after its first, so that however many ask,
/// building it takes a small share of a core. With 4,000 rooms it is 0.4 s old at most.
const AGE_PER_PAGE: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct SharedList {
    pub people: u32,
    pub rooms: Vec<Arc<RoomSummary>>,

    /// For whoever first needs the list as JSON to fill.
    pub json: OnceCell<Bytes>,
    version: u64,
    good_until: Time,
}

impl SharedList {
    pub(super) fn new(now: Time, index: &RoomIndex) -> Self {
        let listed = index.iter().filter(|room| !room.listing.is_unlisted);
        Self {
            people: index.people(),
            rooms: listed.map(|room| room.listing.summary.clone()).collect(),
            json: OnceCell::new(),
            version: index.version(),
            good_until: if index.len() > PAGE {
                now + AGE_PER_PAGE * (index.len() / PAGE) as u32
            } else {
                Time::ZERO
            },
        }
    }

    pub(super) fn is_outdated(&self, now: Time, index: &RoomIndex) -> bool {
        self.version != index.version() && now >= self.good_until
    }

    pub fn page(&self, offset: u32, people: u32) -> RoomList {
        let mut names = 0;
        let rooms = self.rooms.iter().skip(offset as usize).take(PAGE).take_while(|room| {
            names += room.players.len();
            names <= PAGE_NAMES
        });
        let rooms = rooms.map(|it| RoomSummary::clone(it)).collect();
        RoomList { total: self.rooms.len() as u32, people, rooms }
    }
}
