//! How a room tells its members about itself.

use std::time::Duration;

use bytes::Bytes;
use minoduel_shared::{
    Time, codec,
    fields::HasFields,
    protocol::{Millis, Notice, RoomState, SeatState, ServerMessage, TeamPlace},
};

use super::{Audience, Delivery, MemberId, Output, Room};
use crate::outbox::ConnId;

/// How many of those who only watch are named in the room's state.
const WATCHERS_NAMED: usize = 24;
/// The state goes to everyone, so the pause between two grows with the crowd. However fast people
/// come and go, a room then sends at most a thousand such messages a second.
const PAUSE_PER_MEMBER: Duration = Duration::from_millis(1);
/// A battle's state is long, and is sent to each seat.
const PAUSE_PER_BATTLE_SEAT: Duration = Duration::from_millis(3);
/// A shared snapshot's countdown is out by no more than this.
const SNAPSHOT_LIFETIME: Duration = Duration::from_millis(50);
const MIN_PAUSE: Duration = Duration::from_millis(20);

#[derive(Debug, Default)]
pub(super) struct Schedule {
    state_changed: bool,
    pings_changed: bool,
    pub listing_changed: bool,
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
        self.saved.has_terms = false;
    }

    pub(super) fn listing_changed(&mut self) {
        self.publishing.listing_changed = true;
    }

    pub(super) fn set_round_trip(&mut self, id: MemberId, round_trip: Option<Millis>) {
        if round_trip.is_some() {
            self.roster[id].round_trip = round_trip;
            self.publishing.pings_changed |= self.seating.is_seated(id);
        }
    }

    pub(super) fn publish_if_due(&mut self, now: Time) {
        if self.publishing.state_changed {
            self.pass_on_if_left();
        }
        if self.publishing.deadline().is_some_and(|due| due <= now) {
            if self.publishing.state_changed {
                self.broadcast(&self.state(now));
                self.warn_of_a_guest();
            }
            self.broadcast(&self.pings());
            let battle_seats = if self.is_for_battles() { self.seating.taken() } else { 0 };
            let pause = MIN_PAUSE
                + PAUSE_PER_MEMBER * self.roster.len() as u32
                + PAUSE_PER_BATTLE_SEAT * battle_seats as u32;
            let listing_changed = self.publishing.listing_changed;
            self.publishing =
                Schedule { not_before: now + pause, listing_changed, ..Schedule::default() };
        }
    }

    /// Sends the state now, because what follows depends on it.
    fn publish(&mut self, now: Time) {
        self.changed();
        self.publishing.not_before = now;
        self.publish_if_due(now);
    }

    /// Tells one member everything. The match comes before the state, so a client that gets the
    /// state first knows that there is no match.
    pub(super) fn catch_up(&mut self, now: Time, id: MemberId) {
        let Some(conn) = self.roster[id].conn else { return };
        self.send_all_frames();
        self.pass_on_if_left();
        self.deliver(Delivery::Admit(conn));
        let me = self.roster[id].label();
        self.send(conn, &ServerMessage::Entered { room: self.name.clone(), me });
        self.send_snapshot(now, id);
        self.send(conn, &self.state(now));
        self.send(conn, &self.pings());
        self.warned.take_if(|pair| pair.contains(&id));
    }

    pub(super) fn send_snapshot(&mut self, now: Time, id: MemberId) {
        self.send_all_frames();
        let (Some(active), Some(conn)) = (&self.active, self.roster[id].conn) else { return };

        let is_player = active.players().any(|player| player == id);
        let own = is_player.then(|| active.snapshot(now, Some(id)));
        if let Some(snapshot) = own.or_else(|| self.spectators_snapshot(now)) {
            self.deliver(Delivery::Send(conn, snapshot));
        }
    }

    fn spectators_snapshot(&mut self, now: Time) -> Option<Bytes> {
        let active = self.active.as_ref()?;
        self.shared_snapshot.take_if(|(_, until)| *until <= now);
        let fresh = || (active.snapshot(now, None), now + SNAPSHOT_LIFETIME);
        Some(self.shared_snapshot.get_or_insert_with(fresh).0.clone())
    }

    /// A duel has begun, or a round of a battle.
    pub(super) fn announce_round(&mut self, now: Time) {
        self.seating.begin_round();
        self.publish(now);
        self.shared_snapshot = None;
        for id in self.seating.seated().collect::<Vec<_>>() {
            self.send_snapshot(now, id);
        }
        if let Some(snapshot) = self.spectators_snapshot(now) {
            self.deliver(Delivery::Broadcast(Audience::Spectators, snapshot));
        }
    }

    pub(super) fn notify(&mut self, id: MemberId, notice: Notice) {
        if let Some(conn) = self.roster[id].conn {
            self.send(conn, &ServerMessage::Notice(notice));
        }
    }

    pub(super) fn notify_all(&mut self, notice: Notice) {
        self.broadcast(&ServerMessage::Notice(notice));
    }

    pub(super) fn send(&mut self, conn: ConnId, message: &ServerMessage) {
        self.deliver(Delivery::Send(conn, codec::encode(message).into()));
    }

    pub(super) fn broadcast(&mut self, message: &ServerMessage) {
        self.send_all_frames();
        self.post(Audience::Everyone, message);
    }

    /// Sends ahead of any frames that are being gathered.
    pub(super) fn post(&mut self, audience: Audience, message: &ServerMessage) {
        self.deliver(Delivery::Broadcast(audience, codec::encode(message).into()));
    }

    pub(super) fn deliver(&mut self, delivery: Delivery) {
        if matches!(delivery, Delivery::Broadcast(..))
            && !self.seat_conns().eq(self.seats_told.iter().copied())
        {
            self.seats_told = self.seat_conns().collect();
            self.outputs.push(Output::Delivery(Delivery::Seats(self.seats_told.clone())));
        }
        if let Delivery::Release(conn) = delivery {
            self.seats_told.retain(|&seated| seated != conn);
        }
        self.outputs.push(Output::Delivery(delivery));
    }

    pub(super) fn seat_conns(&self) -> impl Iterator<Item = ConnId> {
        self.seating.seated().filter_map(|id| self.roster[id].conn)
    }

    fn pings(&self) -> ServerMessage {
        let seats = self.seating.seats().iter();
        ServerMessage::Pings(seats.map(|&seat| self.roster[seat?.id].round_trip).collect())
    }

    fn team_places(&self) -> Vec<Option<TeamPlace>> {
        if self.settings.options.teams.all().is_empty() {
            return Vec::new();
        }
        let mut teams = self.teams_of(&self.seating.seated().collect::<Vec<_>>()).into_iter();
        let places = self.seating.seats().iter().map(|&seat| {
            let (pick, team) = (self.roster[seat?.id].team_pick, teams.next()??);
            Some(TeamPlace { team: team as u8, is_picked: pick == Some(team) })
        });
        places.collect()
    }

    fn state(&self, now: Time) -> ServerMessage {
        let (label, teams) = (|id: MemberId| self.roster[id].label(), self.team_places());
        let seats = self.seating.seats().iter().enumerate().map(|(at, seat)| {
            let (seated, member) = seat.map(|seated| (seated, &self.roster[seated.id]))?;
            let ready_by = seated.ready_by.or(self.seating.starts_at).filter(|_| !seated.ready);
            Some(SeatState {
                id: member.player,
                name: member.name.clone(),
                bot: member.bot,
                connected: member.conn.is_some(),
                ready: seated.ready,
                ready_within: ready_by.map(|by| by.saturating_sub(now).into()),
                wins: member.wins,
                handicap: member.handicap.changes(),
                team: teams.get(at).copied().flatten(),
            })
        });
        let watchers = self.roster.named().filter(|&id| !self.seating.has_place(id));
        let state = RoomState {
            revision: self.settings.revision,
            options: self.settings.options.changes(),
            rules: self.settings.rules.changes(),
            locked: self.password.is_some(),
            is_booked: self.booking.is_some(),
            owner: self.owner().map(|id| self.roster[id].player),
            playing: self.is_in_round(),
            starts_in: self.seating.starts_at.map(|at| at.saturating_sub(now).into()),
            seats: seats.collect(),

            queue: self.seating.queue().map(label).collect(),
            watchers: watchers.take(WATCHERS_NAMED).map(label).collect(),
            spectators: self.spectators(),
        };
        ServerMessage::Room(Box::new(state))
    }
}
