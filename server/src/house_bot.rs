//! A bot that the server runs for a room's owner.

use std::sync::Arc;

use minoduel_shared::{bot::Level, protocol::ServerMessage};

use crate::{
    autoplay::BotPlayer,
    backend::BuiltinBot,
    clock,
    local_client::LocalClient,
    outbox::Outbox,
    refusal::Refusal,
    room::{MemberKind, runner::RoomHandle},
    state::ServerState,
};

/// Plays in `room` until it is sent out. If it cannot get in, `owner` is told why.
pub async fn run(server: Arc<ServerState>, room: RoomHandle, level: Level, owner: Outbox) {
    let refuse = |why: Refusal| owner.send(&ServerMessage::Refused(why.notice()));
    let Ok(_permit) = server.bots.clone().try_acquire_owned() else {
        return refuse(Refusal::TooManyBots(server.settings.max_bots));
    };
    match LocalClient::placed(server, room, MemberKind::House, &format!("bot level {level}")) {
        Ok(mut local) => {
            let _or_the_server_stops = play(&mut local, level).await;
            local.connection.disconnect();
        }
        Err(why) => refuse(why),
    }
}

async fn play(local: &mut LocalClient, level: Level) -> Result<(), Refusal> {
    let mut bot =
        BotPlayer::new(Box::new(BuiltinBot::new(level, rand::random())), level.pieces_per_second());
    while local.session.entry().is_some() {
        bot.poll(clock::now(), &mut local.session);
        local.flush(clock::now()).await?;
        tokio::select! {
            thought = bot.wait(local.deadline()) => if thought.is_err() { break },
            item = local.next() => drop(local.take(clock::now(), item)?),
        }
    }
    Ok(())
}
