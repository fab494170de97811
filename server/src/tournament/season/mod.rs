//! Seasons. A season keeps only its terms: each tournament knows which it is in, and the standings are
//! worked out from those as they are, so a correction reaches them.

mod stored;
mod table;

use std::cmp::Reverse;

use minoduel_shared::protocol::{
    Name, Page, PlayerId, Refusal, Scoring, SeasonState, SeasonSummary, Stage,
};

pub(super) use self::table::{Finish, Row, Table};
use super::{archive::Archive, entrants::Entrant, organisers::Organisers, roles::Creator};
use crate::{
    identity::{Address, NameKey, Profile},
    store::Store,
};

/// These two count the seasons in which no tournament has finished. They do not hold for the host.
const MAX_EMPTY: usize = 256;
const MAX_EMPTY_PER_ADDRESS: usize = 8;
const PAGE_ROWS: usize = 20;

pub(super) struct Season {
    pub id: u64,
    pub name: Name,
    /// In seconds since 1970.
    pub created: u64,
    pub scoring: Scoring,
    pub is_closed: bool,
    pub organisers: Organisers,
    /// There is none if the host has made it.
    pub creator: Option<Creator>,
    address: Address,
    /// Its name is the words of someone who is muted or banned, so it is in no list.
    pub is_silenced: bool,
}

impl Season {
    pub fn may_organise(&self, who: &Profile) -> bool {
        who.is_host || self.organisers.has(who.id)
    }

    pub fn authorise(&self, who: &Profile) -> Result<(), Refusal> {
        if self.may_organise(who) {
            Ok(())
        } else {
            Err(Refusal::NotSeasonOrganiser(self.name.clone()))
        }
    }

    pub fn require_open(&self) -> Result<(), Refusal> {
        if self.is_closed { Err(Refusal::SeasonClosed(self.name.clone())) } else { Ok(()) }
    }

    /// Whether `who` may put one more tournament in it.
    pub fn admit(&self, archive: &Archive) -> Result<(), Refusal> {
        self.require_open()?;
        let has_space = archive.of_season(self.id).len() < Scoring::MAX_TOURNAMENTS as usize;
        if has_space { Ok(()) } else { Err(Refusal::SeasonFull(Scoring::MAX_TOURNAMENTS)) }
    }

    pub fn table<'a>(&self, archive: &'a Archive) -> Table<'a> {
        Table::new(&self.scoring, archive.of_season(self.id))
    }

    pub fn summary(&self, table: &Table) -> SeasonSummary {
        // While a correction has reopened one of its tournaments, it has no champion.
        let is_over = table.tournaments.iter().all(|(_, it)| it.summary.state.is_over());
        SeasonSummary {
            name: self.name.clone(),
            is_closed: self.is_closed && is_over,
            organisers: self.organisers.names(),
            played: table.finished.len() as u32,
            leader: table.leader().cloned(),
            created: self.created,
        }
    }

    pub fn state(&self, archive: &Archive, who: &Profile) -> SeasonState {
        let table = self.table(archive);
        SeasonState {
            summary: self.summary(&table),
            scoring: self.scoring.clone(),
            is_organiser: self.may_organise(who),
            tournaments: table.tournaments.iter().map(|(_, it)| it.summary.clone()).collect(),
            standings: table
                .rows
                .iter()
                .take(SeasonState::MAX_STANDINGS)
                .map(Row::standing)
                .collect(),
        }
    }

    /// When its latest finished tournament began.
    fn last_played(&self, archive: &Archive) -> Option<u64> {
        let all = archive.of_season(self.id).into_iter().map(|(_, it)| &it.summary);
        all.filter(|it| it.state == Stage::Finished).map(|it| it.date).max()
    }

    pub fn save(&self, store: &Store) {
        store.keep(stored::key(self.id), Some(&stored::Document::of(self)));
    }
}

#[derive(Default)]
pub(super) struct Seasons(Vec<(NameKey, Season)>);

impl Seasons {
    /// Takes a document of the store's, unless it is no season.
    pub fn restore(&mut self, key: &str, json: &str) -> anyhow::Result<()> {
        self.0.extend(stored::read(key, json)?.map(|it| (NameKey::of(&it.name), it)));
        Ok(())
    }

    fn iter(&self) -> impl Iterator<Item = &Season> {
        self.0.iter().map(|(_, season)| season)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Season> {
        self.0.iter_mut().map(|(_, season)| season)
    }

    pub fn get(&self, id: u64) -> Option<&Season> {
        self.iter().find(|it| it.id == id)
    }

    fn called(&self, name: &Name) -> Option<&Season> {
        let wanted = NameKey::of(name);
        self.0.iter().find(|(key, _)| *key == wanted).map(|(_, season)| season)
    }

    /// The open ones first, then those with results, and then the latest.
    fn listed(&self, archive: &Archive) -> Vec<&Season> {
        let mut listed: Vec<_> = self.iter().filter(|it| !it.is_silenced).collect();
        listed.sort_by_cached_key(|it| {
            (it.is_closed, Reverse((it.last_played(archive), it.created)), it.id)
        });
        listed
    }

    pub fn page(&self, archive: &Archive, offset: u32, max: Option<u32>) -> Page<SeasonSummary> {
        let listed = self.listed(archive);
        let rows =
            listed.iter().skip(offset as usize).take(max.map_or(PAGE_ROWS, |it| it as usize));
        let rows = rows.map(|it| it.summary(&it.table(archive))).collect();
        Page { offset, total: listed.len() as u32, rows }
    }

    /// With no name, the first in the list.
    pub fn find(&self, archive: &Archive, name: Option<&Name>) -> Result<&Season, Refusal> {
        let Some(name) = name else {
            return self.listed(archive).first().copied().ok_or(Refusal::NoSeason);
        };
        let nearest = || name.nearest(self.iter().filter(|it| !it.is_silenced).map(|it| &it.name));
        self.called(name).ok_or_else(|| Refusal::NoSuchSeason(name.clone(), nearest()))
    }

    pub fn find_mut(
        &mut self,
        archive: &Archive,
        name: Option<&Name>,
    ) -> Result<&mut Season, Refusal> {
        let id = self.find(archive, name)?.id;
        self.iter_mut().find(|it| it.id == id).ok_or(Refusal::NoSeason)
    }

    pub fn create(
        &mut self,
        archive: &Archive,
        who: &Profile,
        [id, created]: [u64; 2],
        name: Name,
        scoring: Scoring,
    ) -> Result<&Season, Refusal> {
        if let Some(existing) = self.called(&name) {
            return Err(Refusal::SeasonExists(existing.name.clone()));
        }
        let address = who.origin.address;
        let empty: Vec<_> = self.iter().filter(|it| it.last_played(archive).is_none()).collect();
        let from_there = empty.iter().filter(|it| it.address == address).count();
        if !who.is_host && (empty.len() >= MAX_EMPTY || from_there >= MAX_EMPTY_PER_ADDRESS) {
            return Err(Refusal::TooManySeasons);
        }
        let mut organisers = Organisers::default();
        organisers.add(&Entrant::of(who).ok_or(Refusal::Anonymous)?)?;
        let creator =
            (!who.is_host).then_some(Creator { player: Some(who.id), device: who.device });
        let (key, is_closed, is_silenced) = (NameKey::of(&name), false, false);
        let season = Season {
            id,
            name,
            created,
            scoring,
            is_closed,
            organisers,
            creator,
            address,
            is_silenced,
        };
        Ok(&self.0.push_mut((key, season)).1)
    }

    pub fn delete(&mut self, store: &Store, id: u64) {
        self.0.retain(|(_, it)| it.id != id);
        store.keep(stored::key(id), None::<&()>);
    }

    /// `name_of` gives the name that an organiser has now, if that is known.
    pub fn update_names(&mut self, store: &Store, name_of: impl Fn(PlayerId) -> Option<Name>) {
        for season in self.iter_mut() {
            for (player, old) in Vec::from_iter(season.organisers.iter().cloned()) {
                if let Some(new) = name_of(player).filter(|new| *new != old) {
                    season.organisers.rename(player, &new);
                    season.save(store);
                }
            }
        }
    }
}
