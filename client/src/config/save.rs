//! Writes settings back, changing only those that changed.

use std::path::Path;

use anyhow::Context;
use minoduel_frontend::{
    DeviceKind,
    settings::{ControlSet, NAME, Settings},
};
use minoduel_shared::fields;
use minoduel_words::say;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{
    aliases,
    file::{SettingsFile, toml_value},
    from_file, player_name,
};
use crate::storage::write_atomically;

pub(super) struct Setting {
    pub section: Option<&'static str>,
    pub key: &'static str,
    value: Value,
}

impl Setting {
    /// Whose binding it is, if it is one.
    fn keys_of(&self) -> Option<ControlSet> {
        ControlSet::ALL.into_iter().find(|set| self.section == Some(set.keys_section()))
    }

    fn differs(&self, other: &Self) -> bool {
        self.value.to_string() != other.value.to_string()
    }
}

pub(super) fn settings(config: &Settings) -> Vec<Setting> {
    let mut all = vec![Setting { section: None, key: NAME, value: (*player_name(config)).into() }];
    for (section, key, slot) in config.clone().slots(DeviceKind::Terminal) {
        all.push(Setting { section: Some(section), key, value: toml_value(&slot) });
    }
    for set in ControlSet::ALL {
        all.extend(set.bindings().map(|binding| Setting {
            section: Some(set.keys_section()),
            key: binding.name(),
            value: config.keymap(set).keys(binding).iter().filter_map(|key| key.name()).collect(),
        }));
    }
    // Those that few people change come last.
    all.sort_by_key(|it| it.section.filter(|section| section.starts_with("player")));
    all
}

/// Every setting, as a file would have it.
pub fn to_toml(config: &Settings) -> String {
    let mut document = DocumentMut::new();
    settings(config).into_iter().for_each(|setting| put(&mut document, setting));
    document.to_string()
}

/// Puts what differs from `before` into the file as it is now, and keeps the rest of it,
/// comments too. A file with a mistake in it is not touched.
pub fn save(config: &Settings, before: &Settings, path: &Path) -> anyhow::Result<()> {
    let file = SettingsFile::read_or_empty(path)?;
    let stored = from_file(&file)?;
    let (crlf, mut document) = (file.crlf, file.into_editable());
    let has_changed = |set| config.keymap(set) != before.keymap(set);
    let keys_changed =
        |set: ControlSet| has_changed(set) || set.neighbour().is_some_and(has_changed);
    let [stored, before, default] = [&stored, before, &Settings::default()].map(settings);

    for (index, setting) in settings(config).into_iter().enumerate() {
        // One binding takes keys from another's, or from the other player's, so they are only right all together.
        let write = match setting.keys_of() {
            Some(set) => {
                keys_changed(set)
                    && (setting.differs(&stored[index]) || setting.differs(&default[index]))
            }
            None => setting.differs(&before[index]),
        };
        if write {
            put(&mut document, setting);
        }
    }
    let text = document.to_string().replace('\n', if crlf { "\r\n" } else { "\n" });
    write_atomically(path, text.as_bytes())
        .with_context(|| say!(cannot_write, file = path.display()))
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
