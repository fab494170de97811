//! The ways of getting onto a server.

use minoduel_frontend::{
    online::{Command, Intent, Online, ServerKind, against_bots},
    session::Session,
};
use minoduel_platform::addresses::page_url;
use minoduel_shared::{
    bot::Level,
    protocol::{Credentials, Hello, JoinRequest, Role, Token},
};

use super::{OnlineScreen, Ownership};
use crate::{
    disk::Job,
    host::Host,
    net::{Address, Destination, Link},
    storage::SeatToken,
    ui::context::Context,
};

/// Gets the token that takes a restarted client back to its seat. A spectator needs none.
pub fn claim_seat(
    cx: &Context,
    server: &Address,
    destination: Option<&Destination>,
) -> Job<Option<SeatToken>> {
    let (plays, room) = match destination {
        Some(Destination::Room(request)) => (request.role == Role::Play, request.room.clone()),
        Some(Destination::Tournament(_, intent)) => (*intent != Intent::Tv, None),
        None => (true, None),
    };
    let claim = SeatToken::claim(server.clone(), cx.player_name(), room);
    cx.disk.run(move |folders| plays.then(|| claim(folders)).transpose())
}

fn session(
    cx: &Context,
    token: Option<Token>,
    credentials: Credentials,
    request: Option<JoinRequest>,
) -> Session {
    let token = token.unwrap_or_else(|| Token(rand::random()));
    let mut session =
        Session::new(cx.now, Hello { name: cx.player_name(), token, bot: false }, request);
    session.set_credentials(credentials);
    session
}

impl OnlineScreen {
    /// Someone else's server, with what [`claim_seat`] gave. With a number of `matches`, the
    /// program quits after that many.
    pub fn remote(
        cx: &Context,
        link: Link,
        destination: Option<Destination>,
        seat: anyhow::Result<Option<SeatToken>>,
        matches: Option<u32>,
    ) -> Self {
        let token = seat.iter().flatten().next().map(|seat| seat.token);
        let server = ServerKind::Remote {
            address: link.address().to_string(),
            page_url: link.address().page_url(),
        };
        let session = session(
            cx,
            token,
            cx.credentials.clone(),
            destination.as_ref().and_then(Destination::request),
        );
        let mut online = Online::new(cx.frontend(), session, server, matches);
        if let Some(Destination::Tournament(name, intent)) = destination {
            online.command(cx.frontend(), Command::OpenTournament(name, intent));
        }
        let seat = seat.unwrap_or_else(|error| {
            online.warn(cx.now, &format!("{error:#}"));
            None
        });
        Self::new(cx, online, link, Ownership::Guest(seat))
    }

    /// Takes a seat on this program's server, which is started if it is not running.
    pub fn hosted(cx: &mut Context, request: JoinRequest) -> anyhow::Result<Self> {
        let host = cx.host.take().map_or_else(|| Host::open(None), Ok)?;
        let (link, address) = (Link::start(host.address(), None), host.address_for_others());
        let credentials = Credentials { host_key: host.key(), ..Credentials::default() };
        let session = session(cx, host.token(), credentials, Some(request));
        cx.host = Some(host);
        let server = ServerKind::Hosted { page_url: page_url(&address), address };
        let online = Online::new(cx.frontend(), session, server, None);
        Ok(Self::new(cx, online, link, Ownership::Host))
    }

    pub fn against_bots(cx: &Context, bot: Level, is_battle: bool) -> anyhow::Result<Self> {
        let request =
            JoinRequest { setup: against_bots(is_battle), ..JoinRequest::new(None, Role::Play) };
        let host = Host::private()?;
        let online = Online::new(
            cx.frontend(),
            session(cx, None, Credentials::default(), Some(request)),
            ServerKind::Private { bot },
            None,
        );
        let link = Link::start(host.address(), None);
        Ok(Self::new(cx, online, link, Ownership::Private { _server: Box::new(host) }))
    }
}
