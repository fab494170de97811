//! Reads the handling and the keys from a TETR.IO settings file, a `.ttc`.

use minoduel_shared::{
    engine::Action,
    fields::{self, HasFields, Slot},
    sorting::sort_by_key,
};
use minoduel_words::say;
use serde_json::{Map, Value};

use super::{Binding, Handling, Key, handling::Feel};
use crate::wording;

/// TETR.IO's highest soft drop factor, which stands for instant.
const INSTANT_SDF: f64 = 41.0;
/// A list of what was left out is cut short after so many names.
const MAX_LISTED: usize = 12;

/// Each action's name there, and its keys in the presets `guideline` and `wasd`.
const ACTIONS: [(&str, Binding, [&str; 2]); 10] = [
    ("moveLeft", Binding::Act(Action::Left), ["ArrowLeft Numpad4", "KeyA Numpad4"]),
    ("moveRight", Binding::Act(Action::Right), ["ArrowRight Numpad6", "KeyD Numpad6"]),
    ("softDrop", Binding::Act(Action::Down), ["ArrowDown Numpad2", "KeyW Numpad8"]),
    ("hardDrop", Binding::Act(Action::HardDrop), ["Space Numpad8", "KeyS Numpad5"]),
    (
        "rotateCW",
        Binding::Act(Action::Clockwise),
        ["ArrowUp KeyX Numpad1 Numpad5 Numpad9", "ArrowRight Numpad9"],
    ),
    (
        "rotateCCW",
        Binding::Act(Action::Anticlockwise),
        ["KeyZ Control Numpad3 Numpad7", "ArrowLeft Numpad7"],
    ),
    ("rotate180", Binding::Act(Action::HalfTurn), ["KeyA", "ArrowUp Numpad2"]),
    ("hold", Binding::Act(Action::Hold), ["KeyC Shift Numpad0", "Shift NumpadEnter"]),
    ("retry", Binding::Retry, ["KeyR", "KeyR"]),
    ("chat", Binding::Chat, ["KeyT", "KeyT"]),
];
const PRESETS: [&str; 2] = ["guideline", "wasd"];

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{}", say!(import_not_json, why = .0))]
    NotJson(serde_json::Error),
    #[error("{}", say!(import_foreign))]
    Foreign,
    #[error("{}", say!(invalid_value, name, value, expected))]
    Invalid { name: String, value: String, expected: String },
}

fn invalid(name: &str, value: &Value, expected: &str) -> ImportError {
    let [name, value] = [name, &value.to_string()].map(fields::excerpt);
    ImportError::Invalid { name, value, expected: expected.to_owned() }
}

/// What a file gives.
#[derive(Debug)]
pub struct Import {
    pub handling: Handling,
    /// The bindings that it has keys for. No key is in two of them.
    pub keys: Vec<(Binding, Vec<Key>)>,
    /// The fields of `handling` that it has set.
    fields: Vec<&'static str>,
    left_out: Vec<String>,
}

type Members = Map<String, Value>;

fn take(members: &mut Members, name: &str) -> Option<Value> {
    let key = members.keys().find(|key| fields::fold(key) == fields::fold(name))?.clone();
    members.shift_remove(&key).filter(|value| !value.is_null())
}

fn take_object(members: &mut Members, name: &str) -> Result<Option<Members>, ImportError> {
    match take(members, name) {
        Some(Value::Object(inner)) => Ok(Some(inner)),
        Some(other) => Err(invalid(name, &other, say!(expected_object))),
        None => Ok(None),
    }
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// TETR.IO writes a code in capitals, or else what the key types, or a modifier of either side.
fn keys_named(name: &str) -> Vec<Key> {
    let name = name.to_lowercase();
    let spellings = match name.split('_').collect::<Vec<_>>()[..] {
        ["button", number] if let Ok(number) = number.parse::<u8>() => {
            return vec![Key::of_code(&format!("Button{number}"))];
        }
        ["axis", number, side @ ("neg" | "pos")] if let Ok(number) = number.parse::<u8>() => {
            return vec![Key::of_code(&format!(
                "Axis{number}{}",
                if side == "neg" { '-' } else { '+' }
            ))];
        }
        ["shift" | "control" | "alt"] => [format!("{name}left"), format!("{name}right")],
        _ => [format!("arrow{name}"), name.clone()],
    };
    let typed = name.parse().ok().map(Key::Char);
    let is_named = |code: &String| {
        spellings.contains(&code.to_lowercase()) || Some(Key::of_code(code)) == typed
    };
    Key::codes().filter(is_named).map(|code| Key::of_code(&code)).collect()
}

impl Import {
    /// Reads `json` over `handling`. `key_of` gives what this device reports for a key, if anything.
    pub fn read(
        json: &str,
        handling: Handling,
        key_of: impl Fn(Key) -> Option<Key>,
    ) -> Result<Self, ImportError> {
        let Value::Object(mut file) = serde_json::from_str(json).map_err(ImportError::NotJson)?
        else {
            return Err(ImportError::Foreign);
        };
        let parts = (take_object(&mut file, "handling")?, take_object(&mut file, "controls")?);
        if parts == (None, None) {
            return Err(ImportError::Foreign);
        }
        let mut import =
            Self { handling, keys: Vec::new(), fields: Vec::new(), left_out: Vec::new() };
        import.read_handling(parts.0.unwrap_or_default())?;
        if let Some(controls) = parts.1 {
            import.read_controls(controls, key_of)?;
        }
        import.leave_out(say!(import_other), file.keys());
        Ok(import)
    }

    fn read_handling(&mut self, mut members: Members) -> Result<(), ImportError> {
        for (name, field) in [
            ("das", "das"),
            ("arr", "arr"),
            ("sdf", "soft_drop"),
            ("dcd", "das_cut"),
            ("safelock", "drop_guard"),
            ("irs", "irs"),
            ("ihs", "ihs"),
        ] {
            let Some(value) = take(&mut members, name) else { continue };
            let refuse = |expected: &str| invalid(&format!("handling.{name}"), &value, expected);
            // The standard library's reader of floats would add 12 kB to the page.
            let number = || {
                serde_json::from_str::<f64>(&text(&value))
                    .map_err(|_| refuse(say!(expected_number)))
            };
            let ours = match name {
                "sdf" if number()? >= INSTANT_SDF => "instant".to_owned(),
                "sdf" => number()?.round().to_string(),
                "safelock" => {
                    let is_on = fields::flag(&text(&value)).map_err(|why| refuse(&why))?;
                    (Handling::default().drop_guard * u32::from(is_on)).to_string()
                }
                "irs" | "ihs" => text(&value),
                _ => format!("{:.3}f", number()?),
            };
            self.handling.set_field(field, &ours).map_err(|error| match error {
                fields::FieldError::Invalid { .. } if let Some(most) = most_frames(field) => {
                    refuse(&say!(expected_frames, most))
                }
                fields::FieldError::Invalid { expected, .. } => refuse(&expected),
                other => refuse(&other.to_string()),
            })?;
            self.fields.push(field);
        }
        if self.fields.iter().any(|field| ["soft_drop", "das_cut"].contains(field)) {
            self.handling.feel = Feel::Tetrio;
            self.fields.push("feel");
        }
        self.leave_out(say!(import_handling), members.keys());
        Ok(())
    }

    fn read_controls(
        &mut self,
        mut members: Members,
        key_of: impl Fn(Key) -> Option<Key>,
    ) -> Result<(), ImportError> {
        let style = take(&mut members, "style").map_or("custom".to_owned(), |style| text(&style));
        let mut custom = take_object(&mut members, "custom")?.unwrap_or_default();
        let preset = fields::find(&style, &PRESETS).ok();
        if preset.is_none() && fields::fold(&style) != "custom" {
            return Err(invalid("controls.style", &style.into(), say!(expected_style)));
        }
        let (mut unbindable, mut taken, mut keyless) = (Vec::new(), Vec::new(), Vec::new());
        for (action, binding, presets) in ACTIONS {
            let names = match preset {
                Some(preset) => presets[preset].split(' ').map(str::to_owned).collect(),
                None => key_names(action, take(&mut custom, action))?,
            };
            let mut keys = Vec::new();
            for name in &names {
                let found: Vec<_> = keys_named(name)
                    .into_iter()
                    .filter_map(&key_of)
                    .filter(|key| key.name().is_some() && !key.is_start())
                    .collect();
                if found.is_empty() {
                    unbindable.push(name.to_uppercase());
                }
                for key in found {
                    if self.keys.iter().any(|(_, theirs)| theirs.contains(&key)) {
                        taken.push(format!("{} ({action})", name.to_uppercase()));
                    } else if !keys.contains(&key) {
                        keys.push(key);
                    }
                }
            }
            match keys.is_empty() {
                true => keyless.push(action),
                false => self.keys.push((binding, keys)),
            }
        }
        self.leave_out(say!(import_unbindable), unbindable);
        self.leave_out(say!(import_taken), taken);
        self.leave_out(say!(import_keyless), keyless);
        let is_bound =
            |list: &Value| key_names("", Some(list.clone())).is_ok_and(|it| !it.is_empty());
        let others = custom.iter().filter(|(_, list)| preset.is_none() && is_bound(list));
        self.leave_out(say!(import_controls), others.map(|(name, _)| name).chain(members.keys()));
        Ok(())
    }

    fn leave_out(&mut self, what: &str, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let shown = |name: &str| fields::excerpt(name).escape_debug().to_string();
        let mut names: Vec<_> = names.into_iter().map(|name| shown(name.as_ref())).collect();
        sort_by_key(&mut names, Clone::clone);
        if names.len() > MAX_LISTED {
            let more = say!(and_more, more = names.len() - MAX_LISTED);
            names.splice(MAX_LISTED.., [more]);
        }
        if !names.is_empty() {
            self.left_out.push(format!("{what}: {}", names.join(", ")));
        }
    }

    /// What has been carried over and what has not, a line for each thing. `labels` names a
    /// binding's keys as they are now.
    pub fn report(&self, labels: impl Fn(Binding) -> String) -> Vec<String> {
        let mut handling = self.handling;
        let slots = handling.slots().into_iter().filter(|(name, _)| self.fields.contains(name));
        let values = slots.map(|(name, slot)| {
            let value =
                wording::list([wording::value(name, &slot)].into_iter().chain(slot.in_frames()));
            say!(labelled, label = wording::label(name), value)
        });
        let keys = self.keys.iter().map(|&(binding, _)| {
            say!(labelled, label = binding.description(), value = labels(binding))
        });
        let left_out = self.left_out.iter().map(|line| say!(not_imported, line));
        values.chain(keys).chain(left_out).collect()
    }
}

fn most_frames(field: &str) -> Option<String> {
    Handling::default().slots().into_iter().find_map(|(name, slot)| match slot {
        Slot::Number(_, range) if name == field => range.in_frames(range.max),
        _ => None,
    })
}

/// A list has an empty name for each place that is free.
fn key_names(action: &str, list: Option<Value>) -> Result<Vec<String>, ImportError> {
    let items = match list {
        Some(Value::Array(items)) => items,
        one => one.into_iter().collect(),
    };
    let name = |item: &Value| match item {
        Value::String(name) if name == " " => Some(Ok("Space".to_owned())),
        Value::String(name) => {
            if !name.trim().is_empty() {
                Some(Ok(name.trim().to_owned()))
            } else {
                None
            }
        }
        Value::Null => None,
        other => Some(Err(invalid(action, other, say!(expected_keys)))),
    };
    items.iter().filter_map(name).collect()
}

#[cfg(test)]
mod tests;
