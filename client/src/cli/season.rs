//! The command line of `minoduel season`.

use clap::{Args, Subcommand};
use minoduel_shared::protocol::{Name, Scoring};
use minoduel_words::say;

use super::FormatArgs;

#[derive(Debug, Args)]
pub struct WhichSeason {
    #[arg(help = say!(help_which_season))]
    #[arg(id = "NAME")]
    pub season: Option<Name>,
}

#[derive(Debug, Args)]
pub struct SeasonTournament {
    #[arg(id = "NAME")]
    pub season: Name,
    pub tournament: Name,
}

#[derive(Debug, Args)]
pub struct SeasonPlayer {
    #[arg(id = "NAME")]
    pub season: Name,
    pub player: Name,
}

/// The points of each place, as one value.
type Points = Vec<u32>;
/// `None` is all.
type Best = Option<u32>;

#[derive(Debug, Args)]
pub struct ScoringArgs {
    #[arg(help = say!(help_points))]
    #[arg(long, value_name = "LIST", value_parser = Scoring::parse_points)]
    points: Option<Points>,
    #[arg(help = say!(help_best))]
    #[arg(long, value_name = "N", value_parser = Scoring::parse_best)]
    best: Option<Best>,
}

impl ScoringArgs {
    /// What is not given stays as it is in `old`.
    pub fn over(self, old: Scoring) -> Scoring {
        Scoring { points: self.points.unwrap_or(old.points), best: self.best.unwrap_or(old.best) }
    }
}

#[derive(Debug, Subcommand)]
pub enum SeasonCommand {
    #[command(about = say!(help_season_create))]
    Create {
        #[arg(id = "NAME")]
        season: Name,
        #[command(flatten)]
        scoring: ScoringArgs,
    },
    #[command(about = say!(help_season_list))]
    List,
    #[command(about = say!(help_season_show))]
    Show(WhichSeason),
    #[command(about = say!(help_export))]
    Export {
        #[command(flatten)]
        which: WhichSeason,
        #[command(flatten)]
        format: FormatArgs,
    },
    #[command(about = say!(help_season_set), mut_group("ScoringArgs", |it| it.required(true)))]
    Set {
        #[command(flatten)]
        which: WhichSeason,
        #[command(flatten)]
        scoring: ScoringArgs,
    },
    #[command(about = say!(help_season_add))]
    Add(SeasonTournament),
    #[command(about = say!(help_season_remove))]
    Remove(SeasonTournament),
    #[command(about = say!(help_add_organiser))]
    AddOrganiser(SeasonPlayer),
    #[command(about = say!(help_remove_organiser))]
    RemoveOrganiser(SeasonPlayer),
    #[command(about = say!(help_season_close))]
    Close(WhichSeason),
    #[command(about = say!(help_season_reopen))]
    Reopen(WhichSeason),
    #[command(about = say!(help_season_delete))]
    Delete {
        #[arg(id = "NAME")]
        season: Name,
    },
}
