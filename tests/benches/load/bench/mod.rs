mod abuses;
mod battle;
mod browsers;
mod client;
mod duels;
mod matches;
mod records;
mod relay;
mod script;
mod spectators;
mod timed;
mod turns;
mod untimed;

use std::{path::PathBuf, time::Duration};

use clap::{Parser, ValueEnum};
use minoduel_tests::real::usage::{cpu_time, resident_data_kib, resident_kib, written_bytes};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Duels,
    Abuses,
    Matches,
    Spectators,
    Browsers,
    Battle,
    Records,
}

#[derive(Parser)]
struct Options {
    parts: Vec<Part>,
    /// How many duels at full load
    #[arg(long, default_value_t = 1000)]
    duels: u32,
    /// For how long each program gets the duels
    #[arg(long, default_value_t = 15, value_parser = 1..=60)]
    seconds: i64,
    /// Leave out the duels' other cases: the relay, and fewer duels
    #[arg(long)]
    server_only: bool,
    /// Also give the duels to the minoduel-server in this folder, which must speak the same protocol
    #[arg(long, value_name = "FOLDER")]
    baseline: Option<PathBuf>,
    /// Be the bare relay
    #[arg(long, hide = true)]
    relay: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

pub fn main() {
    let options = Options::parse();
    rlimit::increase_nofile_limit(20_000).unwrap();
    if options.relay {
        return relay::run();
    }
    let wanted =
        |part| options.bench && (options.parts.is_empty() || options.parts.contains(&part));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    if wanted(Part::Duels) {
        runtime.block_on(duels::compare(&options));
    }
    if wanted(Part::Abuses) {
        abuses::beside_a_duel();
    }
    if wanted(Part::Matches) {
        runtime.block_on(matches::in_a_row());
    }
    if wanted(Part::Spectators) {
        runtime.block_on(spectators::crowd(1000));
    }
    if wanted(Part::Browsers) {
        browsers::compare();
    }
    if wanted(Part::Records) {
        records::compare();
    }
    if wanted(Part::Battle) {
        battle::of_a_hundred(Duration::from_secs(2 * options.seconds as u64));
    }
}
