//! A bot that the server runs for a room's owner. It is a client like any other, less the socket.

use std::{future::poll_fn, sync::Arc};

use minoduel_shared::{
    bot::Level,
    lockstep::Session,
    protocol::{ClientMessage, Entry, Hello, Name, Role, ServerMessage, Token},
};

use crate::{
    autoplay::Autoplay,
    clock,
    hub::Hub,
    outbox::{Item, Outbox},
    peer::Peer,
    refusal::Refusal,
    room::{Kind, task::RoomHandle},
};

/// Plays in `room` until it is sent out. If it cannot get in, `owner` is told why.
pub async fn run(hub: Arc<Hub>, room: RoomHandle, level: Level, owner: Outbox) {
    let refuse = |why: Refusal| owner.send(&ServerMessage::Refused(why.notice()));
    let Ok(_permit) = hub.bots.clone().try_acquire_owned() else {
        return refuse(Refusal::TooManyBots(hub.settings.max_bots));
    };
    let name = Name::lossy(&format!("bot level {level}"));
    let hello = Hello { name, token: Token(rand::random()), bot: true };
    let (entry, outbox) = (Entry::new(None, Role::Play), hub.new_outbox());
    let mut session = Session::new(hello.clone(), Some(entry.clone()));
    session.connected();

    let mut peer = Peer::new(hub, hello, outbox.clone());
    match peer.join(room, Kind::House, entry, None).await {
        Ok(()) => drop(play(&mut peer, &mut session, &outbox, level).await),
        Err(why) => refuse(why),
    }
    peer.disconnect().await;
}

async fn play(peer: &mut Peer, session: &mut Session, outbox: &Outbox, level: Level) -> Option<()> {
    let mut bot = Autoplay::new(level, None);
    loop {
        let now = clock::now();
        bot.poll(now, session);
        for message in session.take_messages(now) {
            // The bot was introduced and let in without asking.
            if !matches!(message, ClientMessage::Hello(_) | ClientMessage::Enter(_)) {
                peer.handle(now, message).await.ok()?;
            }
        }
        tokio::select! {
            () = bot.wait(session.deadline()) => {}
            item = poll_fn(|cx| outbox.poll_next(cx)) => match item {
                Item::Message(bytes) => {
                    let message = ServerMessage::decode(&bytes).ok()??;
                    session.handle(clock::now(), &message).ok()?;
                    session.entry()?;
                }
                Item::Overflowed => peer.refresh().await,
                Item::Closed(_) => return None,
            }
        }
    }
}
