//! Renaming this device's player, and switching to another.

use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::Name;

use crate::{
    config::Config,
    storage::{Rename, rename_player},
};

#[derive(Clone, Debug)]
pub enum NameChange {
    Rename(Rename),
    Switch(Name),
}

impl NameChange {
    /// A rename that the person has asked for on this device.
    pub fn rename(from: Name, to: Name) -> Self {
        Self::Rename(Rename { from, to, is_for_servers: true })
    }

    pub fn name(&self) -> &Name {
        match self {
            Self::Rename(Rename { to, .. }) | Self::Switch(to) => to,
        }
    }

    /// Whether the settings, which have this name, get the new one. They keep theirs if another
    /// player is renamed, who is here for one run.
    pub fn replaces(&self, in_settings: &Name) -> bool {
        match self {
            Self::Rename(Rename { from, .. }) => from.to_lowercase() == in_settings.to_lowercase(),
            Self::Switch(_) => true,
        }
    }

    /// Work for the disk.
    pub fn save(self, folders: &Folders, in_settings: &Name) -> anyhow::Result<Self> {
        let save_name = || {
            if !self.replaces(in_settings) {
                return Ok(());
            }
            let path = Config::path(folders);
            let before = Config::load(&path)?;
            Config { name: Some(self.name().clone()), ..before.clone() }.save(&before, &path)
        };
        match &self {
            Self::Rename(rename) => rename_player(folders, rename, save_name)?,
            Self::Switch(_) => save_name()?,
        }
        Ok(self)
    }
}
