//! The `[keys]` section, and those of two players on one keyboard.

use anyhow::bail;
use minoduel_frontend::{
    input::{Binding, Key},
    settings::{ControlSet, Settings},
};
use minoduel_shared::fields::{self, FieldError};
use minoduel_words::say;

/// The bindings that a file mentions. No key is in two that are in use together.
#[derive(Default)]
pub(super) struct KeysSections(Vec<(ControlSet, Binding, Vec<Key>)>);

impl KeysSections {
    pub fn assign(&mut self, set: ControlSet, name: &str, keys: &[String]) -> anyhow::Result<()> {
        let (bindings, names): (Vec<_>, Vec<_>) = set.bindings().map(|it| (it, it.name())).unzip();
        let unknown = |nearest| FieldError::Unknown { name: fields::excerpt(name), nearest };
        let binding = bindings[fields::find(name, &names).map_err(unknown)?];
        let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
        for (holder, other, theirs) in &self.0 {
            let action = match *holder {
                holder if holder == set && *other != binding => other.name().to_owned(),
                holder if Some(holder) == set.neighbour() => {
                    format!("{}.{}", holder.keys_section(), other.name())
                }
                _ => continue,
            };
            if let Some(shared) = keys.iter().find(|key| theirs.contains(key)) {
                bail!(say!(config_key_twice, key = shared.label(), action));
            }
        }
        self.0.push((set, binding, keys));
        Ok(())
    }

    /// Puts these bindings over the defaults. Their keys leave whatever had them.
    pub fn apply(self, config: &mut Settings) {
        for (set, binding, keys) in self.0 {
            config.change_keys(set, |keymap| keymap.replace(&[(binding, keys)]));
        }
    }
}
