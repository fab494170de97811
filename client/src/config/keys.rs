//! The `[keys]` section.

use anyhow::bail;
use minoduel_frontend::input::{Binding, Key, Keymap};
use minoduel_shared::fields::{self, FieldError};
use minoduel_words::say;

/// The bindings that a file mentions. No key is in two of them.
#[derive(Default)]
pub(super) struct KeysSection(Vec<(Binding, Vec<Key>)>);

impl KeysSection {
    pub fn assign(&mut self, name: &str, keys: &[String]) -> anyhow::Result<()> {
        let (bindings, names): (Vec<_>, Vec<_>) = Binding::all().map(|it| (it, it.name())).unzip();
        let unknown = |nearest| FieldError::Unknown { name: fields::excerpt(name), nearest };
        let binding = bindings[fields::find(name, &names).map_err(unknown)?];
        let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
        for (other, theirs) in self.0.iter().filter(|(other, _)| *other != binding) {
            if let Some(shared) = keys.iter().find(|key| theirs.contains(key)) {
                bail!(say!(config_key_twice, key = shared.label(), action = other.name()));
            }
        }
        self.0.push((binding, keys));
        Ok(())
    }

    /// The defaults with these bindings over them. Their keys leave whatever had them.
    pub fn into_keymap(self) -> Keymap {
        let mut keymap = Keymap::default();
        keymap.replace(&self.0);
        keymap
    }
}
