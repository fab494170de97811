//! A room's view of its match. It is built once for all the browsers there, and only while there
//! are some. Each gets the latest view, so one that is slow skips and never queues.

use std::{collections::HashMap, sync::Arc, time::Duration};

use minoduel_shared::lockstep::Phase;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::view;
use crate::{
    clock,
    hub::Hub,
    inside::Inside,
    refusal::Refusal,
    room::{Kind, shell::RoomHandle},
};

/// How often to look at a time that is counting down.
const COUNTING: Duration = Duration::from_millis(100);

/// Empty while there is no match to show.
pub type Feed = watch::Receiver<Utf8Bytes>;

#[derive(Debug, Default)]
pub struct Cameras(Mutex<HashMap<u64, watch::Sender<Utf8Bytes>>>);

impl Cameras {
    pub(super) fn feed(&self, hub: &Arc<Hub>, room: &RoomHandle) -> Feed {
        let mut cameras = self.0.lock();
        // A camera that nobody else watches is on its way out. The others are counted after
        // subscribing, since the last of them could otherwise leave in between.
        let running = cameras.get(&room.id()).and_then(|views| {
            let feed = views.subscribe();
            (views.receiver_count() > 1).then_some(feed)
        });
        let mut feed = running.unwrap_or_else(|| {
            let (views, feed) = watch::channel(Utf8Bytes::default());
            cameras.insert(room.id(), views.clone());
            tokio::spawn(run(hub.clone(), room.clone(), views));
            feed
        });
        feed.mark_changed();
        feed
    }
}

async fn run(hub: Arc<Hub>, room: RoomHandle, views: watch::Sender<Utf8Bytes>) {
    let id = room.id();
    if let Ok(mut inside) = Inside::placed(hub.clone(), room, Kind::Camera, "(camera)") {
        hub.metrics.cameras.inc();
        let _or_the_server_stops = film(&mut inside, &views).await;
        inside.peer.disconnect();
        hub.metrics.cameras.dec();
    }
    hub.cameras.0.lock().retain(|&each, theirs| each != id || !theirs.same_channel(&views));
}

async fn film(inside: &mut Inside, views: &watch::Sender<Utf8Bytes>) -> Result<(), Refusal> {
    loop {
        let (now, mut next_view) = (clock::now(), None);
        inside.flush(now).await?;
        if let Some(watcher) = inside.session.game_mut().map(|game| &mut game.watcher) {
            watcher.animate(now);
            let counts = matches!(watcher.phase(now), Phase::Countdown { .. } | Phase::Paused(_));
            next_view = watcher.next_animation().or(counts.then_some(now + COUNTING));
            let view = Utf8Bytes::from(view::duel(now, watcher).to_string());
            views.send_if_modified(|last| std::mem::replace(last, view.clone()) != view);
        }
        tokio::select! {
            () = views.closed() => return Ok(()),
            item = inside.next() => drop(inside.take(clock::now(), item)?),
            () = clock::until(inside.deadline().into_iter().chain(next_view).min()) => {}
        }
    }
}
