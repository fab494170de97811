//! `minoduel config`.

use std::path::Path;

use anyhow::Context;
use minoduel_frontend::input::{Binding, codes, tetrio::Import};
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::Name;

use super::print;
use crate::config::{Config, read_text};

pub fn show(name: Option<Name>, check: bool) -> anyhow::Result<()> {
    let folders = Folders::find()?;
    let path = Config::path(&folders);
    let config = Config::load(&path)?;
    let (file, data) = (path.display(), folders.data.display());
    print(&match (check, path.exists()) {
        (true, true) => {
            let unbound = Binding::all().filter(|&binding| config.keys.keys(binding).is_empty());
            let unbound = unbound.map(|binding| format!("Note: `{}` has no key\n", binding.name()));
            format!("{file} is in order\n{}", unbound.collect::<String>())
        }
        (true, false) => format!("{file} is not there, so the defaults hold\n"),
        (false, _) => {
            let in_force = Config { name: name.or(config.name.clone()), ..config };
            format!("# Settings: {file}\n# Data: {data}\n{}", in_force.to_toml())
        }
    })
}

pub fn import(file: &Path) -> anyhow::Result<()> {
    let path = Config::path(&Folders::find()?);
    let before = Config::load(&path)?;
    let bindable = |code: &str| codes::key_of(code).filter(|key| key.name().is_some());
    let import = Import::read(&read_text(file)?, before.handling, bindable)
        .with_context(|| format!("cannot import {}", file.display()))?;
    let mut config = Config { handling: import.handling, ..before.clone() };
    config.keys.replace(&import.keys);
    // Most terminals cannot report a modifier by itself, so an action that has no other keeps its own.
    for (binding, _) in
        import.keys.iter().filter(|(_, keys)| !keys.iter().any(|key| key.is_any_key()))
    {
        for &key in before.keys.keys(*binding) {
            if config.keys.lookup(key).is_none() {
                config.keys.add(*binding, key);
            }
        }
    }
    config.save(&before, &path)?;
    let lines = import.report(|binding| config.keys.labels(binding));
    print(&format!("Imported into {}\n{}\n", path.display(), lines.join("\n")))
}
