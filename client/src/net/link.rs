//! A session with a server that connects again by itself.

use std::{
    task::{Context, Poll},
    time::Duration,
};

use minoduel_shared::{
    Time,
    lockstep::Session,
    protocol::{ClientMessage, ProtocolError, ServerMessage},
};
use tokio::{
    sync::mpsc,
    task::JoinHandle,
    time::{Instant, sleep, sleep_until},
};

use super::{Address, Connection, LinkError, connection::NETWORK_TIMEOUT};

const MIN_RETRY_DELAY: Duration = Duration::from_millis(50);
/// Time off the link comes out of the lag allowance, so retries never get rare.
const MAX_RETRY_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub enum LinkEvent {
    /// Each connection has its own channel, so nothing meant for an old one reaches it.
    Up(mpsc::UnboundedSender<Vec<ClientMessage>>),
    Message(ServerMessage),
    /// The link tries again unless the error is final.
    Down(LinkError),
}

pub struct Link {
    pub session: Session,
    events: mpsc::Receiver<LinkEvent>,
    outgoing: Option<mpsc::UnboundedSender<Vec<ClientMessage>>>,
}

impl Link {
    /// Starts from `open`, or by connecting. The task ends after the link is dropped, once it has
    /// sent what it was given.
    pub fn start(
        session: Session,
        address: Address,
        open: Option<Connection>,
    ) -> (Self, JoinHandle<()>) {
        let (link, events) = Self::detached(session);
        (link, tokio::spawn(keep_connected(address, open, events)))
    }

    /// A link, and the channel by which something tells it what happens.
    pub fn detached(session: Session) -> (Self, mpsc::Sender<LinkEvent>) {
        let (sender, events) = mpsc::channel(64);
        (Self { session, events, outgoing: None }, sender)
    }

    pub fn poll_event(&mut self, task: &mut Context<'_>) -> Poll<LinkEvent> {
        match self.events.poll_recv(task) {
            Poll::Ready(Some(event)) => Poll::Ready(event),
            Poll::Ready(None) | Poll::Pending => Poll::Pending,
        }
    }

    /// Tells the session what has happened.
    pub fn apply(&mut self, now: Time, event: &LinkEvent) -> Result<(), ProtocolError> {
        match event {
            LinkEvent::Up(outgoing) => {
                self.outgoing = Some(outgoing.clone());
                self.session.connected();
            }
            LinkEvent::Message(message) => self.session.handle(now, message)?,
            LinkEvent::Down(_) => {
                self.outgoing = None;
                self.session.disconnected();
            }
        }
        Ok(())
    }

    /// Ends the connection, and makes no other.
    pub fn close(&mut self) {
        self.outgoing = None;
        self.events = mpsc::channel(1).1;
        self.session.disconnected();
    }

    /// Ends the ticks that are due, and sends what the session has to say.
    pub fn flush(&mut self, now: Time) {
        let messages = self.session.take_messages(now);
        if let Some(outgoing) = self.outgoing.as_ref().filter(|_| !messages.is_empty()) {
            // If this fails, `Down` is on its way.
            let _ = outgoing.send(messages);
        }
    }
}

async fn keep_connected(
    address: Address,
    mut open: Option<Connection>,
    events: mpsc::Sender<LinkEvent>,
) {
    let mut retry = MIN_RETRY_DELAY;
    loop {
        let began = Instant::now();
        let connection = match open.take() {
            Some(connection) => Ok(connection),
            None => tokio::select! {
                connection = Connection::open(&address) => connection,
                () = events.closed() => return,
            },
        };
        let error = match connection {
            Ok(connection) => match relay(connection, &events).await {
                Ok(()) => return,
                Err(error) => error,
            },
            Err(error) => error,
        };
        let is_final = error.is_final();
        if events.send(LinkEvent::Down(error)).await.is_err() || is_final {
            return;
        }
        retry = if began.elapsed() > MAX_RETRY_DELAY {
            MIN_RETRY_DELAY
        } else {
            (retry * 2).min(MAX_RETRY_DELAY)
        };
        tokio::select! {
            () = sleep(retry) => {}
            () = events.closed() => return,
        }
    }
}

/// Carries messages both ways until the link is dropped or the connection fails.
async fn relay(
    mut connection: Connection,
    events: &mpsc::Sender<LinkEvent>,
) -> Result<(), LinkError> {
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    // If nobody listens, `outgoing` closes too.
    let _ = events.send(LinkEvent::Up(sender)).await;
    let mut silence = std::pin::pin!(sleep_until(Instant::now() + NETWORK_TIMEOUT));
    loop {
        tokio::select! {
            biased;
            messages = outgoing.recv() => match messages {
                Some(messages) => connection.send(&messages).await?,
                None => break,
            },
            message = connection.receive() => {
                silence.as_mut().reset(Instant::now() + NETWORK_TIMEOUT);
                // If nobody listens, `outgoing` closes too.
                let _ = events.send(LinkEvent::Message(message?)).await;
            }
            () = &mut silence => return Err(LinkError::Silent(connection.address().clone())),
        }
    }
    connection.close().await;
    Ok(())
}
