//! The minoduel client.

mod cli;
mod commands;
mod config;
mod host;
mod net;
mod saved;
mod tbp;
mod terminal;
mod ui;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let Err(error) = commands::run(cli::Cli::parse()) else { return ExitCode::SUCCESS };
    if commands::reader_has_gone(&error) {
        return ExitCode::SUCCESS;
    }
    terminal::tell(&format!("{error:#}"));
    ExitCode::FAILURE
}
