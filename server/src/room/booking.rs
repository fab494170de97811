//! A room that is booked for one match of a tournament. Its seats are kept for two entrants, it has
//! no owner and no queue, and it is open until the tournament closes it.

use minoduel_shared::{
    Time,
    protocol::{Name, PlayerId, Role},
    versus::Seat,
};

use super::{Arrival, MemberId, MemberKind, Output, Room, Seating};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booking {
    pub tournament: u64,
    pub call: u32,
    pub entrants: [usize; 2],
    /// There is none for an entrant who has been added by name, until they come.
    pub players: [Option<PlayerId>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BookingStatus {
    pub ready: [bool; 2],
    pub has_begun: bool,
    pub is_over: bool,
    /// Who has won a match that ended before its first tick, and so has no record.
    pub walkover: Option<Seat>,
}

impl Room {
    /// Seats the two, as absent.
    pub fn book(&mut self, now: Time, booking: Booking, names: [Name; 2]) {
        let seats = names.map(|name| Some(self.roster.expect(now, name, &mut self.random)));
        self.seating = Seating::restore(&seats, &[]);
        self.rebook(now, booking, None);
    }

    pub fn booking(&self) -> Option<&Booking> {
        self.booking.as_ref()
    }

    /// With the time until which the tournament waits for the two.
    pub(super) fn rebook(&mut self, now: Time, booking: Booking, ready_by: Option<Time>) {
        for (id, player) in self.seating.pair().into_iter().flatten().zip(booking.players) {
            let Some(player) = player.filter(|&player| player != self.roster[id].player) else {
                continue;
            };
            if let Some(watcher) = self.roster.by_player(player) {
                self.make_second(now, watcher);
            }
            self.roster.set_player(id, player);
        }
        self.booking = Some(booking);
        self.seating.set_deadline(ready_by);
        self.changed();
    }

    pub(super) fn has_booked_seat(&self, id: MemberId) -> bool {
        self.booking.is_some() && self.seating.is_seated(id)
    }

    /// The member whose seat is kept for this arrival.
    pub(super) fn booked_for(&self, arrival: &Arrival) -> Option<MemberId> {
        let plays = arrival.request.role == Role::Play && arrival.kind == MemberKind::Visitor;
        let players = self.booking.as_ref().filter(|_| plays)?.players;
        Some(self.seating.pair()?[players.iter().position(|&it| it == Some(arrival.profile.id))?])
    }

    pub fn booking_status(&self) -> BookingStatus {
        BookingStatus {
            ready: [0, 1].map(|seat| self.seating.seats()[seat].is_some_and(|it| it.ready)),
            has_begun: self.active.is_some(),
            is_over: self.active.as_ref().is_some_and(|active| active.is_over()),
            walkover: self
                .referee()
                .filter(|referee| referee.series().ticks() == 0)
                .and_then(|referee| referee.verdict()?.winner),
        }
    }

    pub(super) fn report_booking(&mut self) {
        let Some(booking) = &self.booking else { return };
        let status = self.booking_status();
        if self.reported.replace(status) != Some(status) {
            self.outputs.push(Output::Report {
                tournament: booking.tournament,
                call: booking.call,
                status,
            });
        }
    }
}
