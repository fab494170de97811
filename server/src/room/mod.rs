//! One room, as a state machine: commands and the time in, outputs and a deadline out.

mod active_battle;
mod active_duel;
mod active_match;
mod battles;
mod booking;
mod bot_names;
mod broadcaster;
mod door;
mod duels;
mod finished_match;
mod frames;
mod interface;
mod listing;
mod matches;
mod ownership;
mod publish;
mod rating;
mod requests;
mod roster;
mod runner;
mod saved;
mod seating;
mod settings;
mod teams;

use std::sync::Arc;

use bytes::Bytes;
use minoduel_shared::{
    Time,
    engine::Handicap,
    lockstep::{BattleReferee, OUTAGE_GRACE, Referee},
    protocol::{MatchId, Name, Notice, PlayerId, Refusal, RoomSetup, ServerMessage},
};
use rand::{SeedableRng, rngs::StdRng};

pub(crate) use self::runner::{Directory, RoomServices};
use self::{
    active_match::ActiveMatch,
    frames::FrameBatch,
    roster::{MemberId, Roster},
    seating::Seating,
    settings::RoomSettings,
};
pub use self::{
    booking::{Booking, BookingStatus},
    broadcaster::Broadcaster,
    finished_match::FinishedMatch,
    interface::{Arrival, Audience, Command, Delivery, MemberKind, Output, Recorded, RoomContext},
    listing::{Holder, Interest, Listing},
    runner::{RoomHandle, RoomId, RoomTask, Timer},
    saved::{SavedRoom, SavedRoomV1},
};
use crate::{identity::SecretHash, limits::RateLimiter, outbox::ConnId};

#[derive(Debug)]
pub struct Room {
    name: Name,
    password: Option<SecretHash>,
    /// It is left out of the room list.
    pub(crate) is_unlisted: bool,
    /// Who owned it when the server stopped, and until when they can come back for it.
    pub(crate) former_owner: Option<(PlayerId, Time)>,
    barred: door::BarredList,
    context: Arc<RoomContext>,
    settings: RoomSettings,
    roster: Roster,
    seating: Seating,
    booking: Option<Booking>,
    /// What its tournament was last told.
    reported: Option<BookingStatus>,
    /// The match in play, or the last one.
    active: Option<ActiveMatch>,
    /// What every spectator is sent of it, and until when. Any news of the match outdates it.
    shared_snapshot: Option<(Bytes, Time)>,
    /// The source of match ids and seeds. Those so far must not tell the next.
    random: Box<StdRng>,
    draining: bool,
    /// Why it takes nobody more, while it waits for the store to have its last match.
    closed: Option<Refusal>,
    chat_limiter: RateLimiter,
    publishing: publish::Schedule,
    /// The pair who have been told that a guest's match is unrated.
    warned: Option<[MemberId; 2]>,
    seat_frames: FrameBatch,
    spectator_frames: FrameBatch,
    /// The connections that the broadcaster has in the seats.
    seats_told: Vec<ConnId>,
    saved: saved::SaveState,
    outputs: Vec<Output>,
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
        Ok(Self {
            name,
            password,
            is_unlisted: false,
            former_owner: None,
            barred: door::BarredList::default(),
            context,
            settings,
            roster: Roster::default(),
            seating: Seating::new(settings.options.seats as usize),
            booking: None,
            reported: None,
            active: None,
            shared_snapshot: None,
            random: Box::new(StdRng::seed_from_u64(entropy)),
            draining: false,
            closed: None,
            chat_limiter: requests::room_chat_limiter(),
            publishing: publish::Schedule::default(),
            warned: None,
            seat_frames: FrameBatch::default(),
            spectator_frames: FrameBatch::default(),
            seats_told: Vec::new(),
            saved: saved::SaveState::default(),
            outputs: Vec::new(),
        })
    }

    pub fn handle(&mut self, now: Time, command: Command) {
        self.advance(now);
        match command {
            Command::Inputs(conn, inputs) => {
                if let Some(id) = self.heard_from(now, conn) {
                    self.take_inputs(now, id, inputs);
                }
            }
            Command::Target(conn, targeting) => {
                if let Some(id) = self.heard_from(now, conn) {
                    self.set_targeting(now, id, targeting);
                }
            }
            Command::Resync(conn) => {
                if let Some(id) = self.heard_from(now, conn) {
                    self.send_snapshot(now, id);
                }
            }
            Command::Leave(conn) => {
                if let Some(id) = self.heard_from(now, conn) {
                    self.remove(now, id, None);
                }
            }
            Command::GiveUpPlace(client) => {
                if let Some(id) = self.roster.by_client(client) {
                    self.remove(now, id, None);
                }
            }
            Command::Expel(player) => {
                if let Some(id) = self.roster.by_player(player) {
                    self.remove(now, id, None);
                }
            }
            Command::Rename(player, name) => {
                if let Some(id) = self.roster.by_player(player) {
                    self.roster.rename(id, &name);
                    (self.roster[id].owns_name, self.warned) = (true, None);
                    self.changed();
                }
            }
            Command::Ping(conn, round_trip) => {
                if let Some(id) = self.heard_from(now, conn) {
                    self.set_round_trip(id, round_trip);
                }
            }
            Command::Refresh(conn) => {
                if let Some(id) = self.roster.by_conn(conn) {
                    self.catch_up(now, id);
                }
            }
            Command::Gone(conn) => self.disconnect(now, conn),
            Command::Recorded(id, recorded) => self.note_recorded(id, recorded),
            Command::RecallBot(conn) => self.recall_bot(now, conn),
            Command::CloseIfDeserted if self.is_deserted() => {
                self.abort(now);
                while let Some((_, id)) = { self.roster.absent().next() } {
                    self.remove(now, id, None);
                }
            }
            Command::CloseIfDeserted => {}
            Command::Close(why) => self.close(now, &why),

            Command::Rebook(booking, ready_by) => self.rebook(now, booking, ready_by),
            Command::Drain => self.draining = true,
            Command::Abort => self.abort(now),
        }
        self.advance(now);
    }

    /// The member on a connection from which something has just come.
    fn heard_from(&mut self, now: Time, conn: ConnId) -> Option<MemberId> {
        self.roster.by_conn(conn).inspect(|&id| self.hear(now, id))
    }

    /// The server has stood still until now, and that is to cost nobody anything.
    pub fn forgive_stall(&mut self, now: Time) {
        self.roster.keep_places_until(now + OUTAGE_GRACE);
        if self.seating.wait_until(now + OUTAGE_GRACE) {
            self.changed();
        }
        if let Some(active) = &mut self.active {
            active.forgive_outage(now);
        }
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        self.run_match(now);
        while self.expire_one(now) {}
        if self.booking.is_some() {
            if self.active.is_none() {
                self.start_duel(now);
            }
            self.report_booking();
        } else if self.is_for_battles() {
            self.make_way_for_people(now);
            self.seat_the_queue(now);
            self.start_round(now);
        } else if !self.is_playing() {
            self.unseat_the_late(now);
            self.seat_the_queue(now);
            self.start_duel(now);
        }
        self.publish_if_due(now);
    }

    /// Takes a place from one who has been away too long, or who stays only while there is a visitor.
    /// Either can end a match, and so make another due. Returns whether there was one.
    fn expire_one(&mut self, now: Time) -> bool {
        if let Some((_, id)) = self.next_to_expire().filter(|&(at, _)| at <= now) {
            let is_queued = self.seating.has_place(id) && !self.seating.is_seated(id);
            if is_queued && !self.roster[id].is_dormant {
                self.roster.make_dormant(now, id);
                self.changed();
            } else {
                self.remove(now, id, None);
            }
            return true;
        }
        let dependant = (!self.roster.has_visitor()).then(|| self.roster.dependant()).flatten();
        let Some(id) = dependant else { return false };
        // Among bots that all leave at once, none has won.
        if self.battle_referee().is_some() {
            self.abort(now);
        }
        self.remove(now, id, Some(Refusal::RoomClosed));
        true
    }

    pub fn deadline(&self) -> Option<Time> {
        let deadlines = [
            self.active.as_ref().and_then(ActiveMatch::deadline),
            self.next_to_expire().map(|(at, _)| at),
            self.seating.deadline().filter(|_| self.booking.is_none()),
            self.publishing.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn is_empty(&self) -> bool {
        self.roster.len() == 0
    }

    pub fn has(&self, conn: ConnId) -> bool {
        self.roster.by_conn(conn).is_some()
    }

    /// The connection of whoever is shown here under this name.
    pub fn conn_of(&self, name: &Name) -> Option<ConnId> {
        self.roster[self.roster.by_name(name)?].conn
    }

    /// The id of the match in play, or of the last one.
    pub fn match_id(&self) -> Option<MatchId> {
        self.active.as_ref().map(ActiveMatch::id)
    }

    /// The referee of the match in play, or of the last one, if that is a duel.
    pub fn referee(&self) -> Option<&Referee> {
        Some(&self.active.as_ref()?.duel()?.referee)
    }

    /// Who plays that duel.
    pub fn duelists(&self) -> Option<&[Name; 2]> {
        Some(&self.active.as_ref()?.duel()?.names)
    }

    pub fn duelist_ids(&self) -> Option<[PlayerId; 2]> {
        Some(self.active.as_ref()?.duel()?.ids)
    }

    /// The referee of the match in play, or of the last one, if that is a battle.
    pub fn battle_referee(&self) -> Option<&BattleReferee> {
        Some(&self.active.as_ref()?.battle()?.referee)
    }

    pub fn is_for_battles(&self) -> bool {
        self.settings.options.is_for_battles()
    }

    /// Whether a match has begun, and its result has not been told.
    pub fn is_playing(&self) -> bool {
        self.active.as_ref().is_some_and(|active| !active.is_over())
    }

    /// The same, but for the time between a battle's rounds, when people come, go and say ready.
    fn is_in_round(&self) -> bool {
        self.is_playing() && !self.battle_referee().is_some_and(BattleReferee::is_between_rounds)
    }

    /// Whether it is open only for the sake of people who are not connected.
    fn is_deserted(&self) -> bool {
        self.roster.people_connected() == 0 && !self.is_empty() && self.booking.is_none()
    }

    fn is_in_play(&self, id: MemberId) -> bool {
        self.active.as_ref().is_some_and(|active| active.is_in_play(id))
    }

    fn takes_spectators(&self) -> bool {
        self.spectators() + self.roster.tvs() < self.context.max_spectators
    }

    fn is_anyone_waiting(&self) -> bool {
        self.seating.queue().any(|id| !self.roster[id].is_dormant)
    }

    fn spectators(&self) -> u32 {
        (self.roster.len() - self.seating.taken()) as u32
    }

    /// The next absent member to lose their place. In a match, the lag allowance decides instead.
    fn next_to_expire(&self) -> Option<(Time, MemberId)> {
        self.roster.absent().find(|&(_, id)| !self.is_in_play(id) && !self.has_booked_seat(id))
    }

    fn disconnect(&mut self, now: Time, conn: ConnId) {
        match self.roster.by_conn(conn) {
            Some(id) if self.seating.has_place(id) || self.roster.owner == Some(id) => {
                self.roster.disconnect(now, id);
                self.seating.set_ready(id, false);
                self.deliver(Delivery::Release(conn));
                self.changed();
            }
            Some(id) => self.remove(now, id, None),
            None => {}
        }
    }

    /// Takes a member out of the room, and tells them `why` unless it was their own doing.
    fn remove(&mut self, now: Time, id: MemberId, why: Option<Refusal>) {
        if self.has_booked_seat(id) {
            self.forfeit(now, id);
            if let Some(conn) = self.roster[id].conn {
                self.disconnect(now, conn);
            }
            return;
        }
        self.stand_up(now, id);
        if let Some(conn) = self.roster.remove(id) {
            if let Some(why) = why {
                self.send(conn, &ServerMessage::Left(why));
            }
            self.deliver(Delivery::Release(conn));
        }
    }

    /// Gives up a member's seat or place in the queue, and with it any match that they are in.
    fn stand_up(&mut self, now: Time, id: MemberId) {
        self.forfeit(now, id);
        self.seating.remove(id);
        self.changed();
    }

    fn forfeit(&mut self, now: Time, id: MemberId) {
        if let Some(active) = &mut self.active {
            active.forfeit(now, id);
            self.run_match(now);
        }
    }

    fn abort(&mut self, now: Time) {
        if let Some(active) = &mut self.active {
            active.abort(now);
            self.run_match(now);
        }
    }

    fn recall_bot(&mut self, now: Time, conn: ConnId) {
        let Some(id) = self.roster.by_conn(conn) else { return };
        if self.is_in_play(id) && !self.is_for_battles() {
            self.abort(now);
        }
        let notice = Notice::BotRecalled(self.roster[id].name.clone());
        self.remove(now, id, Some(Refusal::Removed));
        self.notify_all(notice);
    }

    fn unseat_the_late(&mut self, now: Time) {
        while let Some(id) = self.seating.late(now) {
            self.unseat(now, id);
        }
    }

    fn unseat(&mut self, now: Time, id: MemberId) {
        self.stand_up(now, id);
        self.notify(id, Notice::Unseated);
        // If that empties the queue, the other seats are no longer keeping anyone waiting.
        self.seat_the_queue(now);
    }

    fn seat_the_queue(&mut self, now: Time) {
        if self.booking.is_some() || (self.is_playing() && !self.is_for_battles()) {
            return;
        }
        while let Some(id) = self.seating.call_next(now, |id| self.roster[id].conn.is_some()) {
            if self.roster[id].handicap != Handicap::default() {
                self.revise(now, None);
            }
            self.changed();
        }
        if self.seating.update_timers(now, self.is_anyone_waiting()) {
            self.changed();
        }
    }

    /// The settings are no longer those that anyone said ready to.
    fn revise(&mut self, now: Time, by: Option<MemberId>) {
        self.settings.revision = self.settings.revision.wrapping_add(1);
        self.seating.revise(now, by);
        self.changed();
    }
}

#[cfg(test)]
mod tests;
