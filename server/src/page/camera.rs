//! A room's view of its match. It is built once for all the browsers there, and only while there
//! are some. Each gets the latest view, so one that is slow skips and never queues.

use std::{collections::HashMap, sync::Arc, time::Duration};

use minoduel_platform::clock;
use minoduel_shared::lockstep::Phase;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::view;
use crate::{
    connection::local::LocalClient,
    refusal::Refusal,
    room::{MemberKind, RoomHandle, RoomId},
    state::ServerState,
};

/// How often to look at a time that is counting down.
const COUNTDOWN_INTERVAL: Duration = Duration::from_millis(100);

/// Empty while there is no match to show.
pub type Feed = watch::Receiver<Utf8Bytes>;

#[derive(Debug, Default)]
pub struct Cameras(Mutex<HashMap<RoomId, watch::Sender<Utf8Bytes>>>);

impl Cameras {
    pub(super) fn feed(self: &Arc<Self>, server: &Arc<ServerState>, room: &RoomHandle) -> Feed {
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
            tokio::spawn(run(server.clone(), self.clone(), room.clone(), views));
            feed
        });
        feed.mark_changed();
        feed
    }
}

async fn run(
    server: Arc<ServerState>,
    cameras: Arc<Cameras>,
    room: RoomHandle,
    views: watch::Sender<Utf8Bytes>,
) {
    let id = room.id();
    if let Ok(mut local) =
        LocalClient::placed(clock::now(), server.clone(), room, MemberKind::Camera, "(camera)")
    {
        server.metrics.cameras.inc();
        // An error means that the server is stopping.
        let _ = build_views(&mut local, &views).await;
        local.connection.disconnect(clock::now());
        server.metrics.cameras.dec();
    }
    cameras.0.lock().retain(|&each, theirs| each != id || !theirs.same_channel(&views));
}

async fn build_views(
    local: &mut LocalClient,
    views: &watch::Sender<Utf8Bytes>,
) -> Result<(), Refusal> {
    loop {
        let (now, mut next_view) = (clock::now(), None);
        local.flush(now).await?;
        if let Some(confirmed) = local.session.game_mut().map(|game| &mut game.confirmed) {
            confirmed.animate(now);
            let counts = matches!(confirmed.phase(now), Phase::Countdown { .. } | Phase::Paused(_));
            next_view = confirmed.next_animation().or(counts.then_some(now + COUNTDOWN_INTERVAL));
            let view = Utf8Bytes::from(view::duel(now, confirmed).to_string());
            views.send_if_modified(|last| std::mem::replace(last, view.clone()) != view);
        }
        tokio::select! {
            () = views.closed() => return Ok(()),
            item = local.next() => local.take(clock::now(), item)?,
            () = clock::until(local.deadline().into_iter().chain(next_view).min()) => {}
        }
    }
}
