//! Starts a browser through its WebDriver, and sends it commands.

use std::{
    net::{TcpListener, TcpStream},
    path::Path,
    process::Command,
};

use fantoccini::{Client, ClientBuilder, error::CmdError, wd::WebDriverCompatibleCommand};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use ureq::http::Method;
use url::Url;

use super::{Process, display::Display, eventually, find_program};

/// Names under it lead to this machine. With one, a page is no secure context, as it is none on a LAN.
pub const LAN_NAME: &str = "minoduel.test";

const SHELL: &str = "chromium-headless-shell";
/// They save a fifth of a test's CPU, and change nothing that a page can see.
const FEWER_PROCESSES: [&str; 5] = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=AudioServiceOutOfProcess,SpareRendererForSitePerProcess",
    "--disable-audio-output",
    "--gamepad-polling-interval=16",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    /// Chromium with no window around the page, which takes about half the CPU.
    HeadlessShell,
    Firefox,
    WebKit,
}

impl Engine {
    pub(super) fn is_chromium(self) -> bool {
        matches!(self, Self::Chromium | Self::HeadlessShell)
    }

    pub(super) fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Chromium => &["chromedriver"],
            Self::HeadlessShell => &["chromedriver", SHELL],
            Self::Firefox => &["geckodriver", "firefox"],
            Self::WebKit => &["WebKitWebDriver", "Xvfb"],
        }
    }

    /// No name leads anywhere but to loopback.
    fn capabilities(self, downloads: &Path, profile: Option<&Path>) -> Value {
        match self {
            Self::Chromium | Self::HeadlessShell => {
                let rules = format!(
                    "--host-resolver-rules=MAP *.{LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
                );
                let profile = profile.map(|it| format!("--user-data-dir={}", it.display()));
                let mut flags = vec![
                    "--headless",
                    // With a pipe it ends when its driver does, even if a script has started it.
                    "--remote-debugging-pipe",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--no-proxy-server",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--window-size=1280,900",
                    &rules,
                ];
                if self == Self::HeadlessShell {
                    flags.extend(FEWER_PROCESSES);
                }
                flags.extend(profile.as_deref());
                flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));

                let mut options = json!({"args": flags, "prefs": {"download.default_directory": downloads}, "excludeSwitches": ["disable-background-timer-throttling"]});
                if self == Self::HeadlessShell {
                    options["binary"] = json!(find_program(SHELL));
                }
                json!({"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}})
            }
            Self::Firefox => {
                let prefs = json!({"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0, "dom.security.https_first": false});
                let mut flags = vec!["-headless"];
                flags.extend(profile.into_iter().flat_map(|it| ["-profile", it.to_str().unwrap()]));
                json!({"moz:firefoxOptions": {"args": flags, "prefs": prefs}})
            }
            Self::WebKit => json!({"proxy": {"proxyType": "direct"}}),
        }
    }
}

/// A command that WebDriver's standard does not have, or that is plainer to write as JSON.
#[derive(Debug)]
struct RawCommand {
    name: String,
    body: Value,
}

impl WebDriverCompatibleCommand for RawCommand {
    fn endpoint(&self, base: &Url, session: Option<&str>) -> Result<Url, url::ParseError> {
        base.join(&format!("session/{}/{}", session.unwrap_or_default(), self.name))
    }

    fn method_and_body(&self, _: &Url) -> (Method, Option<String>) {
        (Method::POST, Some(self.body.to_string()))
    }
}

/// Another program may take the port before the driver does, so this is worth trying again.
fn start_driver(
    engine: Engine,
    home: &Path,
    display: Option<&Display>,
) -> Result<(Process, String), String> {
    let free_port = || TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let (port, mut command) = (free_port(), Command::new(engine.programs()[0]));
    command
        .arg(format!("--port={port}"))
        .env("HOME", home)
        .envs(display.map(|display| ("DISPLAY", &display.name)));
    // With no graphics card, WebKit's compositor now and then crashes in Mesa's software OpenGL.
    command.envs([
        ("WEBKIT_DISABLE_COMPOSITING_MODE", "1"),
        ("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1"),
    ]);
    command.args((engine == Engine::Firefox).then_some("--websocket-port=0"));
    let (mut driver, url) = (Process::start(command), format!("http://127.0.0.1:{port}"));
    let is_up = eventually(|| match TcpStream::connect(("127.0.0.1", port)) {
        _ if driver.has_ended() => Ok(false),
        Ok(_) => Ok(true),
        Err(_) => Err(driver.stderr()),
    });
    if is_up { Ok((driver, url)) } else { Err(format!("the driver ended: {}", driver.stderr())) }
}

/// The browser is closed when this is dropped.
pub struct WebDriver {
    runtime: Runtime,
    client: Client,
    _driver: Process,
    _display: Option<Display>,
    /// Its home folder.
    pub home: tempfile::TempDir,
    pub engine: Engine,
    pub has_own_profile: bool,
}

impl WebDriver {
    /// What it stores outlasts it if it has a folder for its `profile`.
    pub fn start(engine: Engine, profile: Option<&Path>) -> Self {
        let home = tempfile::tempdir().unwrap();
        let display = (engine == Engine::WebKit).then(Display::start);
        let Value::Object(wanted) = engine.capabilities(&home.path().join("Downloads"), profile)
        else {
            unreachable!()
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(wanted);
        // What answered on the port may have been another program, so connecting is tried again too.
        let (driver, client) = eventually(|| {
            let (driver, url) = start_driver(engine, home.path(), display.as_ref())?;
            let client = runtime.block_on(builder.connect(&url)).map_err(|why| why.to_string())?;
            Ok((driver, client))
        });
        Self {
            runtime,
            client,
            _driver: driver,
            _display: display,
            home,
            engine,
            has_own_profile: profile.is_some(),
        }
    }

    pub fn run<T>(
        &self,
        work: impl AsyncFnOnce(&Client) -> Result<T, CmdError>,
    ) -> Result<T, String> {
        self.runtime.block_on(work(&self.client)).map_err(|why| why.to_string())
    }

    /// Closes every tab but a new one, and with them goes whatever was emulated or prepared.
    pub fn close_tabs(&self) -> Result<(), String> {
        self.run(async |client| {
            let (old, new) = (client.windows().await?, client.new_window(true).await?.handle);
            for tab in old {
                client.switch_to_window(tab).await?;
                client.close_window().await?;
            }
            client.switch_to_window(new).await
        })
    }

    pub fn command(&self, name: &str, body: Value) -> Result<Value, String> {
        self.run(async |client| client.issue_cmd(RawCommand { name: name.to_owned(), body }).await)
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        // It may have gone already.
        let _ = self.run(async |client| client.clone().close().await);
    }
}
