//! Starts a browser through its WebDriver, and sends it commands.

use std::{
    net::{TcpListener, TcpStream},
    path::Path,
    process::Command,
    sync::{Condvar, Mutex},
};

use fantoccini::{Client, ClientBuilder, error::CmdError, wd::WebDriverCompatibleCommand};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use ureq::http::Method;
use url::Url;

use super::{Process, display::Display, eventually};

/// A name for this machine under which a page is no secure context, as it is none on a LAN.
const LAN_NAME: &str = "minoduel.test";
/// With more at once, a small machine starves them until their connections time out.
const MAX_BROWSERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    Firefox,
    WebKit,
}

impl Engine {
    /// The host to ask for. WebKit cannot be told of a name.
    pub fn host(self) -> &'static str {
        if self == Self::WebKit { "127.0.0.1" } else { LAN_NAME }
    }

    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Chromium => &["chromedriver"],
            Self::Firefox => &["geckodriver", "firefox"],
            Self::WebKit => &["WebKitWebDriver", "Xvfb"],
        }
    }

    /// No name but [`LAN_NAME`] leads anywhere else than loopback.
    fn capabilities(self, downloads: &Path) -> Value {
        match self {
            Self::Chromium => {
                let rules = format!(
                    "--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
                );
                let mut flags = vec![
                    "--headless",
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
                flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));

                let options = json!({"args": flags, "prefs": {"download.default_directory": downloads}, "excludeSwitches": ["disable-background-timer-throttling"]});
                json!({"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}})
            }
            Self::Firefox => {
                let prefs = json!({"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0, "dom.security.https_first": false});
                json!({"moz:firefoxOptions": {"args": ["-headless"], "prefs": prefs}})
            }
            Self::WebKit => json!({"proxy": {"proxyType": "direct"}}),
        }
    }
}

static RUNNING: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

struct Turn;

impl Turn {
    fn wait() -> Self {
        *RUNNING
            .1
            .wait_while(RUNNING.0.lock().unwrap(), |count| *count == MAX_BROWSERS)
            .unwrap() += 1;
        Self
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *RUNNING.0.lock().unwrap() -= 1;
        RUNNING.1.notify_one();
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
    _turn: Turn,
}

impl WebDriver {
    /// Says that the test is skipped if a program is missing.
    pub fn start(engine: Engine) -> Option<Self> {
        super::needs(&format!("a test in {engine:?}"), engine.programs())?;
        let (_turn, home) = (Turn::wait(), tempfile::tempdir().unwrap());
        let display = (engine == Engine::WebKit).then(Display::start);
        let (driver, url) = eventually(|| start_driver(engine, home.path(), display.as_ref()));
        let Value::Object(wanted) = engine.capabilities(&home.path().join("Downloads")) else {
            unreachable!()
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client = runtime.block_on(builder.capabilities(wanted).connect(&url)).unwrap();
        Some(Self { runtime, client, _driver: driver, _display: display, home, _turn })
    }

    pub fn run<T>(
        &self,
        work: impl AsyncFnOnce(&Client) -> Result<T, CmdError>,
    ) -> Result<T, String> {
        self.runtime.block_on(work(&self.client)).map_err(|why| why.to_string())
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
