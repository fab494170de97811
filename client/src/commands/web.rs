//! `minoduel web`.

use anyhow::Context;
use minoduel_platform::signals::Signals;
use minoduel_words::say;

use super::print;
use crate::host::Host;

pub async fn run(port: Option<u16>) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context(say!(cannot_listen_for_signals))?;
    let host = Host::for_browser(port)?;
    print(&(say!(web_running, url = host.open_browser()) + "\n"))?;
    signals.next().await;
    host.stop().await;
    Ok(())
}
