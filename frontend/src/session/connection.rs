//! The state of the connection to a server, and when to try again.

use std::time::Duration;

use minoduel_shared::Time;

use super::{Event, heartbeat::Heartbeat};

const MIN_RETRY_DELAY: Duration = Duration::from_millis(50);
/// Time off the link comes out of the lag allowance, so retries never get rare.
const MAX_RETRY_DELAY: Duration = Duration::from_secs(1);

/// The connection, as a person would be told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status<'a> {
    Connecting,
    Online,
    /// With what went wrong last.
    Reconnecting(&'a str),
    Failed(&'a str),
}

/// How far a socket has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handshake {
    AwaitingWelcome,
    AwaitingNameToken,
    Done,
}

#[derive(Debug)]
enum State {
    /// The front end is opening a socket.
    Opening,
    Open(Handshake, Heartbeat),
    Retrying {
        at: Time,
    },
    Failed(String),
}

#[derive(Debug)]
struct Outage {
    since: Time,
    reason: String,
}

#[derive(Debug)]
pub(super) struct Connection {
    state: State,
    /// From losing the connection until the next welcome.
    outage: Option<Outage>,
    attempt_began: Time,
    retry_delay: Duration,
    /// The longest outage to wait out.
    pub max_outage: Duration,
}

impl Connection {
    pub fn new(now: Time) -> Self {
        Self {
            state: State::Opening,
            outage: None,
            attempt_began: now,
            retry_delay: MIN_RETRY_DELAY,
            max_outage: Duration::MAX,
        }
    }

    pub fn opened(&mut self, now: Time) {
        if self.wants_socket() {
            self.state = State::Open(Handshake::AwaitingWelcome, Heartbeat::new(now));
        }
    }

    pub fn reach(&mut self, stage: Handshake) {
        if let State::Open(handshake, _) = &mut self.state {
            (*handshake, self.outage) = (stage, None);
        }
    }

    /// Plans the next attempt, or gives up.
    pub fn lost(&mut self, now: Time, reason: String) -> Option<Event> {
        if !self.wants_socket() {
            return None;
        }
        let began = self.outage.as_ref().map(|outage| outage.since);
        if began.is_some_and(|since| now.saturating_sub(since) > self.max_outage) {
            return self.fail(reason);
        }
        self.retry_delay = match now.saturating_sub(self.attempt_began) > MAX_RETRY_DELAY {
            true => MIN_RETRY_DELAY,
            false => (2 * self.retry_delay).min(MAX_RETRY_DELAY),
        };
        self.state = State::Retrying { at: now + self.retry_delay };
        self.outage = Some(Outage { since: began.unwrap_or(now), reason: reason.clone() });
        began.is_none().then_some(Event::ConnectionLost { reason })
    }

    /// Gives up for good. The first reason stands.
    pub fn fail(&mut self, reason: String) -> Option<Event> {
        (!matches!(self.state, State::Failed(_))).then(|| {
            self.state = State::Failed(reason.clone());
            Event::Failed { reason }
        })
    }

    pub fn retry_if_due(&mut self, now: Time) {
        if matches!(self.state, State::Retrying { at } if at <= now) {
            (self.state, self.attempt_began) = (State::Opening, now);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        match &self.state {
            State::Open(_, heartbeat) => Some(heartbeat.deadline()),
            State::Retrying { at } => Some(*at),
            State::Opening | State::Failed(_) => None,
        }
    }

    pub fn wants_socket(&self) -> bool {
        matches!(self.state, State::Opening | State::Open(..))
    }

    pub fn handshake(&self) -> Option<Handshake> {
        if let State::Open(handshake, _) = self.state { Some(handshake) } else { None }
    }

    /// Whether requests can be sent.
    pub fn is_ready(&self) -> bool {
        self.handshake() == Some(Handshake::Done)
    }

    pub fn heartbeat(&self) -> Option<&Heartbeat> {
        if let State::Open(_, heartbeat) = &self.state { Some(heartbeat) } else { None }
    }

    pub fn heartbeat_mut(&mut self) -> Option<&mut Heartbeat> {
        if let State::Open(_, heartbeat) = &mut self.state { Some(heartbeat) } else { None }
    }

    pub fn status(&self) -> Status<'_> {
        match (&self.state, &self.outage) {
            (State::Failed(reason), _) => Status::Failed(reason),
            (_, Some(outage)) => Status::Reconnecting(&outage.reason),
            (State::Open(Handshake::AwaitingNameToken | Handshake::Done, _), None) => {
                Status::Online
            }
            (_, None) => Status::Connecting,
        }
    }
}
