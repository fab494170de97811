use std::process::ExitCode;

use clap::Parser;
use minoduel_server::{Command, ops::settings::Settings};

/// Runs minoduel matches for anyone who can reach this machine.
#[derive(Parser)]
#[command(name = "minoduel-server", version)]
struct Cli {
    #[command(flatten)]
    settings: Settings,
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    let Cli { settings, command } = Cli::parse();
    let outcome = match command {
        None => minoduel_server::run(settings),
        Some(command) => command.run(settings),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("minoduel-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
