//! The bots that the server itself plays, for a room's owner.

mod client;

use std::sync::Arc;

use minoduel_platform::{
    bot::{BotPlayer, BuiltinBot},
    clock,
};
use minoduel_shared::{
    bot::Level,
    protocol::{JoinRequest, Notice, Refusal, Role},
};
use tracing::warn;

use self::client::LocalClient;
use crate::{
    bot_pool::Placement,
    connection::supervise,
    outbox::Outbox,
    room::{Command, MemberKind, RoomHandle},
    state::ServerState,
};

/// Plays in `room` until it is sent out. If it cannot get in, `owner` is told why.
pub async fn run(server: Arc<ServerState>, room: RoomHandle, level: Level, owner: Option<Outbox>) {
    let mut conn = None;
    supervise(&server, async |slot| {
        let name = format!("bot level {level}");
        let mut client = LocalClient::new(clock::now(), server.clone(), &name, slot);
        conn = Some(client.connection.id());
        match (enter(&server, &mut client, room, level), owner) {
            // An error means that the server is stopping.
            (Ok(()), _) => _ = play(&mut client, level).await,
            (Err(why), Some(owner)) => owner.notify(Notice::NoBot(why)),
            (Err(why), None) => warn!("a bot cannot come back to its room: {why}"),
        }
    })
    .await;
    if let Some(conn) = conn {
        server.bots.lock().remove(conn);
    }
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

async fn play(client: &mut LocalClient<'_>, level: Level) -> Result<(), Refusal> {
    let backend = Box::new(BuiltinBot::new(level, rand::random()));
    let mut bot = BotPlayer::new(backend, level.pieces_per_second());
    while client.session.join_request().is_some() {
        bot.poll(clock::now(), &mut client.session);
        client.flush(clock::now())?;
        tokio::select! {
            woken = bot.wait(client.session.deadline()) => if woken.is_err() { break },
            item = client.next() => client.take(clock::now(), item)?,
        }
    }
    Ok(())
}
