//! Version 1 of a saved room, which is only read. These types are its layout, so they never change.

use std::collections::BTreeMap;

use minoduel_shared::{fields::Fields, text::Name};
use serde::Deserialize;

use super::{
    Progress, SavedBattle, SavedBooking, SavedDuel, SavedGame, SavedMatch, SavedRoom,
    ending::Ending,
};
use crate::{
    identity::{Distance, Salt, SecretHash},
    room::{
        member_id::MemberId,
        roster::{SavedMember, SavedRoster},
    },
};

#[derive(Deserialize)]
pub struct SavedRoomV1 {
    terms: Option<Terms>,
    /// Version 2 has the same.
    progress: Option<Progress>,
}

#[derive(Deserialize)]
struct Terms {
    name: Name,
    /// With no salt.
    password: Option<SecretHash>,
    options: Fields,
    rules: Option<Fields>,
    revision: u32,
    arrivals: u64,
    chosen_owner: Option<MemberId>,
    members: BTreeMap<MemberId, Member>,
    seats: Vec<Option<MemberId>>,
    queue: Vec<MemberId>,
    booking: Option<Booking>,
    active: Option<Match>,
}

#[derive(Deserialize)]
struct Member {
    name: Name,
    token: SecretHash,
    bot: bool,
    bot_level: Option<u8>,
    distance: Distance,
    /// A guest has none.
    player: Option<i64>,
    wins: u32,
    handicap: Fields,
    team_pick: Option<u8>,
    _protocol: u32,
}

#[derive(Deserialize)]
struct Booking {
    tournament: u64,
    call: u32,
    entrants: [usize; 2],
    _secrets: [Option<SecretHash>; 2],
}

#[derive(Deserialize)]
struct Match {
    id: u64,
    game: Game,
    is_over: bool,
}

#[derive(Deserialize)]
enum Game {
    Duel {
        players: [MemberId; 2],
        names: [Name; 2],
        rated: Option<[i64; 2]>,
        rules: Fields,
        handicaps: [Fields; 2],
        first_to: u32,
        seed: u64,
        first_round: u32,
        is_decided: bool,
    },
    Battle {
        rules: Fields,
        options: Fields,
        seed: u64,
        first_round: u32,
        is_decided: bool,
    },
}

impl SavedRoomV1 {
    pub fn upgrade(self, salt: Salt) -> SavedRoom {
        SavedRoom { terms: self.terms.map(|terms| terms.upgrade(salt)), progress: self.progress }
    }
}

impl Terms {
    fn upgrade(self, salt: Salt) -> super::Terms {
        let members = self.members.into_iter().map(|(id, member)| (id, member.upgrade()));
        let members: BTreeMap<_, _> = members.collect();
        // Unless it had been handed over, a room was the person's who had been there longest.
        let longest = members.iter().find(|(_, member)| !member.bot).map(|(&id, _)| id);
        let owner = self.chosen_owner.filter(|id| members.contains_key(id)).or(longest);
        super::Terms {
            // That is how the page and the terminal named their games against bots.
            is_unlisted: self.password.is_some() && self.name.starts_with("practice-"),
            name: self.name,
            password: self.password.map(|unsalted| salt.add_to(unsalted)),
            options: self.options,
            rules: self.rules.unwrap_or_default(),
            revision: self.revision,
            seats: self.seats,
            queue: self.queue,
            booking: self.booking.map(|Booking { tournament, call, entrants, .. }| SavedBooking {
                tournament,
                call,
                entrants,
            }),
            active: self.active.map(|Match { id, game, is_over }| SavedMatch {
                id,
                game: game.upgrade(&members),
                is_over,
            }),
            roster: SavedRoster { arrivals: self.arrivals, owner, members },
        }
    }
}

impl Member {
    fn upgrade(self) -> SavedMember {
        SavedMember {
            player: self.player.map_or(self.token.player_id().0, |player| player as u64),
            name: self.name,
            owns_name: self.player.is_some(),
            client: self.token,
            bot: self.bot,
            bot_level: self.bot_level,
            distance: self.distance,
            wins: self.wins,
            handicap: self.handicap,
            team_pick: self.team_pick,
        }
    }
}

/// It did not say how. One that is stored or played out keeps its verdict all the same.
fn ending(is_decided: bool) -> Option<Ending> {
    is_decided.then_some(Ending::CalledOff)
}

impl Game {
    fn upgrade(self, members: &BTreeMap<MemberId, SavedMember>) -> SavedGame {
        match self {
            Self::Duel {
                players,
                names,
                rated,
                rules,
                handicaps,
                first_to,
                seed,
                first_round,
                is_decided,
            } => {
                let id = |seat: usize| match (rated, members.get(&players[seat])) {
                    (Some(rated), _) => rated[seat] as u64,
                    (None, Some(member)) => member.player,
                    // They had left, and are known no more.
                    (None, None) => {
                        SecretHash::of(&[&seed.to_le_bytes(), &[seat as u8]]).player_id().0
                    }
                };
                let (ids, is_rated) = ([0, 1].map(id), rated.is_some());
                SavedGame::Duel(SavedDuel {
                    players,
                    ids,
                    names,
                    is_rated,
                    rules,
                    handicaps,
                    first_to,
                    seed,
                    first_round,
                    ending: ending(is_decided),
                })
            }
            Self::Battle { rules, options, seed, first_round, is_decided } => {
                let players = members.values().map(|it| (it.name.clone(), it.player)).collect();
                SavedGame::Battle(SavedBattle {
                    rules,
                    options,
                    seed,
                    first_round,
                    players,
                    ending: ending(is_decided),
                })
            }
        }
    }
}
