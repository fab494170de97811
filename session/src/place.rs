//! Where on its server a client is, and its copy of the room and the match there.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    lockstep::Game,
    protocol::{
        Identity, JoinRequest, MatchState, Member, Millis, Name, ProtocolError, Role, RoomSetup,
        RoomState, Snapshot,
    },
};

use super::{Event, RoomInfo};

#[derive(Debug, Default)]
pub(super) enum Place {
    #[default]
    Lobby,
    /// The request has not been answered, or a spectator has been told to wait.
    Joining(JoinRequest),
    InRoom(Box<Membership>),
}

/// How the copy of the match stands to the server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MatchSync {
    /// The connection was lost, and the room has not yet let the client back in.
    Rejoining,
    /// It has, and will send its match before its state. If the state comes first, there is none.
    Admitted,
    InStep,
    /// The copy went wrong, and a snapshot has been asked for.
    Desynced,
}

#[derive(Debug)]
pub(super) struct Membership {
    request: JoinRequest,
    room_name: Name,
    me: Member,
    /// It comes just after being let in.
    pub room: Option<RoomInfo>,
    pub game: Option<Game>,
    pub sync: MatchSync,
}

impl Place {
    pub fn request(&self) -> Option<&JoinRequest> {
        match self {
            Self::Lobby => None,
            Self::Joining(request) => Some(request),
            Self::InRoom(membership) => Some(&membership.request),
        }
    }

    /// The request that the server has yet to grant.
    pub fn pending_request(&self) -> Option<&JoinRequest> {
        if self.membership().is_none_or(|it| it.sync == MatchSync::Rejoining) {
            self.request()
        } else {
            None
        }
    }

    /// The request for the place that the client has, or else still wants. It has the room's
    /// settings, which then hold even if the room has to be made again.
    pub fn current_request(&self) -> Option<JoinRequest> {
        let request = self.request()?.clone();
        let Some(room) = self.membership().and_then(|it| it.room.as_ref()) else {
            return Some(request);
        };
        if request.room.is_none() && [request.role, room.my_role()] == [Role::Watch; 2] {
            return Some(request);
        }
        if room.is_booked() {
            return Some(JoinRequest::existing(room.name.clone(), room.my_role()));
        }
        let setup = RoomSetup {
            options: room.state.options.clone(),
            rules: Some(room.state.rules.clone()),
        };
        Some(JoinRequest { room: Some(room.name.clone()), role: room.my_role(), setup, ..request })
    }

    /// What to ask for on a new connection.
    pub fn renew_request(&mut self) -> Option<JoinRequest> {
        let request = self.current_request()?;
        if let Some(membership) = self.membership_mut() {
            membership.request = request.clone();
        }
        Some(request)
    }

    /// Returns false if the client no longer wants a room.
    pub fn entered(&mut self, room_name: Name, me: Member) -> bool {
        let Some(request) = self.request().cloned() else { return false };
        let sync = MatchSync::Admitted;
        match self.membership_mut().filter(|membership| membership.room_name == room_name) {
            Some(membership) => (membership.me, membership.sync) = (me, sync),
            None => {
                let membership =
                    Membership { request, room_name, me, room: None, game: None, sync };
                *self = Self::InRoom(Box::new(membership));
            }
        }
        true
    }

    /// A spectator is out of any room, and waits for another.
    pub fn wait(&mut self) {
        *self = self.request().cloned().map_or(Self::Lobby, Self::Joining);
    }

    pub fn membership(&self) -> Option<&Membership> {
        if let Self::InRoom(membership) = self { Some(membership) } else { None }
    }

    pub fn membership_mut(&mut self) -> Option<&mut Membership> {
        if let Self::InRoom(membership) = self { Some(membership) } else { None }
    }

    /// The match, while it is being played and this copy follows it.
    pub fn live_match(&mut self) -> Option<&mut Game> {
        let membership = self.membership_mut().filter(|it| it.sync == MatchSync::InStep)?;
        membership.game.as_mut().filter(|game| !game.is_over())
    }

    pub fn set_sync(&mut self, sync: MatchSync) {
        if let Some(membership) = self.membership_mut() {
            membership.sync = sync;
        }
    }
}

impl Membership {
    pub fn update_room(
        &mut self,
        now: Time,
        state: RoomState,
        events: &mut VecDeque<Event>,
    ) -> Result<(), ProtocolError> {
        let mut room = RoomInfo::new(now, self.room_name.clone(), self.me.clone(), state)?;
        room.pings = self.room.as_ref().map(|before| before.pings.clone()).unwrap_or_default();
        if self.sync == MatchSync::Admitted {
            self.sync = MatchSync::InStep;
            let has_bot = |room: &RoomInfo| room.seated().any(|seat| seat.bot);
            if self.room.as_ref().is_some_and(has_bot) && !has_bot(&room) {
                events.push_back(Event::BotGone);
            }
            let gone = self.game.take().filter(|game| !game.is_over());
            events.extend(gone.map(|game| Event::MatchGone { played: game.has_seat() }));
        }
        events.push_back(Event::RoomChanged);
        events.extend(room.news_since(self.room.as_ref()));
        self.room = Some(room);
        Ok(())
    }

    pub fn follow_identity(&mut self, identity: &Identity) {
        if let Some(name) = &identity.name
            && identity.id == self.me.id
        {
            self.me.name = name.clone();
            if let Some(room) = &mut self.room {
                room.me = self.me.clone();
            }
        }
    }

    pub fn update_pings(&mut self, pings: Vec<Option<Millis>>) -> Option<Event> {
        self.room.as_mut()?.pings = pings;
        Some(Event::RoomChanged)
    }

    /// Takes up the match in a snapshot, unless it ended before this client knew of it.
    pub fn restore(
        &mut self,
        now: Time,
        delay: Duration,
        snapshot: &Snapshot,
    ) -> Result<(), ProtocolError> {
        let before = self.game.take();
        let was_followed = before.as_ref().is_some_and(|before| before.id() == snapshot.id);
        // Someone who has sat a battle's last round out has no seat in it.
        let is_in_battle = matches!(snapshot.state, MatchState::Battle(_))
            && snapshot.players.contains(&self.me.id);
        if snapshot.end.is_none() || was_followed || snapshot.seat.is_some() || is_in_battle {
            self.game = Some(Game::restore(now, delay, snapshot, before)?);
        }
        self.sync = MatchSync::InStep;
        Ok(())
    }

    /// Whether the client had a seat in its match, in any round.
    pub fn has_played(&self) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.has_seat() || game.position_of(self.me.id).is_some())
    }
}
