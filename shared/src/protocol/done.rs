//! What has been done for an organiser or the host, and what an action would change. The client
//! puts them into words.

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::{Line, Name, Sanction, TvChoice};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Done {
    /// With the new name of an earlier tournament that had this one.
    #[error("{}", .earlier.as_ref().map_or(say!(done_created, name), |earlier| say!(done_created_again, name, earlier)))]
    Created { name: Name, earlier: Option<Name> },
    #[error("{}", say!(done_signed_up, tournament, name))]
    SignedUp { tournament: Name, name: Name },
    #[error("{}", say!(done_applied, tournament = .0))]
    Applied(Name),
    #[error("{}", say!(done_you_withdrew, tournament = .0))]
    YouWithdrew(Name),
    #[error("{}", say!(done_started, tournament, entrants))]
    Started { tournament: Name, entrants: u32 },
    #[error("{}", say!(done_paused, tournament = .0))]
    Paused(Name),
    #[error("{}", say!(done_resumed, tournament = .0))]
    Resumed(Name),
    #[error("{}", say!(done_added, name, is_among_losers))]
    Added { name: Name, is_among_losers: bool },
    #[error("{}", say!(done_readmitted, name = .0))]
    Readmitted(Name),
    #[error("{}", say!(done_withdrawn, name = .0))]
    Withdrawn(Name),
    #[error("{}", say!(done_turned_away, name = .0))]
    TurnedAway(Name),
    #[error("{}", say!(done_place_given, to, from))]
    PlaceGiven { from: Name, to: Name },
    #[error("{}", say!(done_seeded))]
    Seeded,
    #[error("{}", say!(done_extended, number, seconds))]
    Extended { number: u32, seconds: u64 },
    #[error("{}", say!(match_numbered, number = .0, what = .1))]
    Decided(u32, MatchOutcome),
    #[error("{}", say!(done_replayed, number = .0))]
    Replayed(u32),
    #[error("{}", say!(done_handed_over, name = .0))]
    HandedOver(Name),
    #[error("{}", say!(done_taken_over, tournament = .0))]
    TakenOver(Name),
    #[error("{}", say!(done_cancelled, tournament = .0))]
    Closed(Name),
    #[error("{}", say!(done_deleted, tournament = .0))]
    Deleted(Name),
    /// A ban `covers_address` unless they came from the server's own machine, or never came.
    #[error("{}", say!(done_imposed, name, state = .sanction.participle(), covers_address))]
    Imposed { sanction: Sanction, name: Name, covers_address: bool },
    #[error("{}", say!(done_imposed_on_name, name = .1, state = .0.participle()))]
    ImposedOnName(Sanction, Name),
    #[error("{}", say!(done_lifted, name = .1, state = .0.participle()))]
    Lifted(Sanction, Name),
    #[error("{}", say!(done_let_in, name = .0))]
    LetIn(Name),
    #[error("{}", say!(done_room_taken))]
    RoomTaken,
    #[error("{}", say!(done_room_closed, name = .0))]
    RoomClosed(Name),
    #[error("{}", say!(done_announced, text = .0))]
    Announced(Line),
    #[error("{}", say!(done_shows_password, shows = .0))]
    ShowsPassword(bool),
    #[error("{}", say!(done_no_show_time, tournament, seconds))]
    NoShowTimeSet { tournament: Name, seconds: u32 },
    #[error("{}", say!(done_tv_set, choice = .0.label()))]
    TvSet(TvChoice),
    #[error("{}", say!(done_added_all, added, already))]
    AddedAll { added: u32, already: u32 },
    #[error("{}", say!(done_check_in_set, is_on = .0))]
    CheckInSet(bool),
    #[error("{}", say!(done_checked_in, names = listed(.0)))]
    CheckedIn(Vec<Name>),
    #[error("{}", say!(done_organiser_added, name = .0))]
    OrganiserAdded(Name),
    #[error("{}", say!(done_organiser_removed, name = .0))]
    OrganiserRemoved(Name),
    #[error("{}", say!(done_season_created, season = .0))]
    SeasonCreated(Name),
    #[error("{}", say!(done_scoring_set, season = .0))]
    ScoringSet(Name),
    #[error("{}", say!(done_season_set, tournament, season, is_in))]
    SeasonSet { tournament: Name, season: Name, is_in: bool },
    #[error("{}", .champion.as_ref().map_or(say!(done_season_closed, season), |champion| say!(done_season_won, season, champion)))]
    SeasonClosed { season: Name, champion: Option<Name> },
    #[error("{}", say!(done_season_reopened, season = .0))]
    SeasonReopened(Name),
    #[error("{}", say!(done_season_deleted, season = .0))]
    SeasonDeleted(Name),
}

fn listed(names: &[Name]) -> String {
    names.iter().map(|name| &**name).collect::<Vec<_>>().join(say!(comma))
}

/// How a tournament's match ended. A winner's name and rounds come first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
pub enum MatchOutcome {
    #[error("{}", say!(beat, winner = .0[0], loser = .0[1], won = .1[0], lost = .1[1]))]
    Win([Name; 2], [u32; 2]),
    #[error("{}", say!(beat_by_walkover, winner = .0[0], loser = .0[1]))]
    Walkover([Name; 2]),
    #[error("{}", say!(both_lost, one = .0[0], two = .0[1]))]
    DoubleForfeit([Name; 2]),
}

/// One line of a [`Preview`](super::Preview). A `u32` is a match's number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
pub enum Change {
    #[error("{}", say!(change_corrected, number, new, old))]
    Corrected { number: u32, new: MatchOutcome, old: MatchOutcome },
    #[error("{}", say!(change_replayed, number = .0, old = .1))]
    Replayed(u32, MatchOutcome),
    #[error("{}", say!(change_stopped, one = .0[0], two = .0[1]))]
    Stopped([Name; 2]),
    #[error("{}", say!(change_walkover, name = .0))]
    Walkover(Name),
    #[error("{}", say!(change_champion, name = .0))]
    Champion(Name),
    #[error("{}", say!(change_no_champion))]
    NoChampion,
    /// With who plays it now, if that is known.
    #[error("{}", .2.as_ref().map_or(say!(change_undone, number = .0, old = .1), |[one, two]| say!(change_undone_and_paired, number = .0, old = .1, one, two)))]
    Undone(u32, MatchOutcome, Option<[Name; 2]>),
    #[error("{}", say!(change_paired, number = .0, one = .1[0], two = .1[1]))]
    Paired(u32, [Name; 2]),
    #[error("{}", say!(change_cancelled, tournament = .0))]
    Closed(Name),
    #[error("{}", say!(change_deleted, tournament = .0))]
    Deleted(Name),
    #[error("{}", say!(change_more, count = .0))]
    More(u32),
    #[error("{}", say!(change_title_vacant))]
    TitleVacant,
    /// They have not checked in.
    #[error("{}", say!(change_dropped, count = .0.len(), names = listed(.0)))]
    Dropped(Vec<Name>),
    #[error("{}", say!(change_season_follows, season = .0))]
    SeasonFollows(Name),
}
