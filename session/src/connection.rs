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

#[derive(Debug)]
enum State {
    /// The front end is opening a socket.
    Opening,
    /// The socket is open, and the front end is looking for its secrets.
    AwaitingHello(Heartbeat),
    AwaitingWelcome(Heartbeat),
    Ready(Heartbeat),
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
    /// Each attempt has its own.
    socket: u32,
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
            socket: 0,
            outage: None,
            attempt_began: now,
            retry_delay: MIN_RETRY_DELAY,
            max_outage: Duration::MAX,
        }
    }

    /// Wants a new socket, whatever has happened to the last.
    pub fn restart(&mut self, now: Time) {
        let (socket, max_outage) = (self.socket.wrapping_add(1), self.max_outage);
        *self = Self { socket, max_outage, ..Self::new(now) };
    }

    pub fn opened(&mut self, now: Time) {
        self.state = State::AwaitingHello(Heartbeat::new(now));
    }

    pub fn said_hello(&mut self) {
        if let State::AwaitingHello(heartbeat) = &self.state {
            self.state = State::AwaitingWelcome(heartbeat.clone());
        }
    }

    pub fn welcomed(&mut self) {
        if let State::AwaitingWelcome(heartbeat) = &self.state {
            (self.state, self.outage) = (State::Ready(heartbeat.clone()), None);
        }
    }

    /// Plans the next attempt, or gives up.
    pub fn lost(&mut self, now: Time, reason: String) -> Option<Event> {
        self.socket()?;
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
            self.socket = self.socket.wrapping_add(1);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        match &self.state {
            State::AwaitingWelcome(heartbeat) | State::Ready(heartbeat) => {
                Some(heartbeat.deadline())
            }
            State::Retrying { at } => Some(*at),
            State::Opening | State::AwaitingHello(_) | State::Failed(_) => None,
        }
    }

    pub fn socket(&self) -> Option<u32> {
        match self.state {
            State::Retrying { .. } | State::Failed(_) => None,
            _ => Some(self.socket),
        }
    }

    pub fn awaits_hello(&self) -> bool {
        matches!(self.state, State::AwaitingHello(_))
    }

    /// Whether requests can be sent.
    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready(_))
    }

    pub fn heartbeat(&self) -> Option<&Heartbeat> {
        match &self.state {
            State::AwaitingWelcome(heartbeat) | State::Ready(heartbeat) => Some(heartbeat),
            _ => None,
        }
    }

    pub fn heartbeat_mut(&mut self) -> Option<&mut Heartbeat> {
        match &mut self.state {
            State::AwaitingWelcome(heartbeat) | State::Ready(heartbeat) => Some(heartbeat),
            _ => None,
        }
    }

    pub fn status(&self) -> Status<'_> {
        match (&self.state, &self.outage) {
            (State::Failed(reason), _) => Status::Failed(reason),
            (_, Some(outage)) => Status::Reconnecting(&outage.reason),
            (State::Ready(_), None) => Status::Online,
            (_, None) => Status::Connecting,
        }
    }
}
