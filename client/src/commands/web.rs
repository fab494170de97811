//! `minoduel web`.

use std::{fs, io, path::Path};

use anyhow::{Context, ensure};
use minoduel_frontend::route::Route;
use minoduel_platform::signals::Signals;
use minoduel_words::say;

use super::print;
use crate::host::Host;

pub async fn run(port: Option<u16>) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context(say!(cannot_listen_for_signals))?;
    let host = Host::for_browser(port)?;
    print(&(say!(web_running, url = host.open_browser(&Route::Lobby)) + "\n"))?;
    signals.next().await;
    host.stop().await;
    Ok(())
}

/// It leaves the files of an earlier export, which a page that is open may still ask for.
pub fn export(folder: &Path) -> anyhow::Result<()> {
    let files = minoduel_web::exported_files();
    for (name, _) in files.iter().filter(|(name, _)| !name.contains('/')) {
        let path = folder.join(name);
        let is_free = match fs::read(&path) {
            Ok(bytes) => minoduel_web::is_exported(&String::from_utf8_lossy(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => true,
            Err(error) => return Err(error).context(say!(cannot_write, file = path.display())),
        };
        ensure!(is_free, say!(export_would_replace, file = path.display()));
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| say!(cannot_write, file = path.display()))?;
    }
    print(&(say!(page_exported, folder = folder.display()) + "\n"))
}
