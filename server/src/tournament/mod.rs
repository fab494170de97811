//! Tournaments. Their matches are ordinary duels, in rooms that they book.
//!
//! Their work can take milliseconds, so it is done by turns on a thread that may block. No match
//! waits for it: a room leaves its reports in a queue, and a connection reads the [`Noticeboard`].

pub mod bracket;

mod calls;
mod export;
mod noticeboard;
mod organiser;
mod people;
mod record;
mod registry;
mod results;
mod sign_up;
mod state;
mod stored;

use std::sync::Arc;

use minoduel_shared::{Time, protocol::Refusal, timing::Timing};
use parking_lot::Mutex;
use tokio::sync::Notify;

pub use self::{
    noticeboard::{Noticeboard, PICTURE_INTERVAL},
    record::Entrant,
    registry::Registry,
};
use crate::{
    lobby::Lobby,
    people::People,
    room::{Booking, BookingStatus},
    sanctions::Sanctions,
    store::{Record, Store},
};

/// What a tournament needs of the server around it.
pub struct Services {
    pub lobby: Arc<Lobby>,
    pub store: Arc<Store>,
    pub people: Arc<People>,
    pub sanctions: Arc<Sanctions>,
    pub timing: Timing,
}

/// News from a booked room.
pub struct Report {
    pub tournament: u64,
    pub call: u32,
    pub status: BookingStatus,
}

enum News {
    Status(Report),
    Result(Booking, Box<Record>),
}

pub struct Tournaments {
    pub noticeboard: Arc<Noticeboard>,
    pub registry: Mutex<Registry>,
    turn: Arc<tokio::sync::Mutex<()>>,
    reports: Mutex<Vec<News>>,
    news: Notify,
}

impl Tournaments {
    pub fn new(services: Services) -> Self {
        let noticeboard = Arc::<Noticeboard>::default();
        let registry = Mutex::new(Registry::new(services, noticeboard.clone()));
        let (turn, reports, news) = Default::default();
        Self { noticeboard, registry, turn, reports, news }
    }

    pub fn report(&self, report: Report) {
        self.reports.lock().push(News::Status(report));
        self.news.notify_one();
    }

    /// Has a booked match's result stored, together with what it changes in its tournament.
    pub(crate) fn record(&self, booking: Booking, record: Record) {
        self.reports.lock().push(News::Result(booking, Box::new(record)));
        self.news.notify_one();
    }

    /// Takes the rooms' reports, and does whatever is due by `now`. Gives when to do so again.
    pub fn advance(&self, now: Time) -> Option<Time> {
        let reports = std::mem::take(&mut *self.reports.lock());
        self.registry.lock().advance(now, reports)
    }

    /// Changes the registry in its turn, and has [`Tournaments::advance`] called soon after.
    pub(crate) async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Registry) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.in_turn(|all| {
            let outcome = work(&mut all.registry.lock());
            all.wake();
            outcome
        })
        .await
    }

    /// Has [`Tournaments::advance`] called soon.
    pub(crate) fn wake(&self) {
        self.news.notify_one();
    }

    pub(crate) async fn woken(&self) {
        self.news.notified().await;
    }

    pub(crate) async fn in_turn<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (turn, this) = (self.turn.clone().lock_owned().await, self.clone());
        // The turn lasts as long as the work, even if whoever asked has hung up.
        let work = move || (work(&this), turn).0;
        tokio::task::spawn_blocking(work).await.or(Err(Refusal::TournamentFault))
    }
}
