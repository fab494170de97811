//! The ways of getting onto a server.

use minoduel_shared::{
    bot::Level,
    lockstep::Session,
    protocol::{Hello, JoinRequest, Role, Token},
};

use super::{Online, Venue};
use crate::{
    host::Host,
    net::{Address, Connection, Link},
    saved::SeatToken,
    ui::screen::Context,
};

impl Online {
    pub fn remote(
        cx: &mut Context,
        address: Address,
        open: Option<Connection>,
        entry: Option<JoinRequest>,
    ) -> Self {
        Self::connect(cx, Venue::Remote, address, open, entry)
    }

    /// Takes a seat on this program's server, which is started if it is not running.
    pub fn hosted(cx: &mut Context, entry: JoinRequest) -> anyhow::Result<Self> {
        let host = cx.host.take().map_or_else(|| Host::open(None), Ok)?;
        let address = cx.host.insert(host).address();
        Ok(Self::connect(cx, Venue::Hosted, address, None, Some(entry)))
    }

    pub fn against_bot(cx: &mut Context, level: Level) -> anyhow::Result<Self> {
        let host = Host::private()?;
        let (address, entry) = (host.address(), JoinRequest::new(None, Role::Play));
        Ok(Self::connect(
            cx,
            Venue::Private { _host: Box::new(host), bot: Some(level) },
            address,
            None,
            Some(entry),
        ))
    }

    pub fn quit_after(self, matches: Option<u32>) -> Self {
        Self { matches_left: matches, ..self }
    }

    fn connect(
        cx: &mut Context,
        venue: Venue,
        address: Address,
        open: Option<Connection>,
        entry: Option<JoinRequest>,
    ) -> Self {
        let name = cx.player_name();
        // A server inside this program dies with it, and leaves no seat to come back to.
        let plays_afar = matches!(venue, Venue::Remote)
            && entry.as_ref().is_none_or(|entry| entry.role == Role::Play);
        let room = entry.as_ref().and_then(|entry| entry.room.as_ref());
        let claimed =
            plays_afar.then(|| SeatToken::claim(&cx.home, &address, &name, room)).transpose();
        let token = claimed
            .iter()
            .flatten()
            .next()
            .map_or_else(|| Token(rand::random()), |seat| seat.token);

        let session = Session::new(Hello { name, token, bot: false }, entry);
        let (link, task) = Link::start(session, address.clone(), open);
        cx.links.retain(|task| !task.is_finished());
        cx.links.push(task);
        let mut online = Self::over(cx, link, address, venue);
        match claimed {
            Ok(seat_token) => online.seat_token = seat_token,
            Err(error) => {
                online.log.warn(cx.now, format!("a restart would lose your seat: {error:#}"))
            }
        }
        online
    }
}
