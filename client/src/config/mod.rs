//! The settings in `config.toml`, and rules files.

mod aliases;
mod file;
mod keys;

mod rules;
mod save;

use std::path::{Path, PathBuf};

use minoduel_frontend::settings::{BOT, ControlSet, LOOK, NAME, Settings};
use minoduel_platform::folders::Folders;
use minoduel_shared::{
    fields::{self, FieldError, HasFields},
    protocol::Name,
};
use minoduel_words::say;

use self::{
    file::{Assignment, SettingsFile},
    keys::KeysSections,
    save::settings,
};

pub use file::{read_export, read_text};
pub use rules::{load_rules, rules_file};
pub use save::{save, to_toml};

fn section_named(name: &str) -> anyhow::Result<&'static str> {
    let of_sets = ControlSet::ALL.map(|set| [set.handling_section(), set.keys_section()]);
    let sections = [&[LOOK, BOT], of_sets.as_flattened()].concat();
    fields::find(name, &sections).map(|index| sections[index]).map_err(|nearest| {
        anyhow::anyhow!(say!(
            config_no_section,
            name = format!("{:?}", fields::excerpt(name)),
            nearest
        ))
    })
}

pub fn path(folders: &Folders) -> PathBuf {
    folders.config.join("config.toml")
}

/// A file that is not there gives the defaults.
pub fn load(path: &Path) -> anyhow::Result<Settings> {
    from_file(&SettingsFile::read_or_empty(path)?)
}

fn from_file(file: &SettingsFile) -> anyhow::Result<Settings> {
    let mut config = Settings::default();
    let mut bound = KeysSections::default();
    file.each_section(|name| section_named(name).map(drop))?;
    file.each(|assignment| assign(&mut config, assignment, &mut bound))?;
    bound.apply(&mut config);
    Ok(config)
}

fn assign(
    config: &mut Settings,
    assignment: &Assignment,
    bound: &mut KeysSections,
) -> anyhow::Result<()> {
    let (key, value) = (assignment.name(), assignment.text());
    let Some(section) = &assignment.section else {
        if fields::find(key, &[NAME]).is_ok() {
            config.name =
                Some(value.parse().map_err(|error| anyhow::anyhow!("`{NAME}`: {error}"))?);
            return Ok(());
        }
        return Err(misplaced(key, None));
    };
    let section = section_named(section)?;
    let is_named =
        |set: &ControlSet| [set.handling_section(), set.keys_section()].contains(&section);
    let outcome = match ControlSet::ALL.into_iter().find(is_named) {
        Some(set) if section == set.keys_section() => bound.assign(set, key, &assignment.items),
        Some(set) => config.handling_mut(set).set_field(key, &value).map_err(Into::into),
        None if section == LOOK => config.look.set_field(key, &value).map_err(Into::into),
        None => config.bot.set_field(key, &value).map_err(Into::into),
    };
    outcome.map_err(|error: anyhow::Error| match error.downcast_ref() {
        Some(FieldError::Unknown { .. }) => misplaced(key, Some(section)),
        _ => error,
    })
}

/// Says where a key that is not known `here` belongs, or what it is like, or what is known.
fn misplaced(key: &str, here: Option<&str>) -> anyhow::Error {
    if let Some(section) = aliases::section_of(key) {
        let name = format!("{:?}", fields::excerpt(key));
        return anyhow::anyhow!(say!(
            config_belongs,
            name,
            place = say!(config_in_section, section)
        ));
    }
    let all = settings(&Settings::default());
    let names: Vec<_> = all.iter().map(|setting| setting.key).collect();
    let (known, name) =
        fields::find(key, &names).map_or_else(|near| (false, near), |i| (true, names[i]));
    let section =
        all.iter().find(|setting| setting.key == name).and_then(|setting| setting.section);
    let place =
        section.map_or(say!(config_at_top).to_owned(), |section| say!(config_in_section, section));
    let (is_close, key) = (fields::is_close(key, name), format!("{:?}", fields::excerpt(key)));
    anyhow::anyhow!(match here {
        _ if known => say!(config_belongs, name = format!("`{name}`"), place),
        _ if is_close => say!(config_unknown_near, key, name, place),
        Some(section) => {
            let own: Vec<_> = all
                .iter()
                .filter(|setting| setting.section == here)
                .map(|setting| setting.key)
                .collect();
            say!(config_unknown_in_section, key, section, names = own.join(", "))
        }
        None => say!(config_unknown, key),
    })
}

/// The name to play under, unless the command line gives one.
pub fn player_name(config: &Settings) -> Name {
    let login = || Name::lossy(&whoami::username().unwrap_or("player".to_owned()));
    config.name.clone().unwrap_or_else(login)
}

#[cfg(test)]
mod tests;
