//! A room between matches: a board to warm up on, and the offer of another room's queue.

mod seats;
mod teams;
mod view;

use minoduel_session::{RoomInfo, Session};
use minoduel_shared::{
    engine::Rules,
    protocol::{Name, PlayerId, RoomSummary},
};

use super::{bot_request::BotRequest, server_kind::ServerKind};
use crate::{Context, warm_up::WarmUp};

pub use {seats::SeatView, view::RoomView};
pub(super) use {
    seats::changeable_bots,
    teams::team_items,
    view::{chat_hint, queue, team_warning},
};

pub(super) struct Room {
    pub warm_up: WarmUp,
    pub bot_request: Option<BotRequest>,
    /// A full room whose queue the person might rather join.
    pub offer: Option<RoomSummary>,
    /// Why the server will not rate a match between those who had the seats when it said so.
    unrated: Option<(Vec<(PlayerId, Name)>, String)>,
}

/// A guest who renames is one no longer.
fn seated_players(info: &RoomInfo) -> Vec<(PlayerId, Name)> {
    info.seated().map(|seat| (seat.id, seat.name.clone())).collect()
}

/// Whether the room is one that was made to play bots in.
pub(super) fn is_against_bots(server: &ServerKind, session: &Session) -> bool {
    server.is_private() || session.join_request().is_some_and(|it| it.is_unlisted)
}

impl Room {
    pub fn new(cx: Context) -> Self {
        Self {
            warm_up: WarmUp::new(cx, Rules::default()),
            bot_request: None,
            offer: None,
            unrated: None,
        }
    }

    /// The warm-up is by the room's rules.
    pub fn follow(&mut self, cx: Context, info: &RoomInfo) {
        self.unrated.take_if(|(players, _)| *players != seated_players(info));
        if info.rules != self.warm_up.rules() {
            self.warm_up = WarmUp::new(cx, info.rules);
        }
    }

    pub fn set_unrated(&mut self, info: &RoomInfo, why: &str) {
        self.unrated = Some((seated_players(info), why.to_owned()));
    }

    pub fn reset_warm_up(&mut self, cx: Context) {
        self.warm_up = WarmUp::new(cx, self.warm_up.rules());
    }

    /// The offer stands for as long as nobody has come to this room.
    pub fn open_offer(&self, info: &RoomInfo) -> Option<&RoomSummary> {
        if info.has_free_seat() { self.offer.as_ref() } else { None }
    }
}
