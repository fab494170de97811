//! The screens, and the loop that feeds them.

mod app;
mod canvas;
mod game_keys;
mod screen;
mod screens;
mod theme;
mod ticker;
mod widgets;
pub mod words;

#[cfg(test)]
mod tests;

use std::{future::poll_fn, net::SocketAddr, time::Duration};

use anyhow::Context as _;
use minoduel_platform::{
    clock,
    folders::Folders,
    signals::{Signals, Stop},
};
use minoduel_shared::{
    protocol::{JoinRequest, Name},
    replay::Replay,
    solo::Mode,
};

pub use theme::{Depth, ThemeName};

use self::{
    app::App,
    screen::{Context, Screen},
    screens::{Online, SoloGame, SoloMenu, Viewer},
};
use crate::{
    config::Config,
    host::Host,
    net::{self, Address},
    terminal::{Capabilities, Terminal},
};

/// The screen to start on. The menu is always beneath it.
pub enum StartScreen {
    Menu,
    Host(Option<SocketAddr>, JoinRequest),
    /// With the number of matches after which to quit.
    Enter(Option<Address>, JoinRequest, Option<u32>),
    Solo(Option<Mode>, Option<u64>),
    Replay(Box<Replay>),
}

pub async fn run(name: Option<Name>, opening: StartScreen) -> anyhow::Result<()> {
    Terminal::require()?;
    let home = Folders::find()?;
    let config = Config::load(&Config::path(&home))?;
    // What can fail does so here, while an error is still one plain line.
    let (host, connection) = match &opening {
        StartScreen::Host(listen, _) => (Some(Host::open(*listen)?), None),
        StartScreen::Enter(address, ..) => (None, Some(net::find(address.clone()).await?)),
        StartScreen::Menu | StartScreen::Solo(..) | StartScreen::Replay(_) => (None, None),
    };
    let mut signals = Signals::listen().context("cannot listen for signals")?;
    let mut cx = Context::new(home, config, name, Capabilities::probe());
    cx.host = host;
    let first: Option<Box<dyn Screen>> = match (opening, connection) {
        (StartScreen::Host(_, entry), _) => Some(Box::new(Online::hosted(&mut cx, entry)?)),
        (StartScreen::Enter(_, entry, matches), Some(connection)) => {
            let address = connection.address().clone();
            Some(Box::new(
                Online::remote(&mut cx, address, Some(connection), Some(entry)).quit_after(matches),
            ))
        }
        (StartScreen::Solo(Some(mode), seed), _) => Some(Box::new(SoloGame::new(&cx, mode, seed))),
        (StartScreen::Solo(None, seed), _) => Some(Box::new(SoloMenu::new(&cx, seed))),
        (StartScreen::Replay(replay), _) => Some(Box::new(Viewer::new(*replay, &cx))),
        _ => None,
    };

    let mut app = App::new(cx, first);
    let outcome = show(&mut app, &mut signals).await;
    let Context { links, host, .. } =
        app.close(clock::now(), matches!(outcome, Ok(Stop::Interrupt)));
    // The links have only their goodbyes left to send.
    // A slow goodbye is cut short.
    let _ =
        tokio::time::timeout(Duration::from_millis(600), futures::future::join_all(links)).await;
    if let Some(host) = host {
        host.stop().await;
    }
    outcome.map(drop)
}

/// Runs until the person quits, which counts as [`Stop::Interrupt`], or the system ends it.
async fn show(app: &mut App, signals: &mut Signals) -> anyhow::Result<Stop> {
    let (mut terminal, mut keys) = Terminal::take()?;
    let mut stop = std::pin::pin!(signals.next());
    while !app.is_done() {
        // A burst of keys is drawn once, after the last.
        if keys.is_empty() && app.take_changed() {
            terminal.draw(|buffer| app.draw(buffer)).context("cannot draw")?;
        }
        terminal.set_for_text(app.takes_text())?;
        if app.take_bell() {
            terminal.ring()?;
        }
        let deadline = app.deadline();
        tokio::select! {
            biased;
            event = keys.recv() => {
                let Some(event) = event else { return Ok(Stop::Terminate) };
                if let crossterm::event::Event::Resize(columns, rows) = event {
                    terminal.resize(columns, rows)?;
                }
                app.input(clock::now(), &event);
            }
            stop = &mut stop => return Ok(stop),
            (screen, event) = poll_fn(|task| app.poll_news(task)) => app.news(clock::now(), screen, event),
            () = clock::until(deadline) => app.tick(clock::now()),
        }
    }
    Ok(Stop::Interrupt)
}
