//! Carries out the command line.

mod arena;
mod engine;
mod headless;
mod replay;
mod report;
mod rooms;

use std::io::{self, Write};

use anyhow::Context;
use clap::CommandFactory;
use minoduel_server::{
    autoplay::Autoplay,
    brain::{Brain, Builtin},
    home::Home,
};
use minoduel_shared::protocol::{Entry, Name, Role};

use crate::{
    cli::{Cli, Command, USUAL_PACE},
    config::{self, Config},
    tbp,
    ui::{self, Opening},
};

pub fn run(Cli { name, command }: Cli) -> anyhow::Result<()> {
    let opening = match command {
        None => Opening::Menu,
        Some(Command::Host { listen, room }) => Opening::Host(listen, room.entry()?),
        Some(Command::Join { server, room }) => Opening::Enter(server.address, room.entry()?, None),
        Some(Command::Solo { mode, seed }) => Opening::Solo(mode, seed),
        Some(Command::Replay { file, verify, json }) if verify || json => {
            return replay::verify(&file, json);
        }
        Some(Command::Replay { file, .. }) => {
            Opening::Replay(Box::new(crate::saved::read_replay(&file)?))
        }
        Some(Command::Watch { server, room, password, output }) => {
            let entry = Entry { password, ..Entry::new(room, Role::Watch) };
            if output.json {
                let name = name.unwrap_or(Name::lossy("watcher"));
                return block_on(headless::run(server.address, name, entry, None, output));
            }
            Opening::Enter(server.address, entry, output.matches)
        }
        Some(Command::Bot { server, room, level, pps, tbp, output }) => {
            let entry = room.entry()?;
            let (brain, own_name, own_pace): (Box<dyn Brain>, _, _) = match tbp {
                Some(command) => {
                    let engine = tbp::Engine::start(&command, tbp::Between::Ponders)?;
                    let own_name = engine.name();
                    (Box::new(engine), own_name, USUAL_PACE)
                }
                None => {
                    let brain = Builtin::new(level, rand::random());
                    (Box::new(brain), Name::lossy("bot"), level.pieces_per_second())
                }
            };
            let name = name.unwrap_or(own_name);
            return block_on(async {
                let bot = Autoplay::new(brain, pps.unwrap_or(own_pace));
                headless::run(server.address, name, entry, Some(bot), output).await
            });
        }
        Some(Command::Rooms { server, json }) => return block_on(rooms::run(server.address, json)),
        Some(Command::Config { check }) => return show_config(name, check),
        Some(Command::Rules { rules }) => {
            return print(&config::rules_file(config::load_rules(&rules)?));
        }
        #[cfg(debug_assertions)]
        Some(Command::TestPanic) => {
            let _taken = crate::terminal::Terminal::take()?;
            let _its_panic = std::thread::spawn(|| panic!("on another thread")).join();
            panic!("as the test asked");
        }
        Some(Command::Engine(command)) => return engine::run(command),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "minoduel", &mut script);
            return print(&String::from_utf8_lossy(&script));
        }
    };
    block_on(ui::run(name, opening))
}

/// One thread does everything but read keys and think, so a message needs no hand-over.
fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.context("cannot start")?;
    let outcome = runtime.block_on(work);
    // A name that is still being looked up must not keep the program alive.
    runtime.shutdown_background();
    outcome
}

fn show_config(name: Option<Name>, check: bool) -> anyhow::Result<()> {
    let home = Home::find()?;
    let path = Config::path(&home);
    let config = Config::load(&path)?;
    let (file, data) = (path.display(), home.data.display());
    print(&match (check, path.exists()) {
        (true, true) => {
            let unbound = config.keys.unbound().map(|name| format!("Note: `{name}` has no key\n"));
            format!("{file} is in order\n{}", unbound.collect::<String>())
        }
        (true, false) => format!("{file} is not there, so the defaults hold\n"),
        (false, _) => {
            let in_force = Config { name: name.or(config.name.clone()), ..config };
            format!("# Settings: {file}\n# Data: {data}\n{}", in_force.to_toml())
        }
    })
}

/// Writes to standard output at once. `print!` would panic if nobody reads it.
fn print(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the output")
}

/// Whether the only trouble is that the output went to something like `head`, which has had enough.
pub fn reader_has_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
