//! The servers that this program runs, and its connection to one.

use std::time::Duration;

use minoduel_frontend::{Hosting, app::Event, online::ServerKind, route::Route};
use minoduel_platform::addresses::page_url;
use minoduel_session::Session;
use minoduel_shared::{
    Time,
    bot::Level,
    protocol::{JoinRequest, Name, Role, RoomSetup, Token, Who},
};
use tokio::task::JoinHandle;

use crate::{
    host::Host,
    keyring::{ClientToken, Keyring},
    net::{Access, Destination, Link},
};

/// Whose the server is.
enum Ownership {
    Guest,
    /// The server outlives the visit.
    Host,
    /// The server ends with the visit.
    Private {
        _server: Box<Host>,
    },
}

pub struct Visit {
    pub link: Link,
    pub keyring: Keyring,
    /// Who is connected, by their name on this device. The server may know them by another.
    pub player: Name,
    ownership: Ownership,
}

#[derive(Default)]
pub struct Servers {
    pub access: Access,
    pub host: Option<Host>,
    /// The server for this machine's browser.
    web: Option<Host>,
    pub visit: Option<Visit>,
    /// The tasks of closed sockets, so that their last messages get out before the program ends.
    closing_sockets: Vec<JoinHandle<()>>,
}

fn session(
    now: Time,
    player: &Name,
    access: &Access,
    request: Option<JoinRequest>,
) -> Box<Session> {
    Box::new(
        Session::new(now, access.login(Who::Person(player.clone())), request).outlasting_restarts(),
    )
}

/// For a server that runs in this program. Whatever had its address before, it needs no question.
fn own_access(host_key: Option<Token>) -> Access {
    Access { password: None, host_key, accepts_new_key: true }
}

impl Servers {
    /// Someone else's server. With a number of `matches`, the program quits after that many.
    pub fn visit_remote(
        &mut self,
        now: Time,
        player: Name,
        link: Link,
        destination: Option<&Destination>,
        matches: Option<u32>,
    ) -> Event {
        let request = destination.and_then(Destination::request);
        // A player keeps the token that takes a restarted client back to its seat.
        let client = if destination.is_some_and(Destination::is_for_watching) {
            ClientToken::Random
        } else {
            ClientToken::Seat {
                name: player.clone(),
                room: request.as_ref().and_then(|it| it.room.clone()),
            }
        };
        let server = ServerKind::Remote {
            address: link.address().to_string(),
            page_url: link.address().page_url(),
        };
        let session = session(now, &player, &self.access, request);
        self.start_visit(link, client, player, Ownership::Guest);
        Event::Connecting { session, server, matches }
    }

    /// Takes a seat on this program's server, which is started if it is not running.
    pub fn visit_hosted(
        &mut self,
        now: Time,
        player: Name,
        request: JoinRequest,
    ) -> anyhow::Result<Event> {
        let host = self.host.take().map_or_else(|| Host::open(None, None), Ok)?;
        let (link, address) = (Link::start(host.address(), None), host.address_for_others());
        let session = session(now, &player, &own_access(host.key()), Some(request));
        let client = host.token().map_or(ClientToken::Random, ClientToken::Given);
        self.host = Some(host);
        self.start_visit(link, client, player, Ownership::Host);
        Ok(Event::Connecting {
            session,
            server: ServerKind::Hosted { page_url: page_url(&address), address },
            matches: None,
        })
    }

    pub fn visit_private(
        &mut self,
        now: Time,
        player: Name,
        bot: Level,
        setup: RoomSetup,
    ) -> anyhow::Result<Event> {
        let request = JoinRequest { setup, ..JoinRequest::new(None, Role::Play) };
        let (host, session) =
            (Host::private()?, session(now, &player, &own_access(None), Some(request)));
        let link = Link::start(host.address(), None);
        self.start_visit(
            link,
            ClientToken::Random,
            player,
            Ownership::Private { _server: Box::new(host) },
        );
        Ok(Event::Connecting { session, server: ServerKind::Private { bot }, matches: None })
    }

    fn start_visit(&mut self, link: Link, client: ClientToken, player: Name, ownership: Ownership) {
        self.visit = Some(Visit {
            keyring: Keyring::new(link.address().clone(), client),
            link,
            player,
            ownership,
        });
    }

    /// Sends what the session still has to say.
    pub fn end_visit(&mut self, now: Time, session: &mut Session) {
        if let Some(mut visit) = self.visit.take() {
            visit.link.flush(now, session);
            self.closing_sockets.retain(|task| !task.is_finished());
            self.closing_sockets.extend(visit.link.close());
        }
    }

    /// Gives the address that the browser has been asked to open.
    pub fn open_browser(&mut self, route: &Route) -> anyhow::Result<String> {
        let host = self.web.take().map_or_else(|| Host::for_browser(None), Ok)?;
        Ok(self.web.insert(host).open_browser(route))
    }

    pub fn hosting(&self) -> Hosting {
        let is_own = self.visit.as_ref().is_some_and(|it| matches!(it.ownership, Ownership::Host));
        let connections: usize = self.host.iter().chain(&self.web).map(Host::connections).sum();
        Hosting {
            serves_network: self.host.is_some(),
            serves_browser: self.web.is_some(),
            guests: connections.saturating_sub(is_own.into()),
        }
    }

    pub async fn stop(self) {
        // The sockets have only their goodbyes left to send, and a slow one is cut short.
        let _ = tokio::time::timeout(
            Duration::from_millis(600),
            futures::future::join_all(self.closing_sockets),
        )
        .await;
        for host in self.host.into_iter().chain(self.web) {
            host.stop().await;
        }
    }
}
