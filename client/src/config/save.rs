//! Writes settings back, changing only those that changed.

use std::path::Path;

use anyhow::Context;
use minoduel_frontend::input::Binding;
use minoduel_shared::fields::{self, HasFields};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{
    Config, HANDLING, KEYS, LOOK, NAME, aliases,
    file::{SettingsFile, toml_value},
};
use crate::storage::write_atomically;

pub(super) struct Setting {
    pub section: Option<&'static str>,
    pub key: &'static str,
    value: Value,
}

impl Setting {
    fn is_key(&self) -> bool {
        self.section == Some(KEYS)
    }

    fn differs(&self, other: &Self) -> bool {
        self.value.to_string() != other.value.to_string()
    }
}

impl Config {
    pub(super) fn settings(&self) -> Vec<Setting> {
        let (mut handling, mut look) = (self.handling, self.look);
        let mut all =
            vec![Setting { section: None, key: NAME, value: (*self.player_name()).into() }];
        for (section, slots) in [(HANDLING, handling.slots()), (LOOK, look.slots())] {
            let section = Some(section);
            all.extend(slots.iter().map(|(key, slot)| Setting {
                section,
                key,
                value: toml_value(slot),
            }));
        }
        all.extend(Binding::all().map(|binding| Setting {
            section: Some(KEYS),
            key: binding.name(),
            value: self.keys.keys(binding).iter().filter_map(|key| key.name()).collect(),
        }));
        all
    }

    /// Every setting, as a file would have it.
    pub fn to_toml(&self) -> String {
        let mut document = DocumentMut::new();
        self.settings().into_iter().for_each(|setting| put(&mut document, setting));
        document.to_string()
    }

    /// Puts what differs from `before` into the file as it is now, and keeps the rest of it,
    /// comments too. A file with a mistake in it is not touched.
    pub fn save(&self, before: &Self, path: &Path) -> anyhow::Result<()> {
        let file = SettingsFile::read_or_empty(path)?;
        let stored = Self::from_file(&file)?;
        let (crlf, mut document) = (file.crlf, file.into_editable());
        let keys_changed = self.keys != before.keys;
        let [stored, before, default] = [&stored, before, &Self::default()].map(Self::settings);

        for (index, setting) in self.settings().into_iter().enumerate() {
            // One binding takes keys from another's defaults, so they are only right all together.
            let write = match setting.is_key() {
                true => {
                    keys_changed
                        && (setting.differs(&stored[index]) || setting.differs(&default[index]))
                }
                false => setting.differs(&before[index]),
            };
            if write {
                put(&mut document, setting);
            }
        }
        let text = document.to_string().replace('\n', if crlf { "\r\n" } else { "\n" });
        write_atomically(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn put(document: &mut DocumentMut, Setting { section, key, mut value }: Setting) {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    if let Some(section) = section {
        let section = as_written(table, None, section);
        let Some(inner) = table.entry(&section).or_insert(Table::new().into()).as_table_like_mut()
        else {
            return;
        };
        table = inner;
    }
    let key = as_written(table, section, key);
    let item = table.entry(&key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

/// `name` in the spelling, or under the alias, that the file already has for it.
fn as_written(table: &dyn TableLike, section: Option<&str>, name: &str) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    keys.find(|key| fields::fold(aliases::resolve(section, key)) == fields::fold(name))
        .unwrap_or(name)
        .to_owned()
}
