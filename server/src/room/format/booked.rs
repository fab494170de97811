//! A room that is booked for one duel of a tournament. Its seats are kept for two entrants, it has
//! no owner and no queue, and it is open until the tournament closes it.

use minoduel_shared::{
    Time,
    protocol::{Name, Role},
};

use super::duels::Duels;
use crate::room::{
    booking::{Booking, BookingStatus},
    common::Common,
    interface::{Arrival, MemberKind, Output},
    matches::Referee,
    member_id::MemberId,
    seating::Seating,
};

#[derive(Debug)]
pub(in crate::room) struct Booked {
    pub(super) booking: Booking,
    pub(super) duels: Duels,
    /// What its tournament was last told.
    reported: Option<BookingStatus>,
}

impl Booked {
    /// Keeps the room's seats for those who have them.
    pub fn new(room: &mut Common, booking: Booking) -> Self {
        room.seating.is_reserved = true;
        Self { booking, duels: Duels::default(), reported: None }
    }

    /// Seats the two, as absent.
    pub fn open(now: Time, room: &mut Common, booking: Booking, names: [Name; 2]) -> Self {
        let seats = names.map(|name| Some(room.roster.expect(now, name, &mut room.random)));
        room.seating = Seating::restore(&seats, &[]);
        Self::new(room, booking)
    }

    /// With the time until which the tournament waits for the two. Gives those who were watching as a
    /// player who has a seat now, and so have become second clients.
    pub fn rebook(
        &mut self,
        room: &mut Common,
        booking: Booking,
        ready_by: Option<Time>,
    ) -> Vec<MemberId> {
        let mut seconds = Vec::new();
        for (id, player) in room.seating.pair().into_iter().flatten().zip(booking.players) {
            let Some(player) = player.filter(|&player| player != room.roster[id].player) else {
                continue;
            };
            if let Some(watcher) = room.roster.by_player(player) {
                room.roster.make_second(watcher);
                seconds.push(watcher);
            }
            room.roster.set_player(id, player);
        }
        self.booking = booking;
        room.seating.set_deadline(ready_by);
        room.changed();
        seconds
    }

    pub(super) fn seat_for(&self, room: &Common, arrival: &Arrival) -> Option<MemberId> {
        if (arrival.request.role, arrival.kind) != (Role::Play, MemberKind::Visitor) {
            return None;
        }
        let seat = self.booking.players.iter().position(|&it| it == Some(arrival.profile.id))?;
        Some(room.seating.pair()?[seat])
    }

    pub(super) fn advance(&mut self, now: Time, room: &mut Common) -> bool {
        if room.access.closed.is_some() {
            return false;
        }
        let has_begun = room.active.is_none() && Duels::start(now, room, Some(&self.booking));
        let (Booking { tournament, call, .. }, status) = (self.booking.clone(), Self::status(room));
        if self.reported.replace(status) != Some(status) {
            room.publisher.push(Output::Report { tournament, call, status });
        }
        has_begun
    }

    pub fn status(room: &Common) -> BookingStatus {
        let has_begun = room.active.is_some();
        let is_ready = |seat: usize| room.seating.seats()[seat].is_some_and(|it| it.ready);
        BookingStatus {
            ready: [0, 1].map(|seat| !has_begun && is_ready(seat)),
            has_begun,
            is_over: has_begun && !room.is_playing(),
            forfeited_by: room.active.as_ref().and_then(|it| early_forfeit(it.referee())),
        }
    }
}

fn early_forfeit(referee: &dyn Referee) -> Option<usize> {
    match referee.losers()[..] {
        [seat] if referee.ticks() == 0 => Some(seat),
        _ => None,
    }
}
