//! The page in a real browser, as a person uses it.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
};

use fantoccini::{Client, elements::Element};
use minoduel_frontend::input::{Binding, Key, Keymap};
use minoduel_shared::engine::Action;
use minoduel_web_module::Scope;
use minoduel_words::say;
use serde_json::{Value, json};

use super::{
    Engine, WebPage, browser_pool::Loan, eventually, needs, web_page::Entries, webdriver::LAN_NAME,
};

/// Finds the control that shows `arguments[0]` or is named so, in the dialog if one is open.
const FIND: &str = "
    const all = (document.querySelector('dialog[open]') ?? document).querySelectorAll(arguments[1]);
    const names = (it) => [it.ariaLabel, it.title, it.textContent, it.firstChild?.textContent, it.innerText];
    return [...all].find((it) => it.checkVisibility({visibilityProperty: true}) && names(it).includes(arguments[0]));";

/// The default key of an action, as WebDriver names it.
pub fn driver_key(action: Action) -> char {
    match Keymap::default().keys(Binding::Act(action))[0] {
        Key::Left => '\u{e012}',
        Key::Up => '\u{e013}',
        Key::Right => '\u{e014}',
        Key::Down => '\u{e015}',
        Key::Char(letter) => letter,
        other => panic!("{other:?} has no name here"),
    }
}

pub struct Browser {
    driver: Loan,
    /// What it calls this machine. No other test has that name, so none finds this one's storage.
    pub host: String,
}

impl Browser {
    /// Says that the test is skipped if a program is missing.
    pub fn start(engine: Engine) -> Option<Self> {
        Self::with_profile(engine, None)
    }

    /// The same. One that is started later with the same `profile` has all that this one stored.
    pub fn with_profile(engine: Engine, profile: Option<&Path>) -> Option<Self> {
        static STARTED: AtomicU32 = AtomicU32::new(0);
        needs(&format!("a test in {engine:?}"), engine.programs())?;
        let host = match engine {
            // It cannot be told of a name.
            Engine::WebKit => "127.0.0.1".to_owned(),
            _ => format!("n{}.{LAN_NAME}", STARTED.fetch_add(1, Ordering::Relaxed)),
        };
        Some(Self { driver: Loan::take(engine, profile), host })
    }

    #[track_caller]
    pub fn command(&self, name: &str, body: Value) -> &Self {
        self.driver.command(name, body).unwrap();
        self
    }

    pub fn downloads(&self) -> PathBuf {
        self.driver.home.path().join("Downloads")
    }

    fn script(&self, script: &str, args: Value) -> Result<Value, String> {
        self.driver
            .run(async |it| it.execute(script, args.as_array().cloned().unwrap_or_default()).await)
    }

    /// A promise is waited for.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.script(&format!("return {expression}"), json!([])).unwrap()
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    pub fn until(&self, condition: &str) -> &Self {
        eventually(|| match self.script(&format!("return Boolean({condition})"), json!([]))? {
            Value::Bool(true) => Ok(self),
            _ => Err(format!("never held: {condition}\n{}", self.text())),
        })
    }

    fn find(&self, label: &str, selector: &str) -> Result<Value, String> {
        let found = self.script(FIND, json!([label, selector]))?;
        found
            .is_object()
            .then_some(found)
            .ok_or_else(|| format!("there is no {label}:\n{}", self.text()))
    }

    fn click(&self, element: &Value) -> Result<(), String> {
        let id =
            element.as_object().and_then(|it| it.values().next()?.as_str()).ok_or("no element")?;
        self.driver.run(async |it| {
            Element::from_element_id(it.clone(), id.to_owned().into()).click().await
        })
    }

    pub fn keys(&self, events: impl IntoIterator<Item = (&'static str, char)>) -> &Self {
        let events: Vec<_> =
            events.into_iter().map(|(kind, key)| json!({ "type": kind, "value": key })).collect();
        self.command(
            "actions",
            json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": events }] }),
        )
    }

    /// This and all that follows is for Chromium only.
    pub fn devtools(&self, command: &str, params: Value) -> Value {
        self.driver
            .command("goog/cdp/execute", json!({ "cmd": command, "params": params }))
            .unwrap()
    }

    /// Runs a script in each page from now on, before the page's own.
    pub fn prepare(&self, source: &str) -> &Self {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
        self
    }

    /// Makes it a touch screen of this size.
    pub fn become_phone(&self, width: u32, height: u32) -> &Self {
        self.resize(width, height, true)
    }

    /// A PNG file.
    pub fn picture(&self) -> Vec<u8> {
        self.driver.run(async |it| it.screenshot().await).unwrap()
    }

    pub fn resize(&self, width: u32, height: u32, is_phone: bool) -> &Self {
        let scale = 1 + u32::from(is_phone);
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": is_phone });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": is_phone }));
        self.until(&format!("innerWidth == {width}"))
    }

    /// Puts a finger on each of the buttons with these labels, or with none lifts them all.
    pub fn touch(&self, labels: &[&str]) -> &Self {
        let finger = |(id, label): (usize, &&str)| {
            let script = "const {x, y, width, height} = arguments[0].getBoundingClientRect(); return {id: arguments[1], x: x + width / 2, y: y + height / 2}";
            eventually(|| self.script(script, json!([self.find(label, "button")?, id])))
        };
        let fingers: Vec<_> = labels.iter().enumerate().map(finger).collect();
        let kind = if fingers.is_empty() { "touchEnd" } else { "touchStart" };
        self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
        self
    }

    /// Presses a button that saves a file, and gives its name and bytes. Over plain HTTP a browser
    /// would ask before it saved one, so it is caught on its way.
    pub fn saved_bytes(&self, button: &str) -> (String, Vec<u8>) {
        self.evaluate(
            "void (window.saved = null, URL.createObjectURL = (blob) => (window.blob = blob, 'blob:'),
            HTMLAnchorElement.prototype.click = async function () { window.saved = [this.download, [...new Uint8Array(await window.blob.arrayBuffer())]] })",
        );
        let saved = self.press(button).until("window.saved").evaluate("window.saved");
        serde_json::from_value(saved).unwrap()
    }

    /// Fails on anything in the console but a failed connection, such as a breach of the page's policy.
    #[track_caller]
    pub fn has_no_errors(&self) {
        if self.driver.engine.is_chromium() {
            let log = self.driver.command("se/log", json!({ "type": "browser" })).unwrap();
            let errors: Vec<_> = log
                .as_array()
                .unwrap()
                .iter()
                .filter(|entry| entry["source"] != "network")
                .collect();
            assert!(errors.is_empty(), "{errors:#?}");
        }
    }
}

impl WebPage for Browser {
    fn url(&self, address: &str) -> String {
        format!("http://{}/", address.replace("127.0.0.1", &self.host))
    }

    fn go(&self, url: &str) -> &Self {
        self.driver.run(async |it| it.goto(url).await).unwrap();
        self
    }

    fn reload(&self) -> &Self {
        self.driver.run(async |it| it.refresh().await).unwrap();
        self
    }

    fn back(&self) -> &Self {
        self.evaluate("history.back()");
        self
    }

    fn new_tab(&self) -> Value {
        let before = self.driver.run(async |it| it.window().await).unwrap();
        self.driver
            .run(async |it| it.switch_to_window(it.new_window(true).await?.handle).await)
            .unwrap();
        String::from(before).into()
    }

    fn turn_to(&self, tab: &Value) -> &Self {
        let tab = tab.as_str().unwrap().to_owned().try_into().unwrap();
        self.driver.run(async |it| it.switch_to_window(tab).await).unwrap();
        self
    }

    fn replace_tab(&self) -> &Self {
        let replace = async |it: &Client| {
            let new = it.new_window(true).await?.handle;
            it.close_window().await?;
            it.switch_to_window(new).await
        };
        self.driver.run(replace).unwrap();
        self
    }

    fn crash_tab(&self) -> &Self {
        self.evaluate(
            "addEventListener('pagehide', (event) => event.stopImmediatePropagation(), true)",
        );
        self.replace_tab()
    }

    fn watch_log(&self) -> &Self {
        self.evaluate("void (window.logged = [], console.info = (line) => logged.push(line))");
        self
    }

    fn log(&self) -> Vec<String> {
        serde_json::from_value(self.evaluate("logged")).unwrap()
    }

    fn text(&self) -> String {
        let script = "const canvas = document.querySelector('#game:not([hidden]) canvas'); return `${document.body.innerText}\\n${canvas?.ariaLabel}`";
        // It fails while the page is being replaced.
        self.script(script, json!([]))
            .map_or_else(|why| why, |text| text.as_str().unwrap_or_default().to_owned())
    }

    /// Clicks a control as soon as it is there. A new one ignores clicks at first, and news can move
    /// it from under the pointer at any moment, so a click that misses is made again.
    #[track_caller]
    fn press(&self, label: &str) -> &Self {
        eventually(|| {
            let found = self.find(label, "button, a, summary, input, textarea")?;
            // WebKit's driver does not scroll back up within a dialog.
            self.script("arguments[0].scrollIntoView({block: 'nearest'}); window.missed = true; arguments[0].addEventListener('click', () => window.missed = false)", json!([found]))?;
            self.click(&found)?;
            (self.evaluate("window.missed") != true)
                .then_some(self)
                .ok_or(format!("clicks miss {label}"))
        })
    }

    #[track_caller]
    fn fill(&self, label: &str, text: &str) -> &Self {
        self.press(label).evaluate("document.activeElement.select()");
        self.tap(&format!("{text}\u{e004}"))
    }

    #[track_caller]
    fn choose(&self, label: &str, value: &str) -> &Self {
        eventually(|| {
            let pick = "return [...arguments[0].options].find((it) => it.value == arguments[1])";
            self.click(&self.script(pick, json!([self.find(label, "select")?, value]))?)
        });
        self
    }

    #[track_caller]
    fn value(&self, label: &str) -> String {
        let value = eventually(|| {
            self.script("return arguments[0].value", json!([self.find(label, "input, select")?]))
        });
        value.as_str().unwrap().to_owned()
    }

    fn drop_file(&self, name: &str, bytes: &[u8]) -> &Self {
        let script = "const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}))";
        self.script(script, json!([name, bytes])).unwrap();
        self
    }

    fn tap(&self, keys: &str) -> &Self {
        self.keys(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]))
    }

    fn saved_file(&self, button: &str) -> (String, String) {
        let (name, bytes) = self.saved_bytes(button);
        (name, String::from_utf8(bytes).unwrap())
    }

    fn hash(&self) -> String {
        self.script("return location.hash", json!([]))
            .map_or_else(|why| why, |it| it.as_str().unwrap().to_owned())
    }

    fn takes_keys(&self) -> bool {
        let script = "return document.body.classList.contains('live') && !arguments[0].some((it) => scene.ariaLabel.includes(it)) && !document.querySelector('.card')";
        let countdown = [1, 2, 3].map(|seconds| say!(countdown_description, seconds));
        self.script(script, json!([countdown])) == Ok(true.into())
    }

    fn entries(&self, scope: Scope) -> Entries {
        serde_json::from_value(self.evaluate(&format!("{{...{}}}", store(scope)))).unwrap()
    }

    fn set_entries(&self, scope: Scope, entries: Entries) -> &Self {
        self.evaluate(&format!(
            "void ({0}.clear(), Object.assign({0}, {1}))",
            store(scope),
            json!(entries)
        ));
        self
    }
}

fn store(scope: Scope) -> &'static str {
    match scope {
        Scope::Browser => "localStorage",
        Scope::Tab => "sessionStorage",
    }
}
