//! Who may come into a room.

use std::collections::VecDeque;

use minoduel_shared::{
    Time,
    protocol::{Role, ServerMessage},
};

use super::{Arrival, Delivery, MemberId, MemberKind, Room};
use crate::{
    origin::Address,
    profile::Mark,
    refusal::{BAR_TIME, Refusal},
};

/// Beyond this the oldest is let in again.
const MAX_BARRED: usize = 256;

#[derive(Debug)]
pub(super) struct Barred {
    until: Time,
    marks: Vec<Mark>,
}

pub(super) type BarredList = VecDeque<Barred>;

impl Room {
    /// Lets someone in, or back to the place that their token or their name holds.
    pub fn enter(&mut self, now: Time, mut arrival: Arrival) -> Result<(), Refusal> {
        if let Some(why) = &self.closed {
            return Err(why.clone());
        }
        if arrival.version < self.version_needed() {
            return Err(Refusal::Upgrade);
        }
        self.advance(now);
        self.send_all_frames();
        let (conn, request) = (arrival.conn, arrival.request.clone());
        let booked = self.booked_for(&arrival);
        // Whoever has watched here must not be left behind under the same token.
        if let Some(watcher) =
            self.roster.find(&arrival).filter(|&id| booked.is_some() && !self.has_booked_seat(id))
        {
            self.remove(now, watcher, None);
        }
        let known = booked.or_else(|| self.roster.find(&arrival));
        let is_back_from_crash = known.is_some_and(|id| self.roster[id].address.is_none());
        let id = match known {
            // It was held up on its way in, and the client has given it up for another.
            Some(id) if self.roster[id].conn > Some(conn) => return Err(Refusal::Replaced),
            Some(id) => {
                if booked.is_some() && self.active.is_none() {
                    (self.roster[id].player, self.roster[id].bot) =
                        (arrival.player, arrival.hello.bot);
                }
                if let Some(old) = self.roster.reconnect(id, &arrival).filter(|&old| old != conn) {
                    self.deliver(Delivery::Close(old, Refusal::Replaced));
                }
                id
            }
            None => {
                self.check_newcomer(now, &arrival)?;
                if let MemberKind::Bot(level) = arrival.kind
                    && self.is_for_battles()
                {
                    arrival.hello.name = self.bot_nickname(level).unwrap_or(arrival.hello.name);
                }
                self.roster.add(now, arrival)
            }
        };
        let queued = match request.role {
            Role::Play if self.booking.is_none() => self.seating.enqueue(id),
            Role::Play if !self.has_booked_seat(id) => Err(Refusal::SeatsKept),
            Role::Play | Role::Watch => Ok(()),
        };
        self.seat_the_queue(now);
        self.changed();
        self.hear(now, id);
        self.catch_up(now, id);
        if let Err(refusal) = queued {
            self.send(conn, &ServerMessage::Refused(refusal.notice()));
        }
        if is_back_from_crash && self.is_in_round() {
            self.notify(
                id,
                "restored",
                "the server was restarted; the match goes on from its last save",
            );
        }
        if let Some(text) =
            self.settings.overrides(&request.setup).filter(|_| !request.is_for_existing())
        {
            self.notify(id, "overridden", &text);
        }
        if request.password.is_some() && self.password.is_none() {
            self.notify(
                id,
                "not_locked",
                "the room was here first, and has no password: anyone can enter",
            );
        }
        self.advance(now);
        Ok(())
    }

    fn check_newcomer(&self, now: Time, arrival: &Arrival) -> Result<(), Refusal> {
        if !matches!(arrival.kind, MemberKind::Bot(_)) && !arrival.is_host {
            if self.password.is_some()
                && arrival.request.password.as_ref().map(Into::into) != self.password
            {
                return Err(Refusal::Password);
            }
            if let Some(until) = self.barred_until(arrival).filter(|&until| until > now) {
                return Err(Refusal::Barred((until - now).as_secs() + 1));
            }
        }
        let gets_seat = arrival.request.role == Role::Play && self.seating.free() > 0;
        if matches!(arrival.kind, MemberKind::Bot(_)) && self.is_for_battles() && !gets_seat {
            return Err(Refusal::NoFreeSeat);
        }
        let has_place = gets_seat || self.takes_spectators();
        has_place.then_some(()).ok_or(Refusal::TooManySpectators(self.context.max_spectators))
    }

    fn barred_until(&self, arrival: &Arrival) -> Option<Time> {
        let has_name = !matches!(arrival.kind, MemberKind::Anonymous(_));
        let (name, address) =
            (Some(&arrival.hello.name).filter(|_| has_name), Some(arrival.origin.address));
        let marks = Mark::list(name, [arrival.hello.token.into()], arrival.player, address);
        let barred =
            self.barred.iter().rfind(|barred| barred.marks.iter().any(|it| marks.contains(it)));
        barred.map(|barred| barred.until)
    }

    /// Puts everyone out. Those who follow matches are not told, so that they go on to the next.
    pub(super) fn close(&mut self, now: Time, why: &Refusal) {
        self.abort(now);
        (self.booking, self.closed) = (None, Some(why.clone()));
        for id in self.roster.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove(now, id, (!self.roster[id].follows_matches).then(|| why.clone()));
        }
    }

    /// Puts a member out, and keeps them out for a while.
    pub(super) fn kick(&mut self, now: Time, id: MemberId) {
        let member = &self.roster[id];
        if member.bot_level.is_none() {
            let is_own = |&address: &Address| {
                let mut others = self.roster.iter().filter(|&(other, _)| other != id);
                others.all(|(_, other)| other.address != Some(address))
            };
            let marks = Mark::list(
                Some(&member.name),
                [member.token],
                member.player,
                member.address.filter(is_own),
            );
            self.barred.push_back(Barred { until: now + BAR_TIME, marks });
            self.barred.drain(..self.barred.len().saturating_sub(MAX_BARRED));
        }
        self.remove(now, id, Some(Refusal::Removed));
    }
}
