//! Bots that are added once the room is ready for them.

use minoduel_shared::{
    bot::Level,
    protocol::{ClientMessage, JoinRequest, Line, Name, Role},
};

use super::Online;
use crate::Context;

#[derive(Debug)]
pub(super) struct BotWish {
    pub level: Level,
    /// A bot that has to go first.
    pub replaces: Option<Name>,
    /// Whether to say ready as well.
    pub starts: bool,
}

impl Online {
    pub(super) fn play_bot(&mut self, cx: Context, level: Level) {
        let room = Name::lossy(&format!("practice-{}", (cx.new_seed)() % 10_000_000));
        let password = Some(Line::lossy(&format!("{:x}", (cx.new_seed)())));
        self.enter(JoinRequest { password, ..JoinRequest::new(Some(room), Role::Play) });
        self.bot_wish = Some(BotWish { level, replaces: None, starts: true });
    }

    /// Call it when the room has changed.
    pub(super) fn grant_bot_wish(&mut self) {
        let Some(room) = self.session.room() else { return };
        let is_due = |wish: &mut BotWish| {
            room.seated().all(|seat| Some(&seat.name) != wish.replaces.as_ref())
        };
        let Some(BotWish { level, starts, .. }) = self.bot_wish.take_if(is_due) else { return };
        let revision = room.state.revision;
        self.session.send(ClientMessage::AddBot { level: level.number() });
        if starts {
            self.session.send(ClientMessage::Ready(Some(revision)));
        }
    }
}
