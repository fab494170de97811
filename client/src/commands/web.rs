//! `minoduel web`.

use anyhow::Context;
use minoduel_platform::signals::Signals;

use super::print;
use crate::host::Host;

pub async fn run(port: Option<u16>) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context("cannot listen for signals")?;
    let host = Host::for_browser(port)?;
    print(&format!("The game is at {} until you press Ctrl+C.\n", host.open_browser()))?;
    signals.next().await;
    host.stop().await;
    Ok(())
}
