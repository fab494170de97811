//! Takes one client to a room: at once, or for a spectator as soon as there is something to watch.

use std::{sync::Arc, time::Duration};

use minoduel_shared::{
    Time,
    protocol::{JoinRequest, PlayerId, Refusal, Role, ServerMessage},
};

use super::{Client, Lobby, routing::RoomAssignment};
use crate::{
    identity::Profile,
    room::{Arrival, Command, Interest, MemberKind, RoomHandle},
};

/// Well inside a countdown, so a waiting spectator misses nothing.
const SEARCH_INTERVAL: Duration = Duration::from_millis(500);

/// A spectator's request that is looked at again from time to time.
struct Search {
    request: JoinRequest,
    due: Time,
    /// When the present room last had a match on that was not paused.
    last_live: Option<Time>,
}

pub struct RoomFinder {
    lobby: Arc<Lobby>,
    pub client: Client,
    room: Option<RoomHandle>,
    search: Option<Box<Search>>,
    /// Who played in the last room that it left for another opponent.
    last_duel: Option<[PlayerId; 2]>,
}

impl RoomFinder {
    pub fn new(lobby: Arc<Lobby>, client: Client) -> Self {
        Self { lobby, client, room: None, search: None, last_duel: None }
    }

    /// Leaves the present room, and goes where `request` leads.
    pub fn enter(&mut self, now: Time, request: JoinRequest) -> Result<(), Refusal> {
        self.leave(now);
        self.lobby.check_guess(now, &self.client, &request)?;
        while let Some(assignment) = self.lobby.route(now, &self.client, &request)? {
            match self.go(now, assignment, &request) {
                // It emptied as we came. It is off the list now, so the next try differs.
                Err(Refusal::RoomClosed) => {}
                outcome => {
                    outcome?;
                    break;
                }
            }
        }
        if self.room.is_none() {
            self.client.outbox.send(&ServerMessage::Waiting);
        }
        if self.room.is_none() || MemberKind::of(&request) == MemberKind::Follower {
            let due = now + SEARCH_INTERVAL;
            self.search = Some(Box::new(Search { request, due, last_live: None }));
        }
        Ok(())
    }

    /// Leaves for the room of whoever waits with the nearest rating, or else for a new one.
    pub fn next_opponent(&mut self, now: Time) -> Result<(), Refusal> {
        let left = self.room.as_ref().map(RoomHandle::id);
        let duelists = self.room.as_ref().and_then(|room| room.inspect(|it| it.duelist_ids())?);
        self.last_duel = duelists.or(self.last_duel);
        self.leave(now);
        let request = JoinRequest::new(None, Role::Play);
        loop {
            let assignment = self.lobby.find_opponent(now, &self.client, left, self.last_duel)?;
            match self.go(now, assignment, &request) {
                Err(Refusal::RoomClosed) => {}
                outcome => return outcome,
            }
        }
    }

    /// Whether `request` leads back to a place that the client holds.
    pub fn is_return(&self, request: &JoinRequest) -> bool {
        self.room.is_none() && self.lobby.leads_back(self.client.profile.client, request)
    }

    /// Goes into this very room.
    pub fn join(
        &mut self,
        now: Time,
        room: RoomHandle,
        kind: MemberKind,
        request: JoinRequest,
    ) -> Result<(), Refusal> {
        let Client { conn, ref profile, round_trip, ref outbox, .. } = self.client;
        let password = self.lobby.password_of(&request);
        let arrival =
            Arrival { conn, profile: profile.clone(), kind, request, password, round_trip };
        room.enter(now, arrival, outbox.clone())?;
        self.room = Some(room);
        Ok(())
    }

    /// Leaves the room, and looks for no other.
    pub fn leave(&mut self, now: Time) {
        self.search = None;
        if let Some(room) = self.room.take() {
            room.tell(now, Command::Leave(self.client.conn));
        }
    }

    /// Stops following matches, if there is a room to stay in.
    pub fn stay(&mut self) {
        self.search.take_if(|_| self.room.is_some());
    }

    pub fn room(&self) -> Option<&RoomHandle> {
        self.room.as_ref()
    }

    pub fn tell_room(&self, now: Time, command: Command) {
        if let Some(room) = &self.room {
            room.tell(now, command);
        }
    }

    /// When to call [`RoomFinder::search`].
    pub fn deadline(&self) -> Option<Time> {
        self.search.as_ref().map(|search| search.due)
    }

    /// If it is time, takes a spectator to the room that they wait for, or on to the next match.
    pub fn search(&mut self, now: Time) {
        let Some(mut search) = self.search.take_if(|search| search.due <= now) else { return };
        search.due = now + SEARCH_INTERVAL;
        if self.move_on(now, &mut search) {
            self.search = Some(search);
        }
    }

    /// Returns whether to go on searching.
    fn move_on(&mut self, now: Time, search: &mut Search) -> bool {
        let here = self.room.as_ref().map(|room| self.interest(room)).unwrap_or_default();
        if here.is_live {
            search.last_live = Some(now);
        }
        // A result, or a short pause, is worth staying for.
        let delay = self.lobby.context.timing.follow_delay;
        if !here.is_live && search.last_live.is_some_and(|at| now < at + delay) {
            return true;
        }
        let has_players = here.has_players;
        let is_better = |found: &RoomAssignment| {
            let there = self.interest(&found.room);
            Some(found.room.id()) != self.room.as_ref().map(RoomHandle::id)
                && (!has_players || there.is_playing && there > here)
        };
        let found = self.lobby.route(now, &self.client, &search.request).ok().flatten();
        let Some(assignment) = found.filter(is_better) else {
            if !has_players && self.room.is_some() {
                self.leave(now);
                self.client.outbox.send(&ServerMessage::Waiting);
            }
            return true;
        };
        self.leave(now);
        search.last_live = None;
        let entered = self.lobby.check_guess(now, &self.client, &search.request);
        match (
            entered.and_then(|()| self.go(now, assignment, &search.request)),
            &search.request.room,
        ) {
            (Ok(()), named) => named.is_none(),
            // There may be a place next time.
            (Err(Refusal::RoomClosed), _) | (Err(_), None) => {
                self.client.outbox.send(&ServerMessage::Waiting);
                true
            }
            (Err(refusal), Some(_)) => {
                self.client.outbox.send(&ServerMessage::Left(refusal));
                false
            }
        }
    }

    fn interest(&self, room: &RoomHandle) -> Interest {
        self.lobby.listed(room.id(), |listing| listing.interest).unwrap_or_default()
    }

    fn go(
        &mut self,
        now: Time,
        assignment: RoomAssignment,
        request: &JoinRequest,
    ) -> Result<(), Refusal> {
        let kind = match *self.client.profile {
            Profile { is_tv: true, .. } => MemberKind::Tv,
            Profile { label: None, .. } => MemberKind::Viewer,
            _ => MemberKind::of(request),
        };
        self.join(now, assignment.room, kind, request.clone())?;
        drop(assignment.reservation);
        if let Some(full) = assignment.offer {
            self.client.outbox.send(&ServerMessage::QueueOffer(full));
        }
        Ok(())
    }
}
