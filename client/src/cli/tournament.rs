//! The command line of `minoduel tournament` and `minoduel admin`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use minoduel_platform::command_line::number;
use minoduel_shared::fields::flag;
use minoduel_shared::protocol::{FileFormat, Line, Name, TournamentOptions, TvChoice};
use minoduel_words::say;

use crate::address::Address;

#[derive(Debug, Args)]
pub struct Target {
    #[arg(help = say!(help_server))]
    #[arg(long, value_name = "SERVER", global = true)]
    pub server: Option<Address>,
    #[arg(help = say!(help_json))]
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Which {
    #[arg(help = say!(help_which))]
    #[arg(id = "NAME")]
    pub tournament: Option<Name>,
}

#[derive(Debug, Args)]
pub struct WhichPlayer {
    #[arg(help = say!(help_tournament_name))]
    #[arg(id = "NAME")]
    pub tournament: Name,
    pub player: Name,
}

#[derive(Debug, Args)]
pub struct WhichMatch {
    #[arg(help = say!(help_tournament_name))]
    #[arg(id = "NAME")]
    pub tournament: Name,
    #[arg(help = say!(help_match))]
    #[arg(id = "MATCH", value_parser = number(0..=u32::MAX))]
    pub number: u32,
}

#[derive(Debug, Args)]
pub struct NewResult {
    #[command(flatten)]
    pub which: WhichMatch,
    pub winner: Name,
    #[arg(help = say!(help_score))]
    #[arg(long, value_parser = score)]
    pub score: Option<[u32; 2]>,
}

#[derive(Debug, Args)]
pub struct NewTournament {
    #[arg(id = "NAME")]
    pub tournament: Name,
    #[arg(help = say!(help_format))]
    #[arg(long)]
    pub format: Option<String>,
    #[arg(help = say!(help_rules))]
    #[arg(long, value_name = "PRESET|FILE")]
    pub rules: Option<String>,
    #[arg(help = say!(help_first_to))]
    #[arg(long, value_name = "N")]
    pub first_to: Option<String>,
    #[arg(help = say!(help_final_first_to))]
    #[arg(long, value_name = "N")]
    pub final_first_to: Option<String>,
    #[arg(help = say!(help_third_place))]
    #[arg(long)]
    pub third_place: bool,
    #[arg(help = say!(help_rounds))]
    #[arg(long, value_name = "N")]
    pub rounds: Option<String>,
    #[arg(help = say!(help_seeding))]
    #[arg(long, value_name = "HOW")]
    pub seeding: Option<String>,
    #[arg(help = say!(help_no_show_at_first))]
    #[arg(long, value_name = "SECONDS")]
    pub no_show: Option<String>,
    #[arg(help = say!(help_pools))]
    #[arg(long, value_name = "N")]
    pub pools: Option<String>,
    #[arg(help = say!(help_advance))]
    #[arg(long, value_name = "N")]
    pub advance: Option<String>,
    #[arg(help = say!(help_check_in_at_first))]
    #[arg(long)]
    pub check_in: bool,
    #[arg(help = say!(help_in_season))]
    #[arg(long, value_name = "NAME")]
    pub season: Option<Name>,
    #[arg(help = say!(help_like))]
    #[arg(long, value_name = "NAME")]
    pub like: Option<Name>,
}

#[derive(Debug, Args)]
#[group(multiple = false)]
pub struct FormatArgs {
    #[arg(help = say!(help_csv))]
    #[arg(long)]
    csv: bool,
    #[arg(help = say!(help_html))]
    #[arg(long)]
    html: bool,
    #[arg(help = say!(help_svg))]
    #[arg(long)]
    svg: bool,
    #[arg(help = say!(help_text))]
    #[arg(long)]
    text: bool,
}

impl FormatArgs {
    pub fn chosen(&self) -> FileFormat {
        let all = [
            (self.csv, FileFormat::Csv),
            (self.html, FileFormat::Html),
            (self.svg, FileFormat::Svg),
            (self.text, FileFormat::Text),
        ];
        all.into_iter()
            .find(|&(is_given, _)| is_given)
            .map_or(FileFormat::Json, |(_, format)| format)
    }
}

#[derive(Debug, Subcommand)]
pub enum TournamentCommand {
    #[command(about = say!(help_create))]
    Create(Box<NewTournament>),
    #[command(about = say!(help_list))]
    List,
    #[command(about = say!(help_show))]
    Show(Which),
    #[command(about = say!(help_export))]
    Export {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        format: FormatArgs,
    },
    #[command(about = say!(help_seed))]
    Seed {
        #[arg(help = say!(help_tournament_name))]
        #[arg(id = "NAME")]
        tournament: Name,
        #[arg(id = "PLAYER", required = true)]
        players: Vec<Name>,
    },
    #[command(about = say!(help_start))]
    Start(Which),
    #[command(about = say!(help_pause))]
    Pause(Which),
    #[command(about = say!(help_resume))]
    Resume(Which),
    #[command(about = say!(help_add))]
    Add {
        #[arg(help = say!(help_tournament_name))]
        #[arg(id = "NAME")]
        tournament: Name,
        #[arg(id = "PLAYER", required_unless_present = "file")]
        players: Vec<Name>,
        #[arg(help = say!(help_roster))]
        #[arg(long, value_name = "FILE")]
        file: Option<PathBuf>,
    },
    #[command(about = say!(help_check_in))]
    CheckIn {
        #[arg(help = say!(help_tournament_name))]
        #[arg(id = "NAME")]
        tournament: Name,
        #[arg(id = "PLAYER", required = true)]
        players: Vec<Name>,
    },
    #[command(about = say!(help_withdraw))]
    Withdraw(WhichPlayer),
    #[command(about = say!(help_extend))]
    Extend(WhichMatch),
    #[command(about = say!(help_set), group = ArgGroup::new("setting").required(true))]
    Set {
        #[command(flatten)]
        which: Which,
        #[arg(help = say!(help_no_show))]
        #[arg(long, value_name = "SECONDS", group = "setting", value_parser = TournamentOptions::parse_no_show)]
        no_show: Option<u32>,
        #[arg(help = say!(help_check_in_at_first))]
        #[arg(long, value_name = "on|off", group = "setting", value_parser = flag)]
        check_in: Option<bool>,
    },
    #[command(about = say!(help_award))]
    Award(NewResult),
    #[command(about = say!(help_forfeit))]
    Forfeit(WhichMatch),
    #[command(about = say!(help_correct))]
    Correct(NewResult),
    #[command(about = say!(help_replay_match))]
    Replay(WhichMatch),
    #[command(about = say!(help_give))]
    Give {
        #[arg(help = say!(help_tournament_name))]
        #[arg(id = "NAME")]
        tournament: Name,
        #[arg(help = say!(help_give_from))]
        entrant: Name,
        #[arg(help = say!(help_give_to))]
        player: Name,
    },
    #[command(about = say!(help_hand_over))]
    HandOver(WhichPlayer),
    #[command(about = say!(help_add_organiser))]
    AddOrganiser(WhichPlayer),
    #[command(about = say!(help_remove_organiser))]
    RemoveOrganiser(WhichPlayer),
    #[command(about = say!(help_take_over))]
    TakeOver(Which),
    #[command(about = say!(help_close))]
    Close(Which),
    #[command(about = say!(help_delete))]
    Delete {
        #[arg(help = say!(help_tournament_name))]
        #[arg(id = "NAME")]
        tournament: Name,
    },
}

#[derive(Debug, Args)]
pub struct Who {
    #[arg(id = "NAME")]
    pub person: Name,
}

#[derive(Debug, Subcommand)]
pub enum AdminCommand {
    #[command(about = say!(help_people))]
    People,
    #[command(about = say!(help_kick))]
    Kick(Who),
    #[command(about = say!(help_unkick))]
    Unkick(Who),
    #[command(about = say!(help_mute))]
    Mute(Who),
    #[command(about = say!(help_unmute))]
    Unmute(Who),
    #[command(about = say!(help_ban))]
    Ban(Who),
    #[command(about = say!(help_unban))]
    Unban(Who),
    #[command(about = say!(help_recover))]
    Recover(Who),
    #[command(about = say!(help_show_password))]
    ShowPassword,
    #[command(about = say!(help_hide_password))]
    HidePassword,
    #[command(about = say!(help_tv))]
    Tv {
        #[arg(ignore_case = true, value_parser = super::choice::<TvChoice>())]
        show: TvChoice,
    },
    #[command(about = say!(help_close_room))]
    CloseRoom { room: Name },
    #[command(about = say!(help_announce))]
    Announce { text: Line },
}

fn score(text: &str) -> Result<[u32; 2], &'static str> {
    let rounds = text
        .split_once(['-', ':', '–'])
        .and_then(|(won, lost)| Some([won.trim().parse().ok()?, lost.trim().parse().ok()?]));
    rounds.ok_or(say!(score_wrong))
}
