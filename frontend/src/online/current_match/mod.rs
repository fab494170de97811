//! The room's match as the person follows it: whether it is in view, their keys, and what is left
//! of it afterwards.

mod result;
mod view;

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{MatchId, Rating},
    replay::Replay,
};

pub use result::{ResultRow, ResultView};
pub use view::{LiveMatchView, Overlay};

use crate::{Context, input::Keyboard, session::Session};

/// Keys meant for the last piece must not answer the result.
const RESULT_GUARD: Duration = Duration::from_secs(1);

/// The match that was last put in view.
#[derive(Clone, Copy, Debug)]
struct Shown {
    id: MatchId,
    /// Of the room's settings as it began.
    revision: Option<u32>,
    ended_at: Option<Time>,
    /// Whether the person has turned to the room instead.
    is_hidden: bool,
}

#[derive(Debug, Default)]
pub(super) struct CurrentMatch {
    shown: Option<Shown>,
    pub keyboard: Keyboard,
    /// Of the last match here: its replay, and each seat's rating before and after.
    pub replay: Option<(MatchId, Replay)>,
    pub ratings: Option<(MatchId, [[Rating; 2]; 2])>,
}

impl CurrentMatch {
    /// Keeps up with the session's match. A spectator who `is_busy` is not turned to a new one.
    /// Returns whether one has begun that the person plays in.
    pub fn follow(&mut self, cx: Context, session: &mut Session, is_busy: bool) -> bool {
        let room = session.room();
        let revision = room.filter(|room| room.state.playing).map(|room| room.state.revision);
        let has_seat = room.is_some_and(|room| room.my_seat().is_some());
        let Some(game) = session.game_mut() else {
            self.shown = None;
            return false;
        };
        game.confirmed.animate(cx.now);
        let (id, plays) = (game.confirmed.id(), game.player.is_some());
        self.shown.take_if(|shown| shown.id != id);
        let is_new = self.shown.is_none();
        let shown = self.shown.get_or_insert(Shown {
            id,
            revision,
            ended_at: None,
            is_hidden: !plays && is_busy,
        });
        shown.revision = shown.revision.or(revision);
        if game.is_over() {
            let ended_at = *shown.ended_at.get_or_insert(cx.now);
            // Someone whose turn has come needs the room, to read its rules and say ready.
            shown.is_hidden |= !plays && has_seat && cx.now >= ended_at + cx.timing.result_delay;
        }
        is_new && plays
    }

    pub fn is_in_view(&self) -> bool {
        self.shown.is_some_and(|shown| !shown.is_hidden)
    }

    pub fn toggle(&mut self) {
        if let Some(shown) = &mut self.shown {
            shown.is_hidden = !shown.is_hidden;
        }
    }

    pub fn is_over(&self) -> bool {
        self.ended_at().is_some()
    }

    pub fn ignores_keys(&self, now: Time) -> bool {
        self.ended_at().is_some_and(|at| now < at + RESULT_GUARD)
    }

    /// Whether a result has been there for too short a time to have been read.
    pub fn is_result_fresh(&self, cx: Context) -> bool {
        self.ended_at().is_some_and(|at| cx.now < at + cx.timing.result_delay)
    }

    /// The next moment at which a result changes by itself.
    pub fn result_deadline(&self, cx: Context) -> Option<Time> {
        let at = self.ended_at()?;
        [at + RESULT_GUARD, at + cx.timing.result_delay]
            .into_iter()
            .filter(|&due| due > cx.now)
            .min()
    }

    /// The replay of the match that has just ended here, once it has come.
    pub fn last_replay(&self) -> Option<&Replay> {
        let (id, replay) = self.replay.as_ref()?;
        (self.shown?.id == *id).then_some(replay)
    }

    /// Whether Enter on a result can say ready: the person has played by these very settings.
    pub fn offers_rematch(&self, session: &Session) -> bool {
        session.room().is_some_and(|room| {
            let is_same =
                self.shown.is_some_and(|shown| shown.revision == Some(room.state.revision));
            is_same
                && session.player().is_some()
                && room.my_seat().is_some()
                && !room.has_free_seat()
        })
    }

    fn ended_at(&self) -> Option<Time> {
        self.shown?.ended_at
    }
}
