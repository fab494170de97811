//! Renaming this device's player, and switching to another.

use std::task::{Context, Poll, ready};

use minoduel_frontend::settings::Settings;
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::Name;

use crate::{
    config,
    disk::{Disk, Jobs},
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

    fn name(&self) -> &Name {
        match self {
            Self::Rename(Rename { to, .. }) | Self::Switch(to) => to,
        }
    }

    /// Whether the settings, which have this name, get the new one. They keep theirs if another
    /// player is renamed, who is here for one run.
    fn replaces(&self, in_settings: &Name) -> bool {
        match self {
            Self::Rename(Rename { from, .. }) => from.to_lowercase() == in_settings.to_lowercase(),
            Self::Switch(_) => true,
        }
    }

    /// Work for the disk.
    fn save(self, folders: &Folders, in_settings: &Name) -> anyhow::Result<Self> {
        let save_name = || {
            if !self.replaces(in_settings) {
                return Ok(());
            }
            let path = config::path(folders);
            let before = config::load(&path)?;
            config::save(
                &Settings { name: Some(self.name().clone()), ..before.clone() },
                &before,
                &path,
            )
        };
        match &self {
            Self::Rename(rename) => rename_player(folders, rename, save_name)?,
            Self::Switch(_) => save_name()?,
        }
        Ok(self)
    }
}

pub struct Names {
    in_settings: Name,
    /// From `--name`. It is used in place of the other for this run.
    pub for_this_run: Option<Name>,
    changes: Jobs<NameChange>,
}

impl Names {
    pub fn new(in_settings: Name, for_this_run: Option<Name>) -> Self {
        Self { in_settings, for_this_run, changes: Jobs::default() }
    }

    pub fn in_use(&self) -> Name {
        self.for_this_run.clone().unwrap_or_else(|| self.in_settings.clone())
    }

    /// It takes effect once it is saved.
    pub fn change(&mut self, disk: &Disk, change: NameChange) {
        let in_settings = self.in_settings.clone();
        self.changes.push(disk.run(move |folders| change.save(folders, &in_settings)));
    }

    pub fn poll(&mut self, task: &mut Context<'_>) -> Poll<anyhow::Result<NameChange>> {
        let change = ready!(self.changes.poll(task))?;
        if change.replaces(&self.in_settings) {
            (self.in_settings, self.for_this_run) = (change.name().clone(), None);
        } else {
            self.for_this_run = Some(change.name().clone());
        }
        Poll::Ready(Ok(change))
    }
}
