//! What differs between rooms: who gets a seat, and when a match starts.

mod battles;
mod booked;
mod bot_names;
mod duels;
mod teams;

use minoduel_shared::{
    Time,
    protocol::{Name, Refusal, Role, RoomOptions},
};

use self::{battles::Battles, duels::Duels};
pub(super) use self::{booked::Booked, teams::teams_of};
use super::{
    booking::Booking,
    common::Common,
    interface::{Arrival, MemberKind},
    member_id::MemberId,
};

#[derive(Debug)]
pub(super) enum Format {
    Duels(Duels),
    Battles(Battles),
    Booked(Booked),
}

impl Format {
    pub fn new(options: &RoomOptions) -> Self {
        if options.is_for_battles() {
            Self::Battles(Battles::default())
        } else {
            Self::Duels(Duels::default())
        }
    }

    /// The owner has changed the settings.
    pub fn reconfigure(&mut self, options: &RoomOptions) {
        if options.is_for_battles() || matches!(self, Self::Battles(_)) {
            *self = Self::new(options);
        }
    }

    pub fn booking(&self) -> Option<&Booking> {
        if let Self::Booked(booked) = self { Some(&booked.booking) } else { None }
    }

    /// Fills the seats, and starts a match or a round if it is time. Returns whether one has begun.
    pub fn advance(&mut self, now: Time, room: &mut Common) -> bool {
        match self {
            Self::Duels(_) => Duels::advance(now, room),
            Self::Battles(battles) => battles.advance(now, room),
            Self::Booked(booked) => booked.advance(now, room),
        }
    }

    /// Once a match is decided, its winners count a win, and its losers give way to those who wait.
    pub fn settle(&self, room: &mut Common) {
        let Some(active) = room.active.as_mut().filter(|it| it.is_decided() && !it.is_settled)
        else {
            return;
        };
        active.is_settled = true;
        let (winners, losers) = (active.referee().winners(), active.referee().losers());
        let winners: Vec<_> = winners
            .into_iter()
            .filter_map(|at| room.roster.by_player(active.players[at]))
            .collect();
        let losers: Vec<_> = losers.into_iter().filter_map(|seat| active.seats[seat]).collect();
        winners.iter().for_each(|&id| room.roster[id].wins += 1);
        match self {
            Self::Duels(_) => Duels::give_way(room, &losers),
            Self::Battles(_) => Battles::give_way(room, &winners, &losers),
            Self::Booked(_) => {}
        }
        room.changed();
    }

    pub fn deadline(&self, room: &Common) -> Option<Time> {
        match self {
            Self::Duels(_) => room.seating.deadline(),
            Self::Battles(battles) => battles.deadline(),
            // Its tournament keeps the time.
            Self::Booked(_) => None,
        }
    }

    /// When a round starts without those who are not ready.
    pub fn starts_at(&self) -> Option<Time> {
        if let Self::Battles(battles) = self { battles.starts_at } else { None }
    }

    /// No round starts without someone before `time`. Returns whether that puts one off.
    pub fn wait_until(&mut self, time: Time) -> bool {
        match self {
            Self::Battles(Battles { starts_at: Some(at), .. }) if *at < time => {
                *at = time;
                true
            }
            _ => false,
        }
    }

    /// The member whose seat is kept for this arrival.
    pub fn seat_kept_for(&self, room: &Common, arrival: &Arrival) -> Option<MemberId> {
        if let Self::Booked(booked) = self { booked.seat_for(room, arrival) } else { None }
    }

    /// What a newcomer is called here, if not by their own name. Fails if there is no use for them.
    pub fn admit(&mut self, room: &Common, arrival: &Arrival) -> Result<Option<Name>, Refusal> {
        match (self, arrival.kind) {
            (Self::Battles(battles), MemberKind::Bot(level)) => {
                battles.admit_bot(room, level).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Gives someone who has just entered the seat or the place in the queue that they want.
    pub fn place(
        &self,
        now: Time,
        room: &mut Common,
        id: MemberId,
        role: Role,
    ) -> Result<(), Refusal> {
        let queued = if role == Role::Play { room.seating.enqueue(id) } else { Ok(()) };
        match self {
            Self::Duels(_) if room.is_playing() => {}
            Self::Duels(_) | Self::Battles(_) => room.seat_the_queue(now),
            Self::Booked(_) => {}
        }
        queued
    }

    /// Says what goes with the room's state, which has just been told.
    pub fn brief(&mut self, room: &mut Common) {
        if let Some(duels) = self.duels() {
            duels.warn_of_a_guest(room);
        }
    }

    /// This member is to hear that again.
    pub fn brief_again(&mut self, id: MemberId) {
        if let Some(duels) = self.duels() {
            duels.forget_warning(id);
        }
    }

    fn duels(&mut self) -> Option<&mut Duels> {
        match self {
            Self::Duels(duels) | Self::Booked(Booked { duels, .. }) => Some(duels),
            Self::Battles(_) => None,
        }
    }
}
