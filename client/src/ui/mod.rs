//! The app in a terminal, and how it starts and ends.

mod canvas;
mod controls;
mod effects;
mod event_loop;
mod patch;
mod screens;
mod shell;
mod size;
mod theme;
mod widgets;

#[cfg(test)]
mod tests;

use std::net::SocketAddr;

use anyhow::Context as _;
use minoduel_frontend::{
    Device, DeviceKind,
    app::{Command, Event, ListId},
    online,
    practice::Start,
    route::Route,
    solo::SoloOptions,
};
use minoduel_platform::{
    clock,
    command_line::system_language,
    folders::Folders,
    public_url::PublicUrl,
    signals::{Signals, Stop},
};
use minoduel_shared::{
    engine::Rules,
    protocol::{JoinRequest, Name},
    replay::Replay,
    solo::Mode,
    timing::Timing,
};
use minoduel_words::{Language, say};

use self::shell::{Languages, Shell};
use crate::{
    address::Address,
    backend::Backend,
    config,
    disk::Disk,
    host::Host,
    net::{self, Access, Destination, Link},
    terminal::{Capabilities, Terminal},
};

pub use self::canvas::{padded, width_of};
/// The screen to start on. The menu is always beneath it.
pub enum StartScreen {
    Menu,
    Host(Option<SocketAddr>, Option<PublicUrl>, JoinRequest),
    /// With the number of matches after which to quit.
    Enter(Option<Address>, Destination, Option<u32>),
    Solo(Option<Mode>, SoloOptions),
    Versus {
        rules: Box<Rules>,
        first_to: u32,
    },
    Practice(Box<Start>),
    Open(Route),
    Replay {
        replay: Box<Replay>,
        review: bool,
    },
}

pub async fn run(
    name: Option<Name>,
    language: Option<Language>,
    access: Access,
    timing: Timing,
    start: StartScreen,
) -> anyhow::Result<()> {
    Terminal::require()?;
    let folders = Folders::find()?;
    let settings = config::load(&config::path(&folders))?;
    let mut backend = Backend::new(Disk::start(Ok(folders))?, &settings, name);
    backend.servers.access = access;
    // What can fail does so here, while an error is still one plain line.
    let events = first_events(&mut backend, start).await?;
    // It is for that one server, and not for any that is chosen later.
    backend.servers.access.host_key = None;
    let signals = Signals::listen().context(say!(cannot_listen_for_signals))?;

    let device = Device { timing, ..Device::new(DeviceKind::Terminal, rand::random) };
    let capabilities = Capabilities::probe();
    let languages = Languages { given: language, system: system_language() };
    let (now, date) = (clock::now(), clock::unix_seconds);
    let mut shell = Shell::new(now, date, device, settings, backend, capabilities, languages);
    events.into_iter().for_each(|event| shell.handle(event));
    let outcome = event_loop::run(&mut shell, signals).await;
    shell.close(clock::now(), matches!(outcome, Ok(Stop::Interrupt))).stop().await;
    outcome.map(drop)
}

async fn first_events(backend: &mut Backend, start: StartScreen) -> anyhow::Result<Vec<Event>> {
    let (servers, player) = (&mut backend.servers, backend.names.in_use());
    Ok(match start {
        StartScreen::Menu => Vec::new(),
        StartScreen::Host(listen, public_url, request) => {
            servers.host = Some(Host::open(listen, public_url)?);
            vec![servers.visit_hosted(clock::now(), player, request)?]
        }
        StartScreen::Enter(named, destination, matches) => {
            let socket = net::find(named.clone()).await?;
            if named.is_none() && !socket.is_loopback() {
                servers.access.host_key = None;
            }
            let link = Link::start(socket.address().clone(), Some(socket));
            let mut events =
                vec![servers.visit_remote(clock::now(), player, link, Some(&destination), matches)];
            if let Destination::Tournament(name, intent) = destination {
                events.push(Event::Approved(online::Command::OpenTournament(name, intent)));
            }
            events
        }
        StartScreen::Solo(Some(mode), options) => {
            vec![Event::Command(Command::Open(Route::Solo(mode, options)))]
        }
        StartScreen::Solo(None, options) => {
            vec![Event::Command(Command::Show(ListId::SoloModes(options)))]
        }
        StartScreen::Open(route) => vec![Event::Command(Command::Open(route))],
        StartScreen::Versus { rules, first_to } => vec![Event::Versus { rules, first_to }],
        StartScreen::Practice(start) => vec![Event::Practise(start)],
        StartScreen::Replay { replay, review } => vec![Event::Watch { replay, reviews: review }],
    })
}
