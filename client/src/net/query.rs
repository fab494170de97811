//! A short visit to a server, to ask what is on it or to give one order.

use std::{future::poll_fn, time::Duration};

use anyhow::Context;
use minoduel_frontend::{
    session::{Event, Session},
    tournament::TournamentInfo,
    wording,
};
use minoduel_platform::clock;
use minoduel_shared::protocol::{
    ClientMessage, Credentials, Following, Hello, Name, Person, Preview, RoomList, RoomSummary,
    Sentence, ServerId, Token, TournamentRequest, TournamentSummary,
};
use tokio::time::timeout;

use super::{Address, Link, LinkError, Socket, socket::NETWORK_TIMEOUT};

/// The server limits how fast it is asked.
const PAGE_INTERVAL: Duration = Duration::from_millis(100);

/// To what an organiser or the host asks.
pub enum Answer {
    Done(Sentence),
    Preview(Preview),
    People(Vec<Person>),
}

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

    pub fn with(mut self, credentials: Credentials) -> Self {
        self.session.set_credentials(credentials);
        self
    }

    pub fn server_has_tournaments(&self) -> bool {
        self.session.server_has_tournaments()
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
        self.ask_for_page(offset, ClientMessage::ListRooms { offset }).await;
        self.wait_for(|event| if let Event::Rooms(page) = event { Some(page) } else { None }).await
    }

    async fn ask_for_page(&mut self, offset: u32, request: ClientMessage) {
        if offset > 0 {
            tokio::time::sleep(PAGE_INTERVAL).await;
        }
        self.session.send(request);
    }

    pub async fn ask(&mut self, request: ClientMessage) -> Result<Answer, LinkError> {
        self.session.send(request);
        self.wait_for(|event| match event {
            Event::Done(text) => Some(Answer::Done(text)),
            Event::Preview(preview) => Some(Answer::Preview(preview)),
            Event::People(people) => Some(Answer::People(people)),
            _ => None,
        })
        .await
    }

    pub async fn tournaments(&mut self) -> Result<Vec<TournamentSummary>, LinkError> {
        let mut all = Vec::new();
        loop {
            let offset = all.len() as u32;
            self.ask_for_page(
                offset,
                ClientMessage::Tournament(TournamentRequest::List { offset }),
            )
            .await;
            let page = self
                .wait_for(
                    |event| if let Event::Tournaments(page) = event { Some(page) } else { None },
                )
                .await?;
            all.extend(page.rows.into_iter().map(|(summary, _)| summary));
            if all.len() == offset as usize || all.len() >= page.total as usize {
                return Ok(all);
            }
        }
    }

    /// With no name, the present one, or else the latest.
    pub async fn tournament(&mut self, name: Option<Name>) -> anyhow::Result<&TournamentInfo> {
        if self.follow(name).await?.is_none() {
            let latest = self.tournaments().await?.into_iter().next();
            self.follow(Some(latest.context(wording::NO_TOURNAMENT)?.name)).await?;
        }
        self.session.tournament().context(wording::NO_TOURNAMENT)
    }

    async fn follow(&mut self, name: Option<Name>) -> anyhow::Result<Option<&TournamentInfo>> {
        self.session.follow(Some(Following { name, wants_boards: false }));
        let answer = self.wait_for(|event| match event {
            Event::TournamentChanged { .. } => Some(Ok(())),
            Event::NoSuchTournament(name) => {
                Some(Err(anyhow::anyhow!(wording::no_such_tournament(&name))))
            }
            _ => None,
        });
        answer.await?.map(|()| self.session.tournament())
    }

    pub async fn export(&mut self, name: Option<Name>, is_csv: bool) -> anyhow::Result<String> {
        let (mut file, mut digest) = (Vec::new(), None);
        loop {
            let offset = file.len() as u32;
            let request = TournamentRequest::Export { name: name.clone(), is_csv, offset };
            self.ask_for_page(offset, ClientMessage::Tournament(request)).await;
            let chunk = self
                .wait_for(|event| if let Event::Export(chunk) = event { Some(chunk) } else { None })
                .await?;
            let is_same = *digest.get_or_insert(chunk.digest) == chunk.digest;
            anyhow::ensure!(
                is_same,
                "the tournament changed while it was being read; try again, or pause it first"
            );
            file.extend(chunk.bytes);
            if file.len() == offset as usize || file.len() >= chunk.total as usize {
                return String::from_utf8(file)
                    .context("the server sent something that is not text");
            }
        }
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
