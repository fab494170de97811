//! A tournament as it is stored. The names in these types are the format's, so they never change.

use minoduel_shared::{
    fields::Fields,
    protocol::{Decision, Format, MatchId, PlayerId, RoomSetup, Stage},
    text::Name,
};
use serde::{Deserialize, Serialize};

use super::{
    bracket::Bracket,
    record::{Author, Entrant, Organiser, Record},
};
use crate::{
    identity::{Address, SecretHash},
    versioned,
};

const VERSION: u8 = 2;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Format", rename_all = "kebab-case")]
pub(super) enum StoredFormat {
    Single,
    Double,
    RoundRobin,
    Swiss,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Decision")]
pub(super) enum StoredDecision {
    Played(#[serde(with = "StoredMatchId")] MatchId),
    Walkover,
    Awarded,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "MatchId")]
struct StoredMatchId(u64);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stage", rename_all = "kebab-case")]
enum StoredStage {
    SignUp,
    Running,
    Paused,
    Finished,
    Closed,
}

/// What both versions have.
#[derive(Serialize, Deserialize)]
struct Terms {
    name: Name,
    created: u64,
    setup: Setup,
    #[serde(with = "StoredStage")]
    stage: Stage,
    organiser: Name,
    bracket: Option<Bracket>,
    maker: Address,
}

#[derive(Serialize, Deserialize)]
struct Setup {
    options: Fields,
    rules: Option<Fields>,
}

#[derive(Serialize)]
pub(super) struct Document {
    version: u8,
    #[serde(flatten)]
    terms: Terms,
    #[serde(flatten)]
    people: People,
}

#[derive(Serialize, Deserialize)]
struct People {
    organiser_id: Option<u64>,
    organisers_device: Option<SecretHash>,
    /// Their id and their device.
    author: Option<(Option<u64>, SecretHash)>,
    entrants: Vec<StoredEntrant>,
    applicants: Vec<StoredEntrant>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntrant {
    name: Name,
    player: Option<u64>,
    is_bot: bool,
}

/// Version 1 knew the organiser by a device, and an entrant by a token.
#[derive(Deserialize)]
struct PeopleV1 {
    organisers_device: SecretHash,
    entrants: Vec<EntrantV1>,
    applicants: Vec<EntrantV1>,
}

#[derive(Deserialize)]
struct EntrantV1 {
    name: Name,
    secret: Option<SecretHash>,
    /// A bot had none.
    device: Option<SecretHash>,
    player: Option<u64>,
}

impl EntrantV1 {
    fn player(&self) -> Option<u64> {
        self.player.or(self.secret.map(|secret| secret.player_id().0))
    }

    fn upgrade(self) -> StoredEntrant {
        let is_bot = self.secret.is_some() && self.device.is_none();
        StoredEntrant { player: self.player(), name: self.name, is_bot }
    }
}

impl PeopleV1 {
    /// The name that the `organiser` went by was not checked, unless they signed up under it.
    fn upgrade(self, organiser: &Name) -> People {
        let device = self.organisers_device;
        let is_organiser = |it: &&EntrantV1| it.device == Some(device) && it.name == *organiser;
        let organiser_id = self.entrants.iter().find(is_organiser).and_then(|it| it.player);
        People {
            organiser_id,
            organisers_device: Some(device),
            author: Some((organiser_id, device)),
            entrants: self.entrants.into_iter().map(EntrantV1::upgrade).collect(),
            applicants: self.applicants.into_iter().map(EntrantV1::upgrade).collect(),
        }
    }
}

impl From<&Record> for Document {
    fn from(record: &Record) -> Self {
        let number = |player: Option<PlayerId>| player.map(|player| player.0);
        let entrant = |it: &Entrant| StoredEntrant {
            name: it.name.clone(),
            player: number(it.player),
            is_bot: it.is_bot,
        };
        let RoomSetup { options, rules } = record.setup.clone();
        let terms = Terms {
            name: record.name.clone(),
            created: record.created,
            setup: Setup { options, rules },
            stage: record.stage,
            organiser: record.organiser.name.clone(),
            bracket: record.bracket.clone(),
            maker: record.maker,
        };
        let people = People {
            organiser_id: number(record.organiser.player),
            organisers_device: record.organiser.device,
            author: record.author.map(|it| (number(it.player), it.device)),
            entrants: record.entrants.iter().map(entrant).collect(),
            applicants: record.applicants.iter().map(entrant).collect(),
        };
        Self { version: VERSION, terms, people }
    }
}

/// Also says whether it was of the present version.
pub(super) fn read(json: &str) -> anyhow::Result<(Record, bool)> {
    let version = versioned::of_document(json)?;
    if version > VERSION {
        return Err(versioned::unknown(version));
    }
    let terms: Terms = serde_json::from_str(json)?;
    let people = match version {
        VERSION => serde_json::from_str(json)?,
        _ => serde_json::from_str::<PeopleV1>(json)?.upgrade(&terms.organiser),
    };
    let entrant = |StoredEntrant { name, player, is_bot }| Entrant {
        name,
        player: player.map(PlayerId),
        is_bot,
        is_here: false,
    };
    let record = Record {
        name: terms.name,
        created: terms.created,
        setup: RoomSetup { options: terms.setup.options, rules: terms.setup.rules },
        stage: terms.stage,
        organiser: Organiser {
            name: terms.organiser,
            player: people.organiser_id.map(PlayerId),
            device: people.organisers_device,
        },
        author: people
            .author
            .map(|(player, device)| Author { player: player.map(PlayerId), device }),
        entrants: people.entrants.into_iter().map(entrant).collect(),
        applicants: people.applicants.into_iter().map(entrant).collect(),
        bracket: terms.bracket,
        maker: terms.maker,
    };
    Ok((record, version == VERSION))
}
