//! How a room tells its members and the lobby about itself.

use std::{sync::Arc, time::Duration};

use minoduel_shared::{
    Time,
    fields::HasFields,
    lockstep::Referee,
    protocol::{Line, Millis, RoomState, RoomSummary, SeatState, ServerMessage, Token},
    versus::Seat,
};

use super::{ConnId, MemberId, Output, Room};

/// How many of those who only watch are named in the room's state.
const WATCHERS_NAMED: usize = 24;
/// The state goes to everyone, so the pause between two grows with the crowd. However fast people
/// come and go, a room then sends at most a thousand such messages a second.
const PAUSE_PER_MEMBER: Duration = Duration::from_millis(1);
const MIN_PAUSE: Duration = Duration::from_millis(20);

/// How much a room is worth watching. Each field counts before those below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interest {
    /// A match is on, and is not paused.
    pub is_live: bool,
    pub is_playing: bool,
    /// Those with a seat who are not bots.
    pub people: u8,
    pub has_players: bool,
}

/// What the lobby knows of a room.
#[derive(Clone, Debug)]
pub struct Listing {
    pub summary: RoomSummary,
    pub password: Option<Line>,
    /// Of those with a seat or a place in the queue, who may come back without naming the room.
    pub tokens: Vec<Token>,
    /// Those that nobody in the queue is about to be called to.
    pub free_seats: usize,
    pub takes_spectators: bool,
    pub interest: Interest,
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    state_changed: bool,
    pings_changed: bool,
    listing_changed: bool,
    not_before: Time,
}

impl Schedule {
    pub fn deadline(&self) -> Option<Time> {
        (self.state_changed || self.pings_changed).then_some(self.not_before)
    }
}

impl Room {
    pub(super) fn changed(&mut self) {
        self.publishing.state_changed = true;
        self.listing_changed();
        self.audience = None;
    }

    pub(super) fn listing_changed(&mut self) {
        self.publishing.listing_changed = true;
    }

    pub(super) fn set_round_trip(&mut self, conn: ConnId, round_trip: Millis) {
        if let Some(id) = self.roster.by_conn(conn) {
            self.roster[id].round_trip = Some(round_trip);
            self.publishing.pings_changed |= self.seating.is_seated(id);
        }
    }

    pub(super) fn publish_if_due(&mut self, now: Time) {
        if self.publishing.deadline().is_some_and(|due| due <= now) {
            if self.publishing.state_changed {
                self.broadcast(self.state(now));
                self.warn_of_a_guest();
            }
            self.broadcast(self.pings());
            let pause = MIN_PAUSE + PAUSE_PER_MEMBER * self.roster.len() as u32;
            let listing_changed = self.publishing.listing_changed;
            self.publishing =
                Schedule { not_before: now + pause, listing_changed, ..Schedule::default() };
        }
    }

    /// Sends the state now, because what follows depends on it.
    pub(super) fn publish(&mut self, now: Time) {
        self.changed();
        self.publishing.not_before = now;
        self.publish_if_due(now);
    }

    /// Tells one member everything. The match comes before the state, so a client that gets the
    /// state first knows that there is no match.
    pub(super) fn catch_up(&mut self, now: Time, id: MemberId) {
        let name = self.roster[id].name.clone();
        self.send_to(id, ServerMessage::Entered { room: self.name.clone(), name });
        self.send_snapshot(id);
        self.send_to(id, self.state(now));
        self.send_to(id, self.pings());
        self.warned.take_if(|pair| pair.contains(&id));
    }

    pub(super) fn send_snapshot(&mut self, id: MemberId) {
        if let Some(active) = &self.active {
            self.send_to(id, active.snapshot(active.seat_of(id)));
        }
    }

    pub(super) fn announce_match(&mut self) {
        let Some(active) = &self.active else { return };
        let (players, snapshot) = (active.players, active.snapshot(None));
        players.into_iter().for_each(|id| self.send_snapshot(id));
        self.outputs.push(Output::Send(self.spectator_conns().collect(), snapshot));
    }

    pub(super) fn send(&mut self, conn: ConnId, message: ServerMessage) {
        self.outputs.push(Output::Send(Arc::new([conn]), message));
    }

    pub(super) fn send_to(&mut self, id: MemberId, message: ServerMessage) {
        if let Some(conn) = self.roster[id].conn {
            self.send(conn, message);
        }
    }

    /// Sends to everyone, the players first.
    pub(super) fn broadcast(&mut self, message: ServerMessage) {
        let audience = self.audience.take().unwrap_or_else(|| self.conns().collect());
        debug_assert!(self.conns().eq(audience.iter().copied()), "a change was not marked");
        self.outputs.push(Output::Send(self.audience.insert(audience).clone(), message));
    }

    fn conns(&self) -> impl Iterator<Item = ConnId> {
        let players = self.seating.seated().filter_map(|id| self.roster[id].conn);
        players.chain(self.spectator_conns())
    }

    fn spectator_conns(&self) -> impl Iterator<Item = ConnId> {
        let standing = self.roster.iter().filter(|&(id, _)| !self.seating.is_seated(id));
        standing.filter_map(|(_, member)| member.conn)
    }

    fn pings(&self) -> ServerMessage {
        let ping = |seat: Seat| self.roster[self.seating.seats()[seat]?.id].round_trip;
        ServerMessage::Pings(Seat::BOTH.map(ping))
    }

    fn state(&self, now: Time) -> ServerMessage {
        let name = |id: MemberId| self.roster[id].name.clone();
        let seats = self.seating.seats().map(|seat| {
            let (seated, member) = seat.map(|seated| (seated, &self.roster[seated.id]))?;
            let ready_by = seated.ready_by.filter(|_| !seated.ready);
            Some(SeatState {
                name: member.name.clone(),
                bot: member.bot,
                connected: member.conn.is_some(),
                ready: seated.ready,
                ready_within: ready_by.map(|by| by.saturating_sub(now).into()),
                wins: member.wins,
                handicap: member.handicap.changes(),
            })
        });
        let watchers = self
            .roster
            .iter()
            .filter(|&(id, member)| !self.seating.has_place(id) && !member.is_anonymous);
        ServerMessage::Room(Box::new(RoomState {
            revision: self.settings.revision,
            options: self.settings.options.changes(),
            rules: self.settings.rules.changes(),
            locked: self.password.is_some(),
            owner: self.roster.owner().map(name),
            playing: self.is_playing(),
            seats,
            queue: self.seating.queue().map(name).collect(),
            watchers: watchers.take(WATCHERS_NAMED).map(|(id, _)| name(id)).collect(),
            spectators: self.spectators(),
        }))
    }

    pub fn listing(&self) -> Listing {
        let placed = self.seating.seated().chain(self.seating.queue());
        let callable = self.seating.queue().filter(|&id| self.roster[id].conn.is_some());
        Listing {
            summary: RoomSummary {
                name: self.name.clone(),
                players: self.seating.seated().map(|id| self.roster[id].name.clone()).collect(),
                playing: self.is_playing(),
                queue: self.seating.queue().count() as u32,
                spectators: self.spectators(),
                rules: self.settings.label(),
                first_to: self.settings.options.first_to,
                locked: self.password.is_some(),
            },
            password: self.password.clone(),
            tokens: placed.map(|id| self.roster[id].token).collect(),
            free_seats: (2 - self.seating.taken()).saturating_sub(callable.count()),
            takes_spectators: self.takes_spectators(),
            interest: Interest {
                is_live: self.is_playing() && !self.referee().is_some_and(Referee::is_paused),
                is_playing: self.is_playing(),
                people: self.seating.seated().filter(|&id| !self.roster[id].bot).count() as u8,
                has_players: self.seating.taken() > 0,
            },
        }
    }

    /// The listing, if it has changed since it was last taken.
    pub fn take_listing(&mut self) -> Option<Listing> {
        std::mem::take(&mut self.publishing.listing_changed).then(|| self.listing())
    }
}
