//! The command line of `minoduel engine`.

use clap::{Args, Subcommand};
use minoduel_platform::command_line::number;
use minoduel_shared::{bot::Level, engine::Piece};
use minoduel_words::say;

use super::{USUAL_PACE, command, pace};

#[derive(Debug, Subcommand)]
pub enum EngineCommand {
    #[command(about = say!(help_rotate))]
    Rotate,
    #[command(about = say!(help_placements))]
    Placements,
    #[command(about = say!(help_attack))]
    Attack {
        #[arg(help = say!(help_rules))]
        #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
        rules: String,
    },
    #[command(about = say!(help_perft))]
    Perft {
        #[arg(help = say!(help_perft_queue))]
        #[arg(value_parser = queue)]
        queue: Queue,
    },
    #[command(about = say!(help_arena))]
    Arena(ArenaArgs),
}

#[derive(Clone, Debug, Args)]
pub struct ArenaArgs {
    #[arg(help = say!(help_arena_first))]
    #[arg(value_name = "BOT", value_parser = bot_spec)]
    pub first: BotSpec,
    #[arg(help = say!(help_arena_second))]
    #[arg(value_name = "OPPONENT", value_parser = bot_spec)]
    pub second: BotSpec,
    #[arg(help = say!(help_arena_rounds))]
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = rounds)]
    pub rounds: u32,
    #[arg(help = say!(help_arena_pps))]
    #[arg(long, value_name = "N", default_value_t = USUAL_PACE, value_parser = pace)]
    pub pps: f64,
    #[arg(help = say!(help_own_pace))]
    #[arg(long)]
    pub own_pace: bool,
    #[arg(help = say!(help_think))]
    #[arg(long, value_name = "MS", default_value_t = 20, value_parser = number(1..=10_000_u64))]
    pub think: u64,
    #[arg(help = say!(help_rules))]
    #[arg(long, value_name = "PRESET|FILE", default_value = "standard")]
    pub rules: String,
    #[arg(help = say!(help_arena_seed))]
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number(0..=u64::MAX))]
    pub seed: u64,
    #[arg(help = say!(help_jobs))]
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number(1..=256_u32))]
    pub jobs: u32,
    #[arg(help = say!(help_arena_json))]
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Debug)]
pub enum BotSpec {
    Level(Level),
    Tbp(String),
}

#[derive(Clone, Debug)]
pub struct Queue(pub Vec<Piece>);

fn bot_spec(text: &str) -> Result<BotSpec, String> {
    if text.parse::<f64>().is_ok() {
        return text.parse::<Level>().map(BotSpec::Level).map_err(|error| error.to_string());
    }
    Ok(BotSpec::Tbp(command(text)?))
}

fn rounds(text: &str) -> Result<u32, &'static str> {
    let is_fit = |&rounds: &u32| (2..=1_000_000).contains(&rounds) && rounds.is_multiple_of(2);
    text.parse().ok().filter(is_fit).ok_or(say!(rounds_wrong))
}

fn queue(text: &str) -> Result<Queue, &'static str> {
    // The count for a longer queue would not fit in 64 bits.
    const MAX_PIECES: usize = 12;
    let pieces: Option<Vec<_>> = text.chars().map(Piece::from_letter).collect();
    let pieces = pieces.filter(|pieces| pieces.len() <= MAX_PIECES);
    pieces.map(Queue).ok_or(say!(perft_queue_wrong))
}
