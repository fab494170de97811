//! Where config and data are kept.

use std::path::PathBuf;

use anyhow::Context;
use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
use minoduel_words::say;

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// `MINODUEL_HOME` for both, or else the platform's usual places.
    pub fn find() -> anyhow::Result<Self> {
        if let Some(folder) = std::env::var_os("MINODUEL_HOME").filter(|folder| !folder.is_empty())
        {
            return Ok(Self::at(folder.into()));
        }
        let usual = choose_native_strategy().context(say!(no_home))?;
        let data = usual.data_dir().join("minoduel");
        // On macOS the folder for config is for the system's own property lists.
        let config = if cfg!(target_os = "macos") {
            data.clone()
        } else {
            usual.config_dir().join("minoduel")
        };
        Ok(Self { config, data })
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder }
    }
}
