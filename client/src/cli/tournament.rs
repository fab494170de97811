//! The command line of `minoduel tournament` and `minoduel admin`.

use clap::{Args, Subcommand};
use minoduel_shared::protocol::{Line, Name, TournamentOptions};

use crate::address::Address;

#[derive(Debug, Args)]
pub struct Target {
    /// A host name or address, perhaps with a port, or a URL [default: this machine, then the LAN]
    #[arg(long, value_name = "SERVER", global = true)]
    pub server: Option<Address>,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Which {
    /// The tournament [default: the present one]
    #[arg(id = "NAME")]
    pub tournament: Option<Name>,
}

#[derive(Debug, Args)]
pub struct WhichPlayer {
    /// The tournament
    #[arg(id = "NAME")]
    pub tournament: Name,
    pub player: Name,
}

#[derive(Debug, Args)]
pub struct WhichMatch {
    /// The tournament
    #[arg(id = "NAME")]
    pub tournament: Name,
    /// The match's number, as `show` gives it
    #[arg(id = "MATCH")]
    pub number: u32,
}

#[derive(Debug, Args)]
pub struct NewResult {
    #[command(flatten)]
    pub which: WhichMatch,
    pub winner: Name,
    /// The winner's rounds and the loser's, such as 2-1 [default: all of them to the winner]
    #[arg(long, value_parser = score)]
    pub score: Option<[u32; 2]>,
}

#[derive(Debug, Args)]
pub struct NewTournament {
    #[arg(id = "NAME")]
    pub tournament: Name,
    /// single, double, round-robin or swiss
    #[arg(long, default_value = "single")]
    pub format: String,
    /// standard, league, league2, classic or a rules file
    #[arg(long, value_name = "PRESET|FILE")]
    pub rules: Option<String>,
    /// The rounds that win a match [default: 2]
    #[arg(long, value_name = "N")]
    pub first_to: Option<String>,
    /// The same for an elimination's final [default: as for the others]
    #[arg(long, value_name = "N")]
    pub final_first_to: Option<String>,
    /// In single elimination, play a match for third place
    #[arg(long)]
    pub third_place: bool,
    /// The rounds of a Swiss [default: as many as leave one player unbeaten]
    #[arg(long, value_name = "N")]
    pub rounds: Option<String>,
    /// rating, random or hand [default: rating]
    #[arg(long, value_name = "HOW")]
    pub seeding: Option<String>,
    /// How long those who are called have to say ready [default: 120]
    #[arg(long, value_name = "SECONDS")]
    pub no_show: Option<String>,
}

#[derive(Debug, Subcommand)]
pub enum TournamentCommand {
    /// Make one, and be its organiser
    Create(NewTournament),
    /// List the open ones, and then the past ones
    List,
    /// Print the standings and the matches
    Show(Which),
    /// Print all of it as JSON, or as CSV
    Export {
        #[command(flatten)]
        which: Which,
        #[arg(long)]
        csv: bool,
    },
    /// Put these entrants first, in this order
    Seed {
        /// The tournament
        #[arg(id = "NAME")]
        tournament: Name,
        #[arg(id = "PLAYER", required = true)]
        players: Vec<Name>,
    },
    /// End the sign-up, and call the first matches
    Start(Which),
    /// Call no more matches for now
    Pause(Which),
    /// Go on after a pause
    Resume(Which),
    /// Add someone by name, let a latecomer in, or undo a withdrawal
    Add(WhichPlayer),
    /// Take someone out. They lose each match that they have left
    Withdraw(WhichPlayer),
    /// Give the players of a match more time to say ready
    Extend(WhichMatch),
    /// Change the no-show time, also while it runs
    Set {
        #[command(flatten)]
        which: Which,
        /// How long those who are called have to say ready
        #[arg(long, value_name = "SECONDS", value_parser = TournamentOptions::parse_no_show)]
        no_show: u32,
    },
    /// Decide a match without play
    Award(NewResult),
    /// Have both players of a match lose it
    Forfeit(WhichMatch),
    /// Change a match's result
    Correct(NewResult),
    /// Have a match played again
    Replay(WhichMatch),
    /// Give an entrant's place, with its results so far, to another player
    Give {
        /// The tournament
        #[arg(id = "NAME")]
        tournament: Name,
        /// Who has the place now
        entrant: Name,
        /// Who gets it
        player: Name,
    },
    /// Make someone else the organiser
    HandOver(WhichPlayer),
    /// As the host, become the organiser
    TakeOver(Which),
    /// End it with no champion
    Close(Which),
    /// As the host, delete it for good
    Delete {
        /// The tournament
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
    /// List who is connected, and who is kicked, muted, banned or kept out
    People,
    /// Put someone off the server for five minutes
    Kick(Who),
    /// Let them back sooner
    Unkick(Who),
    /// Stop someone from chatting, and from naming anything that others see
    Mute(Who),
    /// Let them chat again
    Unmute(Who),
    /// Keep someone off the server
    Ban(Who),
    /// Lift a ban, or let in someone whom another player's ban keeps out
    Unban(Who),
    /// Print a code that gives a name back to its owner, who has lost it. It works once
    Recover(Who),
    /// Let TVs show the server's password in their address and QR code, until the server stops
    ShowPassword,
    /// Keep the server's password off TVs, as it is at first
    HidePassword,
    /// Call off a room's match, and put everyone out of it
    CloseRoom { room: Name },
    /// Show a line to everyone
    Announce { text: Line },
}

fn score(text: &str) -> Result<[u32; 2], &'static str> {
    let rounds = text
        .split_once(['-', ':', '–'])
        .and_then(|(won, lost)| Some([won.trim().parse().ok()?, lost.trim().parse().ok()?]));
    rounds.ok_or("give the winner's rounds and the loser's, such as 2-1")
}
