//! What has been done for an organiser or the host, and what an action would change. The client
//! puts them into words.

use serde::{Deserialize, Serialize};

use super::{Line, Name, Sanction};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Done {
    /// With the new name of an earlier tournament that had this one.
    #[error("{name} is open for sign-up, and you are its organiser{}",
        .earlier.as_ref().map(|it| format!("; the earlier one is now called {it}")).unwrap_or_default())]
    Created { name: Name, earlier: Option<Name> },
    #[error("you are in {tournament} as {name}")]
    SignedUp { tournament: Name, name: Name },
    #[error("{0} has begun, so its organiser has been asked to let you in")]
    Applied(Name),
    #[error("you have withdrawn from {0}")]
    YouWithdrew(Name),
    #[error("{tournament} has begun, with {entrants} entrants")]
    Started { tournament: Name, entrants: u32 },
    #[error("{0} is paused; matches that are on are played out")]
    Paused(Name),
    #[error("{0} goes on")]
    Resumed(Name),
    #[error("{name} is in{}",
        if *.is_among_losers { ", in the losers' bracket, since their first match has gone by" } else { "" })]
    Added { name: Name, is_among_losers: bool },
    #[error("{0} is back in")]
    Readmitted(Name),
    #[error("{0} has withdrawn")]
    Withdrawn(Name),
    #[error("{0} no longer asks to join")]
    TurnedAway(Name),
    #[error("{to} now has the place of {from}")]
    PlaceGiven { from: Name, to: Name },
    #[error("the seeding is by hand, in the order of the list")]
    Seeded,
    #[error("the players of match {number} now have {seconds} s to say ready")]
    Extended { number: u32, seconds: u64 },
    #[error("match {0}: {1}")]
    Decided(u32, MatchOutcome),
    #[error("match {0} is played again")]
    Replayed(u32),
    #[error("{0} is now the organiser")]
    HandedOver(Name),
    #[error("you are the organiser of {0}")]
    TakenOver(Name),
    #[error("{0} is closed")]
    Closed(Name),
    #[error("{0} is deleted")]
    Deleted(Name),
    /// A ban `covers_address` unless they came from the server's own machine, or never came.
    #[error("{name} is {}, on each device that they have used{}", .sanction.participle(),
        if *.covers_address { "; new players from their address are also kept out for 12 hours, and you can let one in with unban" } else { "" })]
    Imposed { sanction: Sanction, name: Name, covers_address: bool },
    #[error("nobody here is called {1}, so whoever takes that name is {state}", state = .0.participle())]
    ImposedOnName(Sanction, Name),
    #[error("{1} is no longer {state}", state = .0.participle())]
    Lifted(Sanction, Name),
    #[error("{0} can come in now")]
    LetIn(Name),
    #[error("the room is yours")]
    RoomTaken,
    #[error("room {0} is closed")]
    RoomClosed(Name),
    #[error("announced: {0}")]
    Announced(Line),
    #[error("TVs {} the server's password", if *.0 { "now show" } else { "no longer show" })]
    ShowsPassword(bool),
    #[error("those who are called in {tournament} now have {seconds} s to say ready")]
    NoShowTimeSet { tournament: Name, seconds: u32 },
}

/// How a tournament's match ended. A winner's name and rounds come first.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
pub enum MatchOutcome {
    #[error("{} beat {} {}-{}", .0[0], .0[1], .1[0], .1[1])]
    Win([Name; 2], [u32; 2]),
    #[error("{} beat {} by walkover", .0[0], .0[1])]
    Walkover([Name; 2]),
    #[error("{} and {} both forfeited", .0[0], .0[1])]
    DoubleForfeit([Name; 2]),
}

/// One line of a [`Preview`](super::Preview). A `u32` is a match's number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
pub enum Change {
    #[error("match {number}: {new}, in place of: {old}")]
    Corrected { number: u32, new: MatchOutcome, old: MatchOutcome },
    #[error("match {0} is played again, in place of: {1}")]
    Replayed(u32, MatchOutcome),
    #[error("the match that {} and {} are playing is stopped", .0[0], .0[1])]
    Stopped([Name; 2]),
    #[error("{0} is playing now; that match is stopped, and lost by walkover")]
    Walkover(Name),
    #[error("{0} becomes the champion")]
    Champion(Name),
    #[error("there is no champion until the open matches are played")]
    NoChampion,
    /// With who plays it now, if that is known.
    #[error("match {0} is undone ({1}){now}",
        now = .2.as_ref().map(|[one, two]| format!(", and is now {one} v {two}")).unwrap_or_default())]
    Undone(u32, MatchOutcome, Option<[Name; 2]>),
    #[error("match {0} is now {one} v {two}", one = .1[0], two = .1[1])]
    Paired(u32, [Name; 2]),
    #[error("{0} ends now, with no champion, and cannot be reopened")]
    Closed(Name),
    #[error("{0} is deleted for good, with its bracket; its matches stay in the history")]
    Deleted(Name),
    #[error("and {0} more changes")]
    More(u32),
    #[error("it ends with no champion")]
    TitleVacant,
}
