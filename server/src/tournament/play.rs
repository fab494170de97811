//! A tournament from its draw on: its bracket, and the calls that take each match to a result.

use std::{collections::HashSet, time::Duration};

use minoduel_shared::{
    Time,
    protocol::{Decision, MatchId, Name, PlayerId},
};
use rand::RngExt;
use tracing::info;

use super::{
    bracket::{Bracket, Match, Outcome, Pair},
    calls::{Call, Calls},
    entrants::Entrants,
    services::Services,
    terms::Terms,
};
use crate::{
    room::{Booking, BookingStatus, RoomHandle},
    store::Record,
};

/// After this long with no entrant connected a tournament is paused, and so gives its rooms back.
const DESERTED_TIMEOUT: Duration = Duration::from_secs(15 * 60);

/// What play needs to know of the rest of its tournament, and of the moment.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub now: Time,
    pub id: u64,
    pub terms: &'a Terms,
    pub entrants: &'a Entrants,
}

impl Context<'_> {
    fn booking(&self, call: u32, entrants: Pair) -> Booking {
        let players = entrants.map(|id| self.entrants.list[id].player);
        Booking { tournament: self.id, call, entrants, players }
    }

    fn ready_by(&self) -> Time {
        self.now + self.terms.no_show_time()
    }
}

pub(super) struct Play {
    bracket: Bracket,
    pub calls: Calls,
    pub is_paused: bool,
    /// Whether a match has ever been decided, even if that has been undone since.
    has_had_result: bool,
    /// Each match that has been played for it, with its winner and its loser. A correction removes none.
    played: Vec<(MatchId, Pair)>,
    /// Since when it has been running with no entrant connected.
    deserted_since: Option<Time>,
    /// Whether a match may have become possible since they were last called.
    may_call: bool,
    has_changed: bool,
}

impl Play {
    pub fn new(bracket: Bracket, is_paused: bool, has_had_result: bool) -> Self {
        Self {
            has_had_result: has_had_result || has_result(&bracket),
            played: played_in(&bracket).collect(),
            bracket,
            calls: Calls::default(),
            is_paused,
            deserted_since: None,
            may_call: true,
            has_changed: false,
        }
    }

    pub fn bracket(&self) -> &Bracket {
        &self.bracket
    }

    pub fn played(&self) -> &[(MatchId, Pair)] {
        &self.played
    }

    /// Those that were played, but are no longer in the bracket.
    pub fn undone(&self) -> Vec<(MatchId, Pair)> {
        let standing: HashSet<_> = played_in(&self.bracket).collect();
        self.played.iter().copied().filter(|it| !standing.contains(it)).collect()
    }

    pub fn with_undone(mut self, undone: impl IntoIterator<Item = (MatchId, Pair)>) -> Self {
        self.played.extend(undone);
        self
    }

    pub fn has_had_result(&self) -> bool {
        self.has_had_result
    }

    /// Whether there is something to store since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Every change to the bracket goes through here.
    pub fn edit(&mut self, cx: Context, edit: impl FnOnce(&mut Bracket)) {
        edit(&mut self.bracket);
        self.bracket.confirm_presence(|id| cx.entrants.list[id].is_here);
        self.has_had_result = self.has_had_result || has_result(&self.bracket);
        (self.has_changed, self.may_call) = (true, true);
    }

    /// Takes back a call from before a restart, with its room if that has come back. Returns whether
    /// its match is still to be played.
    pub fn adopt(
        &mut self,
        cx: Context,
        booking: &Booking,
        room: Option<(RoomHandle, Name)>,
    ) -> bool {
        let is_busy = |call: &Call| call.players.iter().any(|id| booking.entrants.contains(id));
        match self.bracket.open_match(booking.entrants) {
            Some(open) if !self.calls.iter().any(is_busy) => {
                self.calls.add(booking, open.number, room, cx.ready_by());
                true
            }
            _ => false,
        }
    }

    /// The players of a match that is over get so much `rest`.
    pub fn take_status(&mut self, cx: Context, call: u32, status: BookingStatus, rest: Duration) {
        if status.is_over {
            let players = self.calls.finish(call, cx.now + rest);
            if let Some((players, seat)) = players.zip(status.forfeited_by) {
                self.edit(cx, |it| it.report(Outcome::walkover(players[1 - seat], players[seat])));
            }
        } else {
            self.calls.note_status(call, status, cx.ready_by());
            let answered = self.calls.iter().filter(|it| it.id == call).flat_map(Call::answered);
            for id in answered.filter(|&id| !self.bracket.has_come(id)).collect::<Vec<_>>() {
                self.edit(cx, |it| it.note_ready(id));
            }
        }
    }

    /// A result counts if its call is still out, and ends that. With no winner the match stays open,
    /// and so is called again.
    pub fn take_result(&mut self, cx: Context, call: u32, record: &Record, rest: Duration) {
        if let Some(players) = self.calls.finish(call, cx.now + rest)
            && let Some(outcome) = outcome_of(record, players)
        {
            self.played.push((record.row.id, outcome.players));
            self.edit(cx, |it| it.report(outcome));
        }
    }

    pub fn run_timers(&mut self, cx: Context) {
        let is_deserted = cx.entrants.present() == 0;
        if is_deserted && !self.is_paused && !self.bracket.is_over() {
            if cx.now >= *self.deserted_since.get_or_insert(cx.now) + DESERTED_TIMEOUT {
                info!("tournament {}: paused, since no entrant is here", cx.terms.name);
                (self.is_paused, self.has_changed) = (true, true);
            }
        } else {
            self.deserted_since = None;
        }
        for forfeit in self.calls.run_timers(cx.now, cx.terms.no_show_time(), is_deserted) {
            self.edit(cx, |it| it.report(forfeit));
        }
    }

    /// Stops every match.
    pub fn close_rooms(&mut self, now: Time) {
        self.calls.call_off(now, |_| true);
        self.calls.close_rooms(now, false, |_| false);
    }

    /// Closes the rooms that are no longer needed, and calls each match whose players are free to a
    /// room that is named after `stem`. Gives who has been called.
    pub fn call_matches(&mut self, cx: Context, services: &Services, stem: &Name) -> Vec<PlayerId> {
        let is_open = |call: &Call| {
            self.bracket.open_match(call.players).is_some_and(|it| it.number == call.number)
        };
        self.may_call |= self.calls.close_rooms(cx.now, !self.is_paused, is_open);
        let mut called = Vec::new();
        if !self.is_paused && std::mem::take(&mut self.may_call) {
            let busy = self.calls.iter().flat_map(|it| it.players).collect();
            for (&Match { number, part, .. }, players) in self.bracket.startable(busy) {
                let booking = cx.booking(services.random.lock().random(), players);
                let opened = services.lobby.open_booked(
                    cx.now,
                    stem.numbered(number.into()),
                    &cx.terms.room_setup(part),
                    booking.clone(),
                    cx.entrants.names(players),
                );
                let Ok((room, name)) = opened else {
                    // It is tried again until the server has space for a room.
                    self.may_call = true;
                    break;
                };
                info!("tournament {}: match {number} is called to room {name}", cx.terms.name);
                self.calls.add(&booking, number, Some((room, name)), cx.ready_by());
                called.extend(booking.players.into_iter().flatten());
            }
        }
        self.calls.tell_rooms(cx.now, |call, players| cx.booking(call, players));
        called
    }
}

fn played_in(bracket: &Bracket) -> impl Iterator<Item = (MatchId, Pair)> {
    bracket.results().filter_map(|it| match it.decision {
        Decision::Played(id) => Some((id, it.players)),
        _ => None,
    })
}

fn has_result(bracket: &Bracket) -> bool {
    bracket.matches().iter().any(|it| it.outcome().is_some())
}

/// `players` are by seat, as a duel's record has them.
fn outcome_of(record: &Record, mut players: Pair) -> Option<Outcome> {
    let [one, two] = &record.row.result.players[..] else { return None };
    let mut score = [one.score, two.score];
    if two.place < one.place {
        players.reverse();
        score.reverse();
    }
    (one.place != two.place).then(|| Outcome::win(players, score, Decision::Played(record.row.id)))
}
