use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use minoduel_server::{
    ops::{health, settings::Settings},
    store,
};

/// Runs minoduel matches for anyone who can reach this machine.
#[derive(Parser)]
#[command(name = "minoduel-server", version)]
struct Cli {
    #[command(flatten)]
    settings: Settings,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Exit with 0 if the server on this machine is healthy, and with 1 if not
    Health,
    /// Copy names, ratings, results and replays to a new file. The server may be running
    Backup {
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
        name: minoduel_shared::protocol::Name,
    },
}

fn main() -> ExitCode {
    let Cli { settings, command } = Cli::parse();
    let outcome = match command {
        None => minoduel_server::run(settings),
        Some(Command::Health) => health::check(settings.listen),
        Some(Command::HostLink) => minoduel_server::print_host_link(&settings),
        Some(Command::ApiKey { new }) => minoduel_server::print_api_key(&settings, new),
        Some(Command::Backup { file }) => settings
            .data_folder()
            .and_then(|folder| store::back_up(&folder, &file))
            .map(|matches| eprintln!("wrote {}; matches in it: {matches}", file.display())),
        Some(Command::FreeName { name }) => {
            settings.data_folder().and_then(|folder| store::free_name(&folder, &name))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("minoduel-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
