//! The command line.

use std::net::SocketAddr;

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use minoduel_server::settings::listen_address;
use minoduel_shared::{
    bot::Level,
    engine::Piece,
    named::{Choice, Named},
    protocol::{Entry, Line, Name, Role, RoomOptions, Setup},
    solo::Mode,
};

use crate::{config, net::Address};

/// A falling-block duel for the terminal. With no command, opens the menu.
#[derive(Debug, Parser)]
#[command(name = "minoduel", version)]
pub struct Cli {
    /// Your name for this run [default: the one in the settings, or your login name]
    #[arg(long, global = true)]
    pub name: Option<Name>,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a server inside the client and take a seat
    Host {
        /// Where to listen [default: MINODUEL_LISTEN, or 0.0.0.0:7770]
        #[arg(long, value_name = "ADDR", value_parser = listen_address)]
        listen: Option<SocketAddr>,
        #[command(flatten)]
        room: RoomArgs,
    },
    /// Take a seat on a server
    Join {
        #[command(flatten)]
        server: ServerArg,
        #[command(flatten)]
        room: RoomArgs,
    },
    /// Watch one room, or whichever match is on
    Watch {
        #[command(flatten)]
        server: ServerArg,
        /// The room to stay in
        #[arg(long, value_name = "NAME")]
        room: Option<Name>,
        /// The room's password
        #[arg(long, value_name = "TEXT")]
        password: Option<Line>,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Let a bot take a seat on a server
    Bot {
        #[command(flatten)]
        server: ServerArg,
        #[command(flatten)]
        room: RoomArgs,
        /// How well it plays, from 1 to 10
        #[arg(long, default_value_t = Level::DEFAULT)]
        level: Level,
        /// Pieces a second, from 0.1 to 60 [default: the level's own pace]
        #[arg(long, value_name = "N", value_parser = pace)]
        pps: Option<f64>,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// List a server's rooms
    Rooms {
        #[command(flatten)]
        server: ServerArg,
        /// Print one JSON object for each room
        #[arg(long)]
        json: bool,
    },
    /// Play alone
    Solo {
        #[arg(ignore_case = true, value_parser = modes())]
        mode: Option<Mode>,
        /// Get the same pieces in every game. Such games set no personal best
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Watch a saved game, or check it
    Replay {
        file: std::path::PathBuf,
        /// Play it through without showing it, and fail on any mismatch
        #[arg(long)]
        verify: bool,
        /// Verify, and print the result as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the settings in force, and where they live
    Config {
        /// Only say whether the file is right
        #[arg(long)]
        check: bool,
    },
    /// Print a set of rules as a rules file
    Rules {
        /// standard, league, classic or a file
        #[arg(value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
    },
    /// Ask the engine questions, for authors of bots
    #[command(subcommand)]
    Engine(EngineCommand),
    /// Print a script that completes minoduel's commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Take the terminal and panic, so that a test can see it given back
    #[cfg(debug_assertions)]
    #[command(hide = true)]
    TestPanic,
}

#[derive(Debug, Subcommand)]
pub enum EngineCommand {
    /// Answer each JSON line on standard input with where a turn takes the piece
    Rotate,
    /// Answer each JSON line on standard input with every place that the piece can reach
    Placements,
    /// Count the ways to place a queue on an empty board
    Perft {
        /// Pieces by letter, such as IOLJ
        #[arg(value_parser = queue)]
        queue: Queue,
    },
}

#[derive(Clone, Debug)]
pub struct Queue(pub Vec<Piece>);

#[derive(Debug, Args)]
pub struct ServerArg {
    /// A host name or address, perhaps with a port, or a URL [default: this machine, then the LAN]
    #[arg(id = "SERVER")]
    pub address: Option<Address>,
}

#[derive(Debug, Default, Args)]
pub struct RoomArgs {
    /// The room to enter or create [default: any with a free seat]
    #[arg(long, value_name = "NAME")]
    room: Option<Name>,
    /// For a new room: standard, league, classic or a rules file
    #[arg(long, value_name = "PRESET|FILE")]
    rules: Option<String>,
    /// For a new room: the rounds that win a match [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(RoomOptions::MOST_FIRST_TO)))]
    first_to: Option<u32>,
    /// For a new room: what every round's pieces are derived from
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The room's password
    #[arg(long, value_name = "TEXT")]
    password: Option<Line>,
}

impl RoomArgs {
    pub fn entry(self) -> anyhow::Result<Entry> {
        let options = [("first_to", self.first_to.map(u64::from)), ("seed", self.seed)].into_iter();
        let options =
            options.filter_map(|(name, value)| Some((name.to_owned(), value?.to_string())));
        let rules = self.rules.as_deref().map(config::load_rules).transpose()?;
        let setup = Setup { options: options.collect(), rules: rules.map(|rules| rules.changes()) };
        Ok(Entry { room: self.room, role: Role::Play, password: self.password, setup })
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct OutputArgs {
    /// Need no terminal, and print each result as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Leave after this many matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub matches: Option<u32>,
}

fn modes() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::default().names()).try_map(|name| {
        let mut mode = Mode::default();
        minoduel_shared::named::Slot::Choice(&mut mode).parse(&name).map(|()| mode)
    })
}

fn pace(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|pace| (0.1..=60.0).contains(pace)).ok_or("give 0.1 to 60")
}

fn queue(text: &str) -> Result<Queue, &'static str> {
    // The count for a longer queue would not fit in 64 bits.
    const LONGEST: usize = 12;
    let pieces: Option<Vec<_>> = text.chars().map(Piece::from_letter).collect();
    let pieces = pieces.filter(|pieces| pieces.len() <= LONGEST);
    pieces.map(Queue).ok_or("give up to 12 of the letters I, J, L, S, T, Z and O")
}
