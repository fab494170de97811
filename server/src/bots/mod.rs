//! The bots that the server itself plays, for a room's owner.

mod client;

use std::sync::Arc;

use minoduel_platform::{
    bot::{BotPlayer, BuiltinBot},
    clock,
};
use minoduel_shared::bot::Level;

use self::client::LocalClient;
use crate::{outbox::Outbox, refusal::Refusal, room::RoomHandle, state::ServerState};

/// Plays in `room` until it is sent out. If it cannot get in, `owner` is told why.
pub async fn run(server: Arc<ServerState>, room: RoomHandle, level: Level, owner: Outbox) {
    let Ok(_permit) = server.bots.try_acquire() else {
        return owner.refuse(&Refusal::TooManyBots(server.settings.max_bots));
    };
    let name = format!("bot level {level}");
    match LocalClient::new(clock::now(), server.clone(), room, &name) {
        Ok(mut client) => {
            // An error means that the server is stopping.
            let _ = play(&mut client, level).await;
            client.connection.disconnect(clock::now());
        }
        Err(why) => owner.refuse(&why),
    }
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
