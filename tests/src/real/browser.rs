//! The page in a real browser, as a person uses it.

use std::path::PathBuf;

use minoduel_frontend::input::{Binding, Key, Keymap};
use minoduel_shared::engine::Action;
use serde_json::{Value, json};

use super::{Engine, eventually, has_words, webdriver::WebDriver};

/// Finds the control that shows `arguments[0]` or is named so, in the dialog if one is open.
const FIND: &str = "
    const all = (document.querySelector('dialog[open]') ?? document).querySelectorAll(arguments[1]);
    const names = (it) => [it.ariaLabel, it.textContent, it.firstChild?.textContent, it.innerText];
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
    driver: WebDriver,
    pub engine: Engine,
}

impl Browser {
    pub fn start(engine: Engine) -> Option<Self> {
        Some(Self { driver: WebDriver::start(engine)?, engine })
    }

    #[track_caller]
    pub fn command(&self, name: &str, body: Value) -> &Self {
        self.driver.command(name, body).unwrap();
        self
    }

    /// The page's address on the server that listens at `address`.
    pub fn url(&self, address: &str) -> String {
        format!("http://{}/", address.replace("127.0.0.1", self.engine.host()))
    }

    pub fn go(&self, url: &str) -> &Self {
        self.command("url", json!({ "url": url }))
    }

    pub fn visit(&self, address: &str, hash: &str) -> &Self {
        self.go(&(self.url(address) + hash))
    }

    /// Stores these members under `minoduel.1.*`, as an earlier visit would have.
    pub fn remember(&self, address: &str, stored: Value) -> &Self {
        self.visit(address, "healthz");
        self.evaluate(&format!("Object.entries({stored}).forEach(([key, value]) => localStorage.setItem(`minoduel.1.${{key}}`, JSON.stringify(value)))"));
        self
    }

    pub fn stored(&self, key: &str) -> Value {
        self.evaluate(&format!("JSON.parse(localStorage.getItem('minoduel.1.{key}'))"))
    }

    pub fn reload(&self) -> &Self {
        self.command("refresh", json!({}))
    }

    pub fn back(&self) -> &Self {
        self.evaluate("history.back()");
        self
    }

    /// Turns to a new tab, and gives the one before.
    pub fn new_tab(&self) -> Value {
        let before = self.driver.current_tab();
        self.turn_to(&self.driver.command("window/new", json!({"type": "tab"})).unwrap()["handle"]);
        before
    }

    pub fn turn_to(&self, tab: &Value) -> &Self {
        self.command("window", json!({ "handle": tab }))
    }

    /// Closes the tab, and turns to a new one.
    pub fn replace_tab(&self) -> &Self {
        let (old, new) = (self.new_tab(), self.driver.current_tab());
        self.turn_to(&old).driver.close_tab();
        self.turn_to(&new)
    }

    pub fn downloads(&self) -> PathBuf {
        self.driver.home.path().join("Downloads")
    }

    fn script(&self, script: &str, args: Value) -> Result<Value, String> {
        self.driver.command("execute/sync", json!({ "script": script, "args": args }))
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

    /// What can be read on the page, and what its canvas says of itself.
    pub fn text(&self) -> String {
        let script = "const canvas = document.querySelector('#game:not([hidden]) canvas'); return `${document.body.innerText}\\n${canvas?.ariaLabel}`";
        // It fails while the page is being replaced.
        self.script(script, json!([]))
            .map_or_else(|why| why, |text| text.as_str().unwrap_or_default().to_owned())
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        eventually(|| {
            let all = self.text();
            has_words(&all, text).then_some(self).ok_or_else(|| format!("never saw {text}:\n{all}"))
        })
    }

    #[track_caller]
    pub fn stops_seeing(&self, text: &str) -> &Self {
        eventually(|| {
            Some(self.text())
                .filter(|all| has_words(all, text))
                .map_or(Ok(self), |all| Err(format!("still sees {text}:\n{all}")))
        })
    }

    fn find(&self, label: &str, selector: &str) -> Result<Value, String> {
        let found = self.script(FIND, json!([label, selector]))?;
        found
            .is_object()
            .then_some(found)
            .ok_or_else(|| format!("there is no {label}:\n{}", self.text()))
    }

    fn act_on(&self, element: &Value, action: &str, body: Value) -> Result<Value, String> {
        let id =
            element.as_object().and_then(|it| it.values().next()?.as_str()).ok_or("no element")?;
        self.driver.command(&format!("element/{id}/{action}"), body)
    }

    /// Clicks a control as soon as it is there. News can move it from under the pointer at any
    /// moment, so a click that misses is made again.
    #[track_caller]
    pub fn press(&self, label: &str) -> &Self {
        eventually(|| {
            let found = self.find(label, "button, a, summary, input")?;
            self.script("window.missed = true; arguments[0].addEventListener('click', () => window.missed = false)", json!([found]))?;
            self.act_on(&found, "click", json!({}))?;
            (self.evaluate("window.missed") != true)
                .then_some(self)
                .ok_or(format!("clicks miss {label}"))
        })
    }

    /// Types over what a field has, and leaves it by Tab.
    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) -> &Self {
        self.press(label).evaluate("document.activeElement.select()");
        self.tap(&format!("{text}\u{e004}"))
    }

    #[track_caller]
    pub fn choose(&self, label: &str, value: &str) -> &Self {
        eventually(|| {
            let pick = "return [...arguments[0].options].find((it) => it.value == arguments[1])";
            self.act_on(
                &self.script(pick, json!([self.find(label, "select")?, value]))?,
                "click",
                json!({}),
            )
        });
        self
    }

    /// What a field has in it.
    #[track_caller]
    pub fn value(&self, label: &str) -> String {
        let value = eventually(|| {
            self.script("return arguments[0].value", json!([self.find(label, "input, select")?]))
        });
        value.as_str().unwrap().to_owned()
    }

    /// Drops a file on the page.
    pub fn drop_file(&self, name: &str, bytes: &[u8]) -> &Self {
        let script = "const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
            document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}))";
        self.script(script, json!([name, bytes])).unwrap();
        self
    }

    /// Presses and releases each key. WebDriver has a character for every key.
    pub fn tap(&self, keys: &str) -> &Self {
        self.keys(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]))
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
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 2, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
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

    /// Fails on anything in the console but a failed connection, such as a breach of the page's policy.
    #[track_caller]
    pub fn has_no_errors(&self) {
        if self.engine == Engine::Chromium {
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
