//! Carries out the command line.

mod admin;
mod arena;
mod config;
mod engine;
mod headless;
mod name;
mod practice;
mod progress;
mod records;
mod replay;
mod result_line;
mod review;
mod rooms;
mod season;
mod table;
mod tournament;
mod web;

use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use clap::CommandFactory;
use minoduel_frontend::{online::Intent, practice::Start, route::Route, solo::SoloOptions};
use minoduel_platform::{
    bot::{BotBackend, BotPlayer, BuiltinBot},
    folders::Folders,
};
use minoduel_shared::protocol::{JoinRequest, MatchFilter, Name, Role};
use minoduel_words::say;

use crate::{
    cli::{Cli, Command, EntryArg, RoomArgs, USUAL_PACE},
    config::{load_rules, rules_file},
    net::{Access, Destination},
    tbp,
    ui::{self, StartScreen},
};

/// A tournament, if one is named, or else a room.
fn destination(room: RoomArgs, entry: EntryArg) -> anyhow::Result<Destination> {
    match entry.tournament {
        Some(name) => Ok(Destination::Tournament(Some(name), Intent::SignUp)),
        None => room.request().map(Destination::Room),
    }
}

/// The name from `--name`, or else the one in the settings.
fn own_name(given: Option<Name>) -> anyhow::Result<Name> {
    match given {
        Some(name) => Ok(name),
        None => Ok(crate::config::player_name(&crate::config::load(&crate::config::path(
            &Folders::find()?,
        ))?)),
    }
}

pub fn run(cli: Cli) -> anyhow::Result<()> {
    let Cli { name, server_password, host_key, accept_new_key, language, timing, command } = cli;
    let access =
        Access { password: server_password, host_key: None, accepts_new_key: accept_new_key };
    let with_key = Access { host_key: host_key.map(|key| key.0), ..access.clone() };
    let start = match command {
        None => StartScreen::Menu,
        Some(Command::Host { listen, public_url, room }) => {
            StartScreen::Host(listen, public_url, room.request()?)
        }
        Some(Command::Join { server, room, entry }) => {
            StartScreen::Enter(server.address, destination(room, entry)?, None)
        }
        Some(Command::Solo { mode, seed, restart_on_fault, rules }) => {
            let rules = rules.as_deref().map(load_rules).transpose()?.map(Box::new);
            StartScreen::Solo(
                mode,
                SoloOptions { seed, restarts_on_fault: restart_on_fault, rules },
            )
        }
        Some(Command::Versus { rules, first_to }) => {
            StartScreen::Versus { rules: Box::new(load_rules(&rules)?), first_to }
        }
        Some(Command::Progress { import: Some(file), .. }) => return progress::import(&file),
        Some(Command::Progress { export: Some(file), .. }) => {
            return progress::export(&own_name(name)?, &file);
        }
        Some(Command::Progress { json, .. }) if json || !io::stdout().is_terminal() => {
            return progress::show(&own_name(name)?, json);
        }
        Some(Command::Progress { .. }) => StartScreen::Open(Route::Progress),
        Some(Command::Practice { drill: Some(topic), .. }) => {
            StartScreen::Open(topic.map_or(Route::Course, Route::Drill))
        }
        Some(Command::Practice { puzzles: true, .. }) => StartScreen::Open(Route::Puzzles),
        Some(Command::Practice { fumen, page, queue, rules, json, .. }) => {
            let start = Start::new(load_rules(&rules)?, fumen.as_deref(), page, queue)?;
            if json {
                return practice::print_position(&start);
            }
            StartScreen::Practice(Box::new(start))
        }
        Some(Command::Replay { file, verify, review, json }) => {
            let replay = crate::storage::read_replay(&file)?;
            if verify || json || review && !io::stdout().is_terminal() {
                replay::verify(&replay, json)?;
                return if review { review::run(&replay, json) } else { Ok(()) };
            }
            StartScreen::Replay { replay: Box::new(replay), review }
        }
        Some(Command::Watch { server, room, password, tournament, output }) => {
            let request = JoinRequest { password, ..JoinRequest::new(room, Role::Watch) };
            let request = tournament.map_or(Destination::Room(request), |name| {
                Destination::Tournament(name, Intent::Tv)
            });
            if output.json {
                let name = name.unwrap_or(Name::lossy("watcher"));
                return block_on(headless::run(
                    server.address,
                    name,
                    access,
                    request,
                    None,
                    output,
                ));
            }
            StartScreen::Enter(server.address, request, output.matches)
        }
        Some(Command::Bot { server, room, entry, level, pps, tbp, output }) => {
            let request = destination(room, entry)?;
            let (backend, own_name, own_pace): (Box<dyn BotBackend>, _, _) = match tbp {
                Some(command) => {
                    let engine = tbp::Engine::start(&command, tbp::WhileIdle::Thinks, &timing)?;
                    let own_name = engine.name();
                    (Box::new(engine), own_name, USUAL_PACE)
                }
                None => {
                    let backend = BuiltinBot::new(level, rand::random());
                    (Box::new(backend), Name::lossy("bot"), level.pieces_per_second())
                }
            };
            let name = name.unwrap_or(own_name);
            return block_on(async {
                let bot = BotPlayer::new(backend, pps.unwrap_or(own_pace));
                headless::run(server.address, name, access, request, Some(bot), output).await
            });
        }
        Some(Command::Rooms { server, json }) => {
            return block_on(rooms::run(server.address, access, json));
        }
        Some(Command::Tournament { target, yes, command }) => {
            return block_on(tournament::run(target, name, with_key, command, yes));
        }
        Some(Command::Season { target, yes, command }) => {
            return block_on(season::run(target, name, with_key, command, yes));
        }
        Some(Command::Player { player, against, target }) => {
            return block_on(records::player(target, access, player, against));
        }
        Some(Command::Leaderboard { target }) => {
            return block_on(records::leaderboard(target, access));
        }
        Some(Command::Matches { player, against, tournament, limit, target }) => {
            let filter = MatchFilter { player, against, tournament };
            return block_on(records::matches(target, access, filter, limit));
        }
        Some(Command::Admin { target, command }) => {
            return block_on(admin::run(target, with_key, command));
        }
        Some(Command::Web { export: Some(folder), .. }) => return web::export(&folder),
        Some(Command::Web { port, .. }) => return block_on(web::run(port)),
        Some(Command::Name { server, code }) => {
            let (code, linked) = code.unzip();
            let access = Access { password: access.password.or(linked.flatten()), ..access };
            return block_on(name::run(server.address, name, code, access));
        }
        Some(Command::Config { import: Some(file), .. }) => return config::import(&file),
        Some(Command::Config { check, .. }) => return config::show(name, check),
        Some(Command::Rules { rules }) => {
            return print(&rules_file(load_rules(&rules)?));
        }
        #[cfg(debug_assertions)]
        Some(Command::TestPanic) => {
            let _taken = crate::terminal::Terminal::take()?;
            // Its panic is the point.
            let _ = std::thread::spawn(|| panic!("on another thread")).join();
            panic!("as the test asked");
        }
        Some(Command::Engine(command)) => return engine::run(command, timing),
        Some(Command::Reference(command)) => return command.run(Cli::command()),
    };
    block_on(ui::run(name, language.given, with_key, timing, start))
}

/// One thread does everything but use files and think, so a message needs no hand-over.
fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.context(say!(cannot_start_threads))?;
    let outcome = runtime.block_on(work);
    // A name that is still being looked up must not keep the program alive.
    runtime.shutdown_background();
    outcome
}

/// Writes to standard output at once. `print!` would panic if nobody reads it.
fn print(text: &str) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context(say!(cannot_write_output))
}

fn print_lines(lines: impl IntoIterator<Item = impl ToString>) -> anyhow::Result<()> {
    lines.into_iter().try_for_each(|line| print(&format!("{}\n", line.to_string().trim_end())))
}

/// Whether the only trouble is that the output went to something like `head`, which has had enough.
pub fn reader_has_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
