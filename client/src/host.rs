//! A server that runs inside the client.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use minoduel_frontend::route::Route;
use minoduel_platform::{addresses, public_url::PublicUrl};
use minoduel_server::{
    Server, StartError,
    ops::{log, settings::Settings},
    store::OpenError,
};
use minoduel_shared::protocol::Token;
use minoduel_words::say;
use tokio::runtime::Runtime;

use crate::address::Address;

pub use minoduel_server::store::{host_key, server_key};
/// A browser keeps its settings and bests by address, so this is the same every time.
const BROWSER_PORT: u16 = 7771;

/// Where a server that is started on this machine keeps its data.
pub fn server_folder() -> anyhow::Result<PathBuf> {
    Settings::from_env(None)?.data_folder()
}

/// For a server that is for this machine alone. A public address leads to some other server.
fn local_settings(port: u16) -> anyhow::Result<Settings> {
    let settings = Settings::from_env(Some((Ipv4Addr::LOCALHOST, port).into()))?;
    Ok(Settings { public_url: None, ..settings })
}

/// It has threads of its own, so that a slow terminal here holds up nobody else's match.
pub struct Host {
    running: Option<(Runtime, Server)>,
    listen: SocketAddr,
    log: Option<log::WorkerGuard>,
}

impl Host {
    /// Serves as `minoduel-server` would, with the same variables.
    pub fn open(listen: Option<SocketAddr>, public_url: Option<PublicUrl>) -> anyhow::Result<Self> {
        let mut settings = Settings::from_env(listen)?;
        settings.public_url = public_url.or(settings.public_url);
        let folder = settings.data_folder()?;
        // Without a log the game is still worth playing.
        let log = log::to_file(settings.log, &folder.join("server.log")).unwrap_or_default();
        let mut host = Self::start(settings, Some(&folder))?;
        host.log = log;
        Ok(host)
    }

    /// Serves this machine alone, on a port that nobody is told, and keeps no records.
    pub fn private() -> anyhow::Result<Self> {
        Self::start(local_settings(0)?, None)
    }

    /// Serves the page to this machine alone. Its records are apart from those of a hosted game,
    /// which may be running too.
    pub fn for_browser(port: Option<u16>) -> anyhow::Result<Self> {
        let port = match (port, std::env::var("MINODUEL_WEB_PORT")) {
            (Some(port), _) => port,
            (None, Ok(text)) => text.trim().parse().context(say!(web_port_wrong))?,
            (None, Err(_)) => BROWSER_PORT,
        };
        let settings = local_settings(port)?;
        let (listen, folder) = (settings.listen, settings.data_folder()?.join("web"));
        Self::start(settings, Some(&folder)).map_err(|error| {
            if let Some(StartError::InUse(_)) = error.downcast_ref() {
                anyhow!(say!(web_port_in_use, listen))
            } else if let Some(OpenError::InUse(_)) = error.downcast_ref() {
                anyhow!(say!(web_already_running))
            } else {
                error
            }
        })
    }

    /// Asks the system to open the page. That can fail unseen, so the caller shows the address too.
    pub fn open_browser(&self, route: &Route) -> String {
        let url = route.link(&self.address().page_url(), None);
        let opened = url.clone();
        // A browser that runs in a terminal does not return until it is closed.
        std::thread::spawn(move || webbrowser::open(&opened));
        url
    }

    fn start(settings: Settings, folder: Option<&Path>) -> anyhow::Result<Self> {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime =
            runtime.worker_threads(1).enable_all().build().context(say!(cannot_start_threads))?;
        let started = {
            let _inside = runtime.enter();
            Server::start(settings, folder)
        };
        match started {
            Ok(server) => {
                let listen = server.address();
                Ok(Self { running: Some((runtime, server)), listen, log: None })
            }
            Err(error) => {
                runtime.shutdown_background();
                Err(error)
            }
        }
    }

    /// How this machine reaches it.
    pub fn address(&self) -> Address {
        addresses::from_this_machine(self.listen).into()
    }

    /// What others give to `minoduel join`.
    pub fn address_for_others(&self) -> String {
        let best = addresses::join_addresses(self.listen).into_iter().next();
        best.unwrap_or_else(|| self.address().to_string())
    }

    /// The token by which the server knows this program's own seat.
    pub fn token(&self) -> Option<Token> {
        self.running.as_ref().map(|(_, server)| server.host_token())
    }

    pub fn key(&self) -> Option<Token> {
        self.running.as_ref()?.1.host_key()
    }

    pub fn connections(&self) -> usize {
        self.running.as_ref().map_or(0, |(_, server)| server.connections())
    }

    /// Saves what is being played for the next start, and tells whoever is left that the server has stopped.
    pub async fn stop(mut self) {
        if let Some((runtime, server)) = self.running.take() {
            // A panic there has been reported already.
            let _ = runtime.spawn(server.stop()).await;
            runtime.shutdown_background();
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some((runtime, _)) = self.running.take() {
            runtime.shutdown_background();
        }
    }
}
