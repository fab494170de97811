//! The matches that are called to a room, each with its timer.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{CallPhase, Name, Refusal},
};

use super::bracket::{EntrantId, Outcome, Pair, sorted};
use crate::room::{Booking, BookingStatus, Command, RoomHandle, Timer};

/// The least time that an organiser has to decide a match that neither player came to.
const MIN_DECISION_TIME: Duration = Duration::from_secs(60);
/// A room that closes by itself may have sent a result that is still on its way.
const RESULT_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Called {
        until: Time,
    },
    /// Neither was ready in time. Both forfeit unless the organiser steps in.
    Missed {
        until: Time,
    },
    Playing,
    /// Its room has gone.
    Lost {
        until: Time,
    },
    /// The room stays open for its result to be read, and its players rest.
    Over {
        until: Time,
    },
}

pub(super) struct Call {
    pub id: u32,
    /// Of its match.
    pub number: u32,
    /// By seat.
    pub players: Pair,
    pub room: Option<(RoomHandle, Name)>,
    pub ready: [bool; 2],
    phase: Phase,
    /// What the room was last told.
    told: Option<(Booking, Option<Time>)>,
}

impl Call {
    /// `None` once there is no match to go to.
    pub fn phase_at(&self, now: Time) -> Option<CallPhase> {
        match self.phase {
            Phase::Called { until } => Some(CallPhase::Called(until.saturating_sub(now).into())),
            Phase::Missed { .. } => Some(CallPhase::Missed),
            Phase::Playing => Some(CallPhase::Playing),
            Phase::Lost { .. } | Phase::Over { .. } => None,
        }
    }

    /// Those of its two who are ready or playing.
    pub fn answered(&self) -> impl Iterator<Item = EntrantId> {
        let has_answered =
            |&seat: &usize| self.phase == Phase::Playing || self.is_waiting() && self.ready[seat];
        (0..2).filter(has_answered).map(|seat| self.players[seat])
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Called { .. } | Phase::Missed { .. })
    }
}

#[derive(Default)]
pub(super) struct Calls {
    all: Vec<Call>,
    has_changed: bool,
}

impl Calls {
    pub fn iter(&self) -> impl Iterator<Item = &Call> {
        self.all.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether there is news for followers since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Each pair has the lower first.
    pub fn in_play(&self) -> Vec<Pair> {
        self.iter().filter(|it| it.phase == Phase::Playing).map(|it| sorted(it.players)).collect()
    }

    /// Those that are in play, or that someone is ready for.
    pub fn answered(&self) -> Vec<Pair> {
        self.iter().filter(|it| it.answered().count() > 0).map(|it| it.players).collect()
    }

    pub fn waiting(&self) -> Vec<Pair> {
        self.iter().filter(|it| it.is_waiting()).map(|it| it.players).collect()
    }

    /// Those in which one is on, or has just ended.
    pub fn rooms_with_a_match(&self) -> impl Iterator<Item = &RoomHandle> {
        self.iter().filter(|it| !it.is_waiting()).filter_map(|it| Some(&it.room.as_ref()?.0))
    }

    /// With no room, it only waits for a result.
    pub fn add(
        &mut self,
        booking: &Booking,
        number: u32,
        room: Option<(RoomHandle, Name)>,
        until: Time,
    ) {
        let phase = if room.is_some() {
            Phase::Called { until }
        } else {
            Phase::Lost { until: Time::ZERO }
        };
        let (id, players) = (booking.call, booking.entrants);
        self.all.push(Call { id, number, players, room, ready: [false; 2], phase, told: None });
        self.has_changed = true;
    }

    fn live(&mut self, id: u32) -> Option<&mut Call> {
        let call = self.all.iter_mut().find(|it| it.id == id && !it.is_over())?;
        self.has_changed = true;
        Some(call)
    }

    /// Ends a call whose match has, and lets its players rest. Gives them, unless it was over already.
    pub fn finish(&mut self, id: u32, rest_until: Time) -> Option<Pair> {
        let call = self.live(id)?;
        call.phase = Phase::Over { until: rest_until };
        Some(call.players)
    }

    /// `ready_by` is the deadline of a call that starts afresh.
    pub fn note_status(&mut self, id: u32, status: BookingStatus, ready_by: Time) {
        let Some(call) = self.live(id) else { return };
        call.ready = status.ready;
        if status.has_begun && call.is_waiting() {
            call.phase = Phase::Playing;
        } else if matches!(call.phase, Phase::Missed { .. }) && status.ready.contains(&true) {
            // One has come after all, so the other is a no-show like any other.
            call.phase = Phase::Called { until: ready_by };
        }
    }

    /// Ends the calls that are picked, whatever has become of them.
    pub fn call_off(&mut self, now: Time, is_picked: impl Fn(Pair) -> bool) {
        for call in self.all.iter_mut().filter(|it| is_picked(sorted(it.players))) {
            call.phase = Phase::Over { until: now };
        }
    }

    /// Gives the two of a match `more` than they have left, and says how long that makes.
    pub fn extend(&mut self, now: Time, number: u32, more: Duration) -> Option<Duration> {
        let call = self.all.iter_mut().find(|it| it.number == number && it.is_waiting())?;
        let from = if let Phase::Called { until } = call.phase { until.max(now) } else { now };
        (call.phase, self.has_changed) = (Phase::Called { until: from + more }, true);
        Some(from + more - now)
    }

    /// A longer time is added to the calls that are out. A shorter one starts from now, so that it
    /// takes nobody by surprise.
    pub fn change_no_show_time(&mut self, now: Time, old: Duration, new: Duration) {
        for call in &mut self.all {
            if let Phase::Called { until } = &mut call.phase {
                *until = if new >= old { *until + (new - old) } else { (*until).min(now + new) };
                self.has_changed = true;
            }
        }
    }

    /// Nobody is a no-show for time in which the server stood still.
    pub fn forgive(&mut self, stall: Duration) {
        for call in &mut self.all {
            if let Phase::Called { until } | Phase::Missed { until } = &mut call.phase {
                (*until, self.has_changed) = (*until + stall, true);
            }
        }
    }

    /// Gives the forfeits that are due. If it `is_deserted` the network may be down, or the matches
    /// may be played elsewhere and typed in, so then the organiser is waited for.
    pub fn run_timers(&mut self, now: Time, no_show: Duration, is_deserted: bool) -> Vec<Outcome> {
        let missed = Phase::Missed { until: now + no_show.max(MIN_DECISION_TIME) };
        let mut forfeits = Vec::new();
        for call in &mut self.all {
            let forfeit = match call.phase {
                Phase::Missed { .. } if is_deserted => {
                    call.phase = missed;
                    continue;
                }
                Phase::Missed { until } if until <= now => {
                    Some(Outcome::double_forfeit(call.players))
                }
                Phase::Called { until } if until <= now => {
                    let came = call.ready.iter().position(|&is_ready| is_ready);
                    came.map(|seat| Outcome::walkover(call.players[seat], call.players[1 - seat]))
                }
                _ => continue,
            };
            call.phase = if forfeit.is_some() { Phase::Over { until: now } } else { missed };
            forfeits.extend(forfeit);
            self.has_changed = true;
        }
        forfeits
    }

    /// Drops the calls that are no longer needed, and closes their rooms. A match that is on is
    /// played out if it `is_open`, even while no others are called. Returns whether any was dropped.
    pub fn close_rooms(
        &mut self,
        now: Time,
        is_calling: bool,
        is_open: impl Fn(&Call) -> bool,
    ) -> bool {
        for call in self.all.iter_mut().filter(|it| !it.is_over()) {
            if call.room.take_if(|(room, _)| room.timer() == Timer::RoomClosed).is_some() {
                (call.phase, self.has_changed) =
                    (Phase::Lost { until: now + RESULT_TIMEOUT }, true);
            }
        }
        let is_needed = |call: &Call| match call.phase {
            Phase::Lost { until } | Phase::Over { until } => now < until,
            Phase::Playing => is_open(call),
            Phase::Called { .. } | Phase::Missed { .. } => is_calling && is_open(call),
        };
        let dropped: Vec<_> = self.all.extract_if(.., |call| !is_needed(call)).collect();
        for (room, _) in dropped.iter().filter_map(|call| call.room.as_ref()) {
            room.tell(now, Command::Close(Refusal::MatchOver));
        }
        self.has_changed |= !dropped.is_empty();
        !dropped.is_empty()
    }

    /// Keeps each room told whose its seats are, and how long they have.
    pub fn tell_rooms(&mut self, now: Time, booking: impl Fn(u32, Pair) -> Booking) {
        for call in &mut self.all {
            let Some((room, _)) = &call.room else { continue };
            let booking = booking(call.id, call.players);
            let ready_by =
                if let Phase::Called { until } = call.phase { Some(until) } else { None };
            if call.told.replace((booking.clone(), ready_by)) != call.told {
                room.tell(now, Command::Rebook(booking, ready_by));
            }
        }
    }
}
