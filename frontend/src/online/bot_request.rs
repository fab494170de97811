//! Bots that are added once the room is ready for them.

use minoduel_session::Session;
use minoduel_shared::{
    bot::Level,
    protocol::{JoinRequest, Line, Name, PlayerId, Role, RoomRequest},
};

use crate::Context;

#[derive(Debug)]
pub(super) enum BotRequest {
    /// Bots for the free seats, and whether to say ready as well.
    Fill { level: Level, starts: bool },
    /// A bot, once this other one has gone.
    Replace(PlayerId, Level),
}

/// A new room to play bots in, which nobody else can enter.
pub(super) fn private_room(cx: Context) -> JoinRequest {
    let room = Some(Name::lossy(&format!("practice-{}", (cx.new_seed)() % 10_000_000)));
    let password = Some(Line::lossy(&format!("{:x}", (cx.new_seed)())));
    JoinRequest {
        password,
        setup: cx.bot.room(),
        is_unlisted: true,
        ..JoinRequest::new(room, Role::Play)
    }
}

impl BotRequest {
    /// Call it when the room has changed. Gives itself back if it has to go on waiting.
    pub fn follow(self, session: &mut Session) -> Option<Self> {
        let Some(room) = session.room() else { return Some(self) };
        let ready = RoomRequest::Ready(Some(room.state.revision));
        match self {
            Self::Fill { level, starts } => {
                session.request(RoomRequest::FillWithBots { level: level.number() });
                if starts {
                    session.request(ready);
                }
            }
            Self::Replace(bot, level) if room.seat_of(bot).is_none() => {
                _ = session.request(RoomRequest::AddBot { level: level.number() })
            }
            Self::Replace(..) => return Some(self),
        }
        None
    }
}
