//! Bots that are added once the room is ready for them.

use minoduel_shared::{
    bot::Level,
    fields::HasFields,
    protocol::{JoinRequest, Line, Name, PlayerId, Role, RoomOptions, RoomRequest, RoomSetup},
};

use super::Online;
use crate::Context;

/// As many as a server's bots can fill by default, with some to spare.
const BATTLE_SEATS: u32 = 8;

#[derive(Debug)]
pub(super) enum BotRequest {
    /// Bots for the free seats, and whether to say ready as well.
    Fill { level: Level, starts: bool },
    /// A bot, once this other one has gone.
    Replace(PlayerId, Level),
}

/// The room for a duel against a bot, or for a battle of one round against several.
pub fn against_bots(is_battle: bool) -> RoomSetup {
    let battle = RoomOptions { seats: BATTLE_SEATS, first_to: 1, ..RoomOptions::default() };
    RoomSetup { options: if is_battle { battle.changes() } else { Vec::new() }, rules: None }
}

impl Online {
    pub(super) fn play_bots(&mut self, cx: Context, level: Level, is_battle: bool) {
        let room = Some(Name::lossy(&format!("practice-{}", (cx.new_seed)() % 10_000_000)));
        let password = Some(Line::lossy(&format!("{:x}", (cx.new_seed)())));
        self.enter(JoinRequest {
            password,
            setup: against_bots(is_battle),
            is_unlisted: true,
            ..JoinRequest::new(room, Role::Play)
        });
        self.bot_request = Some(BotRequest::Fill { level, starts: true });
    }

    /// Call it when the room has changed.
    pub(super) fn add_requested_bots(&mut self) {
        let Some(room) = self.session.room() else { return };
        let ready = RoomRequest::Ready(Some(room.state.revision));
        let (requests, next) = match self.bot_request.take() {
            Some(BotRequest::Fill { level, starts }) => {
                let fill = RoomRequest::FillWithBots { level: level.number() };
                ([fill].into_iter().chain(starts.then_some(ready)).collect(), None)
            }
            Some(BotRequest::Replace(bot, level)) if room.seat_of(bot).is_none() => {
                (vec![RoomRequest::AddBot { level: level.number() }], None)
            }
            waiting => (Vec::new(), waiting),
        };
        self.bot_request = next;
        for request in requests {
            self.session.request(request);
        }
    }
}
