//! The latest state of each tournament, encoded once for all who follow it.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use bytes::Bytes;
use minoduel_platform::clock;
use minoduel_shared::{
    Time, codec,
    protocol::{
        EntrantStatus, Name, Page, PlayerId, ServerMessage, Stage, TournamentOptions,
        TournamentRole, TournamentSummary,
    },
};
use parking_lot::Mutex;

use super::{
    entrants::Entrant, live_duel::live_duel, model::Tournament, organisers::Organisers,
    roles::Organiser, state,
};
use crate::{
    identity::{NameKey, Profile},
    lobby::Lobby,
    room::{Room, RoomHandle},
};

pub const PICTURE_INTERVAL: Duration = Duration::from_millis(100);
/// More than this could not be told apart on a TV.
const MAX_PICTURES: usize = 8;
const PAGE_ROWS: usize = 50;
/// How long a tournament that has ended comes before one that was signing up already, and then
/// before none.
const CEREMONY: Duration = Duration::from_secs(5 * 60);
const AFTERGLOW: Duration = Duration::from_secs(60 * 60);
/// One that was left open gives way to tonight's wins once it is this old, and has nobody at it.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(12 * 60 * 60);

pub struct Posting {
    pub id: u64,
    /// Each posting has its own.
    pub edition: u64,
    pub at: Time,
    pub message: Bytes,
    pub summary: TournamentSummary,
    /// When it was made, and when it ended, if that was in this run of the server.
    made_at: Option<Time>,
    ended_at: Option<Time>,
    organiser: Organiser,
    co_organisers: Organisers,
    is_unlisted: bool,
    /// Its name is the words of someone who is muted or banned.
    is_silenced: bool,
    /// How many entrants are connected.
    present: usize,
    roles: HashMap<PlayerId, TournamentRole>,
    live_rooms: Vec<RoomHandle>,
}

impl Posting {
    pub fn role_of(&self, who: &Profile) -> TournamentRole {
        let is_organiser = self.organiser.is(who) || self.co_organisers.has(who.id);
        TournamentRole { is_organiser, ..self.roles.get(&who.id).cloned().unwrap_or_default() }
    }

    /// How much it is the present one, if at all.
    fn presence(&self, now: Time) -> Option<(u8, usize, u64)> {
        let TournamentSummary { state, created, .. } = self.summary;
        let is_forgotten =
            self.present == 0 && clock::unix_seconds() > created + FORGOTTEN_AFTER.as_secs();
        Some(match (state, self.ended_at) {
            _ if self.is_silenced => return None,
            (Stage::Finished, Some(at)) if now < at + CEREMONY => (3, 0, at.as_millis() as u64),
            (Stage::SignUp, _) if let Some(at) = self.made_at.filter(|&at| now < at + CEREMONY) => {
                (3, 0, at.as_millis() as u64)
            }
            (Stage::Finished, Some(at)) if now < at + AFTERGLOW => (0, 0, at.as_secs()),
            _ if state.is_over() || is_forgotten => return None,
            (Stage::SignUp, _) => (2, self.present, created),
            _ => (if self.present > 0 { 4 } else { 1 }, self.present, created),
        })
    }
}

#[derive(Clone)]
pub struct Pictures {
    pub message: Bytes,
    pub has_any: bool,
    until: Time,
}

#[derive(Default)]
pub struct TournamentFeed {
    editions: AtomicU64,
    postings: Mutex<HashMap<NameKey, Arc<Posting>>>,
    /// By tournament.
    pictures: Mutex<HashMap<Option<u64>, Pictures>>,
}

impl TournamentFeed {
    pub(super) fn post(&self, now: Time, tournament: &Tournament) {
        let state = state::of(tournament, now, TournamentOptions::MAX_MATCHES_SENT);
        let called: HashSet<_> = state
            .calls
            .iter()
            .flat_map(|call| call.players)
            .map(|row| &state.standings[usize::from(row)].name)
            .collect();
        let out: HashSet<_> = state
            .standings
            .iter()
            .filter(|it| it.status != EntrantStatus::In)
            .map(|it| &it.name)
            .collect();
        let role = |entrant @ Entrant { name, .. }: &Entrant| TournamentRole {
            must_check_in: tournament.has_yet_to_check_in(entrant),
            entrant: Some(name.clone()),
            is_in: !out.contains(name),
            is_called: called.contains(name),
            is_organiser: false,
        };
        let everyone = tournament.entrants.everyone();
        let roles = everyone.filter_map(|it| Some((it.player?, role(it)))).collect();
        let rooms = tournament.play().into_iter().flat_map(|play| play.calls.rooms_with_a_match());
        let key = NameKey::of(&tournament.terms.name);
        let before = self.postings.lock().get(&key).cloned().filter(|it| it.id == tournament.id);
        let ended_at = match before {
            Some(before) if state.summary.state.is_over() => {
                if before.summary.state.is_over() {
                    before.ended_at
                } else {
                    Some(now)
                }
            }
            _ => None,
        };
        let posting = Posting {
            id: tournament.id,
            edition: self.editions.fetch_add(1, Ordering::Relaxed),
            at: now,
            summary: state.summary.clone(),
            message: codec::encode(&ServerMessage::Tournament(Some(Box::new(state)))).into(),
            made_at: tournament.made_at,
            ended_at,
            organiser: tournament.roles.organiser.clone(),
            co_organisers: tournament.roles.co_organisers.clone(),
            is_unlisted: tournament.is_unlisted(),
            is_silenced: tournament.roles.is_silenced,
            present: tournament.entrants.present(),
            roles,
            live_rooms: rooms.take(MAX_PICTURES).cloned().collect(),
        };
        self.postings.lock().insert(key, Arc::new(posting));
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
    pub fn listed_for(&self, who: Option<&Profile>) -> Vec<Arc<Posting>> {
        let mut all: Vec<_> = self.postings.lock().values().cloned().collect();
        let is_concerned = |it: &Posting, who: &Profile| {
            who.is_host || it.role_of(who) != TournamentRole::default()
        };
        all.retain(|it| !it.is_unlisted || who.is_some_and(|who| is_concerned(it, who)));
        all.sort_by_key(|it| (it.summary.state.is_over(), Reverse(it.summary.created), it.id));
        all
    }

    pub fn page(&self, who: &Profile, offset: u32) -> Page<(TournamentSummary, TournamentRole)> {
        let all = self.listed_for(Some(who));
        let rows = all
            .iter()
            .skip(offset as usize)
            .take(PAGE_ROWS)
            .map(|it| (it.summary.clone(), it.role_of(who)));
        Page { offset, total: all.len() as u32, rows: rows.collect() }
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
