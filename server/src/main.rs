use std::process::ExitCode;

use clap::Parser;
use minoduel_server::settings::Settings;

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
    /// Exit with 0 if the server on this machine answers, and with 1 if not
    Health,
}

fn main() -> ExitCode {
    let Cli { settings, command } = Cli::parse();
    let outcome = match command {
        None => minoduel_server::run(settings),
        Some(Command::Health) => minoduel_server::health::check(settings.listen),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("minoduel-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
