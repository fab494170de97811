//! One room, as a state machine: commands and the time in, outputs and a deadline out.
//!
//! A room is what all rooms have, in [`Common`], and a [`Format`] that decides who plays when. The
//! format uses the common part, which knows no format.

mod access;
mod booking;
mod broadcaster;
mod common;
mod entry;
mod finished;
mod format;
mod interface;
mod listing;
mod matches;
mod member_id;
mod publisher;
mod rating;
mod requests;
mod roster;
mod runner;
mod saved;
mod seating;
mod settings;
mod state;

use std::sync::Arc;

use minoduel_shared::{
    Time,
    lockstep::{BattleReferee, OUTAGE_GRACE, Referee},
    protocol::{MatchId, Name, PlayerId, Refusal, RoomRequest, RoomSetup},
};

pub(crate) use self::runner::{Directory, RoomServices};
pub use self::{
    booking::{Booking, BookingStatus},
    broadcaster::Broadcaster,
    finished::FinishedMatch,
    interface::{Arrival, Audience, Command, Delivery, MemberKind, Output, Recorded, RoomContext},
    listing::{Interest, Listing, Occupant},
    runner::{RoomHandle, RoomId, RoomTask, Timer},
    saved::{SavedRoom, SavedRoomV1},
};
use self::{
    common::Common,
    format::{Booked, Format},
    settings::RoomSettings,
};
use crate::{identity::SecretHash, outbox::ConnId, store::FoundResult};

#[derive(Debug)]
pub struct Room {
    common: Common,
    format: Format,
}

impl Room {
    pub fn new(
        name: Name,
        password: Option<SecretHash>,
        setup: &RoomSetup,
        context: Arc<RoomContext>,
        entropy: u64,
    ) -> Result<Self, Refusal> {
        let settings = RoomSettings::default().with(setup)?;
        let common = Common::new(name, password, settings, context, entropy);
        Ok(Self { common, format: Format::new(&settings.options) })
    }

    /// The room with everyone absent, and its match paused. With a `stored` result, that is over.
    pub fn restore(
        now: Time,
        saved: SavedRoom,
        stored: Option<FoundResult>,
        context: Arc<RoomContext>,
        entropy: u64,
    ) -> anyhow::Result<Self> {
        let (common, format) = saved.restore(now, stored, context, entropy)?;
        Ok(Self { common, format })
    }

    /// Keeps a new room for a tournament's match, and seats its two as absent.
    pub fn book(&mut self, now: Time, booking: Booking, names: [Name; 2]) {
        self.format = Format::Booked(Booked::open(now, &mut self.common, booking.clone(), names));
        self.rebook(now, booking, None);
    }

    /// Leaves a new room out of the room list.
    pub(crate) fn set_unlisted(&mut self, is_unlisted: bool) {
        self.common.access.is_unlisted = is_unlisted;
    }

    /// Lets someone in, or back to the place that they hold.
    pub fn enter(&mut self, now: Time, arrival: Arrival) -> Result<(), Refusal> {
        self.advance(now);
        entry::enter(now, &mut self.common, &mut self.format, &arrival)?;
        self.advance(now);
        Ok(())
    }

    pub fn request(
        &mut self,
        now: Time,
        conn: ConnId,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        self.advance(now);
        let id = self.common.heard_from(now, conn).ok_or(Refusal::NotInRoom)?;
        let outcome = requests::carry_out(now, &mut self.common, &mut self.format, id, request);
        self.advance(now);
        outcome
    }

    /// The host, on this connection, becomes the owner.
    pub fn take_over(&mut self, now: Time, conn: ConnId) -> Result<(), Refusal> {
        requests::take_over(&mut self.common, conn)?;
        self.advance(now);
        Ok(())
    }

    pub fn handle(&mut self, now: Time, command: Command) {
        self.advance(now);
        let room = &mut self.common;
        match command {
            Command::Inputs(conn, inputs) => {
                if let Some(id) = room.heard_from(now, conn) {
                    room.take_inputs(now, id, inputs);
                }
            }
            Command::Target(conn, targeting) => {
                if let Some(id) = room.heard_from(now, conn)
                    && let Some(active) = &mut room.active
                {
                    active.set_targeting(now, id, targeting);
                }
            }
            Command::Resync(conn) => {
                if let Some(id) = room.heard_from(now, conn) {
                    room.send_snapshot(now, id);
                }
            }
            Command::Leave(conn) => {
                if let Some(id) = room.heard_from(now, conn) {
                    room.remove(now, id, None);
                }
            }
            Command::GiveUpPlace(client) => {
                if let Some(id) = room.roster.by_client(client) {
                    room.remove(now, id, None);
                }
            }
            Command::Expel(player) => {
                if let Some(id) = room.roster.by_player(player) {
                    room.remove(now, id, None);
                }
            }
            Command::Rename(player, name) => {
                if let Some(id) = room.roster.by_player(player) {
                    room.roster.rename(id, &name);
                    room.roster[id].owns_name = true;
                    room.changed();
                    self.format.brief_again(id);
                }
            }
            Command::Ping(conn, round_trip) => {
                if let Some(id) = room.heard_from(now, conn)
                    && round_trip.is_some()
                {
                    room.roster[id].round_trip = round_trip;
                    room.publisher.pings_changed |= room.seating.is_seated(id);
                }
            }
            Command::Refresh(conn) => {
                if let Some(id) = room.roster.by_conn(conn) {
                    state::catch_up(now, room, &mut self.format, id);
                }
            }
            Command::Gone(conn) => room.disconnect(now, conn),
            Command::Recorded(id, recorded) => room.note_recorded(id, recorded),
            Command::RecallBot(conn) => room.recall_bot(now, conn),
            Command::CloseIfDeserted => room.close_if_deserted(now),
            Command::Close(why) => room.close(now, why),
            Command::Rebook(booking, ready_by) => self.rebook(now, booking, ready_by),
            Command::Drain => room.is_draining = true,
        }
        self.advance(now);
    }

    fn rebook(&mut self, now: Time, booking: Booking, ready_by: Option<Time>) {
        let Format::Booked(booked) = &mut self.format else { return };
        for second in booked.rebook(&mut self.common, booking, ready_by) {
            state::catch_up(now, &mut self.common, &mut self.format, second);
        }
    }

    /// The server has stood still until now, and that is to cost nobody anything.
    pub fn forgive_stall(&mut self, now: Time) {
        let (room, until) = (&mut self.common, now + OUTAGE_GRACE);
        room.roster.keep_places_until(until);
        if room.seating.wait_until(until) | self.format.wait_until(until) {
            room.changed();
        }
        if let Some(active) = &mut room.active {
            active.referee_mut().forgive_outage(now);
        }
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        let (room, format) = (&mut self.common, &mut self.format);
        room.run_match(now);
        format.settle(room);
        while room.expire_one(now) {
            format.settle(room);
        }
        if format.advance(now, room) {
            state::announce_round(now, room, format);
        }
        format.settle(room);
        state::publish_if_due(now, room, format);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.common.deadline().into_iter().chain(self.format.deadline(&self.common)).min()
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        self.common.publisher.take_outputs()
    }

    /// What has changed since the last call, if anything, or with `whole` everything.
    pub fn take_changes(&mut self, whole: bool) -> Option<SavedRoom> {
        SavedRoom::take(&mut self.common, &self.format, whole)
    }

    /// Ends the match of a room that cannot go on, and gives it unless it has been handed out already.
    pub fn call_off(&mut self, now: Time) -> Option<Box<FinishedMatch>> {
        self.common.call_off(now)
    }

    pub fn listing(&self) -> Listing {
        Listing::of(&self.common, &self.format)
    }

    /// The listing, if it has changed since it was last taken.
    pub fn take_listing(&mut self) -> Option<Listing> {
        let has_changed = std::mem::take(&mut self.common.publisher.listing_changed);
        if has_changed { Some(self.listing()) } else { None }
    }

    pub fn name(&self) -> &Name {
        &self.common.name
    }

    pub fn is_empty(&self) -> bool {
        self.common.roster.len() == 0
    }

    pub fn has(&self, conn: ConnId) -> bool {
        self.common.roster.by_conn(conn).is_some()
    }

    /// The connection of whoever is shown here under this name.
    pub fn conn_of(&self, name: &Name) -> Option<ConnId> {
        self.common.roster[self.common.roster.by_name(name)?].conn
    }

    pub fn is_for_battles(&self) -> bool {
        matches!(self.format, Format::Battles(_))
    }

    pub fn booking(&self) -> Option<&Booking> {
        if self.common.access.closed.is_none() { self.format.booking() } else { None }
    }

    pub fn booking_status(&self) -> BookingStatus {
        Booked::status(&self.common)
    }

    /// Whether a match has begun, and its result has not been told.
    pub fn is_playing(&self) -> bool {
        self.common.is_playing()
    }

    /// The id of the match in play, or of the last one.
    pub fn match_id(&self) -> Option<MatchId> {
        Some(self.common.active.as_ref()?.id())
    }

    /// The referee of the match in play, or of the last one, if that is a duel.
    pub fn referee(&self) -> Option<&Referee> {
        Some(&self.common.active.as_ref()?.duel()?.referee)
    }

    /// Who plays that duel.
    pub fn duelists(&self) -> Option<&[Name; 2]> {
        Some(&self.common.active.as_ref()?.duel()?.names)
    }

    pub fn duelist_ids(&self) -> Option<[PlayerId; 2]> {
        self.common.active.as_ref().filter(|it| it.duel().is_some())?.players[..].try_into().ok()
    }

    /// The referee of the match in play, or of the last one, if that is a battle.
    pub fn battle_referee(&self) -> Option<&BattleReferee> {
        Some(&self.common.active.as_ref()?.battle()?.referee)
    }
}

#[cfg(test)]
mod tests;
