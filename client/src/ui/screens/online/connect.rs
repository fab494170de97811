//! The ways of getting onto a server.

use minoduel_frontend::{
    online::{Online, ServerKind, against_bots},
    session::Session,
};
use minoduel_platform::addresses::page_url;
use minoduel_shared::{
    bot::Level,
    protocol::{Hello, JoinRequest, Role, Token},
};

use super::{OnlineScreen, Ownership};
use crate::{
    disk::Job,
    host::Host,
    net::{Address, Link},
    storage::SeatToken,
    ui::context::Context,
};

/// Gets the token that takes a restarted client back to its seat. A spectator needs none.
pub fn claim_seat(
    cx: &Context,
    server: &Address,
    request: Option<&JoinRequest>,
) -> Job<Option<SeatToken>> {
    let plays = request.is_none_or(|request| request.role == Role::Play);
    let room = request.and_then(|request| request.room.clone());
    let claim = SeatToken::claim(server.clone(), cx.player_name(), room);
    cx.disk.run(move |folders| plays.then(|| claim(folders)).transpose())
}

fn session(cx: &Context, token: Option<Token>, request: Option<JoinRequest>) -> Session {
    let token = token.unwrap_or_else(|| Token(rand::random()));
    Session::new(cx.now, Hello { name: cx.player_name(), token, bot: false }, request)
}

impl OnlineScreen {
    /// Someone else's server, with what [`claim_seat`] gave. With a number of `matches`, the
    /// program quits after that many.
    pub fn remote(
        cx: &Context,
        link: Link,
        request: Option<JoinRequest>,
        seat: anyhow::Result<Option<SeatToken>>,
        matches: Option<u32>,
    ) -> Self {
        let token = seat.iter().flatten().next().map(|seat| seat.token);
        let server = ServerKind::Remote { address: link.address().to_string() };
        let mut online = Online::new(cx.frontend(), session(cx, token, request), server, matches);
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
        let session = session(cx, host.token(), Some(request));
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
            session(cx, None, Some(request)),
            ServerKind::Private { bot },
            None,
        );
        let link = Link::start(host.address(), None);
        Ok(Self::new(cx, online, link, Ownership::Private { _server: Box::new(host) }))
    }
}
