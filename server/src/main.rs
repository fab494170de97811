use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use minoduel_platform::command_line::{self, LanguageArg};
use minoduel_server::{Command, ops::settings::Settings};
use minoduel_words::say;

#[derive(Parser)]
#[command(name = "minoduel-server", version, about = say!(help_server_about))]
struct Cli {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    language: LanguageArg,
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    let Cli { settings, command, .. } = command_line::parse(|| None);
    let outcome = match command {
        None => minoduel_server::run(settings),
        Some(command) => command.run(settings, Cli::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("minoduel-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
