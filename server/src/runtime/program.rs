//! The `minoduel-server` program, when it is given no command.

use std::{
    io::{self, IsTerminal, Write},
    net::SocketAddr,
    time::Duration,
};

use anyhow::Context;
use minoduel_platform::{
    addresses,
    public_url::PublicUrl,
    qr,
    signals::{Signals, Stop},
};
use minoduel_session::shell;
use minoduel_words::{Catalog, say};

use super::Server;
use crate::ops::{log, settings::Settings};

/// Serves until a signal, and stops at once on a second one.
#[tokio::main]
pub async fn run(settings: Settings) -> anyhow::Result<()> {
    let _log = log::to_stderr(settings.log);
    let mut signals = Signals::listen().context(say!(cannot_listen_for_signals))?;
    let (folder, grace) = (settings.data_folder()?, settings.stop_grace);
    let public_url = settings.public_url.clone();
    let mut server = Server::start(settings, Some(&folder))?;
    let (address, words) = (server.address(), Catalog::in_use());
    // The server runs even if nobody reads its output, or its console is paused.
    std::thread::spawn(move || words.during(|| print_invitation(address, public_url)));

    // Windows ends a program five seconds after its console is closed.
    let is_hurried = signals.next().await == Stop::Terminate && cfg!(windows);
    let grace = if is_hurried { Duration::ZERO } else { grace };
    tokio::select! {
        () = server.drain(grace) => {}
        _ = signals.next() => {}
    }
    server.stop().await;
    Ok(())
}

fn print_invitation(listen: SocketAddr, public_url: Option<PublicUrl>) -> io::Result<()> {
    let public = public_url.iter().map(|url| url.join_address().to_owned());
    let addresses: Vec<_> = public.chain(addresses::join_addresses(listen)).collect();
    let mut out = io::stdout().lock();
    if let Some((best, others)) = addresses.split_first() {
        let command = |verb| format!("minoduel {verb} {}", shell::quoted(best));
        writeln!(out, "{}", say!(invitation_play, command = command("join")))?;
        writeln!(out, "{}", say!(invitation_watch, command = command("watch")))?;
        if !others.is_empty() {
            writeln!(out, "{}", say!(invitation_others, addresses = others.join(", ")))?;
        }
        let url = public_url.map_or_else(|| addresses::page_url(best), |url| url.to_string());
        writeln!(out, "{}", say!(invitation_browser, url))?;
        if out.is_terminal() {
            for row in qr::rows(&url) {
                writeln!(out, "  \x1b[30;107m{row}\x1b[0m")?;
            }
        }
    }
    Ok(())
}
