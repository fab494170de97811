//! Rules files: a preset, and the fields that differ from it.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use minoduel_shared::{
    engine::{FieldError, Preset, Rules},
    fields::{self, Choice, HasFields, Slot},
};
use minoduel_words::say;

use super::file::{SettingsFile, toml_value};

const PRESET: &str = "preset";

/// The preset of this name, or else the rules in the file at this path.
pub fn load_rules(preset_or_path: &str) -> anyhow::Result<Rules> {
    let (mut preset, path) = (Preset::default(), Path::new(preset_or_path));
    match Slot::Choice(&mut preset).parse(preset_or_path) {
        Ok(()) => return Ok(preset.into()),
        Err(expected) if !path.exists() && !preset_or_path.contains(['.', '/', '\\']) => {
            bail!(say!(rules_unknown, name = format!("{preset_or_path:?}"), expected))
        }
        Err(_) => {}
    }
    let file = SettingsFile::read(path)?;
    ensure!(!file.is_empty(), say!(rules_empty, file = path.display()));
    let is_preset = |key: &str| fields::fold(key) == PRESET;
    file.each_section(|name| bail!(say!(rules_no_sections, name = fields::excerpt(name))))?;
    file.each(|assignment| match assignment.text() {
        text if is_preset(&assignment.key) => {
            Slot::Choice(&mut preset).parse(&text).map_err(|expected| {
                anyhow!(say!(
                    invalid_value,
                    name = PRESET,
                    value = format!("{:?}", fields::excerpt(&text)),
                    expected
                ))
            })
        }
        _ => Ok(()),
    })?;
    let mut rules = Rules::from(preset);
    file.each(|assignment| match is_preset(&assignment.key) {
        true => Ok(()),
        false => rules.set(assignment.name(), &assignment.text()).map_err(with_advice),
    })?;
    Ok(rules)
}

/// The nearest rule is no help if it is far off.
fn with_advice(error: FieldError) -> anyhow::Error {
    let FieldError::Unknown { name, nearest } = &error else { return error.into() };
    let flags = ["first-to", "seed", "password", "room"];
    match fields::find(name, &flags) {
        Ok(index) => {
            anyhow!(say!(rules_room_option, name = format!("{name:?}"), flag = flags[index]))
        }
        Err(_) if fields::is_close(name, nearest) => error.into(),
        Err(_) => anyhow!(say!(rules_lists_all, error)),
    }
}

/// A file that gives these rules, with every field written out.
pub fn rules_file(mut rules: Rules) -> String {
    let preset = format!("{PRESET} = \"{}\"\n", rules.nearest_preset().name());
    let fields =
        rules.slots().into_iter().map(|(name, slot)| format!("{name} = {}\n", toml_value(&slot)));
    [preset].into_iter().chain(fields).collect()
}
