//! What goes into a room, and what comes out.

use std::time::Duration;

use bytes::Bytes;
use minoduel_shared::{
    Time,
    bot::Level,
    protocol::{
        Anonymous, ClientMessage, Hello, JoinRequest, MatchId, Millis, Rating, Role, VERSION,
        v1::Reason,
    },
    timing::Timing,
};
use prometheus_client::metrics::gauge::Gauge;

use super::{Booking, BookingStatus, FinishedMatch, rating::RatedPlayers};
use crate::{
    origin::Origin,
    outbox::ConnId,
    refusal::Refusal,
    secret::SecretHash,
    store::{PlayerId, Ratings},
};

/// What all the rooms of a server have in common.
#[derive(Debug)]
pub struct RoomContext {
    pub lag_allowance: Duration,
    pub max_spectators: u32,
    pub timing: Timing,
    /// With more matches running than this, the server is busy.
    pub busy_matches: u32,
    pub matches_running: Gauge,
    pub rated_players: RatedPlayers,
    pub ratings: Ratings,
}

impl RoomContext {
    /// That of a server that is never busy.
    pub fn new(lag_allowance: Duration, max_spectators: u32, timing: Timing) -> Self {
        let (matches_running, rated_players, ratings) = Default::default();
        Self {
            lag_allowance,
            max_spectators,
            timing,
            busy_matches: u32::MAX,
            matches_running,
            rated_players,
            ratings,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Visitor,
    /// Goes wherever a match is on, and so never owns a room.
    Follower,
    /// One of the server's own bots, which stays only while there is a visitor.
    Bot(Level),
    /// Only watches, and is not named. A TV is not counted either, and keeps no room open.
    Anonymous(Anonymous),
}

impl MemberKind {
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
    pub origin: Origin,
    pub hello: Hello,
    pub player: Option<PlayerId>,
    pub kind: MemberKind,
    pub request: JoinRequest,
    pub round_trip: Option<Millis>,
    /// Of the protocol that it speaks.
    pub version: u32,
    /// What a seat in a booked room is kept for.
    pub secret: SecretHash,
    /// No password or kick keeps the host out.
    pub is_host: bool,
}

impl Arrival {
    /// A guest in this very program.
    pub fn new(conn: ConnId, hello: Hello, request: JoinRequest) -> Self {
        let (origin, kind) = (Origin::SAME_PROGRAM, MemberKind::Visitor);
        Self {
            secret: hello.token.into(),
            is_host: false,
            conn,
            origin,
            hello,
            player: None,
            kind,
            request,
            round_trip: None,
            version: VERSION,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    Request(ConnId, ClientMessage),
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
    /// The host, on this connection, becomes the owner.
    TakeOver(ConnId),
    /// With the time until which the tournament waits for the two.
    Rebook(Booking, Option<Time>),
    /// The server is stopping: no more matches start.
    Drain,
    /// The server stops now.
    Abort,
}

#[derive(Clone, Debug)]
pub enum Recorded {
    /// With each seat's rating before and after, if it is rated.
    Yes(Option<Box<[[Rating; 2]; 2]>>),
    /// The store is taking long enough for people to wonder.
    Soon,
    /// With what holds it up. `Yes` is to follow.
    NotYet(String),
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
