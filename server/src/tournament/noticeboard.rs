//! The latest state of each tournament, encoded once for all who follow it.

use std::{cmp::Reverse, collections::HashMap, sync::Arc, time::Duration};

use bytes::Bytes;
use minoduel_frontend::view::live_duel;
use minoduel_shared::{
    Time, codec,
    protocol::{Name, Page, ServerMessage, Stage, TournamentRole, TournamentSummary},
};
use parking_lot::Mutex;

use super::{calls::Phase, record::Tournament, state::MAX_MATCHES_SENT};
use crate::{
    lobby::Lobby,
    name_key::NameKey,
    profile::Profile,
    room::{Room, RoomHandle},
    secret::SecretHash,
};

pub const PICTURE_INTERVAL: Duration = Duration::from_millis(100);
/// More than this could not be told apart on a TV.
const MAX_PICTURES: usize = 8;
const PAGE_ROWS: usize = 50;
/// How long a tournament that has ended comes before one that signs up, and then before none.
const CEREMONY: Duration = Duration::from_secs(5 * 60);
const AFTERGLOW: Duration = Duration::from_secs(60 * 60);

pub struct Posting {
    pub id: u64,
    /// Each posting has its own.
    pub edition: u64,
    pub at: Time,
    pub message: Bytes,
    pub summary: TournamentSummary,
    ended_at: Option<Time>,
    organisers_device: SecretHash,
    entrants: HashMap<SecretHash, Name>,
    live_rooms: Vec<RoomHandle>,
}

impl Posting {
    pub fn role_of(&self, who: &Profile) -> TournamentRole {
        let is_organiser = who.device == Some(self.organisers_device);
        TournamentRole { entrant: self.entrants.get(&who.secret).cloned(), is_organiser }
    }

    /// How much it is the present one, if at all.
    fn presence(&self, now: Time) -> Option<(u8, u32, u64)> {
        let rank = match (self.summary.state, self.ended_at.map(|at| now.saturating_sub(at))) {
            (Stage::Running | Stage::Paused, _) => 3,
            (Stage::Finished, Some(age)) if age < CEREMONY => 2,
            (Stage::SignUp, _) => 1,
            (Stage::Finished, Some(age)) if age < AFTERGLOW => 0,
            (Stage::Finished | Stage::Closed, _) => return None,
        };
        let size = if self.summary.state.is_over() { 0 } else { self.summary.entrants };
        Some((rank, size, self.ended_at.map_or(self.summary.created, |at| at.as_secs())))
    }
}

#[derive(Clone)]
pub struct Pictures {
    pub message: Bytes,
    pub has_any: bool,
    until: Time,
}

#[derive(Default)]
pub struct Noticeboard {
    postings: Mutex<HashMap<NameKey, Arc<Posting>>>,
    /// By tournament.
    pictures: Mutex<HashMap<Option<u64>, Pictures>>,
}

impl Noticeboard {
    pub(super) fn post(&self, now: Time, edition: u64, tournament: &Tournament) {
        let (record, state) = (&tournament.record, tournament.state(now, MAX_MATCHES_SENT));
        let entrants = record.entrants.iter().chain(&record.applicants);
        let shown = tournament
            .calls
            .iter()
            .filter(|it| matches!(it.phase, Phase::Playing | Phase::Over { .. }));
        let posting = Posting {
            id: tournament.id,
            edition,
            at: now,
            summary: state.summary.clone(),
            message: codec::encode(&ServerMessage::Tournament(Some(Box::new(state)))).into(),
            ended_at: tournament.ended_at,
            organisers_device: record.organisers_device,
            entrants: entrants.filter_map(|it| Some((it.secret?, it.name.clone()))).collect(),
            live_rooms: shown.take(MAX_PICTURES).map(|it| it.room.clone()).collect(),
        };
        self.postings.lock().insert(NameKey::of(&record.name), Arc::new(posting));
    }

    pub(super) fn take_down(&self, name: &Name) {
        self.postings.lock().remove(&NameKey::of(name));
    }

    /// With no name, the present one.
    pub fn find(&self, now: Time, name: Option<&Name>) -> Option<Arc<Posting>> {
        let (key, postings) = (name.map(|name| NameKey::of(name)), self.postings.lock());
        match key {
            Some(key) => postings.get(&key).cloned(),
            None => postings
                .values()
                .filter_map(|it| Some((it.presence(now)?, it)))
                .max_by_key(|(rank, it)| (*rank, it.id))
                .map(|(_, it)| it.clone()),
        }
    }

    /// Those that are open first, and then the latest.
    pub fn all(&self) -> Vec<Arc<Posting>> {
        let mut all: Vec<_> = self.postings.lock().values().cloned().collect();
        all.sort_by_key(|it| (it.summary.state.is_over(), Reverse(it.summary.created), it.id));
        all
    }

    pub fn page(&self, who: &Profile, offset: u32) -> ServerMessage {
        let all = self.all();
        let rows = all
            .iter()
            .skip(offset as usize)
            .take(PAGE_ROWS)
            .map(|it| (it.summary.clone(), it.role_of(who)));
        ServerMessage::Tournaments(Page { offset, total: all.len() as u32, rows: rows.collect() })
    }

    /// The matches that are on in a tournament, or with none in the rooms that have no password.
    pub fn pictures(&self, now: Time, posting: Option<&Posting>, lobby: &Lobby) -> Pictures {
        let mut cache = self.pictures.lock();
        cache.retain(|_, pictures| now < pictures.until);
        let take = || {
            let rooms =
                posting.map_or_else(|| lobby.live_duels(MAX_PICTURES), |it| it.live_rooms.clone());
            let picture = |room: &Room| {
                Some(live_duel(room.name(), room.duelists()?, room.referee()?.series()))
            };
            let duels: Vec<_> = rooms.iter().filter_map(|room| room.inspect(picture)?).collect();
            let has_any = !duels.is_empty();
            Pictures {
                message: codec::encode(&ServerMessage::LiveDuels(duels)).into(),
                has_any,
                until: now + PICTURE_INTERVAL / 2,
            }
        };
        cache.entry(posting.map(|it| it.id)).or_insert_with(take).clone()
    }
}
