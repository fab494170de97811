//! A room's state, checked and read from one client's side.

use std::time::Duration;

use minoduel_shared::{
    Time,
    battle::Team,
    engine::{Handicap, Rules},
    fields::HasFields,
    protocol::{
        Member, Millis, Name, PlayerId, ProtocolError, Role, RoomOptions, RoomState, SeatState,
    },
};

use super::Event;

/// The room that a client is in.
#[derive(Clone, Debug)]
pub struct RoomInfo {
    pub name: Name,
    /// Who the client is here.
    pub me: Member,
    pub state: RoomState,
    received_at: Time,
    pub options: RoomOptions,
    pub rules: Rules,
    /// By seat.
    pub handicaps: Vec<Handicap>,
    /// The round trip of each seat.
    pub pings: Vec<Option<Millis>>,
}

impl RoomInfo {
    pub(super) fn new(
        now: Time,
        name: Name,
        me: Member,
        state: RoomState,
    ) -> Result<Self, ProtocolError> {
        let handicap = |seat: &Option<SeatState>| match seat {
            Some(seat) => Handicap::from_fields(&seat.handicap),
            None => Ok(Handicap::default()),
        };
        Ok(Self {
            name,
            me,
            received_at: now,
            options: RoomOptions::from_fields(&state.options)?,
            rules: Rules::from_fields(&state.rules)?,
            handicaps: state.seats.iter().map(handicap).collect::<Result<_, _>>()?,
            pings: Vec::new(),
            state,
        })
    }

    /// What has begun for this client since `before`.
    pub(super) fn news_since(&self, before: Option<&Self>) -> impl Iterator<Item = Event> + use<> {
        let has_begun = |holds: fn(&Self) -> bool| holds(self) && !before.is_some_and(holds);
        let moved = self.my_place().filter(|&place| before.and_then(Self::my_place) != Some(place));
        let news = [
            moved.map(Event::Queued),
            has_begun(Self::awaits_opponent).then_some(Event::AwaitingOpponent),
            has_begun(Self::is_my_turn).then_some(Event::YourTurn),
        ];
        news.into_iter().flatten()
    }

    /// Those who have a seat.
    pub fn seated(&self) -> impl Iterator<Item = &SeatState> {
        self.state.seats.iter().flatten()
    }

    pub fn has_free_seat(&self) -> bool {
        self.state.seats.contains(&None)
    }

    pub fn my_seat(&self) -> Option<&SeatState> {
        self.seated().find(|seat| seat.id == self.me.id)
    }

    /// The client's place in the queue, from 1.
    pub fn my_place(&self) -> Option<usize> {
        self.state.queue.iter().position(|member| member.id == self.me.id).map(|index| index + 1)
    }

    /// How near the client is to playing: 0 in a seat, or its place in the queue. A player has none
    /// during their match, which may cost them the seat by right.
    pub fn rank(&self) -> Option<usize> {
        self.my_place().or((self.my_seat().is_some() && !self.state.playing).then_some(0))
    }

    pub fn my_role(&self) -> Role {
        if self.my_seat().is_some() || self.my_place().is_some() { Role::Play } else { Role::Watch }
    }

    /// Whether it is a tournament's, with its seats kept.
    pub fn is_booked(&self) -> bool {
        self.state.is_booked
    }

    pub fn is_mine(&self) -> bool {
        self.state.owner == Some(self.me.id)
    }

    /// Whether others are waiting for the client to say ready.
    pub fn is_my_turn(&self) -> bool {
        self.my_seat().is_some_and(|seat| seat.ready_within.is_some())
    }

    fn awaits_opponent(&self) -> bool {
        self.my_seat().is_some() && self.has_free_seat()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.state.seats.iter().position(|seat| seat.as_ref().is_some_and(|seat| seat.id == player))
    }

    /// The round trip of someone who has a seat.
    pub fn ping_of(&self, player: PlayerId) -> Option<Millis> {
        *self.pings.get(self.seat_of(player)?)?
    }

    pub fn team(&self, seat: usize) -> Option<Team> {
        Team::numbered(self.state.seats.get(seat)?.as_ref()?.team?.team)
    }

    /// That team, unless the server has chosen it.
    pub fn picked_team(&self, seat: usize) -> Option<Team> {
        let place = self.state.seats.get(seat)?.as_ref()?.team?;
        if place.is_picked { Team::numbered(place.team) } else { None }
    }

    /// How long until a battle's round starts for those who are ready.
    pub fn time_to_start(&self, now: Time) -> Option<Duration> {
        Some((self.received_at + self.state.starts_in?.into()).saturating_sub(now))
    }

    /// What a seat has left to get ready, if it is being timed.
    pub fn time_to_ready(&self, seat: &SeatState, now: Time) -> Option<Duration> {
        Some((self.received_at + seat.ready_within?.into()).saturating_sub(now))
    }
}
