//! What a person chooses, and their bests. Each is saved as it changes.

use minoduel_frontend::{
    Context,
    input::{Handling, PlayerInput, Pointer},
    solo::Best,
};
use minoduel_shared::{
    Time,
    bot::Level,
    fields::{Choice, HasFields, Range, Slot, Unit},
    protocol::Name,
    solo::Mode,
    timing::Timing,
};
use serde::Serialize;
use serde_json::{Map, Value};
use tsify::Tsify;

use crate::{
    keys::Keys,
    random,
    storage::{NOT_SAVED, Scope, Storage},
};

#[derive(Clone, Copy, PartialEq, Serialize, Tsify, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    Standard,
    ColourBlind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Look {
    volume: u32,
    theme: Theme,
    effects: bool,
    buzz: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { volume: 50, theme: Theme::Standard, effects: true, buzz: true }
    }
}

impl HasFields for Look {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        vec![
            ("volume", Slot::Number(&mut self.volume, Range::new(0, 100, Unit::Percent))),
            ("theme", Slot::Choice(&mut self.theme)),
            ("effects", Slot::Flag(&mut self.effects)),
            ("buzz", Slot::Flag(&mut self.buzz)),
        ]
    }
}

pub struct Settings {
    pub name: Option<Name>,
    pub handling: Handling,
    pub look: Look,
    pub keys: Keys,
    pub bot_level: Level,
    pub pointer: Pointer,
    bests: Map<String, Value>,
}

fn members(storage: &Storage, key: &str) -> Map<String, Value> {
    storage.load(Scope::Browser, key).unwrap_or_default()
}

fn save(storage: &mut Storage, key: &str, value: &impl Serialize) -> Result<(), String> {
    storage.save(Scope::Browser, key, value).then_some(()).ok_or(NOT_SAVED.to_owned())
}

/// A field that cannot be read keeps its default, and stays in storage for whichever release can.
fn load_fields<T: HasFields>(storage: &Storage, key: &str) -> T {
    let mut value = T::default();
    for (name, text) in members(storage, key) {
        let _ = value.set_field(&name, text.as_str().unwrap_or_default());
    }
    value
}

/// Only what differs from the default is stored.
fn save_fields<T: HasFields>(storage: &mut Storage, key: &str, value: &T) -> Result<(), String> {
    let mut stored = members(storage, key);
    for (name, _) in value.fields() {
        stored.remove(&name);
    }
    stored.extend(value.changes().into_iter().map(|(name, text)| (name, text.into())));
    save(storage, key, &stored)
}

fn splits_key(mode: Mode) -> String {
    format!("{}.splits", mode.name())
}

impl Settings {
    pub fn load(storage: &Storage, pointer: Pointer) -> Self {
        let level =
            storage.load::<u8>(Scope::Browser, "level").and_then(|number| number.try_into().ok());
        Self {
            name: Self::stored_name(storage),
            handling: load_fields(storage, "handling"),
            look: load_fields(storage, "look"),
            keys: Keys::load(storage),
            bot_level: level.unwrap_or(Level::EASY),
            pointer,
            bests: members(storage, "bests"),
        }
    }

    pub fn stored_name(storage: &Storage) -> Option<Name> {
        storage.load::<String>(Scope::Browser, "name").map(|name| Name::lossy(&name))
    }

    pub fn context(&self, now: Time) -> Context<'_> {
        let Self { handling, keys: Keys { keymap, .. }, pointer, .. } = self;
        let input = PlayerInput { handling, keymap, reports_releases: true, pointer: *pointer };
        Context { now, input, timing: &Timing::DEFAULT, new_seed: random::number }
    }

    pub fn set_name(&mut self, storage: &mut Storage, name: Name) {
        // If it is not stored, neither is its token, and the person is told of that.
        storage.save(Scope::Browser, "name", self.name.insert(name));
    }

    pub fn set_bot_level(&mut self, storage: &mut Storage, level: Level) {
        self.bot_level = level;
        storage.save(Scope::Browser, "level", &level.number());
    }

    /// Saves the handling and the look.
    pub fn save(&self, storage: &mut Storage) -> Result<(), String> {
        save_fields(storage, "handling", &self.handling)
            .and(save_fields(storage, "look", &self.look))
    }

    pub fn best(&self, mode: Mode) -> Option<Best> {
        let number = |value: &Value| value.as_u64()?.try_into().ok();
        let splits =
            self.bests.get(&splits_key(mode)).and_then(Value::as_array).into_iter().flatten();
        Some(Best {
            value: number(self.bests.get(mode.name())?)?,
            splits: splits.filter_map(number).collect(),
        })
    }

    /// Saves `achieved` if it beats what is stored by now, perhaps by another tab.
    pub fn record_best(
        &mut self,
        storage: &mut Storage,
        mode: Mode,
        achieved: &Best,
    ) -> Result<(), String> {
        self.bests = members(storage, "bests");
        if self.best(mode).is_none_or(|old| mode.measure().is_better(achieved.value, old.value)) {
            self.bests.insert(mode.name().to_owned(), achieved.value.into());
            self.bests.extend(
                (!achieved.splits.is_empty())
                    .then(|| (splits_key(mode), achieved.splits.clone().into())),
            );
        }
        save(storage, "bests", &self.bests)
    }
}
