//! A short visit to a server, only to ask what is on it.

use std::future::poll_fn;

use minoduel_frontend::session::{Event, Session};
use minoduel_platform::clock;
use minoduel_shared::protocol::{
    ClientMessage, Hello, Name, RoomList, RoomSummary, Sentence, ServerId, Token,
};
use tokio::time::timeout;

use super::{Address, Link, LinkError, Socket, socket::NETWORK_TIMEOUT};

pub struct Query {
    link: Link,
    session: Session,
}

impl Query {
    /// Says hello, and waits for the welcome.
    pub async fn start(socket: Socket) -> Result<Self, LinkError> {
        Self::start_as(socket, Name::lossy("visitor")).await
    }

    pub async fn start_as(socket: Socket, name: Name) -> Result<Self, LinkError> {
        let hello = Hello { name, token: Token(rand::random()), bot: true };
        let session = Session::new(clock::now(), hello, None);
        let mut query = Self { link: Link::start(socket.address().clone(), Some(socket)), session };
        query.wait_for(|event| (event == Event::Connected).then_some(())).await?;
        Ok(query)
    }

    pub fn address(&self) -> &Address {
        self.link.address()
    }

    pub fn server_name(&self) -> &str {
        self.session.welcome().map_or("", |welcome| &welcome.name)
    }

    pub fn server_id(&self) -> Option<ServerId> {
        self.session.welcome()?.id
    }

    /// Claims the name that it started as. Gives why it is a guest, if it is.
    pub async fn claim(&mut self, token: Token) -> Result<Option<Sentence>, LinkError> {
        self.session.send(ClientMessage::Claim(token));
        self.wait_for(
            |event| if let Event::Identified { guest } = event { Some(guest) } else { None },
        )
        .await
    }

    pub async fn rooms(&mut self, offset: u32) -> Result<RoomList<RoomSummary>, LinkError> {
        self.session.send(ClientMessage::ListRooms { offset });
        self.wait_for(|event| if let Event::Rooms(page) = event { Some(page) } else { None }).await
    }

    pub async fn close(mut self) {
        if let Some(task) = self.link.close() {
            // A panic there has been reported already.
            let _ = task.await;
        }
    }

    async fn wait_for<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> Result<T, LinkError> {
        let Self { link, session } = self;
        let waiting = async {
            loop {
                link.flush(clock::now(), session);
                match session.poll_event() {
                    Some(Event::Failed { reason } | Event::ConnectionLost { reason }) => {
                        return Err(LinkError::Stated(Sentence::lossy(&reason)));
                    }
                    Some(Event::Refused(why)) => return Err(LinkError::Stated(why.text)),
                    Some(event) => {
                        if let Some(answer) = pick(event) {
                            return Ok(answer);
                        }
                    }
                    None => poll_fn(|task| link.poll(task, clock::now(), session)).await,
                }
            }
        };
        let answered = timeout(NETWORK_TIMEOUT, waiting).await;
        answered.unwrap_or_else(|_| Err(LinkError::Silent(self.address().clone())))
    }
}
