//! The settings and the bests in the browser's storage. They have the names that a terminal's files have.

use minoduel_frontend::{
    DeviceKind,
    input::Key,
    settings::{ControlSet, NAME, Settings},
    solo::Bests,
};
use minoduel_shared::protocol::Name;
use serde_json::{Map, Value, json};

use crate::storage::{Scope::Browser, Storage};

const SETTINGS: &str = "settings";
const PLAYERS: &str = "players";
const BESTS: &str = "personal_bests";
/// Beside the settings' own sections: the letters of the keyboard that differ from a US one.
const LAYOUT: &str = "layout";
const VERSION: u32 = 1;

/// What a later version has put there is kept.
fn stored(storage: &Storage, key: &str) -> Map<String, Value> {
    let members: Option<Map<_, _>> = storage.load(Browser, key);
    members.unwrap_or_else(|| Map::from_iter([("version".to_owned(), json!(VERSION))]))
}

/// A value that cannot be read keeps its default.
pub fn load(storage: &Storage) -> Settings {
    let (stored, mut settings) =
        (Value::Object(stored(storage, SETTINGS)), Settings::defaults(DeviceKind::Browser));
    settings.name = stored[NAME].as_str().map(Name::lossy);
    for (section, name, mut slot) in settings.slots(DeviceKind::Browser) {
        if let Some(text) = stored[section][name].as_str() {
            let _ = slot.parse(text);
        }
    }
    for set in ControlSet::ALL {
        for binding in set.bindings() {
            if let Some(names) = stored[set.keys_section()][binding.name()].as_array() {
                let keys = names.iter().filter_map(Value::as_str).map(Key::of_name).collect();
                settings.change_keys(set, |keymap| keymap.replace(&[(binding, keys)]));
            }
        }
    }
    let letters = stored[LAYOUT].as_object().into_iter().flatten();
    let pairs =
        letters.filter_map(|(us, own)| us.parse::<char>().ok().zip(own.as_str()?.parse().ok()));
    pairs.for_each(|(us, own)| settings.learn_key(Key::Char(us), own));
    settings
}

/// Saves what differs from the defaults, but for the name. Returns whether it will outlast the page.
pub fn save(storage: &mut Storage, settings: &Settings) -> bool {
    let (mut stored, mut defaults) =
        (stored(storage, SETTINGS), Settings::defaults(DeviceKind::Browser));
    let mut put = |section: &str, name: &str, value: Value, default: Value| {
        let mut members =
            stored.get(section).and_then(Value::as_object).cloned().unwrap_or_default();
        if value == default {
            members.remove(name);
        } else {
            members.insert(name.to_owned(), value);
        }
        stored.insert(section.to_owned(), members.into());
    };
    for ((section, name, slot), (.., default)) in settings
        .clone()
        .slots(DeviceKind::Browser)
        .into_iter()
        .zip(defaults.slots(DeviceKind::Browser))
    {
        put(section, name, slot.text().into(), default.text().into());
    }
    for set in ControlSet::ALL {
        for binding in set.bindings() {
            let names = |it: &Settings| {
                it.keymap(set).keys(binding).iter().filter_map(|key| key.name()).collect()
            };
            put(set.keys_section(), binding.name(), names(settings), names(&defaults));
        }
    }
    let layout =
        settings.keys.layout.iter().map(|(us, own)| (us.to_string(), own.to_string().into()));
    stored.insert(LAYOUT.to_owned(), Value::Object(layout.collect()));
    storage.save(Browser, SETTINGS, &stored)
}

/// If it is not stored, neither is its token, and the person is told of that.
pub fn save_name(storage: &mut Storage, name: &Name) -> bool {
    let mut stored = stored(storage, SETTINGS);
    stored.insert(NAME.to_owned(), name.to_string().into());
    storage.save(Browser, SETTINGS, &stored)
}

/// Those whom this browser has switched from.
pub fn earlier_players(storage: &Storage) -> Vec<Name> {
    storage.load(Browser, PLAYERS).unwrap_or_default()
}

pub fn remember_player(storage: &mut Storage, name: Name) {
    let mut players = earlier_players(storage);
    players.retain(|it| *it != name);
    players.insert(0, name);
    storage.save(Browser, PLAYERS, &players);
}

pub fn load_bests(storage: &Storage) -> Bests {
    Bests(stored(storage, BESTS))
}

/// Saves each of the `achieved` that beats what is stored by now, perhaps by another tab.
pub fn record_bests(storage: &mut Storage, achieved: &Bests) -> bool {
    let mut bests = load_bests(storage);
    bests.improve(achieved);
    storage.save(Browser, BESTS, &bests.0)
}
