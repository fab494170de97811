//! Keeps a socket open for a session, and carries messages between the two.

use std::task::{Context, Poll, ready};

use minoduel_frontend::session::Session;
use minoduel_shared::{Time, protocol::ClientMessage};
use tokio::{sync::mpsc, task::JoinHandle};
use tokio_tungstenite::tungstenite::Bytes;

use super::{Address, LinkError, Socket};

#[derive(Debug)]
pub enum SocketEvent {
    /// With the protocol's version.
    Opened(u32),
    Received(Bytes),
    Closed(LinkError),
}

/// The far ends of one socket's channels.
pub struct SocketEnds {
    pub events: mpsc::Sender<SocketEvent>,
    pub outgoing: mpsc::UnboundedReceiver<Vec<ClientMessage>>,
}

/// Each socket has channels of its own, so nothing meant for an old one reaches it.
struct Channels {
    events: mpsc::Receiver<SocketEvent>,
    outgoing: mpsc::UnboundedSender<Vec<ClientMessage>>,
}

pub struct Link {
    address: Address,
    channels: Option<Channels>,
    task: Option<JoinHandle<()>>,
}

impl Link {
    /// Starts from a socket that is `open`, or by connecting.
    pub fn start(address: Address, open: Option<Socket>) -> Self {
        let (mut link, ends) = Self::with_channels(address);
        link.task = Some(tokio::spawn(run_socket(link.address.clone(), open, ends)));
        link
    }

    /// A link whose first socket is whatever holds the other ends.
    pub fn with_channels(address: Address) -> (Self, SocketEnds) {
        let (events, outgoing) = (mpsc::channel(64), mpsc::unbounded_channel());
        let channels = Some(Channels { events: events.1, outgoing: outgoing.0 });
        (
            Self { address, channels, task: None },
            SocketEnds { events: events.0, outgoing: outgoing.1 },
        )
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Tells the session the next thing that happens on the socket.
    pub fn poll(&mut self, task: &mut Context<'_>, now: Time, session: &mut Session) -> Poll<()> {
        let Some(channels) = &mut self.channels else { return Poll::Pending };
        match ready!(channels.events.poll_recv(task))
            .unwrap_or(SocketEvent::Closed(LinkError::Lost))
        {
            SocketEvent::Opened(version) => {
                session.set_version(version);
                session.connected(now);
            }
            SocketEvent::Received(bytes) => session.receive(now, &bytes),
            SocketEvent::Closed(error) => {
                self.channels = None;
                match error.is_final() {
                    true => session.fail(error.to_string()),
                    false => session.disconnected(now, error.to_string()),
                }
            }
        }
        Poll::Ready(())
    }

    /// Sends what the session has to say, and opens or closes the socket as it wants.
    pub fn flush(&mut self, now: Time, session: &mut Session) {
        let messages = session.take_messages(now);
        match (&self.channels, session.wants_socket()) {
            (Some(channels), true) if !messages.is_empty() => {
                // If this fails, the news that the socket has closed is on its way.
                let _ = channels.outgoing.send(messages);
            }
            (Some(_), true) => {}
            (None, true) => *self = Self::start(self.address.clone(), None),
            (_, false) => self.channels = None,
        }
    }

    /// Closes the socket. The task ends once it has sent what it was given.
    pub fn close(&mut self) -> Option<JoinHandle<()>> {
        self.channels = None;
        self.task.take()
    }
}

async fn run_socket(address: Address, open: Option<Socket>, mut ends: SocketEnds) {
    let socket = match open {
        Some(socket) => Ok(socket),
        None => tokio::select! {
            socket = Socket::open(&address) => socket,
            () = ends.events.closed() => return,
        },
    };
    if let Err(error) = async { relay(socket?, &mut ends).await }.await {
        // The link may have been closed meanwhile.
        let _ = ends.events.send(SocketEvent::Closed(error)).await;
    }
}

/// Carries messages both ways until the link closes or the socket fails.
async fn relay(mut socket: Socket, ends: &mut SocketEnds) -> Result<(), LinkError> {
    let mut event = Some(SocketEvent::Opened(socket.version));
    loop {
        if let Some(event) = event.take() {
            // If nobody listens, `outgoing` closes too, after what is still to be sent.
            let _ = ends.events.send(event).await;
        }
        tokio::select! {
            biased;
            messages = ends.outgoing.recv() => match messages {
                Some(messages) => socket.send(&messages).await?,
                None => break,
            },
            bytes = socket.receive() => event = Some(SocketEvent::Received(bytes?)),
        }
    }
    socket.close().await;
    Ok(())
}
