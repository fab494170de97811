//! How many tournaments a server takes, and which it may forget.
//!
//! One with a result is only ever deleted by the host, and making a tournament never costs anyone
//! else theirs. So what costs nothing to make is bounded by refusing more of it.

use minoduel_shared::protocol::Refusal;

use super::{model::Tournament, play::Play};
use crate::identity::{Address, Profile};

const MAX_OPEN: usize = 64;
const MAX_OPEN_PER_ADDRESS: usize = 8;
/// These two count the tournaments in which no match has been played on this server.
const MAX_UNPLAYED: usize = 2048;
const MAX_UNPLAYED_PER_ADDRESS_A_DAY: usize = 100;
/// A large round robin takes megabytes, even if one withdrawal after another ends it.
const MAX_UNPLAYED_MATCHES_PER_ADDRESS: usize = 100_000;
/// Of a player's own tournaments that were closed with no result, only the latest are kept.
const MAX_EMPTY_PER_PLAYER: usize = 8;
const DAY_SECONDS: u64 = 24 * 60 * 60;
const EMPTY_KEPT_SECONDS: u64 = 30 * DAY_SECONDS;

/// The ids of those that go when `who` makes another. `all` has the oldest first.
pub(super) fn expired(all: &[Tournament], who: &Profile, unix_seconds: u64) -> Vec<u64> {
    let is_empty = |it: &&Tournament| {
        it.is_closed && !it.is_active() && !it.play().is_some_and(Play::has_had_result)
    };
    let (own, others): (Vec<_>, Vec<_>) =
        all.iter().filter(is_empty).partition(|it| it.roles.are_all_held_by(who.id));
    let surplus = own.into_iter().rev().skip(MAX_EMPTY_PER_PLAYER - 1);
    let old = others.into_iter().filter(|it| age(it, unix_seconds) > EMPTY_KEPT_SECONDS);
    surplus.chain(old).map(|it| it.id).collect()
}

/// Whether `who` may make another.
pub(super) fn admit(all: &[Tournament], who: &Profile, unix_seconds: u64) -> Result<(), Refusal> {
    admit_open(all, who, who.origin.address)?;
    let is_from_there = |it: &&Tournament| it.roles.address == who.origin.address;
    let unplayed = all.iter().filter(|it| !it.has_been_played());
    let today = unplayed.clone().filter(|it| age(it, unix_seconds) < DAY_SECONDS);
    let matches = all.iter().filter(is_from_there).map(Tournament::unplayed_matches);
    if who.is_host {
        Ok(())
    } else if today.filter(is_from_there).count() >= MAX_UNPLAYED_PER_ADDRESS_A_DAY {
        Err(Refusal::TooManyTournamentsToday(MAX_UNPLAYED_PER_ADDRESS_A_DAY as u32))
    } else if unplayed.count() >= MAX_UNPLAYED {
        Err(Refusal::TooManyUnplayedTournaments(MAX_UNPLAYED as u32))
    } else if matches.sum::<usize>() >= MAX_UNPLAYED_MATCHES_PER_ADDRESS {
        Err(Refusal::TooManyUnplayedMatches(MAX_UNPLAYED_MATCHES_PER_ADDRESS as u32))
    } else {
        Ok(())
    }
}

/// Whether `who` may have one more open that was made from `address`, be it new or reopened.
pub(super) fn admit_open(
    all: &[Tournament],
    who: &Profile,
    address: Address,
) -> Result<(), Refusal> {
    let open = all.iter().filter(|it| !it.is_over());
    let from_there = open.clone().filter(|it| it.roles.address == address);
    if open.count() >= MAX_OPEN {
        Err(Refusal::TooManyTournaments(MAX_OPEN as u32))
    } else if !who.is_host && from_there.count() >= MAX_OPEN_PER_ADDRESS {
        Err(Refusal::TooManyOwnTournaments(MAX_OPEN_PER_ADDRESS as u32))
    } else {
        Ok(())
    }
}

fn age(tournament: &Tournament, unix_seconds: u64) -> u64 {
    unix_seconds.saturating_sub(tournament.terms.created)
}
