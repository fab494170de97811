//! The room's match as the person follows it: whether it is in view, their keys, and what is left
//! of it afterwards.

mod battle;
mod result;
mod standings;
mod view;

use minoduel_session::Session;
use minoduel_shared::{
    Time,
    lockstep::Game,
    protocol::{MatchId, Name, Rating, RoundId},
    replay::Replay,
    versus::Seat,
};

use crate::{
    Context,
    input::{Keyboard, RESULT_GUARD},
    view::BattleCamera,
};

pub use view::{LiveMatchView, Overlay};

/// The duel, or the round of a battle, that was last put in view.
#[derive(Clone, Copy, Debug)]
struct Shown {
    id: MatchId,
    battle_round: Option<RoundId>,
    /// Of the room's settings as it began.
    revision: Option<u32>,
    ended_at: Option<Time>,
    /// When the person went out of a battle.
    out_at: Option<Time>,
    /// Whether the person has turned to the room instead.
    is_hidden: bool,
}

#[derive(Debug, Default)]
pub(super) struct CurrentMatch {
    shown: Option<Shown>,
    camera: BattleCamera,
    pub keyboard: Keyboard,
    /// Of the last match here: its replay, and each seat's rating before and after.
    pub replay: Option<(MatchId, Replay)>,
    pub ratings: Option<(MatchId, [[Rating; 2]; 2])>,
}

/// Those of a duel. One's own comes first.
fn seats_in_order(game: &Game) -> [Seat; 2] {
    let first = Seat::BOTH[game.seat().unwrap_or(0)];
    [first, first.other()]
}

impl CurrentMatch {
    /// Keeps up with the session's match. A spectator who `is_busy` is not turned to a new one.
    /// Returns whether one has begun that the person plays in. One that comes as a result has not.
    pub fn follow(&mut self, cx: Context, session: &mut Session, is_busy: bool) -> bool {
        let room = session.room();
        // New settings call a battle off, so between its rounds they are still its own.
        let is_between_rounds = session.game().is_some_and(|it| it.is_at_rest() && !it.is_over());
        let revision = room
            .filter(|room| room.state.playing || is_between_rounds)
            .map(|room| room.state.revision);
        let has_seat = room.is_some_and(|room| room.my_seat().is_some());
        let Some(game) = session.game_mut() else {
            self.shown = None;
            return false;
        };
        let (id, battle_round, plays) =
            (game.id(), game.battle().map(|_| game.round()), game.has_seat());
        self.shown.take_if(|shown| (shown.id, shown.battle_round) != (id, battle_round));
        let is_new = self.shown.is_none();
        game.animate(cx.now);
        self.follow_battle(game, is_new);
        let shown = self.shown.get_or_insert(Shown {
            id,
            battle_round,
            revision,
            ended_at: None,
            out_at: None,
            is_hidden: !plays && is_busy,
        });
        shown.revision = shown.revision.or(revision);
        let is_out = plays && game.player().is_none();
        shown.out_at = is_out.then(|| shown.out_at.unwrap_or(cx.now));
        // A crash can undo an end.
        shown.ended_at.take_if(|_| !game.is_at_rest());
        if game.is_at_rest() {
            let ended_at = *shown.ended_at.get_or_insert(cx.now);
            // Someone whose turn has come needs the room, to read its rules and say ready.
            shown.is_hidden |= !plays && has_seat && cx.now >= ended_at + cx.timing.result_delay;
        }
        is_new && game.player().is_some() && !game.is_at_rest()
    }

    pub fn is_in_view(&self) -> bool {
        self.shown.is_some_and(|shown| !shown.is_hidden)
    }

    pub fn toggle(&mut self) {
        if let Some(shown) = &mut self.shown {
            shown.is_hidden = !shown.is_hidden;
        }
    }

    /// Whether it is, or the battle's round.
    pub fn is_over(&self) -> bool {
        self.ended_at().is_some()
    }

    pub fn ignores_keys(&self, now: Time) -> bool {
        let moments = self.shown.into_iter().flat_map(|shown| [shown.ended_at, shown.out_at]);
        moments.flatten().any(|at| now < at + RESULT_GUARD)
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
            let can_repeat = room.options.is_for_battles()
                || session.player().is_some() && !room.has_free_seat();
            self.is_over() && is_same && can_repeat && !room.is_booked() && room.my_seat().is_some()
        })
    }

    /// Whose board a battle's replay opens on.
    pub fn followed(&self) -> Option<Name> {
        self.camera.followed().cloned()
    }

    pub fn ended_at(&self) -> Option<Time> {
        self.shown?.ended_at
    }
}
