//! The ways of getting onto a server.

use minoduel_frontend::online::{Command, Intent, Online, ServerKind, against_bots};
use minoduel_platform::addresses::page_url;
use minoduel_session::Session;
use minoduel_shared::{
    bot::Level,
    protocol::{JoinRequest, Role, Token, Who},
};

use super::{OnlineScreen, Ownership};
use crate::{
    host::Host,
    keyring::ClientToken,
    net::{Access, Destination, Link},
    ui::{context::Context, screen::Screen},
};

/// A player keeps the token that takes a restarted client back to its seat. A spectator needs none.
fn client_token(cx: &Context, destination: Option<&Destination>) -> ClientToken {
    let room = match destination {
        Some(Destination::Room(JoinRequest { role: Role::Watch, .. }))
        | Some(Destination::Tournament(_, Intent::Tv)) => return ClientToken::Random,
        Some(Destination::Room(request)) => request.room.clone(),
        Some(Destination::Tournament(..)) | None => None,
    };
    ClientToken::Seat { name: cx.player_name(), room }
}

fn session(cx: &Context, access: &Access, request: Option<JoinRequest>) -> Session {
    Session::new(cx.now, access.login(Who::Person(cx.player_name())), request).outlasting_restarts()
}

/// For a server that runs in this program. Whatever had its address before, it needs no question.
fn own_access(host_key: Option<Token>) -> Access {
    Access { password: None, host_key, accepts_new_key: true }
}

impl OnlineScreen {
    /// Someone else's server. With a number of `matches`, the program quits after that many.
    pub fn remote(
        cx: &Context,
        link: Link,
        destination: Option<Destination>,
        matches: Option<u32>,
    ) -> Self {
        let client = client_token(cx, destination.as_ref());
        let server = ServerKind::Remote {
            address: link.address().to_string(),
            page_url: link.address().page_url(),
        };
        let session = session(cx, &cx.access, destination.as_ref().and_then(Destination::request));
        let mut online = Online::new(cx.frontend(), session, server, matches);
        if let Some(Destination::Tournament(name, intent)) = destination {
            online.command(cx.frontend(), Command::OpenTournament(name, intent));
        }
        Self::new(cx, online, link, client, Ownership::Guest)
    }

    /// Takes a seat on this program's server, which is started if it is not running.
    pub fn hosted(cx: &mut Context, request: JoinRequest) -> anyhow::Result<Self> {
        let host = cx.host.take().map_or_else(|| Host::open(None), Ok)?;
        let (link, address) = (Link::start(host.address(), None), host.address_for_others());
        let session = session(cx, &own_access(host.key()), Some(request));
        let client = host.token().map_or(ClientToken::Random, ClientToken::Given);
        cx.host = Some(host);
        let server = ServerKind::Hosted { page_url: page_url(&address), address };
        let online = Online::new(cx.frontend(), session, server, None);
        Ok(Self::new(cx, online, link, client, Ownership::Host))
    }

    /// For someone who has just finished the lesson.
    pub fn first_duel(cx: &Context) -> anyhow::Result<Box<dyn Screen>> {
        Ok(Box::new(Self::against_bots(cx, Level::EASIEST, false)?))
    }

    pub fn against_bots(cx: &Context, bot: Level, is_battle: bool) -> anyhow::Result<Self> {
        let request =
            JoinRequest { setup: against_bots(is_battle), ..JoinRequest::new(None, Role::Play) };
        let host = Host::private()?;
        let session = session(cx, &own_access(None), Some(request));
        let online = Online::new(cx.frontend(), session, ServerKind::Private { bot }, None);
        let link = Link::start(host.address(), None);
        let ownership = Ownership::Private { _server: Box::new(host) };
        Ok(Self::new(cx, online, link, ClientToken::Random, ownership))
    }
}
