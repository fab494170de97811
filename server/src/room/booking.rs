//! A room that is booked for one match of a tournament. Its seats are kept for two entrants, it has
//! no owner and no queue, and it is open until the tournament closes it.

use minoduel_shared::{
    Time,
    protocol::{MatchResult, Name, Role},
};
use serde::{Deserialize, Serialize};

use super::{Arrival, MemberId, MemberKind, Output, Room, Seating};
use crate::secret::SecretHash;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Booking {
    pub tournament: u64,
    pub call: u32,
    pub entrants: [usize; 2],
    /// There is none for an entrant who has been added by name, until they come.
    pub secrets: [Option<SecretHash>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BookingStatus {
    pub ready: [bool; 2],
    pub has_begun: bool,
    pub result: Option<MatchResult>,
}

impl Room {
    /// Seats the two, as absent.
    pub fn book(&mut self, now: Time, booking: Booking, names: [Name; 2]) {
        let seats = names.map(|name| Some(self.roster.expect(now, name, &mut self.random)));
        (self.seating, self.booking) = (Seating::restore(&seats, &[]), Some(booking));
        self.changed();
    }

    pub fn booking(&self) -> Option<&Booking> {
        self.booking.as_ref()
    }

    /// With the time until which the tournament waits for the two.
    pub(super) fn rebook(&mut self, booking: Booking, ready_by: Option<Time>) {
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
        let secrets = self.booking.as_ref().filter(|_| plays)?.secrets;
        Some(self.seating.pair()?[secrets.iter().position(|&it| it == Some(arrival.secret))?])
    }

    pub fn booking_status(&self) -> BookingStatus {
        BookingStatus {
            ready: [0, 1].map(|seat| self.seating.seats()[seat].is_some_and(|it| it.ready)),
            has_begun: self.active.is_some(),
            result: self.active.as_ref().and_then(|active| active.duel()?.result),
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
