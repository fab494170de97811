//! A bot that the server runs for a room's owner.

use std::sync::Arc;

use minoduel_shared::{bot::Level, protocol::ServerMessage};

use crate::{
    autoplay::Autoplay,
    brain::Builtin,
    clock,
    hub::Hub,
    inside::Inside,
    outbox::Outbox,
    refusal::Refusal,
    room::{Kind, shell::RoomHandle},
};

/// Plays in `room` until it is sent out. If it cannot get in, `owner` is told why.
pub async fn run(hub: Arc<Hub>, room: RoomHandle, level: Level, owner: Outbox) {
    let refuse = |why: Refusal| owner.send(&ServerMessage::Refused(why.notice()));
    let Ok(_permit) = hub.bots.clone().try_acquire_owned() else {
        return refuse(Refusal::TooManyBots(hub.settings.max_bots));
    };
    match Inside::placed(hub, room, Kind::House, &format!("bot level {level}")) {
        Ok(mut inside) => {
            let _or_the_server_stops = play(&mut inside, level).await;
            inside.peer.disconnect();
        }
        Err(why) => refuse(why),
    }
}

async fn play(inside: &mut Inside, level: Level) -> Result<(), Refusal> {
    let mut bot =
        Autoplay::new(Box::new(Builtin::new(level, rand::random())), level.pieces_per_second());
    while inside.session.entry().is_some() {
        bot.poll(clock::now(), &mut inside.session);
        inside.flush(clock::now()).await?;
        tokio::select! {
            thought = bot.wait(inside.deadline()) => if thought.is_err() { break },
            item = inside.next() => drop(inside.take(clock::now(), item)?),
        }
    }
    Ok(())
}
