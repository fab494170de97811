//! The commands of `minoduel-server` that start no server.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use minoduel_platform::{addresses, command_line::ReferenceCommand};
use minoduel_session::name_code::HostKey;
use minoduel_shared::protocol::Name;
use minoduel_words::say;
use tracing::level_filters::LevelFilter;

use crate::{
    ops::{health, log, settings::Settings},
    persistence,
    store::{self, BackedUp, Restored, host_key},
};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = say!(help_health))]
    Health,
    #[command(about = say!(help_backup))]
    Backup {
        #[arg(id = "FILE")]
        file: PathBuf,
    },
    #[command(about = say!(help_restore))]
    Restore {
        #[arg(id = "FILE")]
        file: PathBuf,
    },
    #[command(about = say!(help_host_link))]
    HostLink,
    #[command(about = say!(help_api_key))]
    ApiKey {
        #[arg(help = say!(help_new_api_key))]
        #[arg(long)]
        new: bool,
    },
    #[command(about = say!(help_free_name))]
    FreeName {
        #[arg(id = "NAME")]
        name: Name,
    },
    #[command(flatten)]
    Reference(ReferenceCommand),
}

impl Command {
    pub fn run(self, settings: Settings, program: clap::Command) -> anyhow::Result<()> {
        let _log = log::to_stderr(LevelFilter::WARN);
        match self {
            Self::Health => health::check(settings.listen),
            Self::Backup { file } => back_up(&settings, &file),
            Self::Restore { file } => restore(settings, &file),
            Self::HostLink => print_host_link(&settings),
            Self::ApiKey { new } => print_api_key(&settings, new),
            Self::FreeName { name } => store::free_name(&settings.data_folder()?, &name),
            Self::Reference(command) => command.run(program),
        }
    }
}

fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    let BackedUp { matches, is_upgraded } = store::back_up(&settings.data_folder()?, file)?;
    let mut out = io::stderr().lock();
    writeln!(out, "{}", say!(backup_written, file = file.display(), matches))?;
    if is_upgraded {
        writeln!(out, "{}", say!(backup_upgraded))?;
    }
    Ok(())
}

fn restore(settings: Settings, file: &Path) -> anyhow::Result<()> {
    let folder = settings.data_folder()?;
    let check = |documents| persistence::check_documents(settings, documents);
    let Restored { matches, replaced, has_new_key } = store::restore(&folder, file, check)?;
    let mut out = io::stderr().lock();
    let (file, folder) = (file.display(), folder.display());
    writeln!(out, "{}", say!(restore_done, file, folder, matches))?;
    if let Some(replaced) = replaced {
        writeln!(out, "{}", say!(restore_replaced, folder = replaced.display()))?;
    }
    if has_new_key {
        writeln!(out, "{}", say!(restore_new_key))?;
    }
    Ok(())
}

fn print_host_link(settings: &Settings) -> anyhow::Result<()> {
    let key = host_key::read(&settings.data_folder()?)?;
    let url = settings.public_url.as_ref().map(ToString::to_string).unwrap_or_else(|| {
        let address = addresses::join_addresses(settings.listen).into_iter().next();
        addresses::page_url(&address.unwrap_or(settings.listen.to_string()))
    });
    let (key, link) = (say!(key_line, key), say!(link_line, link = key.link(&url)));
    Ok(writeln!(io::stdout(), "{}\n{key}\n{link}", say!(host_key_warning))?)
}

/// It is written as the host's key is, and alone, for a script to take.
fn print_api_key(settings: &Settings, is_new: bool) -> anyhow::Result<()> {
    let key = store::api_key(&settings.data_folder()?, is_new)?;
    Ok(writeln!(io::stdout(), "{}", HostKey(key))?)
}
