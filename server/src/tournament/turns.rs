//! The server's way to its tournaments, which does their work by turns.

use std::sync::Arc;

use minoduel_shared::{Time, protocol::Refusal};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{
    feed::TournamentFeed,
    inbox::{Inbox, Message, Report},
    registry::Registry,
    services::Services,
};
use crate::{room::Booking, store::Record};

pub struct Tournaments {
    pub feed: Arc<TournamentFeed>,
    pub registry: Mutex<Registry>,
    inbox: Arc<Inbox>,
    turn: Arc<tokio::sync::Mutex<()>>,
    news: Notify,
}

impl Tournaments {
    pub fn new(services: Services) -> Self {
        let (feed, inbox) = (Arc::<TournamentFeed>::default(), Arc::<Inbox>::default());
        let registry = Mutex::new(Registry::new(services, feed.clone(), inbox.clone()));
        Self { feed, registry, inbox, turn: Arc::default(), news: Notify::new() }
    }

    pub fn report(&self, report: Report) {
        self.inbox.push(Message::Report(report));
        self.wake();
    }

    /// Has a booked match's result stored, together with what it changes in its tournament.
    pub(crate) fn record(&self, booking: Booking, record: Record) {
        self.inbox.push(Message::Result(booking, Box::new(record)));
        self.wake();
    }

    /// Takes the rooms' reports, and does whatever is due by `now`. Gives when to do so again.
    pub fn advance(&self, now: Time) -> Option<Time> {
        self.registry.lock().advance(now)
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
