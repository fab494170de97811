//! The command line.

mod tournament;

use std::{net::SocketAddr, path::PathBuf};

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use minoduel_frontend::practice;
use minoduel_platform::addresses::listen_address;
use minoduel_session::name_code::{HostKey, NameCode, NameCodeError, linked_password};
use minoduel_shared::{
    battle::MAX_SEATS,
    bot::Level,
    engine::Piece,
    fields::{Choice, HasFields},
    protocol::{JoinRequest, Line, Name, Role, RoomOptions, RoomSetup},
    solo::Mode,
    timing::Timing,
};

use crate::{address::Address, config};

pub use self::tournament::{
    AdminCommand, NewResult, NewTournament, Target, TournamentCommand, WhichMatch, WhichPlayer,
};
/// A falling-block duel for the terminal. With no command, opens the menu.
#[derive(Debug, Parser)]
#[command(name = "minoduel", version)]
pub struct Cli {
    /// Be this player for this run [default: the name in the settings, or your login name]
    #[arg(long, global = true)]
    pub name: Option<Name>,

    /// The server's password, if it has one
    #[arg(
        long,
        global = true,
        env = "MINODUEL_SERVER_PASSWORD",
        value_name = "TEXT",
        hide_env_values = true
    )]
    pub server_password: Option<Line>,
    /// The key that makes you the server's host, as `minoduel-server host-link` prints it
    #[arg(
        long,
        global = true,
        env = "MINODUEL_HOST_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    pub host_key: Option<HostKey>,
    /// Send a password or the host's key even if the server's key has changed since last time
    #[arg(long, global = true)]
    pub accept_new_key: bool,
    #[arg(long, env = "MINODUEL_TIMING", default_value = "", hide = true)]
    pub timing: Timing,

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
        #[command(flatten)]
        entry: EntryArg,
    },
    /// Watch one room, a tournament, or whichever match is on
    Watch {
        #[command(flatten)]
        server: ServerArg,
        /// The room to stay in
        #[arg(long, value_name = "NAME")]
        room: Option<Name>,
        /// The room's password
        #[arg(long, value_name = "TEXT")]
        password: Option<Line>,
        /// Show this tournament as a TV does. With no name: the present one, or else tonight's wins
        #[arg(long, value_name = "NAME", conflicts_with_all = ["room", "password", "matches"])]
        tournament: Option<Option<Name>>,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Let a bot take a seat on a server
    Bot {
        #[command(flatten)]
        server: ServerArg,
        #[command(flatten)]
        room: RoomArgs,
        #[command(flatten)]
        entry: EntryArg,
        /// How well it plays, from 1 to 10
        #[arg(long, default_value_t = Level::DEFAULT)]
        level: Level,
        /// Pieces a second, from 0.1 to 60 [default: the level's own pace, or 2 with --tbp]
        #[arg(long, value_name = "N", value_parser = pace)]
        pps: Option<f64>,
        /// Let the Tetris Bot Protocol engine that this shell command starts play instead
        #[arg(long, value_name = "COMMAND", conflicts_with = "level", value_parser = command)]
        tbp: Option<String>,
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
    /// Make, run and export tournaments
    Tournament {
        #[command(flatten)]
        target: Target,
        /// Make the changes that would otherwise only be shown
        #[arg(long, global = true)]
        yes: bool,
        #[command(subcommand)]
        command: TournamentCommand,
    },
    /// As a server's host: kick, mute, ban, announce, and give back lost names
    Admin {
        #[command(flatten)]
        target: Target,
        #[command(subcommand)]
        command: AdminCommand,
    },
    /// Play alone
    Solo {
        #[arg(ignore_case = true, value_parser = modes())]
        mode: Option<Mode>,
        /// Get the same pieces in every game. Such games set no personal best
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Start a sprint again at the first finesse fault
        #[arg(long)]
        restart_on_fault: bool,
    },
    /// Try things on a board, with undo, hints, an editor and drills
    Practice {
        /// The board to start from. One with several pages is a drill
        #[arg(long, value_name = "TEXT|URL")]
        fumen: Option<String>,
        /// The fumen's page to start on
        #[arg(long, value_name = "N", default_value_t = 1, requires = "fumen")]
        page: usize,
        /// The first pieces, such as TIOL, or [S]TIOL with an S held
        #[arg(long, value_name = "PIECES")]
        queue: Option<practice::Queue>,
        /// standard, league, league2, classic or a rules file
        #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
        /// Need no terminal, and print the position as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Serve the page on this machine alone, and open it in a browser
    Web {
        /// A browser keeps its settings and bests apart for each port [default: MINODUEL_WEB_PORT, or 7771]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Print the code that carries your name on a server to a browser or another machine
    Name {
        #[command(flatten)]
        server: ServerArg,
        /// Take the name in this code or link instead. It can be a recovery code from the host
        #[arg(long, value_parser = code_and_password)]
        code: Option<(NameCode, Option<Line>)>,
    },
    /// Watch a saved game, review it, or check it
    Replay {
        /// A .mdr file, such as those in the data folder's replays/
        file: PathBuf,
        /// Play it through without showing it, and fail on any mismatch
        #[arg(long)]
        verify: bool,
        /// Open its review. With --verify or --json, or with no terminal, print that
        #[arg(long)]
        review: bool,
        /// Verify, and print the result as one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the settings in force, and where they live
    Config {
        /// Only say whether the file is right
        #[arg(long)]
        check: bool,
        /// Take the handling and the keys from a TETR.IO settings file
        #[arg(long, value_name = "FILE.ttc", conflicts_with = "check")]
        import: Option<PathBuf>,
    },
    /// Print a set of rules as a rules file
    Rules {
        /// standard, league, league2, classic or a file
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
    /// Answer each JSON line on standard input with where a rotation takes the piece
    Rotate,
    /// Answer each JSON line on standard input with every place that the piece can reach
    Placements,
    /// Answer each JSON line on standard input with what its locks send and take
    Attack {
        /// standard, league, league2, classic or a rules file
        #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
    },
    /// Count the ways to place a queue on an empty board
    Perft {
        /// Pieces by letter, such as IOLJ
        #[arg(value_parser = queue)]
        queue: Queue,
    },
    /// Play two bots against each other with no network, and give the first one's win rate
    Arena(ArenaArgs),
}

#[derive(Clone, Debug, Args)]
pub struct ArenaArgs {
    /// A level of the built-in bot, or a command in quotes that starts a Tetris Bot Protocol engine
    #[arg(value_name = "BOT", value_parser = bot_spec)]
    pub first: BotSpec,
    /// Its opponent, in the same form
    #[arg(value_name = "OPPONENT", value_parser = bot_spec)]
    pub second: BotSpec,
    /// How many rounds: an even number, as they come in pairs that share a seed
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = rounds)]
    pub rounds: u32,
    /// Pieces a second for both, from 0.1 to 60
    #[arg(long, value_name = "N", default_value_t = USUAL_PACE, value_parser = pace)]
    pub pps: f64,
    /// Let a level of the built-in bot play at its own pace instead
    #[arg(long)]
    pub own_pace: bool,
    /// Milliseconds that each may think about a piece
    #[arg(long, value_name = "MS", default_value_t = 20, value_parser = value_parser!(u64).range(1..=10_000))]
    pub think: u64,
    /// standard, league, league2, classic or a rules file
    #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
    pub rules: String,
    /// The seed of the first pair. Each further pair takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many pairs to play at once. Each needs a core of its own
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    pub jobs: u32,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
}

/// Pieces a second, for a bot that has no pace of its own.
pub const USUAL_PACE: f64 = 2.0;

#[derive(Clone, Debug)]
pub enum BotSpec {
    Level(Level),
    Tbp(String),
}

#[derive(Clone, Debug)]
pub struct Queue(pub Vec<Piece>);

#[derive(Debug, Args)]
pub struct ServerArg {
    /// A host name or address, perhaps with a port, or a URL [default: this machine, then the LAN]
    #[arg(id = "SERVER")]
    pub address: Option<Address>,
}

#[derive(Debug, Args)]
pub struct EntryArg {
    /// Sign up for this tournament, and be taken to each of its matches
    #[arg(long, value_name = "NAME", conflicts_with = "RoomArgs")]
    pub tournament: Option<Name>,
}

#[derive(Debug, Default, Args)]
pub struct RoomArgs {
    /// The room to enter or create [default: any with a free seat]
    #[arg(long, value_name = "NAME")]
    room: Option<Name>,
    /// For a new room: standard, league, league2, classic or a rules file
    #[arg(long, value_name = "PRESET|FILE")]
    rules: Option<String>,
    /// For a new room: 2 for duels, or up to 100 for battles [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=MAX_SEATS as i64))]
    seats: Option<u32>,
    /// For a new room's battles: 2 to 4 teams [default: everyone for themselves]
    #[arg(long, value_name = "N", requires = "seats", value_parser = value_parser!(u32).range(2..=4))]
    teams: Option<u32>,
    /// For a new room: the rounds that win a match [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(RoomOptions::MAX_FIRST_TO)))]
    first_to: Option<u32>,
    /// For a new room: what every round's pieces are derived from
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The room's password
    #[arg(long, value_name = "TEXT")]
    password: Option<Line>,
}

impl RoomArgs {
    pub fn request(self) -> anyhow::Result<JoinRequest> {
        let counts = [("seats", self.seats), ("teams", self.teams), ("first_to", self.first_to)];
        let options = counts
            .map(|(name, count)| (name, count.map(u64::from)))
            .into_iter()
            .chain([("seed", self.seed)]);
        let options = options
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_string())))
            .collect();
        RoomOptions::from_fields(&options)?.check()?;
        let rules = self.rules.as_deref().map(config::load_rules).transpose()?;
        let setup = RoomSetup { options, rules: rules.map(|rules| rules.changes()) };
        Ok(JoinRequest {
            password: self.password,
            setup,
            ..JoinRequest::new(self.room, Role::Play)
        })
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
        minoduel_shared::fields::Slot::Choice(&mut mode).parse(&name).map(|()| mode)
    })
}

fn pace(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|pace| (0.1..=60.0).contains(pace)).ok_or("give 0.1 to 60")
}

fn command(text: &str) -> Result<String, &'static str> {
    (!text.trim().is_empty()).then(|| text.to_owned()).ok_or("the command is empty")
}

fn bot_spec(text: &str) -> Result<BotSpec, String> {
    if text.parse::<f64>().is_ok() {
        return text.parse::<Level>().map(BotSpec::Level).map_err(|error| error.to_string());
    }
    Ok(BotSpec::Tbp(command(text)?))
}

fn rounds(text: &str) -> Result<u32, &'static str> {
    let is_fit = |&rounds: &u32| (2..=1_000_000).contains(&rounds) && rounds.is_multiple_of(2);
    text.parse().ok().filter(is_fit).ok_or("give an even number from 2 to 1000000")
}

fn queue(text: &str) -> Result<Queue, &'static str> {
    // The count for a longer queue would not fit in 64 bits.
    const MAX_PIECES: usize = 12;
    let pieces: Option<Vec<_>> = text.chars().map(Piece::from_letter).collect();
    let pieces = pieces.filter(|pieces| pieces.len() <= MAX_PIECES);
    pieces.map(Queue).ok_or("give up to 12 of the letters I, J, L, S, T, Z and O")
}

/// A link from the page has the server's password too.
fn code_and_password(text: &str) -> Result<(NameCode, Option<Line>), NameCodeError> {
    Ok((text.parse()?, linked_password(text)))
}
