//! The bots that the server itself plays, for a room's owner.

mod client;

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures::FutureExt;
use minoduel_platform::{
    bot::{BotPlayer, BuiltinBot},
    clock,
};
use minoduel_shared::{
    bot::Level,
    protocol::{JoinRequest, Role},
};
use tracing::warn;

use self::client::LocalClient;
use crate::{
    bot_pool::Placement,
    outbox::Outbox,
    refusal::Refusal,
    room::{Command, MemberKind, RoomHandle},
    state::ServerState,
};

/// Plays in `room` until it is sent out. If it cannot get in, `owner` is told why.
pub async fn run(server: Arc<ServerState>, room: RoomHandle, level: Level, owner: Option<Outbox>) {
    let mut client = LocalClient::new(clock::now(), server.clone(), &format!("bot level {level}"));
    match (enter(&server, &mut client, room, level), owner) {
        (Ok(()), _) => {
            // An error of its own means that the server is stopping.
            if AssertUnwindSafe(play(&mut client, level)).catch_unwind().await.is_err() {
                server.metrics.panicked(clock::now(), &server.metrics.connection_panics, "a bot");
            }
        }
        (Err(why), Some(owner)) => owner.refuse(&why),
        (Err(why), None) => warn!("a bot cannot come back to its room: {why}"),
    }
    server.bots.lock().remove(client.connection.id());
    client.connection.disconnect(clock::now());
}

fn enter(
    server: &ServerState,
    client: &mut LocalClient,
    room: RoomHandle,
    level: Level,
) -> Result<(), Refusal> {
    let now = clock::now();
    // Locked throughout, so that no bot is recalled before it has entered.
    let mut pool = server.bots.lock();
    let placement = Placement { room: room.clone(), conn: client.connection.id(), since: now };
    if let Some(recalled) = pool.add(placement, server.settings.max_bots, &server.lobby)? {
        recalled.room.tell(now, Command::RecallBot(recalled.conn));
    }
    client.connection.join(now, room, MemberKind::Bot(level), JoinRequest::new(None, Role::Play))
}

async fn play(client: &mut LocalClient, level: Level) -> Result<(), Refusal> {
    let backend = Box::new(BuiltinBot::new(level, rand::random()));
    let mut bot = BotPlayer::new(backend, level.pieces_per_second());
    while client.session.join_request().is_some() {
        bot.poll(clock::now(), &mut client.session);
        client.flush(clock::now()).await?;
        tokio::select! {
            woken = bot.wait(client.session.deadline()) => if woken.is_err() { break },
            item = client.next() => client.take(clock::now(), item)?,
        }
    }
    Ok(())
}
