//! A room as it is saved, and how it comes back after a crash.
//!
//! These types are the layout of version 2. To change them, first copy them as [`v1`] was.

mod battle;
mod duel;
mod ending;
mod v1;

use std::sync::Arc;

use anyhow::{Context, ensure};
use minoduel_shared::{
    Time,
    fields::{Fields, HasFields},
    protocol::{MatchId, Name, RoomSetup, RoundId},
    replay::Replay,
};
use serde::{Deserialize, Serialize};

pub use self::v1::SavedRoomV1;
use self::{battle::SavedBattle, duel::SavedDuel};
use super::{
    booking::Booking,
    common::Common,
    format::{Booked, Format},
    interface::{Output, RoomContext},
    matches::{self, Kind, Match, Progress},
    member_id::MemberId,
    roster::SavedRoster,
    seating::Seating,
    settings::RoomSettings,
};
use crate::{identity::SecretHash, store::FoundResult};

/// What has changed in a room since it was last saved, or all of it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SavedRoom {
    terms: Option<Terms>,
    progress: Option<Progress>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Terms {
    name: Name,
    password: Option<SecretHash>,
    is_unlisted: bool,
    options: Fields,
    rules: Fields,
    revision: u32,
    roster: SavedRoster,
    seats: Vec<Option<MemberId>>,
    queue: Vec<MemberId>,
    booking: Option<SavedBooking>,
    /// The match in play, or the last one.
    active: Option<SavedMatch>,
}

/// Its tournament tells the room again whose the seats are.
#[derive(Debug, Serialize, Deserialize)]
struct SavedBooking {
    tournament: u64,
    call: u32,
    entrants: [usize; 2],
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMatch {
    id: u64,
    game: SavedGame,
    /// Its result has been told.
    is_over: bool,
}

#[derive(Debug, Serialize, Deserialize)]
enum SavedGame {
    Duel(SavedDuel),
    Battle(SavedBattle),
}

/// What a match comes back from.
enum Source {
    Progress(Progress),
    /// It has ended.
    Replay(Box<Replay>),
}

impl SavedRoom {
    pub fn match_id(&self) -> Option<MatchId> {
        Some(MatchId(self.terms.as_ref()?.active.as_ref()?.id))
    }

    /// Adds the changes that were taken next.
    pub fn append(&mut self, later: Self) {
        if later.terms.is_some() {
            if self.match_id() != later.match_id() {
                self.progress = None;
            }
            self.terms = later.terms;
        }
        match (&mut self.progress, later.progress) {
            (Some(Progress::Duel(progress)), Some(Progress::Duel(later))) => progress.append(later),
            (Some(Progress::Battle(progress)), Some(Progress::Battle(later))) => {
                progress.append(later)
            }
            (progress, later @ Some(_)) => *progress = later,
            (_, None) => {}
        }
    }

    /// What has changed since the last call, if anything, or with `whole` everything.
    pub(super) fn take(room: &mut Common, format: &Format, whole: bool) -> Option<Self> {
        let was_saved = std::mem::replace(&mut room.is_saved, true);
        let terms = if was_saved && !whole { None } else { Some(Terms::of(room, format)) };
        let in_play = room.active.as_mut().filter(|active| !active.is_over());
        let progress = in_play.and_then(|active| active.referee_mut().take_progress(whole));
        if terms.is_none() && progress.is_none() { None } else { Some(Self { terms, progress }) }
    }

    pub(super) fn restore(
        self,
        now: Time,
        stored: Option<FoundResult>,
        context: Arc<RoomContext>,
        entropy: u64,
    ) -> anyhow::Result<(Common, Format)> {
        let terms = self.terms.context("its terms are missing")?;
        let setup = RoomSetup { options: terms.options, rules: Some(terms.rules) };
        let settings =
            RoomSettings { revision: terms.revision, ..Default::default() }.with(&setup)?;
        let mut room = Common::new(terms.name, terms.password, settings, context, entropy);
        room.access.is_unlisted = terms.is_unlisted;
        room.roster = terms.roster.restore(now)?;
        ensure!(terms.seats.len() == room.seating.seats().len(), "its seats are miscounted");
        room.seating = Seating::restore(&terms.seats, &terms.queue);
        ensure!(room.seating.placed().all(|id| room.roster.contains(id)), "a member is missing");
        let format = match terms.booking {
            Some(SavedBooking { tournament, call, entrants }) => {
                let booking = Booking { tournament, call, entrants, players: [None; 2] };
                Format::Booked(Booked::new(&mut room, booking))
            }
            None => Format::new(&settings.options),
        };
        if let Some(active) = terms.active {
            active.restore(now, &mut room, format.booking(), stored, self.progress)?;
        }
        for level in room.roster.iter().filter_map(|(_, member)| member.bot_level) {
            room.publisher.push(Output::AddBots { level, count: 1, asked_by: None });
        }
        room.changed();
        Ok((room, format))
    }
}

impl Terms {
    fn of(room: &Common, format: &Format) -> Self {
        let RoomSettings { rules, options, revision } = room.settings;
        let players = room.in_play().into_iter().flat_map(Match::members);
        Self {
            name: room.name.clone(),
            password: room.access.password,
            is_unlisted: room.access.is_unlisted,
            options: options.changes(),
            rules: rules.changes(),
            revision,
            roster: room.roster.save(room.seating.placed().chain(players).chain(room.owner())),
            seats: room.seating.seats().iter().map(|&seat| Some(seat?.id)).collect(),
            queue: room.seating.queue().collect(),
            booking: format.booking().map(|&Booking { tournament, call, entrants, .. }| {
                SavedBooking { tournament, call, entrants }
            }),
            active: room.active.as_ref().map(SavedMatch::of),
        }
    }
}

impl SavedMatch {
    fn of(active: &Match) -> Self {
        let game = match &active.kind {
            Kind::Duel(duel) => SavedGame::Duel(SavedDuel::of(active, duel)),
            Kind::Battle(battle) => SavedGame::Battle(SavedBattle::of(active, battle)),
        };
        Self { id: active.id().0, game, is_over: active.is_over() }
    }

    fn restore(
        self,
        now: Time,
        room: &mut Common,
        booking: Option<&Booking>,
        stored: Option<FoundResult>,
        progress: Option<Progress>,
    ) -> anyhow::Result<()> {
        let (source, is_recorded) = match (stored, progress) {
            // Its players may not have heard the result, and get it from the snapshot.
            (Some(FoundResult { replay: Some(replay), is_recorded }), _) => {
                (Source::Replay(Box::new(Replay::from_bytes(&replay)?)), Some(is_recorded))
            }
            (None, Some(progress)) if !self.is_over => (Source::Progress(progress), None),
            _ => return Ok(()),
        };
        let (SavedGame::Duel(SavedDuel { seed, first_round, ending, .. })
        | SavedGame::Battle(SavedBattle { seed, first_round, ending, .. })) = self.game;
        let terms = matches::Terms {
            id: MatchId(self.id),
            seed,
            first_round: RoundId(first_round),
            is_unlisted: room.access.is_locked(),
            booking: booking.cloned(),
        };
        let mut active = match self.game {
            SavedGame::Duel(duel) => duel.restore(now, room, terms, source)?,
            SavedGame::Battle(battle) => battle.restore(now, room, terms, source)?,
        };
        active.restored_at = Some(active.referee().ticks());
        active.is_settled = ending.is_some() && active.referee().verdict().is_some();
        match is_recorded {
            Some(is_recorded) => {
                active.end(is_recorded);
                room.active = Some(active);
            }
            None => room.begin_match(active),
        }
        Ok(())
    }
}
