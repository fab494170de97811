//! A short visit to a server, to ask what is on it or to give one order.

use std::{future::poll_fn, time::Duration};

use anyhow::{Context, anyhow, bail};
use minoduel_platform::{clock, folders::Folders};
use minoduel_session::{Event, Login, Session, TournamentInfo};
use minoduel_shared::protocol::{
    ExportChunk, ExportRequest, ExportSubject, FileFormat, Following, GuestReason, Hello, Name,
    Notice, Page, Refusal, Reply, Request, RoomList, Token, TournamentRequest, TournamentSummary,
    Who,
};
use minoduel_words::say;
use tokio::time::timeout;

use super::{Link, LinkError, Socket, socket::NETWORK_TIMEOUT};
use crate::{
    address::Address,
    storage::{load_secrets, save_secrets},
    terminal::report,
};

/// The server limits how fast it is asked.
const PAGE_INTERVAL: Duration = Duration::from_millis(100);
/// For all the chunks of the largest tournament. A dead link is noticed sooner.
const EXPORT_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Query {
    link: Link,
    session: Session,
    /// Where its secrets are, unless it has none.
    folders: Option<Folders>,
    /// Whether it has come to take a name, which is lost if it cannot be filed.
    has_code: bool,
    /// Whether a rename that was waiting for this server has yet to be answered.
    is_renaming: bool,
}

impl Query {
    /// Says hello with what is filed under the server's key, and waits for the welcome.
    pub async fn start(socket: Socket, login: Login) -> anyhow::Result<Self> {
        let has_code = login.code.is_some();
        let session = Session::new(clock::now(), login, None);
        Self { folders: Some(Folders::find()?), has_code, ..Self::new(socket, session) }
            .welcomed()
            .await
    }

    /// The same as a stranger, who has no secrets and files nothing.
    pub async fn start_anonymous(socket: Socket) -> anyhow::Result<Self> {
        let hello = Hello::new(Who::Viewer, Token(rand::random()));
        Self::new(socket, Session::with_hello(clock::now(), hello, None)).welcomed().await
    }

    fn new(socket: Socket, session: Session) -> Self {
        let link = Link::start(socket.address().clone(), Some(socket));
        Self { link, session, folders: None, has_code: false, is_renaming: false }
    }

    async fn welcomed(mut self) -> anyhow::Result<Self> {
        self.wait_for(NETWORK_TIMEOUT, |event| matches!(event, Event::Connected).then_some(()))
            .await?;
        // Later requests could overtake it, and be made under the old name.
        while self.is_renaming {
            self.wait_for(NETWORK_TIMEOUT, |_| Some(())).await?;
        }
        Ok(self)
    }

    pub fn address(&self) -> &Address {
        self.link.address()
    }

    /// For a link that is opened on another device.
    pub fn page_url(&self) -> String {
        let own = self.address();
        match self.session.welcome().and_then(|it| it.address_for_others(&own.to_string())) {
            Some([_, page_url]) => page_url.to_string(),
            None => own.page_url(),
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn server_name(&self) -> &str {
        self.session.server().map_or("", |(_, info)| &info.name)
    }

    /// A refusal is an error.
    pub async fn ask(&mut self, request: impl Into<Request>) -> anyhow::Result<Reply> {
        let asked = self.session.request(request).ok_or(LinkError::Lost)?;
        let answer = self.wait_for(NETWORK_TIMEOUT, |event| match event {
            Event::Answer { id, answer, .. } if id == asked => Some(answer),
            _ => None,
        });
        answer.await?.map_err(|why| self.explain(why))
    }

    /// Someone who has asked for the organiser's name, and not got it, needs more than the refusal.
    fn explain(&self, why: Refusal) -> anyhow::Error {
        match (&why, self.session.identity().and_then(|it| it.guest.as_ref())) {
            (Refusal::NotOrganiser(organiser), Some(GuestReason::NameTaken(asked)))
                if asked == organiser =>
            {
                anyhow!(say!(name_on_other_device, why))
            }
            _ => why.into(),
        }
    }

    async fn ask_for_page(&mut self, offset: u32, request: Request) -> anyhow::Result<Reply> {
        if offset > 0 {
            tokio::time::sleep(PAGE_INTERVAL).await;
        }
        self.ask(request).await
    }

    pub async fn rooms(&mut self, offset: u32) -> anyhow::Result<RoomList> {
        match self.ask_for_page(offset, Request::ListRooms { offset }).await? {
            Reply::Rooms(page) => Ok(page),
            _ => bail!(say!(wrong_reply)),
        }
    }

    /// Up to `limit` rows of a list, page by page.
    pub async fn rows<Row: PartialEq>(
        &mut self,
        limit: usize,
        request: impl Fn(u32) -> Request,
        page_in: impl Fn(Reply) -> Option<Page<Row>>,
    ) -> anyhow::Result<Vec<Row>> {
        let (mut all, mut offset) = (Vec::<Row>::new(), 0);
        loop {
            let page = page_in(self.ask_for_page(offset, request(offset)).await?);
            let Page { total, mut rows, .. } = page.context(say!(wrong_reply))?;
            let count = rows.len();
            offset = offset.saturating_add(count as u32);
            // Rows that are new since the last page push some of that into this one.
            rows.retain(|row| !all.iter().rev().take(count).any(|known| known == row));
            all.extend(rows);
            if count == 0 || offset >= total || all.len() >= limit {
                all.truncate(limit);
                return Ok(all);
            }
        }
    }

    pub async fn tournaments(&mut self) -> anyhow::Result<Vec<TournamentSummary>> {
        let page = |reply| if let Reply::Tournaments(page) = reply { Some(page) } else { None };
        let all = self.rows(usize::MAX, |offset| TournamentRequest::List { offset }.into(), page);
        Ok(all.await?.into_iter().map(|(summary, _)| summary).collect())
    }

    /// With no name, the present one, or else the latest.
    pub async fn tournament(&mut self, name: Option<Name>) -> anyhow::Result<&TournamentInfo> {
        if self.follow(name).await?.is_none() {
            let latest = self.tournaments().await?.into_iter().next();
            self.follow(Some(latest.context(Refusal::NoTournament)?.name)).await?;
        }
        self.session.tournament().context(Refusal::NoTournament)
    }

    async fn follow(&mut self, name: Option<Name>) -> anyhow::Result<Option<&TournamentInfo>> {
        self.session.follow(Some(Following { name, wants_boards: false }));
        let answer = self.wait_for(NETWORK_TIMEOUT, |event| match event {
            Event::TournamentChanged { .. } => Some(Ok(())),
            Event::NoSuchTournament(name) => Some(Err(name)),
            _ => None,
        });
        if let Err(name) = answer.await? {
            let nearest = name.nearest(self.tournaments().await?.iter().map(|it| &it.name));
            bail!(Refusal::NoSuchTournament(name, nearest));
        }
        Ok(self.session.tournament())
    }

    pub async fn export(
        &mut self,
        subject: ExportSubject,
        format: FileFormat,
    ) -> anyhow::Result<String> {
        self.session.fetch_export(ExportRequest::new(subject, format));
        let file = self.wait_for(EXPORT_TIMEOUT, |event| match event {
            Event::Export(_, file) => Some(file),
            _ => None,
        });
        file.await?.map_err(|why| anyhow!(why))
    }

    /// The whole of a file that a reply has begun.
    pub async fn rest_of_export(&mut self, first: ExportChunk) -> anyhow::Result<Vec<u8>> {
        let ExportChunk { digest, total, mut bytes } = first;
        while bytes.len() < total as usize {
            let offset = bytes.len() as u32;
            let request = Request::ExportRest { digest, offset };
            match self.ask_for_page(offset, request).await? {
                Reply::Export(chunk) if !chunk.bytes.is_empty() => bytes.extend(chunk.bytes),
                _ => bail!(say!(wrong_reply)),
            }
        }
        Ok(bytes)
    }

    pub async fn close(mut self) {
        if let Some(task) = self.link.close() {
            // A panic there has been reported already.
            let _ = task.await;
        }
    }

    /// Runs the session until `pick` takes an event, and handles all that came with that one.
    async fn wait_for<T>(
        &mut self,
        limit: Duration,
        pick: impl Fn(Event) -> Option<T>,
    ) -> anyhow::Result<T> {
        let silent = LinkError::Silent(self.address().clone());
        let waiting = async {
            loop {
                let mut picked = None;
                while let Some(event) = self.session.poll_event() {
                    picked = picked.or(self.handle(event)?.and_then(&pick));
                }
                let Self { link, session, .. } = self;
                link.flush(clock::now(), session);
                if let Some(picked) = picked {
                    return Ok(picked);
                }
                let deadline = session.deadline();
                tokio::select! {
                    () = poll_fn(|task| link.poll(task, clock::now(), session)) => {}
                    () = clock::until(deadline) => {}
                }
            }
        };
        timeout(limit, waiting).await.or(Err(silent))?
    }

    /// Gives back an event that may be waited for.
    fn handle(&mut self, event: Event) -> anyhow::Result<Option<Event>> {
        match (event, &self.folders) {
            (Event::Failed { reason } | Event::ConnectionLost { reason }, _) => bail!(reason),
            (Event::SecretsNeeded(query), Some(folders)) => {
                let secrets = load_secrets(folders, self.link.address(), &query);
                if let Some(why) = &secrets.unsaved
                    && (self.has_code || query.owner.is_some())
                {
                    bail!("{why}");
                }
                self.is_renaming = secrets.former_name.is_some();
                self.session.give_secrets(&query, secrets);
            }
            (Event::SecretsAccepted(accepted), Some(folders)) => {
                match (save_secrets(folders, self.link.address(), &accepted), &accepted.player) {
                    (Ok(_), _) => {}
                    // A recovery code works only once.
                    (Err(error), Some(code)) if self.has_code => {
                        bail!(say!(code_not_saved, why = format!("{error:#}"), code))
                    }
                    (Err(error), _) => report(&format!("{error:#}")),
                }
            }
            (event, _) => {
                match &event {
                    // The host is told only once, so it must not be lost on a command.
                    Event::Notice(notice @ Notice::OpenToInternet) => report(&notice.to_string()),
                    Event::Renamed(_) => self.is_renaming = false,
                    Event::Answer { request, answer, .. }
                        if matches!(**request, Request::Rename(_)) =>
                    {
                        self.is_renaming = false;
                        if let Err(why) = answer {
                            report(&say!(old_name_kept, why));
                        }
                    }
                    _ => {}
                }
                return Ok(Some(event));
            }
        }
        Ok(None)
    }
}
