//! Version 2 of a tournament's document. The names in these types are the format's, so they never change.
//! A member that has nothing to say is left out where that is allowed.

use std::collections::BTreeSet;

use anyhow::ensure;
use minoduel_shared::{
    fields::{Fields, HasFields},
    protocol::{MatchId, Part, PlayerId, RoomSetup, TournamentOptions},
    text::Name,
};
use serde::{Deserialize, Serialize};

use super::log::StoredEntry;
use crate::{
    identity::{Address, SecretHash},
    tournament::{
        bracket::{Bracket, Draw, Elimination, Pools, RoundRobin, Swiss, System},
        entrants::{Entrant, Entrants},
        model::{Stage, Tournament},
        organisers::Organisers,
        play::Play,
        roles::{Creator, Organiser, Roles},
        terms::Terms,
    },
};

pub(super) const VERSION: u8 = 2;

#[derive(Serialize, Deserialize)]
pub(in crate::tournament) struct Document {
    pub(super) version: u8,
    pub(super) name: Name,
    pub(super) created: u64,
    pub(super) options: Fields,
    pub(super) rules: Option<Fields>,
    pub(super) is_closed: bool,
    pub(super) organiser: Name,
    pub(super) organiser_id: Option<u64>,
    pub(super) organisers_device: Option<SecretHash>,
    /// Their id and their device.
    pub(super) creator: Option<(Option<u64>, SecretHash)>,
    pub(super) address: Address,
    pub(super) entrants: Vec<StoredEntrant>,
    pub(super) applicants: Vec<StoredEntrant>,
    pub(super) play: Option<StoredPlay>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) started: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) season: Option<u64>,
    /// The options as they were chosen, if seeding or the draw has changed them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) first_options: Option<Fields>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) co_organisers: Vec<(u64, Name)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredEntrant {
    pub name: Name,
    pub player: Option<u64>,
    pub is_bot: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_checked_in: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlay {
    pub system: StoredSystem,
    pub seeds: Vec<Option<usize>>,
    pub log: Vec<StoredEntry>,
    pub has_old_ranking: bool,
    pub is_paused: bool,
    pub has_had_result: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pools: Option<StoredPools>,
    /// The played matches that are no longer in the log: each one's id, and its winner and its loser.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<(u64, [usize; 2])>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPools {
    count: usize,
    advance: usize,
    latecomers: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredSystem {
    Elimination { is_double: bool, has_third_place: bool, play_in_rounds: usize },
    RoundRobin { latecomers: usize },
    Swiss { rounds: u32 },
}

impl Document {
    pub fn of(tournament: &Tournament) -> Self {
        let Tournament { terms, roles, entrants, .. } = tournament;
        let number = |player: Option<PlayerId>| player.map(|player| player.0);
        let entrant = |it: &Entrant| StoredEntrant {
            name: it.name.clone(),
            player: number(it.player),
            is_bot: it.is_bot,
            has_checked_in: it.has_checked_in,
        };
        let RoomSetup { options, rules } = terms.setup();
        Self {
            version: VERSION,
            name: terms.name.clone(),
            created: terms.created,
            options,
            rules,
            is_closed: tournament.is_closed,
            organiser: roles.organiser.name.clone(),
            organiser_id: number(roles.organiser.player),
            organisers_device: roles.organiser.device,
            creator: roles.creator.map(|it| (number(it.player), it.device)),
            address: roles.address,
            entrants: entrants.list.iter().map(entrant).collect(),
            applicants: entrants.applicants.iter().map(entrant).collect(),
            play: tournament.play().map(StoredPlay::of),
            started: terms.started,
            season: terms.season,
            first_options: (terms.chosen != terms.options).then(|| terms.chosen.changes()),
            co_organisers: roles.co_organisers.to_stored(),
        }
    }

    pub(super) fn read(self, id: u64) -> anyhow::Result<Tournament> {
        let setup = RoomSetup { options: self.options, rules: self.rules };
        let creator =
            |(player, device): (Option<u64>, _)| Creator { player: player.map(PlayerId), device };
        let roles = Roles {
            organiser: Organiser {
                name: self.organiser,
                player: self.organiser_id.map(PlayerId),
                device: self.organisers_device,
            },
            co_organisers: Organisers::from_stored(self.co_organisers),
            creator: self.creator.map(creator),
            address: self.address,
            is_silenced: false,
        };
        ensure!(self.entrants.len() <= TournamentOptions::MAX_ENTRANTS, "it has too many entrants");
        let mut terms = Terms::new(self.name, self.created, setup)?;
        (terms.started, terms.season) = (self.started, self.season);
        if let Some(first) = &self.first_options {
            terms.chosen = TournamentOptions::from_fields(first)?;
        }
        let stage = match self.play {
            Some(play) => Stage::Drawn(Box::new(play.read(&terms, self.entrants.len())?)),
            None => Stage::SignUp,
        };
        let entrant = |StoredEntrant { name, player, is_bot, has_checked_in }| Entrant {
            has_checked_in,
            player: player.map(PlayerId),
            is_bot,
            ..Entrant::awaited(name)
        };
        let entrants = Entrants {
            list: self.entrants.into_iter().map(entrant).collect(),
            applicants: self.applicants.into_iter().map(entrant).collect(),
        };
        Ok(Tournament {
            entrants,
            stage,
            is_closed: self.is_closed,
            ..Tournament::new(id, terms, roles)
        })
    }
}

impl StoredPlay {
    fn of(play: &Play) -> Self {
        let Draw { system, pools, seeds, has_old_ranking, .. } = play.bracket().draw().clone();
        let system = match system {
            System::Elimination(Elimination { is_double, has_third_place, play_in_rounds }) => {
                StoredSystem::Elimination { is_double, has_third_place, play_in_rounds }
            }
            System::RoundRobin(RoundRobin { latecomers }) => {
                StoredSystem::RoundRobin { latecomers }
            }
            System::Swiss(Swiss { rounds }) => StoredSystem::Swiss { rounds },
        };
        Self {
            system,
            seeds,
            log: play.bracket().log().iter().map(StoredEntry::of).collect(),
            has_old_ranking,
            is_paused: play.is_paused,
            has_had_result: play.has_had_result(),
            undone: play.undone().into_iter().map(|(id, players)| (id.0, players)).collect(),
            pools: pools.map(|Pools { count, advance, latecomers }| StoredPools {
                count,
                advance,
                latecomers,
            }),
        }
    }

    fn read(self, terms: &Terms, entrants: usize) -> anyhow::Result<Play> {
        let mut seeded: Vec<_> = self.seeds.iter().flatten().copied().collect();
        seeded.sort();
        let is_sound = |entry: &StoredEntry| {
            let named = entry.entrants();
            named.iter().all(|&id| id < entrants)
                && BTreeSet::from_iter(&named).len() == named.len()
        };
        ensure!(
            entrants >= 2
                && seeded.into_iter().eq(0..entrants)
                && self.seeds.len() <= 2 * TournamentOptions::MAX_ENTRANTS
                && self.log.iter().all(is_sound)
                && self.undone.iter().flat_map(|it| it.1).all(|id| id < entrants),
            "its bracket and its entrants differ"
        );
        let system = match self.system {
            StoredSystem::Elimination { is_double, has_third_place, play_in_rounds } => {
                System::Elimination(Elimination { is_double, has_third_place, play_in_rounds })
            }
            StoredSystem::RoundRobin { latecomers } => {
                System::RoundRobin(RoundRobin { latecomers })
            }
            StoredSystem::Swiss { rounds } => System::Swiss(Swiss { rounds }),
        };
        let (seeds, first_to) = (self.seeds, terms.first_to(Part::Main));
        let pools = self.pools.map(|StoredPools { count, advance, latecomers }| Pools {
            count,
            advance,
            latecomers,
        });
        let are_pools_sound = |it: Pools| {
            matches!(system, System::Elimination(Elimination { play_in_rounds: 0, .. }))
                && (1..=entrants.saturating_sub(it.latecomers) / 2).contains(&it.count)
                && it.advance <= TournamentOptions::MAX_ENTRANTS
        };
        ensure!(pools.is_none_or(are_pools_sound), "its pools and its entrants differ");
        let draw = Draw { system, pools, seeds, first_to, has_old_ranking: self.has_old_ranking };
        let bracket = Bracket::compute(draw, self.log.into_iter().map(StoredEntry::read));
        let undone = self.undone.into_iter().map(|(id, players)| (MatchId(id), players));
        Ok(Play::new(bracket, self.is_paused, self.has_had_result).with_undone(undone))
    }
}
