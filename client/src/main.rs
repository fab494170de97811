//! The minoduel client.

mod address;
mod backend;
mod cli;
mod commands;
mod config;
mod date;
mod disk;
mod host;
mod keyring;
mod net;
mod storage;
mod tbp;
mod terminal;
mod ui;

use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = commands::run(cli::Cli::read()) else { return ExitCode::SUCCESS };
    if commands::reader_has_gone(&error) {
        return ExitCode::SUCCESS;
    }
    terminal::report(&format!("{error:#}"));
    ExitCode::FAILURE
}
