//! The screens, and how they start and end.

mod app;
mod canvas;
mod context;
mod effects;
mod event_loop;
mod naming;
mod screen;
mod screens;
mod size;
mod theme;
mod widgets;

#[cfg(test)]
mod tests;

use std::{net::SocketAddr, time::Duration};

use anyhow::Context as _;
use minoduel_frontend::practice::{Practice, Start};
use minoduel_platform::{
    clock,
    folders::Folders,
    signals::{Signals, Stop},
};
use minoduel_shared::{
    protocol::{JoinRequest, Name},
    replay::Replay,
    solo::Mode,
    timing::Timing,
};

pub use {canvas::padded, screens::SoloOptions};

use self::{
    app::App,
    context::Context,
    screen::Screen,
    screens::{OnlineScreen, PracticeScreen, SoloMenu, SoloScreen, Viewer},
};
use crate::{
    address::Address,
    config::Config,
    disk::Disk,
    host::Host,
    net::{self, Access, Destination, Link},
    terminal::{Capabilities, Terminal},
};

/// The screen to start on. The menu is always beneath it.
pub enum StartScreen {
    Menu,
    Host(Option<SocketAddr>, JoinRequest),
    /// With the number of matches after which to quit.
    Enter(Option<Address>, Destination, Option<u32>),
    Solo(Option<Mode>, SoloOptions),
    Practice(Box<Start>),
    Replay {
        replay: Box<Replay>,
        review: bool,
    },
}

pub async fn run(
    name: Option<Name>,
    access: Access,
    timing: Timing,
    start: StartScreen,
) -> anyhow::Result<()> {
    Terminal::require()?;
    let folders = Folders::find()?;
    let config = Config::load(&Config::path(&folders))?;
    // What can fail does so here, while an error is still one plain line.
    let (host, socket) = match &start {
        StartScreen::Host(listen, _) => (Some(Host::open(*listen)?), None),
        StartScreen::Enter(address, ..) => (None, Some(net::find(address.clone()).await?)),
        _ => (None, None),
    };
    let signals = Signals::listen().context("cannot listen for signals")?;
    let mut cx =
        Context::new(Disk::start(Ok(folders))?, config, name, timing, Capabilities::probe());
    (cx.host, cx.access) = (host, access);
    let first: Option<Box<dyn Screen>> = match (start, socket) {
        (StartScreen::Host(_, request), _) => {
            Some(Box::new(OnlineScreen::hosted(&mut cx, request)?))
        }
        (StartScreen::Enter(named, destination, matches), Some(socket)) => {
            cx.access.host_key.take_if(|_| named.is_none() && !socket.is_loopback());

            let link = Link::start(socket.address().clone(), Some(socket));
            Some(Box::new(OnlineScreen::remote(&cx, link, Some(destination), matches)))
        }
        (StartScreen::Solo(Some(mode), options), _) => {
            Some(Box::new(SoloScreen::new(&cx, mode, options)))
        }
        (StartScreen::Solo(None, options), _) => Some(Box::new(SoloMenu::new(&cx, options))),
        (StartScreen::Practice(start), _) => {
            Some(Box::new(PracticeScreen::new(Practice::new(cx.frontend(), *start), &cx)))
        }
        (StartScreen::Replay { replay, review }, _) => {
            let open = if review { Viewer::review } else { Viewer::new };
            Some(Box::new(open(*replay, Some(cx.player_name()), &cx)))
        }
        _ => None,
    };

    // It is for that one server, and not for any that is chosen later.
    cx.access.host_key = None;
    let mut app = App::new(cx, first);
    let outcome = event_loop::run(&mut app, signals).await;
    let Context { closing_sockets, host, web, disk, .. } =
        app.close(clock::now(), matches!(outcome, Ok(Stop::Interrupt)));
    // The sockets have only their goodbyes left to send, and a slow one is cut short.
    let _ = tokio::time::timeout(
        Duration::from_millis(600),
        futures::future::join_all(closing_sockets),
    )
    .await;
    for host in host.into_iter().chain(web) {
        host.stop().await;
    }
    disk.finish().await;
    outcome.map(drop)
}
