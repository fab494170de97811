//! What goes into a room, and what comes out.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use minoduel_shared::{
    Time,
    battle::Targeting,
    bot::Level,
    protocol::{
        Hello, Inputs, JoinRequest, MatchId, Millis, Name, PlayerId, Rating, Refusal, Role,
        StoreFault, wire::Reason,
    },
    timing::Timing,
};

use super::{
    booking::{Booking, BookingStatus},
    finished::FinishedMatch,
    rating::RatedPlayers,
};
use crate::{
    identity::{Origin, Profile, SecretHash},
    outbox::ConnId,
    store::Ratings,
};

/// What all the rooms of a server have in common.
#[derive(Debug)]
pub struct RoomContext {
    pub lag_allowance: Duration,
    pub max_spectators: u32,
    pub timing: Timing,
    pub rated_players: RatedPlayers,
    pub ratings: Ratings,
}

impl RoomContext {
    pub fn new(lag_allowance: Duration, max_spectators: u32, timing: Timing) -> Self {
        let (rated_players, ratings) = Default::default();
        Self { lag_allowance, max_spectators, timing, rated_players, ratings }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Visitor,
    /// Goes wherever a match is on, and so never owns a room.
    Follower,
    /// One of the server's own bots, which stays only while there is a visitor.
    Bot(Level),
    /// Only watches, and is not named.
    Viewer,
    /// The same, but it is not counted either, and keeps no room open.
    Tv,
}

impl MemberKind {
    pub fn is_named(self) -> bool {
        !matches!(self, Self::Viewer | Self::Tv)
    }

    pub fn of(request: &JoinRequest) -> Self {
        if (&request.room, request.role) == (&None, Role::Watch) {
            Self::Follower
        } else {
            Self::Visitor
        }
    }
}

#[derive(Clone, Debug)]
pub struct Arrival {
    pub conn: ConnId,
    pub profile: Arc<Profile>,
    pub kind: MemberKind,
    pub request: JoinRequest,
    /// The hash of the request's.
    pub password: Option<SecretHash>,
    pub round_trip: Option<Millis>,
}

impl Arrival {
    /// A guest in this very program, with no password.
    pub fn new(conn: ConnId, hello: &Hello, request: JoinRequest) -> Self {
        let profile = Arc::new(Profile::unchecked(Time::ZERO, hello, Origin::SAME_PROGRAM));
        Self { conn, profile, kind: MemberKind::Visitor, request, password: None, round_trip: None }
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    Inputs(ConnId, Inputs),
    Target(ConnId, Targeting),
    /// The connection is to be sent a snapshot.
    Resync(ConnId),
    /// On purpose, which forfeits a match in play.
    Leave(ConnId),
    /// The same for the client with this token, from another connection.
    GiveUpPlace(SecretHash),
    /// The player owns this name now.
    Rename(PlayerId, Name),
    /// The host has put the player off the server.
    Expel(PlayerId),
    /// The connection is alive, with its round trip if that is new.
    Ping(ConnId, Option<Millis>),
    /// The connection has missed messages, and needs everything again.
    Refresh(ConnId),
    /// The connection has ended, perhaps by accident.
    Gone(ConnId),
    /// News of a match that has ended.
    Recorded(MatchId, Recorded),
    /// This bot of the server's is needed in another room.
    RecallBot(ConnId),
    /// The room's place on the server is needed, unless somebody has come back.
    CloseIfDeserted,
    /// Calls off any match, and puts everyone out for this reason.
    Close(Refusal),

    /// With the time until which the tournament waits for the two.
    Rebook(Booking, Option<Time>),
    /// The server is stopping: no more matches start.
    Drain,
}

#[derive(Clone, Debug)]
pub enum Recorded {
    /// With each seat's rating before and after, if it is rated.
    Yes(Option<Box<[[Rating; 2]; 2]>>),
    /// The store is taking long enough for people to wonder.
    Soon,
    /// With what holds it up. `Yes` is to follow.
    NotYet(StoreFault),
    /// It is not meant to be.
    No,
}

#[derive(Debug)]
pub enum Output {
    Delivery(Delivery),
    /// Nobody has asked for a bot that comes back after a crash.
    AddBots {
        level: Level,
        count: usize,
        asked_by: Option<ConnId>,
    },
    /// For the tournament that has booked the room.
    Report {
        tournament: u64,
        call: u32,
        status: BookingStatus,
    },
    /// With who plays.
    Started(String),
    /// To be stored. The result waits for [`Command::Recorded`].
    Record(Box<FinishedMatch>),
    Ended {
        summary: String,
        reason: Reason,
    },
}

/// For the room's [`Broadcaster`](super::Broadcaster).
#[derive(Debug)]
pub enum Delivery {
    /// The connection gets what is broadcast from here on.
    Admit(ConnId),
    /// These connections have the seats from here on.
    Seats(Vec<ConnId>),
    Send(ConnId, Bytes),
    Broadcast(Audience, Bytes),
    /// The connection is no longer in the room.
    Release(ConnId),
    Close(ConnId, Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Seats,
    Spectators,
}
