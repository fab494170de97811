//! Headless Chromium, through its WebDriver.

use std::{process::Command, sync::LazyLock};

use serde_json::{Value, json};

use super::{Process, eventually, has_words};

/// What the page says first, for a script that stands in for it.
pub fn page_hello() -> Value {
    let token = rand::random::<[u8; 16]>();
    json!({"type": "hello", "name": "web", "token": token, "url": "http://example.org/"})
}

/// Closed when it is dropped.
pub struct Browser {
    session: String,
    _driver: Process,
}

static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
});

fn post(url: &str, body: &Value) -> Result<Value, String> {
    let mut response = AGENT.post(url).send(body.to_string()).map_err(|error| error.to_string())?;
    let value =
        serde_json::from_reader::<_, Value>(response.body_mut().as_reader()).unwrap()["value"]
            .take();
    if response.status().is_success() { Ok(value) } else { Err(value["message"].to_string()) }
}

/// Starts `chromedriver`, and gives its port. It picks one that is free on IPv6, and ends if the
/// same one is taken on IPv4, so this is worth trying again.
fn start_driver() -> Result<(Process, u16), String> {
    let mut command = Command::new("chromedriver");
    command.arg("--port=0");
    let mut driver = Process::start(command);
    let port = eventually(|| {
        let output = driver.stdout();
        let port = output.lines().find_map(|line| {
            line.split_once("started successfully on port ")?.1.strip_suffix('.')?.parse().ok()
        });
        if port.is_some() || driver.has_ended() { Ok(port) } else { Err(output) }
    });
    let port = port.ok_or_else(|| format!("chromedriver ended: {}", driver.stderr()))?;
    Ok((driver, port))
}

impl Browser {
    /// Opens a page, or says that the test is skipped if there is no `chromedriver`.
    pub fn open(url: &str) -> Option<Self> {
        if Command::new("chromedriver").arg("--version").output().is_err() {
            return super::skip("the browser tests need Chromium and chromedriver");
        }
        let (driver, port) = eventually(start_driver);
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1280,800",
        ];
        flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let wanted = json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "SEVERE"}});
        let sessions = format!("http://127.0.0.1:{port}/session");
        let session = post(&sessions, &json!({"capabilities": {"alwaysMatch": wanted}})).unwrap();
        let browser = Self {
            session: format!("{sessions}/{}", session["sessionId"].as_str().unwrap()),
            _driver: driver,
        };
        browser.go(url);
        Some(browser)
    }

    fn command(&self, name: &str, body: &Value) -> Result<Value, String> {
        post(&format!("{}/{name}", self.session), body)
    }

    pub fn go(&self, url: &str) {
        self.command("url", &json!({ "url": url })).unwrap();
    }

    pub fn reload(&self) {
        self.command("refresh", &json!({})).unwrap();
    }

    pub fn back(&self) -> &Self {
        self.command("back", &json!({})).unwrap();
        self
    }

    /// Closes the tab, and opens `url` in a new one.
    pub fn reopen(&self, url: &str) -> &Self {
        let tab = self.command("window/new", &json!({})).unwrap();
        AGENT.delete(format!("{}/window", self.session)).call().unwrap();
        self.command("window", &json!({ "handle": tab["handle"] })).unwrap();
        self.go(url);
        self
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.command(
            "execute/sync",
            &json!({ "script": format!("return {expression}"), "args": [] }),
        )
        .unwrap()
    }

    /// What can be read on the page, and what its canvas says of itself.
    pub fn text(&self) -> String {
        let text = self.evaluate(
            "document.body.innerText + '\\n' + document.querySelector('canvas').ariaLabel",
        );
        text.as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        eventually(|| {
            let all = self.text();
            has_words(&all, text).then_some(()).ok_or_else(|| format!("never saw {text}:\n{all}"))
        });
        self
    }

    /// Clicks what an XPath finds, as soon as it can be clicked. A warning about the ping can move
    /// it from under the pointer at any moment, so a click that misses is made again.
    #[track_caller]
    pub fn click(&self, path: &str) -> &Self {
        eventually(|| {
            let found = self.command("element", &json!({ "using": "xpath", "value": path }))?;
            let element = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
            let listen = "window.missed = true; \
                (arguments[0].closest('select') ?? arguments[0]).addEventListener('click', () => window.missed = false)";
            self.command("execute/sync", &json!({ "script": listen, "args": [found] }))?;
            self.command(&format!("element/{element}/click"), &json!({}))?;
            (self.evaluate("window.missed") != true)
                .then_some(())
                .ok_or(format!("clicks miss {path}"))
        });
        self
    }

    /// Presses and releases each key. WebDriver has a character for every key.
    pub fn tap(&self, keys: &str) -> &Self {
        self.keys(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]))
    }

    pub fn keys(&self, events: impl IntoIterator<Item = (&'static str, char)>) -> &Self {
        // The pause keeps a long run of keys under the limit on messages.
        let events = events.into_iter().flat_map(|(kind, key)| {
            [json!({ "type": kind, "value": key }), json!({ "type": "pause", "duration": 6 })]
        });
        let keyboard =
            json!({ "type": "key", "id": "keyboard", "actions": events.collect::<Vec<_>>() });
        self.command("actions", &json!({ "actions": [keyboard] })).unwrap();
        self
    }

    fn devtools(&self, command: &str, params: Value) -> &Self {
        self.command("goog/cdp/execute", &json!({ "cmd": command, "params": params })).unwrap();
        self
    }

    /// Makes it a touch screen of this size.
    pub fn become_phone(&self, width: u32, height: u32) -> &Self {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 2, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", screen)
            .devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        eventually(|| {
            let now = self.evaluate("innerWidth");
            (now == width).then_some(self).ok_or(format!("the page is {now} wide"))
        })
    }

    /// Puts a finger on each of the buttons with these labels, or with none lifts them all.
    pub fn touch(&self, labels: &[&str]) -> &Self {
        let finger = |(id, label): (usize, &&str)| {
            let button = format!("document.querySelector('[aria-label=\"{label}\"]')");
            let area = self.evaluate(&format!("{button}.getBoundingClientRect()"));
            let middle =
                |from, size| area[from].as_f64().unwrap() + area[size].as_f64().unwrap() / 2.0;
            json!({ "id": id, "x": middle("x", "width"), "y": middle("y", "height") })
        };
        let fingers: Vec<_> = labels.iter().enumerate().map(finger).collect();
        let kind = if fingers.is_empty() { "touchEnd" } else { "touchStart" };
        self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }))
    }

    /// Errors in the page's console, such as anything that its security policy has blocked.
    pub fn errors(&self) -> Value {
        self.command("se/log", &json!({ "type": "browser" })).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It may have gone already.
        let _ = AGENT.delete(&self.session).call();
    }
}
