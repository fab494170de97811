//! What every room has, whatever it plays: its members and their places, its match, and its way to
//! tell of them.

mod messages;
mod play;

use std::{sync::Arc, time::Duration};

use minoduel_shared::{
    Time,
    engine::Handicap,
    protocol::{Name, Notice, Refusal, ServerMessage},
};
use rand::{SeedableRng, rngs::StdRng};

use super::{
    access::Access,
    interface::{Delivery, RoomContext},
    matches::Match,
    member_id::MemberId,
    publisher::Publisher,
    roster::Roster,
    seating::Seating,
    settings::RoomSettings,
};
use crate::{identity::SecretHash, outbox::ConnId};

/// How long a locked room waits when all its people have dropped off. Once it has closed, the next who
/// follows its link makes it again with no lock.
const LOCKED_ROOM_TIMEOUT: Duration = Duration::from_secs(30 * 60);

#[derive(Debug)]
pub(super) struct Common {
    pub name: Name,
    pub context: Arc<RoomContext>,
    pub settings: RoomSettings,
    pub access: Access,
    pub roster: Roster,
    pub seating: Seating,
    /// The match in play, or the last one.
    pub active: Option<Match>,
    pub publisher: Publisher,
    /// The source of match ids and seeds. Those so far must not tell the next.
    pub random: Box<StdRng>,
    /// The server is stopping.
    pub is_draining: bool,
    /// Whether all but the match's progress has been saved as it is.
    pub is_saved: bool,
}

impl Common {
    pub fn new(
        name: Name,
        password: Option<SecretHash>,
        settings: RoomSettings,
        context: Arc<RoomContext>,
        entropy: u64,
    ) -> Self {
        Self {
            name,
            context,
            settings,
            access: Access::new(password),
            roster: Roster::default(),
            seating: Seating::new(settings.options.seats as usize),
            active: None,
            publisher: Publisher::default(),
            random: Box::new(StdRng::seed_from_u64(entropy)),
            is_draining: false,
            is_saved: false,
        }
    }

    /// Its state is to be told, listed and saved again.
    pub fn changed(&mut self) {
        (self.publisher.state_changed, self.publisher.listing_changed) = (true, true);
        self.is_saved = false;
    }

    pub fn deadline(&self) -> Option<Time> {
        let deadlines = [
            self.active.as_ref().and_then(|active| active.referee().deadline()),
            self.next_to_expire().map(|(at, _)| at),
            self.publisher.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// A room whose seats are reserved has none.
    pub fn owner(&self) -> Option<MemberId> {
        if self.seating.is_reserved { None } else { self.roster.acting_owner() }
    }

    /// Gives a room that its owner has left to someone who is taking part, if there is anyone.
    pub fn pass_on_if_left(&mut self) {
        let roster = &self.roster;
        if self.seating.is_reserved || roster.owner.is_some_and(|id| roster.is_visitor(id)) {
            return;
        }
        let people = self.seating.placed().filter(|&id| !roster[id].bot && roster.is_visitor(id));
        // Someone who is here, then someone who has a seat, then whoever came first.
        let heir =
            people.min_by_key(|&id| (roster[id].conn.is_none(), !self.seating.is_seated(id), id));
        if std::mem::replace(&mut self.roster.owner, heir) != heir {
            self.changed();
        }
    }

    /// Whether it is open only for the sake of people who are not connected.
    pub fn is_deserted(&self) -> bool {
        self.roster.people_connected() == 0 && self.roster.len() > 0 && !self.seating.is_reserved
    }

    pub fn spectators(&self) -> u32 {
        (self.roster.len() - self.seating.taken()) as u32
    }

    pub fn takes_spectators(&self) -> bool {
        self.spectators() + self.roster.tvs() < self.context.max_spectators
    }

    pub fn is_anyone_waiting(&self) -> bool {
        self.seating.queue().any(|id| !self.roster[id].is_dormant)
    }

    /// The next absent member to lose their place. In a match, the lag allowance decides instead.
    fn next_to_expire(&self) -> Option<(Time, MemberId)> {
        self.roster.absent().find(|&(_, id)| !self.is_in_play(id) && !self.seating.is_kept_for(id))
    }

    /// Takes a place from one who has been away too long, or who stays only while there is a visitor.
    /// Either can end a match, and so make another due. Returns whether there was one.
    pub fn expire_one(&mut self, now: Time) -> bool {
        if let Some((_, id)) = self.next_to_expire().filter(|&(at, _)| at <= now) {
            let is_queued = self.seating.has_place(id) && !self.seating.is_seated(id);
            if self.waits_for(now, id) {
                self.roster.keep_place(now, id);
            } else if is_queued && !self.roster[id].is_dormant {
                self.roster.make_dormant(now, id);
                self.changed();
            } else {
                self.remove(now, id, None);
            }
            return true;
        }
        let Some(id) = self.roster.stranded() else { return false };
        // Among bots that all leave at once, none has won.
        self.abort(now);
        self.remove(now, id, Some(Refusal::RoomClosed));
        true
    }

    /// Whether the room stays open for this absent member. One against bots has no link to guard.
    fn waits_for(&self, now: Time, id: MemberId) -> bool {
        self.access.is_locked()
            && !self.access.is_unlisted
            && self.is_deserted()
            && self.roster.is_visitor(id)
            && now < self.roster[id].dropped_at + LOCKED_ROOM_TIMEOUT
    }

    pub fn disconnect(&mut self, now: Time, conn: ConnId) {
        let Some(id) = self.roster.by_conn(conn) else { return };
        let keeps_the_lock = self.access.is_locked() && self.owner() == Some(id);
        if self.seating.has_place(id) || self.roster.owner == Some(id) || keeps_the_lock {
            self.roster.disconnect(now, id);
            self.seating.set_ready(id, false);
            self.publisher.deliver(Delivery::Release(conn));
            self.changed();
        } else {
            self.remove(now, id, None);
        }
    }

    /// Takes a member out of the room, and tells them `why` unless it was their own doing.
    pub fn remove(&mut self, now: Time, id: MemberId, why: Option<Refusal>) {
        if self.seating.is_kept_for(id) {
            self.forfeit(now, id);
            if let Some(conn) = self.roster[id].conn {
                self.disconnect(now, conn);
            }
            return;
        }
        self.stand_up(now, id);
        if let Some(conn) = self.roster.remove(id) {
            if let Some(why) = why {
                self.publisher.send(conn, &ServerMessage::Left(why));
            }
            self.publisher.deliver(Delivery::Release(conn));
        }
    }

    /// Gives up a member's seat or place in the queue, and with it any match that they are in.
    pub fn stand_up(&mut self, now: Time, id: MemberId) {
        self.forfeit(now, id);
        self.seating.remove(id);
        self.changed();
    }

    /// Takes the seat of someone who has kept others waiting.
    pub fn unseat(&mut self, now: Time, id: MemberId) {
        self.stand_up(now, id);
        self.notify(id, Notice::Unseated);
        // If that empties the queue, the other seats are no longer keeping anyone waiting.
        self.seat_the_queue(now);
    }

    pub fn seat_the_queue(&mut self, now: Time) {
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
    pub fn revise(&mut self, now: Time, by: Option<MemberId>) {
        self.settings.revision = self.settings.revision.wrapping_add(1);
        self.seating.revise(now, by);
        self.changed();
    }

    pub fn recall_bot(&mut self, now: Time, conn: ConnId) {
        let Some(id) = self.roster.by_conn(conn) else { return };
        // Its only opponent has not beaten it.
        if self.is_in_play(id) && self.active.as_ref().is_some_and(|it| it.seats.len() == 2) {
            self.abort(now);
        }
        let notice = Notice::BotRecalled(self.roster[id].name.clone());
        self.remove(now, id, Some(Refusal::Removed));
        self.notify_all(notice);
    }

    pub fn close_if_deserted(&mut self, now: Time) {
        if self.is_deserted() {
            self.abort(now);
            while let Some((_, id)) = { self.roster.absent().next() } {
                self.remove(now, id, None);
            }
        }
    }

    /// Puts everyone out. Those who follow matches are not told, so that they go on to the next.
    pub fn close(&mut self, now: Time, why: Refusal) {
        self.abort(now);
        self.seating.is_reserved = false;
        for id in self.roster.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let why = if self.roster[id].follows_matches { None } else { Some(why.clone()) };
            self.remove(now, id, why);
        }
        self.access.closed = Some(why);
    }
}
