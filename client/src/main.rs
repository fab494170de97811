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

use std::{io::Write, process::ExitCode};

use clap::Parser;
use minoduel_shared::protocol::is_forbidden;

fn main() -> ExitCode {
    let Err(error) = commands::run(cli::Cli::parse()) else { return ExitCode::SUCCESS };
    if commands::reader_has_gone(&error) {
        return ExitCode::SUCCESS;
    }
    let line = format!("{error:#}").replace(is_forbidden, " ");
    let _or_nobody_listens = writeln!(std::io::stderr(), "minoduel: {line}");
    ExitCode::FAILURE
}
