//! The commands of `minoduel-server` that start no server.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use minoduel_platform::addresses;
use minoduel_session::name_code::HostKey;
use minoduel_shared::protocol::Name;
use tracing::level_filters::LevelFilter;

use crate::{
    ops::{health, log, settings::Settings},
    persistence,
    store::{self, BackedUp, Restored, host_key},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Exit with 0 if the server on this machine is healthy, and with 1 if not
    Health,
    /// Copy the server's keys, name, players, history, tournaments and bans to a new file. The server may be running
    Backup {
        #[arg(id = "FILE")]
        file: PathBuf,
    },
    /// Make the data folder what a backup says, and keep what it replaces. The server has to be stopped
    Restore {
        #[arg(id = "FILE")]
        file: PathBuf,
    },
    /// Print the host's key, and a link that gives it to a browser
    HostLink,
    /// Print the key that reads /api on a server with a password. The server may be running
    ApiKey {
        /// Make a new key, so that the earlier one stops working
        #[arg(long)]
        new: bool,
    },
    /// Give a name to whoever next asks for it, with a new rating. The server may be running
    FreeName {
        #[arg(id = "NAME")]
        name: Name,
    },
}

impl Command {
    pub fn run(self, settings: Settings) -> anyhow::Result<()> {
        let _log = log::to_stderr(LevelFilter::WARN);
        match self {
            Self::Health => health::check(settings.listen),
            Self::Backup { file } => back_up(&settings, &file),
            Self::Restore { file } => restore(settings, &file),
            Self::HostLink => print_host_link(&settings),
            Self::ApiKey { new } => print_api_key(&settings, new),
            Self::FreeName { name } => store::free_name(&settings.data_folder()?, &name),
        }
    }
}

fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    let BackedUp { matches, is_upgraded } = store::back_up(&settings.data_folder()?, file)?;
    let mut out = io::stderr().lock();
    writeln!(out, "wrote {}; matches in it: {matches}", file.display())?;
    if is_upgraded {
        writeln!(
            out,
            "the earlier release that this folder is from cannot open this backup. To be able to go \
             back to that release, make another backup with it before you start this one"
        )?;
    }
    Ok(())
}

fn restore(settings: Settings, file: &Path) -> anyhow::Result<()> {
    let folder = settings.data_folder()?;
    let check = |documents| persistence::check_documents(settings, documents);
    let Restored { matches, replaced, has_new_key } = store::restore(&folder, file, check)?;
    let mut out = io::stderr().lock();
    writeln!(
        out,
        "restored {} into {}; matches in it: {matches}",
        file.display(),
        folder.display()
    )?;
    if let Some(replaced) = replaced {
        writeln!(out, "what it replaced is in {}", replaced.display())?;
    }
    if has_new_key {
        writeln!(
            out,
            "this backup is from before servers had keys, so the server has a new one. If it has had \
             a key since, restore a later backup here first and then this one, so that players keep \
             their names"
        )?;
    }
    Ok(())
}

fn print_host_link(settings: &Settings) -> anyhow::Result<()> {
    let key = host_key::read(&settings.data_folder()?)?;
    let address = addresses::join_addresses(settings.listen).into_iter().next();
    let url = addresses::page_url(&address.unwrap_or(settings.listen.to_string()));
    let text = format!(
        "Whoever has either of these is this server's host.\nKey:   {key}\nLink:  {}",
        key.link(&url)
    );
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// It is written as the host's key is, and alone, for a script to take.
fn print_api_key(settings: &Settings, is_new: bool) -> anyhow::Result<()> {
    let key = store::api_key(&settings.data_folder()?, is_new)?;
    Ok(writeln!(io::stdout(), "{}", HostKey(key))?)
}
