//! Seasons, which add up the places of their tournaments.

use serde::{Deserialize, Serialize};

use super::{Name, Scoring, TournamentSummary};

/// Where a season's name may be left out, that means the first in the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeasonRequest {
    /// The reply is `Seasons`: the open ones first, then those with results, and then the latest.
    List {
        offset: u32,
    },
    /// The reply is `Season`.
    Show(Option<Name>),
    /// The reply to these two is `Done`.
    Create(Name, Scoring),
    Organise(Option<Name>, SeasonAction),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeasonAction {
    SetScoring(Scoring),
    AddTournament(Name),
    RemoveTournament(Name),
    AddOrganiser(Name),
    RemoveOrganiser(Name),
    Close,
    Reopen,
    /// Only for the host. Its tournaments stay.
    Delete,
}

/// Its names are those of the JSON output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonSummary {
    pub name: Name,
    #[serde(rename = "closed")]
    pub is_closed: bool,
    pub organisers: Vec<Name>,
    /// How many of its tournaments have finished.
    pub played: u32,
    /// Who is first alone. Once it is closed, that is its champion.
    pub leader: Option<Name>,
    /// In seconds since 1970.
    pub created: u64,
}

impl SeasonSummary {
    pub fn champion(&self) -> Option<&Name> {
        if self.is_closed { self.leader.as_ref() } else { None }
    }

    /// How far it is, and who leads it.
    pub fn progress(&self) -> String {
        use minoduel_words::say;
        let count = self.played;
        match (&self.leader, self.is_closed) {
            (Some(champion), true) => say!(season_won, champion, count),
            (None, true) => say!(stage_no_champion).to_owned(),
            (Some(leader), false) => say!(season_led, leader, count),
            (None, false) => say!(season_played, count),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonState {
    pub summary: SeasonSummary,
    pub scoring: Scoring,
    /// Whether the client may change it.
    pub is_organiser: bool,
    /// The earliest first. Only those that have finished give points.
    pub tournaments: Vec<TournamentSummary>,
    /// The best first, and at most [`Self::MAX_STANDINGS`].
    pub standings: Vec<SeasonStanding>,
}

impl SeasonState {
    pub const MAX_STANDINGS: usize = 1000;
}

/// Its names are those of the JSON output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonStanding {
    pub name: Name,
    pub place: u32,
    pub points: u32,
    /// How many of its tournaments they came to.
    pub played: u32,
    pub best_place: u32,
}
