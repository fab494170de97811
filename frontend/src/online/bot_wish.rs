//! Bots that are added once the room is ready for them.

use minoduel_shared::{
    bot::Level,
    fields::HasFields,
    protocol::{ClientMessage, JoinRequest, Line, Name, Role, RoomOptions, RoomSetup},
};

use super::Online;
use crate::Context;

/// As many as a server's bots can fill by default, with some to spare.
const BATTLE_SEATS: u32 = 8;

#[derive(Debug)]
pub(super) enum BotWish {
    /// Bots for the free seats, and whether to say ready as well.
    Fill { level: Level, starts: bool },
    /// Ready, once the bots have come: a battle would start without the rest.
    Start,
    /// A bot, once this other one has gone.
    Replace(Name, Level),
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
            room,
            role: Role::Play,
            password,
            setup: against_bots(is_battle),
        });
        self.bot_wish = Some(BotWish::Fill { level, starts: true });
    }

    /// Call it when the room has changed.
    pub(super) fn grant_bot_wish(&mut self) {
        let Some(room) = self.session.room() else { return };
        let ready = ClientMessage::Ready(Some(room.state.revision));
        let add = |level: Level| ClientMessage::AddBot { level: level.number() };
        let (messages, next) = match self.bot_wish.take() {
            Some(BotWish::Fill { level, starts }) if room.options.is_for_battles() => (
                vec![ClientMessage::FillWithBots { level: level.number() }],
                starts.then_some(BotWish::Start),
            ),
            Some(BotWish::Fill { level, starts }) => {
                ([add(level)].into_iter().chain(starts.then_some(ready)).collect(), None)
            }
            Some(BotWish::Start) if !room.has_free_seat() => (vec![ready], None),
            Some(BotWish::Replace(name, level)) if room.seat_of(&name).is_none() => {
                (vec![add(level)], None)
            }
            wish => (Vec::new(), wish),
        };
        self.bot_wish = next;
        messages.into_iter().for_each(|message| self.session.send(message));
    }
}
