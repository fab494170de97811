//! One of the screens in the app's stack.

use minoduel_shared::{Time, protocol::MatchId};

use super::command::ListId;
use crate::{
    input::Cursor,
    local_duel::LocalDuel,
    practice::{Bookmark, Practice},
    replay::ReplayPlayer,
    route::Route,
    solo::SoloGame,
};

pub(super) enum Screen {
    List(ListId),
    /// Whatever is in view on the app's server.
    Server,
    /// With the selected row of its menu.
    Solo(Box<SoloGame>, Cursor),
    Duel(Box<LocalDuel>),
    Practice(Box<Practice>),
    /// A replay that the server has been asked for.
    Loading(StoredReplay),
    Replay(Box<ReplayPlayer>, Option<StoredReplay>),
}

/// A match that the server has kept.
#[derive(Clone, Copy)]
pub(super) struct StoredReplay {
    pub id: MatchId,
    /// Where it opens, paused.
    pub tick: Option<u32>,
}

impl Screen {
    pub fn deadline(&self, now: Time) -> Option<Time> {
        match self {
            Self::Duel(duel) => duel.deadline(now),
            Self::Solo(game, _) => game.deadline(),
            Self::Practice(practice) => practice.deadline(),
            Self::Replay(player, _) => player.deadline(),
            Self::List(_) | Self::Server | Self::Loading(_) => None,
        }
    }

    /// A link to it, if it has one of its own.
    pub fn route(&self) -> Option<Route> {
        match self {
            Self::List(ListId::Replays) => Some(Route::Replays),
            Self::List(ListId::Course) => Some(Route::Course),
            Self::List(ListId::Puzzles) => Some(Route::Puzzles),
            Self::List(ListId::Progress(_)) => Some(Route::Progress),
            Self::List(ListId::Profile(name, _)) => Some(Route::Player(name.clone())),
            Self::List(ListId::Season(name, _)) => Some(Route::Season(name.clone())),
            Self::Solo(game, _) => Some(Route::Solo(game.mode(), game.options())),
            Self::Duel(duel) if duel.setup().bot.is_some() => Some(Route::Bot),
            Self::Duel(_) => Some(Route::Versus),
            Self::Practice(practice) => Some(match practice.bookmark()? {
                Bookmark::Lesson(step) => Route::Lesson(step),
                Bookmark::Course(topic) => Route::Drill(topic),
                Bookmark::Board(link) => Route::Practice(link),
            }),
            &Self::Loading(StoredReplay { id, tick })
            | &Self::Replay(_, Some(StoredReplay { id, tick })) => Some(Route::Replay { id, tick }),
            _ => None,
        }
    }

    /// Whether it is only looked at, so that a reload had better keep the room beneath it.
    pub fn is_record(&self) -> bool {
        self.is_replay() || matches!(self, Self::List(ListId::Profile(..) | ListId::Season(..)))
    }

    pub fn is_replay(&self) -> bool {
        matches!(self, Self::Loading(_) | Self::Replay(..))
    }
}
