//! The page as a person uses it, whether a real browser runs it or only its module runs.

use std::collections::BTreeMap;

use minoduel_web_module::Scope;
use minoduel_words::say;
use serde_json::Value;

use super::{eventually, has_words};

pub type Entries = BTreeMap<String, String>;

const PREFIX: &str = "minoduel.1.";

pub trait WebPage {
    /// The page's address on the server that listens at `address`.
    fn url(&self, address: &str) -> String;
    fn go(&self, url: &str) -> &Self;
    fn reload(&self) -> &Self;
    fn back(&self) -> &Self;
    /// What follows the `#` in the address bar, with the `#` unless nothing does.
    fn hash(&self) -> String;

    /// Turns to a new tab, and gives the one before.
    fn new_tab(&self) -> Value;
    fn turn_to(&self, tab: &Value) -> &Self;
    /// Closes the tab, and turns to a new one.
    fn replace_tab(&self) -> &Self;
    /// The same, without the page hearing of it.
    fn crash_tab(&self) -> &Self;

    /// Starts the [log](Self::log) afresh.
    fn watch_log(&self) -> &Self;
    /// The lines that the page has written to the console.
    fn log(&self) -> Vec<String>;

    /// What can be read on the page, and what its canvas says of itself.
    fn text(&self) -> String;
    /// Whether the person's own board is in play.
    fn takes_keys(&self) -> bool;
    /// What a field has in it.
    fn value(&self, label: &str) -> String;

    /// Presses a control as soon as it is there.
    fn press(&self, label: &str) -> &Self;
    /// Opens a section that is folded away.
    fn unfold(&self, label: &str) -> &Self {
        self.press(label)
    }
    /// Types over what a field has, and leaves it.
    fn fill(&self, label: &str, text: &str) -> &Self;
    fn choose(&self, label: &str, value: &str) -> &Self;
    /// Ticks a box that is not ticked.
    #[track_caller]
    fn check(&self, label: &str) -> &Self {
        self.press(label)
    }
    /// Presses and releases each key. WebDriver has a character for every key.
    fn tap(&self, keys: &str) -> &Self;
    fn drop_file(&self, name: &str, bytes: &[u8]) -> &Self;
    /// Presses a button that saves a file, and gives its name and text.
    fn saved_file(&self, button: &str) -> (String, String);

    fn entries(&self, scope: Scope) -> Entries;
    /// They take the place of all that are stored.
    fn set_entries(&self, scope: Scope, entries: Entries) -> &Self;

    /// Presses a button that is under More.
    #[track_caller]
    fn more(&self, label: &str) -> &Self {
        self.press(say!(more)).press(label)
    }

    fn visit(&self, address: &str, hash: &str) -> &Self {
        self.go(&(self.url(address) + hash))
    }

    #[track_caller]
    fn sees(&self, text: &str) -> &Self {
        eventually(|| {
            let all = self.text();
            has_words(&all, text).then_some(self).ok_or_else(|| format!("never saw {text}:\n{all}"))
        })
    }

    #[track_caller]
    fn stops_seeing(&self, text: &str) -> &Self {
        eventually(|| {
            Some(self.text())
                .filter(|all| has_words(all, text))
                .map_or(Ok(self), |all| Err(format!("still sees {text}:\n{all}")))
        })
    }

    #[track_caller]
    fn logs(&self, start: &str) -> &Self {
        eventually(|| match self.log() {
            lines if lines.iter().any(|line| line.starts_with(start)) => Ok(self),
            lines => Err(format!("no line starts with {start}: {lines:?}")),
        })
    }

    #[track_caller]
    fn is_at(&self, hash: &str) -> &Self {
        eventually(|| match self.hash() {
            shown if shown == hash => Ok(self),
            shown => Err(format!("the address ends in {shown}, and not in {hash}")),
        })
    }

    /// Stores these members as an earlier visit would have. One that is null is removed.
    fn store(&self, scope: Scope, members: Value) -> &Self {
        let mut entries = self.entries(scope);
        for (key, value) in members.as_object().unwrap() {
            entries.insert(format!("{PREFIX}{key}"), value.to_string());
        }
        entries.retain(|_, value| value != "null");
        self.set_entries(scope, entries)
    }

    /// The same for the page at `address`, before it is opened.
    fn remember(&self, address: &str, members: Value) -> &Self {
        self.visit(address, "healthz").store(Scope::Browser, members)
    }

    fn stored_in(&self, scope: Scope, key: &str) -> Value {
        self.entries(scope)
            .get(&format!("{PREFIX}{key}"))
            .map_or(Value::Null, |it| serde_json::from_str(it).unwrap())
    }

    fn stored(&self, key: &str) -> Value {
        self.stored_in(Scope::Browser, key)
    }
}
