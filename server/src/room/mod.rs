//! One room, as a state machine: commands and the time in, outputs and a deadline out.

mod active_match;
mod broadcaster;
mod matches;
mod publish;
mod requests;
mod roster;
mod runner;
mod seating;
mod settings;

use std::{sync::Arc, time::Duration};

use minoduel_shared::{
    Time,
    bot::Level,
    engine::Handicap,
    lockstep::Referee,
    protocol::{
        Anonymous, ClientMessage, Hello, JoinRequest, Line, MatchResult, Millis, Name, Rating,
        Role, ServerMessage,
    },
    timing::Timing,
    versus::Seat,
};

use rand::{SeedableRng, rngs::StdRng};

pub(crate) use runner::{Directory, RoomServices};
use {
    active_match::ActiveMatch, roster::MemberId, roster::Roster, seating::Seating,
    settings::RoomSettings,
};
pub use {
    active_match::FinishedMatch,
    publish::{Interest, Listing},
    runner::{RoomHandle, RoomId, RoomTask, Timer},
};

use crate::{
    rate_limiter::RateLimiter,
    refusal::{Refusal, notice},
    store::PlayerId,
};

/// Names one connection. A client that connects again has a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConnId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Visitor,
    /// Goes wherever a match is on, and so never owns a room.
    Follower,
    /// One of the server's own bots, which stays only while there is a visitor.
    Bot,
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
    pub hello: Hello,
    pub player: Option<PlayerId>,
    pub kind: MemberKind,
    pub request: JoinRequest,
    pub round_trip: Option<Millis>,
}

#[derive(Clone, Debug)]
pub enum Command {
    Request(ConnId, ClientMessage),
    RoundTrip(ConnId, Millis),
    /// The connection has missed messages, and needs everything again.
    Refresh(ConnId),
    /// The connection has ended, perhaps by accident.
    Gone(ConnId),
    /// The store has answered about the match that has ended.
    Recorded(Recorded),
    /// The server is stopping: no more matches start.
    Drain,
    /// The server stops now.
    Abort,
}

#[derive(Clone, Debug)]
pub enum Recorded {
    /// With each seat's rating before and after, if it is rated.
    Yes(Option<Box<[[Rating; 2]; 2]>>),
    /// With what went wrong, if it should have been.
    No(Option<Box<Refusal>>),
}

#[derive(Debug)]
pub enum Output {
    Send(Arc<[ConnId]>, ServerMessage),
    /// The connection is no longer in the room.
    Release(ConnId),
    Close(ConnId, Refusal),
    AddBot {
        level: Level,
        asked_by: ConnId,
    },
    Started([Name; 2]),
    /// To be stored. The result waits for [`Command::Recorded`].
    Record(Box<FinishedMatch>),
    Ended([Name; 2], MatchResult),
}

/// The same for every room of a server.
#[derive(Debug)]
pub struct RoomLimits {
    pub lag_allowance: Duration,
    pub spectators: u32,
    pub timing: Timing,
}

#[derive(Debug)]
pub struct Room {
    name: Name,
    password: Option<Line>,
    limits: Arc<RoomLimits>,
    settings: RoomSettings,
    roster: Roster,
    seating: Seating,
    /// The match in play, or the last one.
    active: Option<Box<ActiveMatch>>,
    /// The source of match ids and seeds. Those so far must not tell the next.
    random: Box<StdRng>,
    draining: bool,
    chat_limiter: RateLimiter,
    publishing: publish::Schedule,
    /// The pair who have been told that a guest's match is unrated.
    warned: Option<[MemberId; 2]>,
    /// Everyone who is connected, the players first. It is listed again after any change.
    audience: Option<Arc<[ConnId]>>,
    outputs: Vec<Output>,
}

impl Room {
    /// An empty room, with the password and the settings of the request that names it first.
    pub fn new(
        name: Name,
        request: &JoinRequest,
        limits: Arc<RoomLimits>,
        entropy: u64,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            name,
            password: request.password.clone(),
            limits,
            settings: RoomSettings::default().with(&request.setup)?,
            roster: Roster::default(),
            seating: Seating::default(),
            active: None,
            random: Box::new(StdRng::seed_from_u64(entropy)),
            draining: false,
            chat_limiter: requests::room_chat_limiter(),
            publishing: publish::Schedule::default(),
            warned: None,
            audience: None,
            outputs: Vec::new(),
        })
    }

    /// Lets someone in, or back to the place that their token or their name holds.
    pub fn enter(&mut self, now: Time, arrival: Arrival) -> Result<(), Refusal> {
        self.advance(now);
        let (conn, role) = (arrival.conn, arrival.request.role);
        let wishes = arrival.request.setup.clone();
        let known = self.roster.by_token(arrival.hello.token);
        let id = match known.or_else(|| self.roster.absent_self(&arrival)) {
            // It was held up on its way in, and the client has given it up for another.
            Some(id) if self.roster[id].conn > Some(conn) => return Err(Refusal::Replaced),
            Some(id) => {
                if let Some(old) = self.roster.reconnect(id, &arrival).filter(|&old| old != conn) {
                    self.outputs.push(Output::Close(old, Refusal::Replaced));
                }
                id
            }
            None => self.admit(arrival)?,
        };
        let queued = if role == Role::Play { self.seating.enqueue(id) } else { Ok(()) };
        self.seat_the_queue(now);
        self.changed();
        self.catch_up(now, id);
        if let Err(refusal) = queued {
            self.send(conn, ServerMessage::Refused(refusal.notice()));
        }
        if let Some(text) = self.settings.overrides(&wishes) {
            self.send(conn, ServerMessage::Notice(notice("overridden", &text)));
        }
        self.advance(now);
        Ok(())
    }

    fn admit(&mut self, arrival: Arrival) -> Result<MemberId, Refusal> {
        let gets_seat = arrival.request.role == Role::Play && self.seating.taken() < 2;
        let invited = arrival.kind == MemberKind::Bot || self.password.is_none();
        if !invited && arrival.request.password != self.password {
            Err(Refusal::Password)
        } else if !gets_seat && !self.takes_spectators() {
            Err(Refusal::TooManySpectators(self.limits.spectators))
        } else {
            Ok(self.roster.add(arrival))
        }
    }

    pub fn handle(&mut self, now: Time, command: Command) {
        self.advance(now);
        match command {
            Command::Request(conn, message) => {
                if let Some(id) = self.roster.by_conn(conn)
                    && let Err(refusal) = self.request(now, id, message)
                {
                    self.send(conn, ServerMessage::Refused(refusal.notice()));
                }
            }
            Command::RoundTrip(conn, round_trip) => self.set_round_trip(conn, round_trip),
            Command::Refresh(conn) => match self.roster.by_conn(conn) {
                Some(id) => self.catch_up(now, id),
                None => self.send(conn, ServerMessage::Left(Refusal::Removed.notice())),
            },
            Command::Gone(conn) => self.disconnect(now, conn),
            Command::Recorded(recorded) => self.announce_result(recorded),
            Command::Drain => self.draining = true,
            Command::Abort => {
                if let Some(active) = &mut self.active {
                    active.referee.abort(now);
                }
            }
        }
        self.advance(now);
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        self.run_match(now);
        while let Some((_, id)) = self.next_to_expire().filter(|&(at, _)| at <= now) {
            if self.seating.is_seated(id)
                || self.roster[id].is_dormant
                || !self.seating.has_place(id)
            {
                self.remove(now, id, None);
            } else {
                self.roster.make_dormant(now, id);
                self.changed();
            }
        }
        if !self.roster.has_visitor() {
            while let Some(id) = self.roster.dependant() {
                self.remove(now, id, Some(Refusal::RoomClosed));
            }
        }
        if !self.is_playing() {
            self.unseat_the_late(now);
            self.seat_the_queue(now);
            self.start_match(now);
        }
        self.publish_if_due(now);
    }

    pub fn deadline(&self) -> Option<Time> {
        let deadlines = [
            self.active.as_ref().and_then(|active| active.referee.deadline()),
            self.next_to_expire().map(|(at, _)| at),
            self.seating.deadline(),
            self.publishing.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn is_empty(&self) -> bool {
        self.roster.len() == 0
    }

    /// The referee of the match in play, or of the last one.
    pub fn referee(&self) -> Option<&Referee> {
        self.active.as_ref().map(|active| &active.referee)
    }

    fn is_playing(&self) -> bool {
        self.active.as_ref().is_some_and(|active| active.result.is_none())
    }

    /// The seat in which this member is playing a match now.
    fn playing_seat(&self, id: MemberId) -> Option<Seat> {
        self.active.as_ref().filter(|active| active.referee.verdict().is_none())?.seat_of(id)
    }

    fn takes_spectators(&self) -> bool {
        self.spectators() + self.roster.tvs() < self.limits.spectators
    }

    fn is_anyone_waiting(&self) -> bool {
        self.seating.queue().any(|id| !self.roster[id].is_dormant)
    }

    fn spectators(&self) -> u32 {
        (self.roster.len() - self.seating.taken()) as u32
    }

    /// The next absent member to lose their place. In a match, the lag allowance decides instead.
    fn next_to_expire(&self) -> Option<(Time, MemberId)> {
        self.roster.absent().find(|&(_, id)| self.playing_seat(id).is_none())
    }

    fn disconnect(&mut self, now: Time, conn: ConnId) {
        match self.roster.by_conn(conn) {
            Some(id) if self.seating.has_place(id) => {
                self.roster.disconnect(now, id);
                self.seating.set_ready(id, false);
                self.outputs.push(Output::Release(conn));
                self.changed();
            }
            Some(id) => self.remove(now, id, None),
            None => {}
        }
    }

    /// Takes a member out of the room, and tells them `why` unless it was their own doing.
    fn remove(&mut self, now: Time, id: MemberId, why: Option<Refusal>) {
        self.stand_up(now, id);
        if let Some(conn) = self.roster.remove(id) {
            if let Some(why) = why {
                self.send(conn, ServerMessage::Left(why.notice()));
            }
            self.outputs.push(Output::Release(conn));
        }
    }

    /// Gives up a member's seat or place in the queue, and with it any match that they are in.
    fn stand_up(&mut self, now: Time, id: MemberId) {
        self.forfeit(now, id);
        self.seating.remove(id);
        self.changed();
    }

    fn forfeit(&mut self, now: Time, id: MemberId) {
        if let (Some(seat), Some(active)) = (self.playing_seat(id), &mut self.active) {
            active.referee.forfeit(now, seat);
            self.run_match(now);
        }
    }

    fn unseat_the_late(&mut self, now: Time) {
        while let Some(id) = self.seating.late(now) {
            self.stand_up(now, id);
            let text = "you did not say ready in time, and lost your seat";
            self.send_to(id, ServerMessage::Notice(notice("not_ready", text)));
            // If that empties the queue, the other seat is no longer keeping anyone waiting.
            self.seat_the_queue(now);
        }
    }

    fn seat_the_queue(&mut self, now: Time) {
        if self.is_playing() {
            return;
        }
        while let Some(id) = self.seating.call_next(now, |id| self.roster[id].conn.is_some()) {
            if self.roster[id].handicap != Handicap::default() {
                self.revise();
            }
            self.changed();
        }
        if self.seating.update_timers(now, self.is_anyone_waiting()) {
            self.changed();
        }
    }

    /// The settings are no longer those that anyone said ready to.
    fn revise(&mut self) {
        self.settings.revision = self.settings.revision.wrapping_add(1);
        self.seating.unready_all();
        self.changed();
    }
}

#[cfg(test)]
mod tests;
