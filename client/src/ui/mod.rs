//! The screens, and the loop that feeds them.

mod app;
mod canvas;
mod context;
mod effects;
mod screen;
mod screens;
mod theme;
mod widgets;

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
    timing::Timing,
};

pub use canvas::padded;

use self::{
    app::App,
    context::Context,
    screen::Screen,
    screens::{OnlineScreen, SoloMenu, SoloScreen, Viewer, claim_seat},
};
use crate::{
    config::Config,
    disk::Disk,
    host::Host,
    net::{self, Address, Link},
    terminal::{Capabilities, Focus, Input, JobControl, JobSignal, Reader, Terminal, Tracker},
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

pub async fn run(name: Option<Name>, timing: Timing, start: StartScreen) -> anyhow::Result<()> {
    Terminal::require()?;
    let folders = Folders::find()?;
    let config = Config::load(&Config::path(&folders))?;
    // What can fail does so here, while an error is still one plain line.
    let (host, socket) = match &start {
        StartScreen::Host(listen, _) => (Some(Host::open(*listen)?), None),
        StartScreen::Enter(address, ..) => (None, Some(net::find(address.clone()).await?)),
        StartScreen::Menu | StartScreen::Solo(..) | StartScreen::Replay(_) => (None, None),
    };
    let mut signals = Signals::listen().context("cannot listen for signals")?;
    let mut cx =
        Context::new(Disk::start(Ok(folders))?, config, name, timing, Capabilities::probe());
    cx.host = host;
    let first: Option<Box<dyn Screen>> = match (start, socket) {
        (StartScreen::Host(_, request), _) => {
            Some(Box::new(OnlineScreen::hosted(&mut cx, request)?))
        }
        (StartScreen::Enter(_, request, matches), Some(socket)) => {
            let seat = claim_seat(&cx, socket.address(), Some(&request)).await;
            let link = Link::start(socket.address().clone(), Some(socket));
            Some(Box::new(OnlineScreen::remote(&cx, link, Some(request), seat, matches)))
        }
        (StartScreen::Solo(Some(mode), seed), _) => {
            Some(Box::new(SoloScreen::new(&cx, mode, seed)))
        }
        (StartScreen::Solo(None, seed), _) => Some(Box::new(SoloMenu::new(&cx, seed))),
        (StartScreen::Replay(replay), _) => Some(Box::new(Viewer::new(*replay, &cx))),
        _ => None,
    };

    let mut app = App::new(cx, first);
    let outcome = show(&mut app, &mut signals).await;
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

/// Runs until the person quits, which counts as [`Stop::Interrupt`], or the system ends it.
async fn show(app: &mut App, signals: &mut Signals) -> anyhow::Result<Stop> {
    let mut jobs = JobControl::listen().context("cannot listen for signals")?;
    let mut reader = Reader::start().context("cannot read keys from this terminal")?;
    let (mut terminal, mut tracker) = (Terminal::take()?, Tracker::new(cfg!(windows)));
    if app.cx.capabilities.can_tell_background() {
        terminal.ask_for_background()?;
    }
    let mut stop = std::pin::pin!(signals.next());
    while !app.is_done() {
        // A burst of keys is drawn once, after the last.
        if let Some(input) = tracker.pop(app.listener()) {
            match input {
                Input::Resize => terminal.resize()?,
                Input::Suspend if app.may_suspend() => terminal.suspend(&jobs)?,
                _ => {}
            }
            app.input(clock::now(), input);
            continue;
        }
        // The keys are switched first, so that whoever sees a field can type in it.
        terminal.set_for_text(app.listener().focus == Focus::Text)?;
        while app.take_changed() {
            terminal.draw(|grid| app.draw(grid)).context("cannot draw")?;
            app.start_effects();
        }
        if app.take_bell() {
            terminal.ring()?;
        }
        let deadline = app.deadline();
        tokio::select! {
            biased;
            reports = reader.read() => match reports {
                Ok(reports) => tracker.push(clock::now(), reports),
                Err(_) => return Ok(Stop::Terminate),
            },
            stop = &mut stop => return Ok(stop),
            signal = jobs.next() => {
                match signal {
                    JobSignal::Stop => terminal.suspend(&jobs)?,
                    JobSignal::Continue => terminal.take_again()?,
                }
                tracker.lose_focus(clock::now());
                app.input(clock::now(), Input::Resize);
            }
            () = poll_fn(|task| app.poll(task, clock::now())) => {}
            () = clock::until(deadline) => app.tick(clock::now()),
        }
    }
    Ok(Stop::Interrupt)
}
