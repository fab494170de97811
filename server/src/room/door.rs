//! Who may come into a room.

use std::collections::VecDeque;

use minoduel_shared::{
    Time,
    protocol::{KICK_TIME, Name, Notice, PlayerId, Refusal, Role, Token},
};
use rand::RngExt;

use super::{Arrival, Delivery, MemberId, MemberKind, Room, roster::Member};
use crate::identity::{Address, Profile, SecretHash};

/// Beyond this the oldest is let in again.
const MAX_BARRED: usize = 256;

#[derive(Debug)]
pub(super) struct Barred {
    since: Time,
    player: PlayerId,
    client: SecretHash,
    /// These two are left out if someone else in the room shares them.
    device: Option<SecretHash>,
    address: Option<Address>,
}

impl Barred {
    /// Their address keeps out only players who are new to the server.
    fn keeps_out(&self, who: &Profile) -> bool {
        let is_newcomer = who.label.is_some() && who.known_since > self.since;
        self.player == who.id
            || self.client == who.client
            || self.device == Some(who.device)
            || (is_newcomer && self.address == Some(who.origin.address))
    }
}

pub(super) type BarredList = VecDeque<Barred>;

impl Room {
    /// Lets someone in, or back to the place that they hold.
    pub fn enter(&mut self, now: Time, arrival: Arrival) -> Result<(), Refusal> {
        if let Some(why) = &self.closed {
            return Err(why.clone());
        }

        self.advance(now);
        self.send_all_frames();
        let (conn, request) = (arrival.conn, &arrival.request);
        self.keep_from_another_player(now, &arrival.profile);
        let booked = self.booked_for(&arrival);
        // Whoever has watched here must not be left behind as the same client.
        if let Some(watcher) = self
            .roster
            .find(&arrival, &self.seating)
            .filter(|&id| booked.is_some() && !self.has_booked_seat(id))
        {
            self.remove(now, watcher, None);
        }
        let known = booked.or_else(|| self.roster.find(&arrival, &self.seating));
        let is_back_from_crash = known.is_some_and(|id| self.roster[id].address.is_none());
        let id = match known {
            // It was held up on its way in, and the client has given it up for another.
            Some(id) if self.roster[id].conn > Some(conn) => return Err(Refusal::Replaced),
            Some(id) => {
                if booked.is_some() && self.active.is_none() {
                    (self.roster[id].owns_name, self.roster[id].bot) =
                        (arrival.profile.owns_name(), arrival.profile.is_bot);
                }
                if let Some(old) = self.roster.reconnect(id, &arrival).filter(|&old| old != conn) {
                    self.deliver(Delivery::Close(old, Refusal::Replaced));
                }
                id
            }
            None => {
                self.check_newcomer(now, &arrival)?;
                self.add_member(now, &arrival)
            }
        };
        self.return_to_former_owner(now, id);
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
            self.notify(id, Notice::OnlyWatching(refusal));
        }
        if is_back_from_crash && self.is_in_round() {
            self.notify(id, Notice::Restored);
        }
        if !request.is_for_existing
            && let Some(notice) = self.settings.overrides(&request.setup)
        {
            self.notify(id, notice);
        }
        if request.password.is_some() && self.password.is_none() {
            self.notify(id, Notice::NotLocked);
        }
        self.advance(now);
        Ok(())
    }

    /// A client that has switched player, or whose token has lost its name, is not the member that it
    /// was. That place waits for the name's owner.
    fn keep_from_another_player(&mut self, now: Time, who: &Profile) {
        let Some(id) = self.roster.by_client(who.client) else { return };
        let Member { player, owns_name, conn, .. } = self.roster[id];
        if owns_name && player != who.id && who.is_checked() {
            self.roster.set_client(id, Token(self.random.random()).into());
            if let Some(conn) = conn {
                self.deliver(Delivery::Close(conn, Refusal::Replaced));
                self.disconnect(now, conn);
            }
        }
    }

    fn add_member(&mut self, now: Time, arrival: &Arrival) -> MemberId {
        // Of a player's two clients, the one that plays is to have their name and their rating.
        let watcher = self.roster.by_player(arrival.profile.id).filter(|&first| {
            arrival.request.role == Role::Play
                && !self.seating.has_place(first)
                && !self.has_played(first)
        });
        if let Some(watcher) = watcher {
            self.make_second(now, watcher);
        }
        let nickname = match arrival.kind {
            MemberKind::Bot(level) if self.is_for_battles() => self.bot_nickname(level),
            _ => None,
        };
        let name =
            nickname.or(arrival.profile.name().cloned()).unwrap_or_else(|| Name::lossy("viewer"));
        let id = self.roster.add(now, arrival, &name);
        if watcher.is_some() && self.roster.owner == watcher {
            self.roster.owner = Some(id);
        }
        id
    }

    fn has_played(&self, id: MemberId) -> bool {
        self.is_playing() && self.active.iter().flat_map(|it| it.players()).any(|it| it == id)
    }

    /// They are told who they are now.
    pub(super) fn make_second(&mut self, now: Time, id: MemberId) {
        self.roster.make_second(id);
        self.catch_up(now, id);
        self.changed();
    }

    fn check_newcomer(&self, now: Time, arrival: &Arrival) -> Result<(), Refusal> {
        if !matches!(arrival.kind, MemberKind::Bot(_)) && !arrival.profile.is_host {
            if self.password.is_some() && arrival.password != self.password {
                return Err(Refusal::Password);
            }
            let barred = self.barred.iter().rfind(|barred| barred.keeps_out(&arrival.profile));
            if let Some(until) = barred.map(|it| it.since + KICK_TIME).filter(|&until| until > now)
            {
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
            let is_own = |shares: &dyn Fn(&Member) -> bool| {
                self.roster.iter().all(|(other, it)| other == id || !shares(it))
            };
            // All on the server's machine share its address, so that tells nobody apart.
            let address = member.address.filter(|&address| {
                !address.is_loopback() && is_own(&|it| it.address == Some(address))
            });
            let device = member.device.filter(|&device| is_own(&|it| it.device == Some(device)));
            let (player, client) = (member.player, member.client);
            self.barred.push_back(Barred { since: now, player, client, device, address });
            self.barred.drain(..self.barred.len().saturating_sub(MAX_BARRED));
        }
        self.remove(now, id, Some(Refusal::Removed));
    }
}
