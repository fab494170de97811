//! Keeps a socket open for a session, and carries messages between the two.

use std::task::{Context, Poll, ready};

use minoduel_session::Session;
use minoduel_shared::{
    Time,
    protocol::{ClientMessage, ServerInfo, ServerKey},
};
use tokio::{sync::mpsc, task::JoinHandle};

use super::{LinkError, Socket};
use crate::address::Address;

#[derive(Debug)]
pub enum SocketEvent {
    Opened(ServerKey, ServerInfo),
    /// A message, decrypted.
    Received(Vec<u8>),
    Closed(LinkError),
}

/// The far ends of one socket's channels.
pub struct SocketEnds {
    pub events: mpsc::Sender<SocketEvent>,
    pub outgoing: mpsc::UnboundedReceiver<Vec<ClientMessage>>,
}

/// Each socket has channels of its own, so nothing meant for an old one reaches it.
struct Channels {
    /// Which of the session's sockets it is, once the session has been asked.
    number: Option<u32>,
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
        let channels = Some(Channels { number: None, events: events.1, outgoing: outgoing.0 });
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
        channels.number = channels.number.or(session.socket());
        match ready!(channels.events.poll_recv(task))
            .unwrap_or(SocketEvent::Closed(LinkError::Lost))
        {
            SocketEvent::Opened(key, info) => session.connected(now, key, info),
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
        let (messages, wanted) = (session.take_messages(now), session.socket());
        if let Some(channels) = &mut self.channels {
            if !messages.is_empty() {
                // If this fails, the news that the socket has closed is on its way.
                let _ = channels.outgoing.send(messages);
            }
            channels.number = channels.number.or(wanted);
            if wanted.is_some() && channels.number == wanted {
                return;
            }
        }
        match wanted {
            Some(_) => *self = Self::start(self.address.clone(), None),
            None => self.channels = None,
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
    let mut event = Some(SocketEvent::Opened(socket.key, socket.info.clone()));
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
