use std::process::ExitCode;

use clap::Parser;
use minoduel_server::settings::Settings;

fn main() -> ExitCode {
    match minoduel_server::run(Settings::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("minoduel-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
