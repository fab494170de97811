//! Version 1 of a tournament's document, which is only read. These types are its layout, so they
//! never change. It knew the organiser by a device, and an entrant by a token.

use minoduel_shared::{fields::Fields, text::Name};
use serde::Deserialize;

use super::{
    log::StoredEntry,
    v2::{self, StoredEntrant, StoredPlay, StoredSystem},
};
use crate::identity::{Address, SecretHash};

#[derive(Deserialize)]
pub(super) struct Document {
    name: Name,
    created: u64,
    setup: Setup,
    stage: Stage,
    organiser: Name,
    organisers_device: SecretHash,
    entrants: Vec<Entrant>,
    applicants: Vec<Entrant>,
    bracket: Option<Bracket>,
    /// The ids of the latest matches whose results it has taken.
    counted: Vec<u64>,
    maker: Address,
}

#[derive(Deserialize)]
struct Setup {
    options: Fields,
    rules: Option<Fields>,
}

/// One that has finished is still `Running` or `Paused` here.
#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    SignUp,
    Running,
    Paused,
    Closed,
}

#[derive(Deserialize)]
struct Entrant {
    name: Name,
    secret: Option<SecretHash>,
    /// A bot had none.
    device: Option<SecretHash>,
    player: Option<u64>,
}

#[derive(Deserialize)]
struct Bracket {
    draw: Draw,
    entries: Vec<StoredEntry>,
}

#[derive(Deserialize)]
struct Draw {
    format: Format,
    has_third_place: bool,
    swiss_rounds: u32,
    seeds: Vec<Option<usize>>,
    latecomers: usize,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Single,
    Double,
    RoundRobin,
    Swiss,
}

impl Document {
    /// With the ids of the matches that it has counted. Its bracket has the old ranking.
    pub fn upgrade(self) -> (v2::Document, Vec<u64>) {
        let device = self.organisers_device;
        // The name that the organiser went by was not checked, unless they signed up under it.
        let is_organiser = |it: &&Entrant| it.device == Some(device) && it.name == self.organiser;
        let organiser_id = self.entrants.iter().find(is_organiser).and_then(|it| it.player);
        let play = self.bracket.map(|Bracket { draw, entries }| StoredPlay {
            system: draw.system(),
            seeds: draw.seeds,
            log: entries,
            has_old_ranking: true,
            is_paused: self.stage == Stage::Paused,
            has_had_result: !self.counted.is_empty(),
            pools: None,
            undone: Vec::new(),
        });
        let document = v2::Document {
            version: v2::VERSION,
            name: self.name,
            created: self.created,
            options: self.setup.options,
            rules: self.setup.rules,
            is_closed: self.stage == Stage::Closed,
            organiser: self.organiser,
            organiser_id,
            organisers_device: Some(device),
            creator: Some((organiser_id, device)),
            address: self.maker,
            entrants: self.entrants.into_iter().map(Entrant::upgrade).collect(),
            applicants: self.applicants.into_iter().map(Entrant::upgrade).collect(),
            play,
            started: None,
            season: None,
            first_options: None,
            co_organisers: Vec::new(),
        };
        (document, self.counted)
    }
}

impl Entrant {
    fn upgrade(self) -> StoredEntrant {
        StoredEntrant {
            name: self.name,
            player: self.player.or(self.secret.map(|secret| secret.player_id().0)),
            is_bot: self.secret.is_some() && self.device.is_none(),
            has_checked_in: false,
        }
    }
}

impl Draw {
    /// An elimination that had grown was laid out and numbered as one drawn at that size.
    fn system(&self) -> StoredSystem {
        match self.format {
            Format::Single | Format::Double => StoredSystem::Elimination {
                is_double: self.format == Format::Double,
                has_third_place: self.has_third_place,
                play_in_rounds: 0,
            },
            Format::RoundRobin => StoredSystem::RoundRobin { latecomers: self.latecomers },
            Format::Swiss => StoredSystem::Swiss { rounds: self.swiss_rounds },
        }
    }
}
