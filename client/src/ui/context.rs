//! What all screens share.

use std::task::{self, Poll, ready};

use minoduel_frontend::input::{PlayerInput, Pointer};
use minoduel_platform::clock;
use minoduel_shared::{Time, protocol::Name, timing::Timing};
use tokio::task::JoinHandle;

use super::{effects::Effects, naming::NameChange, theme::Theme};
use crate::{
    config::Config,
    disk::{Disk, Jobs},
    host::Host,
    net::Access,
    terminal::Capabilities,
};

pub struct Context {
    /// The time of the event in hand.
    pub now: Time,
    /// A screen reaches files only through this.
    pub disk: Disk,
    pub config: Config,
    /// From `--name`.
    pub name: Option<Name>,
    name_changes: Jobs<NameChange>,
    pub access: Access,
    pub timing: Timing,
    pub capabilities: Capabilities,
    pub theme: Theme,
    pub effects: Effects,
    /// Whether the terminal has been seen to report when a key really comes up.
    pub reports_releases: bool,
    pub bell: bool,
    /// What is to be copied to it.
    pub clipboard: Option<String>,
    pub new_seed: fn() -> u64,
    pub host: Option<Host>,
    /// The server for this machine's browser.
    pub web: Option<Host>,
    /// The tasks of closed sockets, so that their last messages get out before the program ends.
    pub closing_sockets: Vec<JoinHandle<()>>,
}

impl Context {
    pub fn new(
        disk: Disk,
        config: Config,
        name: Option<Name>,
        timing: Timing,
        capabilities: Capabilities,
    ) -> Self {
        Self {
            now: clock::now(),
            disk,
            theme: Theme::new(config.look.theme, capabilities),
            effects: Effects::default(),
            config,
            name,
            name_changes: Jobs::default(),
            access: Access::default(),
            timing,
            capabilities,
            reports_releases: false,
            bell: false,
            clipboard: None,
            new_seed: rand::random,
            host: None,
            web: None,
            closing_sockets: Vec::new(),
        }
    }

    /// After a change to the settings, or news of the terminal.
    pub fn choose_theme(&mut self) {
        self.theme = Theme::new(self.config.look.theme, self.capabilities);
    }

    pub fn player_name(&self) -> Name {
        self.name.clone().unwrap_or_else(|| self.config.player_name())
    }

    /// It takes effect once it is saved, and then every screen is told.
    pub fn change_name(&mut self, change: NameChange) {
        let in_settings = self.config.player_name();
        self.name_changes.push(self.disk.run(move |folders| change.save(folders, &in_settings)));
    }

    pub fn poll_name_change(
        &mut self,
        task: &mut task::Context<'_>,
    ) -> Poll<anyhow::Result<NameChange>> {
        let change = ready!(self.name_changes.poll(task))?;
        self.name = Some(change.name().clone());
        if change.replaces(&self.config.player_name()) {
            self.config.name = self.name.take();
        }
        Poll::Ready(Ok(change))
    }

    /// The part of this that `minoduel_frontend` needs.
    pub fn frontend(&self) -> minoduel_frontend::Context<'_> {
        let (handling, keymap) = (&self.config.handling, &self.config.keys);
        let input = PlayerInput {
            handling,
            keymap,
            reports_releases: self.reports_releases,
            pointer: Pointer::None,
        };
        minoduel_frontend::Context {
            now: self.now,
            input,
            timing: &self.timing,
            new_seed: self.new_seed,
        }
    }
}
