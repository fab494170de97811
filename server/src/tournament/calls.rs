//! Calls each match to a room when both its players are free, and sees it through to its result.

use std::time::Duration;

use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{CallPhase, Decision, Name, Notice, Part, Refusal, RoomOptions, RoomSetup, Stage},
};
use tracing::info;

use super::{
    Services,
    bracket::{EntrantId, Outcome, sorted},
    record::Tournament,
};
use crate::{
    room::{Booking, BookingStatus, Command, RoomHandle, Timer},
    store::Record,
};

/// After this long with no entrant connected a tournament is paused, and so gives its rooms back.
const DESERTED_TIMEOUT: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Called {
        until: Time,
    },
    /// Neither was ready in time.
    Missed,
    Playing,
    /// The room stays open for its result to be read, and its players rest.
    Over {
        until: Time,
    },
}

pub(super) struct ActiveCall {
    pub id: u32,
    pub players: [EntrantId; 2],
    pub room: RoomHandle,
    pub room_name: Name,
    pub ready: [bool; 2],
    pub phase: Phase,
    /// What the room was last told.
    told: Option<(Booking, Option<Time>)>,
}

impl ActiveCall {
    /// `None` once its match is over.
    pub fn phase_at(&self, now: Time) -> Option<CallPhase> {
        match self.phase {
            Phase::Called { until } => Some(CallPhase::Called(until.saturating_sub(now).into())),
            Phase::Missed => Some(CallPhase::Missed),
            Phase::Playing => Some(CallPhase::Playing),
            Phase::Over { .. } => None,
        }
    }
}

impl Tournament {
    fn no_show_time(&self) -> Duration {
        Duration::from_secs(self.options.no_show.into())
    }

    /// Each pair has the lower first.
    pub fn in_play(&self) -> Vec<[EntrantId; 2]> {
        self.calls
            .iter()
            .filter(|it| it.phase == Phase::Playing)
            .map(|it| sorted(it.players))
            .collect()
    }

    /// Takes back a room that has been restored.
    pub fn adopt(
        &mut self,
        now: Time,
        room: RoomHandle,
        room_name: Name,
        booking: &Booking,
        rest: Duration,
    ) -> bool {
        let is_open = self.bracket().is_ok_and(|it| it.open_match(booking.entrants).is_some());
        let is_free = self
            .calls
            .iter()
            .all(|call| call.players.iter().all(|id| !booking.entrants.contains(id)));
        if is_open && is_free {
            let status = room.inspect(|room| room.booking_status()).unwrap_or_default();
            self.add_call(now, room, room_name, booking);
            self.take_report(now, booking.call, status, rest);
        }
        is_open && is_free
    }

    fn add_call(&mut self, now: Time, room: RoomHandle, room_name: Name, booking: &Booking) {
        let (phase, Booking { call: id, entrants: players, .. }) =
            (Phase::Called { until: now + self.no_show_time() }, booking.clone());
        self.calls.push(ActiveCall {
            id,
            players,
            room,
            room_name,
            ready: [false; 2],
            phase,
            told: None,
        });
        self.is_posted = false;
    }

    pub fn take_report(&mut self, now: Time, id: u32, status: BookingStatus, rest: Duration) {
        let until = now + self.no_show_time();
        let call =
            self.calls.iter_mut().find(|it| it.id == id && !matches!(it.phase, Phase::Over { .. }));
        let Some(call) = call else { return };
        call.phase = match call.phase {
            _ if status.is_over => Phase::Over { until: now + rest },
            _ if status.has_begun => Phase::Playing,
            // One has come after all, so the other is a no-show like any other.
            Phase::Missed if status.ready.contains(&true) => Phase::Called { until },
            phase => phase,
        };
        (call.ready, self.is_posted) = (status.ready, false);
    }

    /// A match with no winner stays open, and so is called again.
    pub fn take_result(&mut self, now: Time, booking: &Booking, record: &Record, rest: Duration) {
        match self.calls.iter_mut().find(|it| it.id == booking.call) {
            Some(ActiveCall { phase: Phase::Over { .. }, .. }) => return,
            Some(call) => call.phase = Phase::Over { until: now + rest },
            None => {}
        }
        self.is_posted = false;
        if let [one, two] = &record.row.result.players[..]
            && one.place != two.place
        {
            let (won, score) = (usize::from(two.place < one.place), [one.score, two.score]);
            self.decide(Outcome {
                winner: booking.entrants[won],
                loser: booking.entrants[1 - won],
                score: [score[won], score[1 - won]],
                decision: Decision::Played(record.row.id),
            });
        }
    }

    fn decide(&mut self, outcome: Outcome) {
        if let Some(bracket) = &mut self.record.bracket {
            bracket.report(outcome);
            self.changed();
        }
    }

    /// Gives those who are called the whole time again, on top of what they have left.
    pub fn extend(&mut self, now: Time, players: [EntrantId; 2]) -> Option<Duration> {
        let more = self.no_show_time();
        let call = self.calls.iter_mut().find(|it| sorted(it.players) == sorted(players))?;
        let until = match call.phase {
            Phase::Called { until } => until.max(now) + more,
            Phase::Missed => now + more,
            Phase::Playing | Phase::Over { .. } => return None,
        };
        call.phase = Phase::Called { until };
        Some(until - now)
    }

    /// Nobody is a no-show for time in which the server stood still.
    pub fn forgive(&mut self, stall: Duration) {
        for call in &mut self.calls {
            if let Phase::Called { until } = &mut call.phase {
                (*until, self.is_posted) = (*until + stall, false);
            }
        }
    }

    pub fn pause_if_deserted(&mut self, now: Time) {
        let is_deserted =
            self.stage() == Stage::Running && self.record.entrants.iter().all(|it| !it.is_here);
        self.deserted_since = is_deserted.then(|| self.deserted_since.unwrap_or(now));
        if self.deserted_since.is_some_and(|since| now >= since + DESERTED_TIMEOUT) {
            info!("tournament {}: paused, since no entrant is here", self.record.name);
            self.record.stage = Stage::Paused;
            self.changed();
        }
    }

    pub fn run_timers(&mut self, now: Time) {
        let mut walkovers = Vec::new();
        for call in self
            .calls
            .iter_mut()
            .filter(|it| matches!(it.phase, Phase::Called { until } if until <= now))
        {
            match call.ready.iter().position(|&is_ready| is_ready) {
                Some(came) => {
                    walkovers.push(Outcome::walkover(call.players[came], call.players[1 - came]));
                    call.phase = Phase::Over { until: now };
                }
                None => call.phase = Phase::Missed,
            }
            self.is_posted = false;
        }
        walkovers.into_iter().for_each(|outcome| self.decide(outcome));
    }

    /// Ends the call of these two, whatever has become of it.
    pub fn call_off(&mut self, now: Time, players: [EntrantId; 2]) {
        for call in self.calls.iter_mut().filter(|it| sorted(it.players) == sorted(players)) {
            call.phase = Phase::Over { until: now };
        }
    }

    /// Closes the rooms that are no longer needed.
    pub fn close_rooms(&mut self, now: Time) {
        let (stage, bracket) = (self.stage(), self.record.bracket.as_ref());
        let is_wanted = |call: &mut ActiveCall| {
            let is_open = bracket.is_some_and(|it| it.open_match(call.players).is_some());
            call.room.timer() != Timer::RoomClosed
                && match call.phase {
                    Phase::Over { until } => now < until,
                    Phase::Playing => is_open && stage != Stage::Closed,
                    Phase::Called { .. } | Phase::Missed => is_open && stage == Stage::Running,
                }
        };
        for call in self.calls.extract_if(.., |call| !is_wanted(call)) {
            call.room.tell(now, Command::Close(Refusal::MatchOver));
            (self.is_posted, self.may_call) = (false, true);
        }
    }

    fn booking(&self, call: u32, entrants: [EntrantId; 2]) -> Booking {
        let players = entrants.map(|id| self.record.entrants[id].player);
        Booking { tournament: self.id, call, entrants, players }
    }

    pub fn call_matches(&mut self, now: Time, services: &Services) {
        if self.stage() != Stage::Running || !std::mem::take(&mut self.may_call) {
            return;
        }
        let Some(bracket) = &self.record.bracket else { return };
        let startable = bracket.startable(self.calls.iter().flat_map(|it| it.players).collect());
        let parts: Vec<_> =
            startable.iter().map(|&(index, _)| bracket.matches()[index].part).collect();
        for ((index, players), part) in startable.into_iter().zip(parts) {
            let options = RoomOptions {
                first_to: self.options.first_to(part >= Part::Final),
                ..RoomOptions::default()
            };
            let setup =
                RoomSetup { options: options.changes(), rules: self.record.setup.rules.clone() };
            let (booking, names) = (self.booking(rand::random(), players), self.names_of(players));
            let stem = if self.is_silenced { &Name::lossy("match") } else { &self.record.name };
            let wanted = stem.numbered(index as u64 + 1);
            let Ok((room, name)) =
                services.lobby.open_booked(now, wanted, &setup, booking.clone(), names)
            else {
                // It is tried again until the server has space for a room.
                self.may_call = true;
                break;
            };
            info!("tournament {}: match {} is called to room {name}", self.record.name, index + 1);
            self.add_call(now, room, name, &booking);
            // They may be following something else.
            let called = booking.players.into_iter().flatten();
            self.notices
                .extend(called.map(|player| (player, Notice::Called(self.record.name.clone()))));
        }
    }

    /// Keeps each room told whose its seats are, and how long they have.
    pub fn tell_rooms(&mut self, now: Time) {
        for at in 0..self.calls.len() {
            let booking = self.booking(self.calls[at].id, self.calls[at].players);
            let call = &mut self.calls[at];
            let ready_by =
                if let Phase::Called { until } = call.phase { Some(until) } else { None };
            if call.told.replace((booking.clone(), ready_by)) != call.told {
                call.room.tell(now, Command::Rebook(booking, ready_by));
            }
        }
    }
}
