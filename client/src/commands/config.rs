//! `minoduel config`.

use std::path::Path;

use anyhow::Context;
use minoduel_frontend::{
    DeviceKind,
    input::Binding,
    settings::{ControlSet, Settings},
};
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::Name;
use minoduel_words::say;

use super::print;
use crate::config::{self, read_text};

pub fn show(name: Option<Name>, check: bool) -> anyhow::Result<()> {
    let folders = Folders::find()?;
    let path = config::path(&folders);
    let config = config::load(&path)?;
    let (file, data) = (path.display(), folders.data.display());
    print(&match (check, path.exists()) {
        (true, true) => {
            let troubles = Binding::all()
                .filter_map(|it| config.key_trouble(DeviceKind::Terminal, ControlSet::Own, it));
            let notes: String = troubles.map(|trouble| say!(config_note, trouble) + "\n").collect();
            format!("{}\n{notes}", say!(config_in_order, file))
        }
        (true, false) => say!(config_missing, file) + "\n",
        (false, _) => {
            let in_force = Settings { name: name.or(config.name.clone()), ..config };
            format!("# Settings: {file}\n# Data: {data}\n{}", config::to_toml(&in_force))
        }
    })
}

pub fn import(file: &Path) -> anyhow::Result<()> {
    let path = config::path(&Folders::find()?);
    let before = config::load(&path)?;
    let mut config = before.clone();
    let lines = config
        .import(&read_text(file)?, DeviceKind::Terminal)
        .with_context(|| say!(cannot_import_file, file = file.display()))?;
    config::save(&config, &before, &path)?;
    print(&format!("{}\n{}\n", say!(config_imported, file = path.display()), lines.join("\n")))
}
