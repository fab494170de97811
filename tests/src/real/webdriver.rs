//! Starts a browser through its WebDriver, and sends it commands.

use std::{
    net::TcpListener,
    path::Path,
    process::Command,
    sync::{Condvar, LazyLock, Mutex},
};

use serde_json::{Value, json};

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

static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
});

fn post(url: &str, body: &Value) -> Result<Value, String> {
    let mut response = AGENT.post(url).send(body.to_string()).map_err(|error| error.to_string())?;
    let answer = serde_json::from_reader::<_, Value>(response.body_mut().as_reader());
    let value = answer.map_err(|error| error.to_string())?["value"].take();
    if response.status().is_success() { Ok(value) } else { Err(value["message"].to_string()) }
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
    let is_up = eventually(|| match AGENT.get(format!("{url}/status")).call() {
        Ok(response) if response.status().is_success() => Ok(true),
        _ if driver.has_ended() => Ok(false),
        _ => Err(driver.stderr()),
    });
    if is_up { Ok((driver, url)) } else { Err(format!("the driver ended: {}", driver.stderr())) }
}

/// The browser is closed when this is dropped.
pub struct WebDriver {
    session: String,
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
        let wanted = json!({"capabilities": {"alwaysMatch": engine.capabilities(&home.path().join("Downloads"))}});
        let session = post(&format!("{url}/session"), &wanted).unwrap();
        let session = format!("{url}/session/{}", session["sessionId"].as_str().unwrap());
        Some(Self { session, _driver: driver, _display: display, home, _turn })
    }

    pub fn command(&self, name: &str, body: Value) -> Result<Value, String> {
        post(&format!("{}/{name}", self.session), &body)
    }

    pub fn current_tab(&self) -> Value {
        let mut response = AGENT.get(format!("{}/window", self.session)).call().unwrap();
        serde_json::from_reader::<_, Value>(response.body_mut().as_reader()).unwrap()["value"]
            .take()
    }

    pub fn close_tab(&self) {
        AGENT.delete(format!("{}/window", self.session)).call().unwrap();
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        // It may have gone already.
        let _ = AGENT.delete(&self.session).call();
    }
}
