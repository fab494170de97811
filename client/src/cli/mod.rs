//! The command line.

mod engine;
mod season;
mod tournament;

use std::{net::SocketAddr, path::PathBuf};

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use minoduel_frontend::practice;
use minoduel_platform::{
    addresses::listen_address,
    command_line::{self, LanguageArg, number},
    folders::Folders,
    public_url::PublicUrl,
};
use minoduel_session::name_code::{HostKey, NameCode, NameCodeError, linked_password};
use minoduel_shared::{
    battle::MAX_SEATS,
    bot::Level,
    fields::{Choice, HasFields},
    protocol::{JoinRequest, Line, Name, Role, RoomOptions, RoomSetup},
    solo::Mode,
    timing::Timing,
};
use minoduel_words::say;

use crate::{address::Address, config};

pub use self::engine::{ArenaArgs, BotSpec, EngineCommand};
pub use self::season::SeasonCommand;
pub use self::tournament::{
    AdminCommand, FormatArgs, NewResult, NewTournament, Target, TournamentCommand, WhichMatch,
    WhichPlayer,
};

#[derive(Debug, Parser)]
#[command(name = "minoduel", version, about = say!(help_about))]
pub struct Cli {
    #[arg(help = say!(help_name))]
    #[arg(long, global = true)]
    pub name: Option<Name>,

    #[arg(help = say!(help_server_password))]
    #[arg(
        long,
        global = true,
        env = "MINODUEL_SERVER_PASSWORD",
        value_name = "TEXT",
        hide_env_values = true
    )]
    pub server_password: Option<Line>,
    #[arg(help = say!(help_host_key))]
    #[arg(
        long,
        global = true,
        env = "MINODUEL_HOST_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    pub host_key: Option<HostKey>,
    #[arg(help = say!(help_accept_new_key))]
    #[arg(long, global = true)]
    pub accept_new_key: bool,
    #[command(flatten)]
    pub language: LanguageArg,
    #[arg(long, env = "MINODUEL_TIMING", default_value = "", hide = true)]
    pub timing: Timing,

    #[command(subcommand)]
    pub command: Option<Command>,
}

impl Cli {
    /// Sets this thread's language first. It exits on a mistake, or after `--help`.
    pub fn read() -> Self {
        // Whatever is wrong with the settings is told later.
        command_line::parse(|| {
            config::load(&config::path(&Folders::find().ok()?)).ok()?.look.language.0
        })
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(about = say!(help_host))]
    Host {
        #[arg(help = say!(help_listen))]
        #[arg(long, value_name = "ADDR", value_parser = listen_address)]
        listen: Option<SocketAddr>,
        #[arg(help = say!(help_server_public_url))]
        #[arg(long, value_name = "URL")]
        public_url: Option<PublicUrl>,
        #[command(flatten)]
        room: RoomArgs,
    },
    #[command(about = say!(help_join))]
    Join {
        #[command(flatten)]
        server: ServerArg,
        #[command(flatten)]
        room: RoomArgs,
        #[command(flatten)]
        entry: EntryArg,
    },
    #[command(about = say!(help_watch))]
    Watch {
        #[command(flatten)]
        server: ServerArg,
        #[arg(help = say!(help_watch_room))]
        #[arg(long, value_name = "NAME")]
        room: Option<Name>,
        #[arg(help = say!(help_password))]
        #[arg(long, value_name = "TEXT")]
        password: Option<Line>,
        #[arg(help = say!(help_watch_tournament))]
        #[arg(long, value_name = "NAME", conflicts_with_all = ["room", "password", "matches"])]
        tournament: Option<Option<Name>>,
        #[command(flatten)]
        output: OutputArgs,
    },
    #[command(about = say!(help_bot))]
    Bot {
        #[command(flatten)]
        server: ServerArg,
        #[command(flatten)]
        room: RoomArgs,
        #[command(flatten)]
        entry: EntryArg,
        #[arg(help = say!(help_level))]
        #[arg(long, default_value_t = Level::DEFAULT)]
        level: Level,
        #[arg(help = say!(help_pps))]
        #[arg(long, value_name = "N", value_parser = pace)]
        pps: Option<f64>,
        #[arg(help = say!(help_tbp))]
        #[arg(long, value_name = "COMMAND", conflicts_with = "level", value_parser = command)]
        tbp: Option<String>,
        #[command(flatten)]
        output: OutputArgs,
    },
    #[command(about = say!(help_rooms))]
    Rooms {
        #[command(flatten)]
        server: ServerArg,
        #[arg(help = say!(help_rooms_json))]
        #[arg(long)]
        json: bool,
    },
    #[command(about = say!(help_tournament))]
    Tournament {
        #[command(flatten)]
        target: Target,
        #[arg(help = say!(help_yes))]
        #[arg(long, global = true)]
        yes: bool,
        #[command(subcommand)]
        command: TournamentCommand,
    },
    #[command(about = say!(help_season))]
    Season {
        #[command(flatten)]
        target: Target,
        #[arg(help = say!(help_yes))]
        #[arg(long, global = true)]
        yes: bool,
        #[command(subcommand)]
        command: SeasonCommand,
    },
    #[command(about = say!(help_player))]
    Player {
        #[arg(id = "NAME")]
        player: Name,
        #[arg(help = say!(help_against))]
        #[arg(long, value_name = "NAME")]
        against: Option<Name>,
        #[command(flatten)]
        target: Target,
    },
    #[command(about = say!(help_leaderboard))]
    Leaderboard {
        #[command(flatten)]
        target: Target,
    },
    #[command(about = say!(help_history))]
    Matches {
        #[arg(help = say!(help_history_player))]
        #[arg(long, value_name = "NAME")]
        player: Option<Name>,
        #[arg(help = say!(help_against))]
        #[arg(long, value_name = "NAME", requires = "player")]
        against: Option<Name>,
        #[arg(help = say!(help_history_tournament))]
        #[arg(long, value_name = "NAME")]
        tournament: Option<Name>,
        #[arg(help = say!(help_history_limit))]
        #[arg(long, value_name = "N", default_value_t = 50, value_parser = number(1..=usize::MAX))]
        limit: usize,
        #[command(flatten)]
        target: Target,
    },
    #[command(about = say!(help_admin))]
    Admin {
        #[command(flatten)]
        target: Target,
        #[command(subcommand)]
        command: AdminCommand,
    },
    #[command(about = say!(help_solo))]
    Solo {
        #[arg(ignore_case = true, value_parser = choice::<Mode>())]
        mode: Option<Mode>,
        #[arg(help = say!(help_solo_seed))]
        #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX))]
        seed: Option<u64>,
        #[arg(help = say!(help_restart_on_fault))]
        #[arg(long)]
        restart_on_fault: bool,
        #[arg(help = say!(help_solo_rules))]
        #[arg(long, value_name = "PRESET|FILE")]
        rules: Option<String>,
    },
    #[command(about = say!(help_versus))]
    Versus {
        #[arg(help = say!(help_rules))]
        #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
        #[arg(help = say!(help_versus_first_to))]
        #[arg(long, value_name = "N", default_value_t = RoomOptions::default().first_to)]
        #[arg(value_parser = number(1..=RoomOptions::MAX_FIRST_TO))]
        first_to: u32,
    },
    #[command(about = say!(help_practice))]
    Practice {
        #[arg(help = say!(help_fumen))]
        #[arg(long, value_name = "TEXT|URL")]
        fumen: Option<String>,
        #[arg(help = say!(help_page))]
        #[arg(long, value_name = "N", default_value_t = 1, requires = "fumen", value_parser = number(1..=usize::MAX))]
        page: usize,
        #[arg(help = say!(help_queue))]
        #[arg(long, value_name = "PIECES")]
        queue: Option<practice::Queue>,
        #[arg(help = say!(help_rules))]
        #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
        #[arg(help = say!(help_practice_json))]
        #[arg(long)]
        json: bool,
        #[arg(help = say!(help_drill))]
        #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice::<practice::Topic>())]
        #[arg(conflicts_with_all = ["fumen", "queue", "rules", "json", "puzzles"])]
        drill: Option<Option<practice::Topic>>,
        #[arg(help = say!(help_puzzles))]
        #[arg(long, conflicts_with_all = ["fumen", "queue", "rules", "json"])]
        puzzles: bool,
    },
    #[command(about = say!(help_progress))]
    Progress {
        #[arg(help = say!(help_progress_json))]
        #[arg(long)]
        json: bool,
        #[arg(help = say!(help_progress_export))]
        #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "import"])]
        export: Option<PathBuf>,
        #[arg(help = say!(help_progress_import))]
        #[arg(long, value_name = "FILE", conflicts_with = "json")]
        import: Option<PathBuf>,
    },
    #[command(about = say!(help_web))]
    Web {
        #[arg(help = say!(help_port))]
        #[arg(long, value_name = "N", value_parser = number(0..=u16::MAX))]
        port: Option<u16>,
        #[arg(help = say!(help_web_export))]
        #[arg(long, value_name = "DIR", conflicts_with = "port")]
        export: Option<PathBuf>,
    },
    #[command(about = say!(help_name_command))]
    Name {
        #[command(flatten)]
        server: ServerArg,
        #[arg(help = say!(help_code))]
        #[arg(long, value_parser = code_and_password)]
        code: Option<(NameCode, Option<Line>)>,
    },
    #[command(about = say!(help_replay))]
    Replay {
        #[arg(help = say!(help_replay_file))]
        file: PathBuf,
        #[arg(help = say!(help_verify))]
        #[arg(long)]
        verify: bool,
        #[arg(help = say!(help_review))]
        #[arg(long)]
        review: bool,
        #[arg(help = say!(help_replay_json))]
        #[arg(long)]
        json: bool,
    },
    #[command(about = say!(help_config))]
    Config {
        #[arg(help = say!(help_check))]
        #[arg(long)]
        check: bool,
        #[arg(help = say!(help_import))]
        #[arg(long, value_name = "FILE.ttc", conflicts_with = "check")]
        import: Option<PathBuf>,
    },
    #[command(about = say!(help_rules_command))]
    Rules {
        #[arg(help = say!(help_rules))]
        #[arg(value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
    },
    #[command(about = say!(help_engine))]
    #[command(subcommand)]
    Engine(EngineCommand),
    #[command(flatten)]
    Reference(command_line::ReferenceCommand),
    /// Take the terminal and panic, so that a test can see it given back
    #[cfg(debug_assertions)]
    #[command(hide = true)]
    TestPanic,
}

/// Pieces a second, for a bot that has no pace of its own.
pub const USUAL_PACE: f64 = 2.0;

#[derive(Debug, Args)]
pub struct ServerArg {
    #[arg(help = say!(help_server))]
    #[arg(id = "SERVER")]
    pub address: Option<Address>,
}

#[derive(Debug, Args)]
pub struct EntryArg {
    #[arg(help = say!(help_entry))]
    #[arg(long, value_name = "NAME", conflicts_with = "RoomArgs")]
    pub tournament: Option<Name>,
}

#[derive(Debug, Default, Args)]
pub struct RoomArgs {
    #[arg(help = say!(help_room))]
    #[arg(long, value_name = "NAME")]
    room: Option<Name>,
    #[arg(help = say!(help_room_rules))]
    #[arg(long, value_name = "PRESET|FILE")]
    rules: Option<String>,
    #[arg(help = say!(help_seats))]
    #[arg(long, value_name = "N", value_parser = number(2..=MAX_SEATS as u32))]
    seats: Option<u32>,
    #[arg(help = say!(help_teams))]
    #[arg(long, value_name = "N", requires = "seats", value_parser = number(2..=4_u32))]
    teams: Option<u32>,
    #[arg(help = say!(help_room_first_to))]
    #[arg(long, value_name = "N", value_parser = number(1..=RoomOptions::MAX_FIRST_TO))]
    first_to: Option<u32>,
    #[arg(help = say!(help_room_seed))]
    #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX))]
    seed: Option<u64>,
    #[arg(help = say!(help_password))]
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
    #[arg(help = say!(help_output_json))]
    #[arg(long)]
    pub json: bool,
    #[arg(help = say!(help_matches))]
    #[arg(long, value_name = "N", value_parser = number(1..=u32::MAX))]
    pub matches: Option<u32>,
}

fn choice<T: Choice + Default + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T>
{
    PossibleValuesParser::new(T::default().names()).try_map(|name| {
        let mut value = T::default();
        minoduel_shared::fields::Slot::Choice(&mut value).parse(&name).map(|()| value)
    })
}

fn pace(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|pace| (0.1..=60.0).contains(pace)).ok_or(say!(pace_wrong))
}

fn command(text: &str) -> Result<String, &'static str> {
    (!text.trim().is_empty()).then(|| text.to_owned()).ok_or(say!(command_empty))
}

/// A link from the page has the server's password too.
fn code_and_password(text: &str) -> Result<(NameCode, Option<Line>), NameCodeError> {
    Ok((text.parse()?, linked_password(text)))
}
