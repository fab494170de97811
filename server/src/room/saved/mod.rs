//! A room as it is saved, and how it comes back after a crash.
//!
//! These types are the layout of version 2. To change them, first copy them as [`v1`] was.

mod battle;
mod duel;
mod v1;

use std::{sync::Arc, time::Duration};

use anyhow::{Context, ensure};
use minoduel_shared::{
    Time,
    fields::{Fields, HasFields},
    lockstep::{self, BattleProgress},
    protocol::{MatchId, Name, RoomSetup, RoundId},
    replay::{Bookmark, Replay},
};
use serde::{Deserialize, Serialize};

pub use self::v1::SavedRoomV1;
use self::{battle::SavedBattle, duel::SavedDuel};
use super::{
    ActiveMatch, Booking, MemberId, Output, Room, RoomContext, RoomSettings, Seating,
    roster::SavedRoster,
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

#[derive(Debug, Serialize, Deserialize)]
enum Progress {
    Duel(lockstep::Progress),
    Battle(BattleProgress),
}

/// How much of a room has been saved.
#[derive(Debug, Default)]
pub(super) struct SaveState {
    pub has_terms: bool,
    bookmark: Bookmark,
    /// Tells whether a duel has moved since.
    progress_key: Option<(RoundId, u32, [Duration; 2])>,
    /// Of a battle's recording.
    log_bytes: usize,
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
}

impl Room {
    /// What has changed since the last call, if anything, or with `whole` everything.
    pub fn take_changes(&mut self, whole: bool) -> Option<SavedRoom> {
        if whole {
            self.saved = SaveState::default();
        }
        let terms = (!std::mem::replace(&mut self.saved.has_terms, true)).then(|| self.terms());
        let progress = match self.active.as_ref().filter(|active| !active.is_over()) {
            Some(ActiveMatch::Duel(duel)) => {
                let referee = &duel.referee;
                let key = (referee.round(), referee.series().ticks(), referee.allowances());
                let has_moved = self.saved.progress_key.replace(key) != Some(key);
                has_moved
                    .then(|| referee.progress(&mut self.saved.bookmark))
                    .flatten()
                    .map(Progress::Duel)
            }
            Some(ActiveMatch::Battle(battle)) => {
                battle.referee.progress(&mut self.saved.log_bytes).map(Progress::Battle)
            }
            None => None,
        };
        (terms.is_some() || progress.is_some()).then_some(SavedRoom { terms, progress })
    }

    fn terms(&self) -> Terms {
        let RoomSettings { rules, options, revision } = self.settings;
        let players =
            self.active.iter().filter(|_| self.is_playing()).flat_map(ActiveMatch::players);
        let kept = self.seating.seated().chain(self.seating.queue()).chain(players);
        Terms {
            name: self.name.clone(),
            password: self.password,
            is_unlisted: self.is_unlisted,
            options: options.changes(),
            rules: rules.changes(),
            revision,
            roster: self.roster.save(kept.chain(self.owner())),
            seats: self.seating.seats().iter().map(|&seat| Some(seat?.id)).collect(),
            queue: self.seating.queue().collect(),
            booking: self.booking.as_ref().map(
                |&Booking { tournament, call, entrants, .. }| SavedBooking {
                    tournament,
                    call,
                    entrants,
                },
            ),
            active: self.active.as_ref().map(|active| SavedMatch {
                id: active.id().0,
                game: match active {
                    ActiveMatch::Duel(duel) => SavedGame::Duel(SavedDuel::of(duel)),
                    ActiveMatch::Battle(battle) => SavedGame::Battle(SavedBattle::of(battle)),
                },
                is_over: active.is_over(),
            }),
        }
    }

    /// The room with everyone absent, and its match paused. With a `stored` result, that is over.
    pub fn restore(
        now: Time,
        saved: SavedRoom,
        stored: Option<FoundResult>,
        context: Arc<RoomContext>,
        entropy: u64,
    ) -> anyhow::Result<Self> {
        let terms = saved.terms.context("its terms are missing")?;
        let setup = RoomSetup { options: terms.options, rules: Some(terms.rules) };
        let mut room = Self::new(terms.name, terms.password, &setup, context, entropy)?;
        (room.settings.revision, room.is_unlisted) = (terms.revision, terms.is_unlisted);
        room.booking = terms.booking.map(|SavedBooking { tournament, call, entrants }| Booking {
            tournament,
            call,
            entrants,
            players: [None; 2],
        });
        room.roster = terms.roster.restore(now)?;
        ensure!(terms.seats.len() == room.seating.seats().len(), "its seats are miscounted");
        room.seating = Seating::restore(&terms.seats, &terms.queue);
        let is_member = |id| room.roster.contains(id);
        ensure!(
            room.seating.seated().chain(room.seating.queue()).all(is_member),
            "a member is missing"
        );

        if let Some(active) = terms.active {
            room.restore_match(now, active, stored, saved.progress)?;
        }
        let levels = room.roster.iter().filter_map(|(_, member)| member.bot_level);
        room.outputs.extend(levels.map(|level| Output::AddBots {
            level,
            count: 1,
            asked_by: None,
        }));
        room.changed();
        Ok(room)
    }

    fn restore_match(
        &mut self,
        now: Time,
        SavedMatch { id, game, is_over }: SavedMatch,
        stored: Option<FoundResult>,
        progress: Option<Progress>,
    ) -> anyhow::Result<()> {
        let id = MatchId(id);
        match (game, stored, progress.filter(|_| !is_over)) {
            // Its players may not have heard the result, and get it from the snapshot.
            (game, Some(FoundResult { replay: Some(replay), is_recorded }), _) => {
                let replay = Replay::from_bytes(&replay)?;
                return match game {
                    SavedGame::Duel(duel) => {
                        duel.restore_ended(self, now, id, &replay, is_recorded)
                    }
                    SavedGame::Battle(battle) => {
                        battle.restore_ended(self, id, &replay, is_recorded)
                    }
                };
            }
            (SavedGame::Duel(duel), None, Some(Progress::Duel(progress))) => {
                duel.restore(self, now, id, &progress)?
            }
            (SavedGame::Battle(battle), None, Some(Progress::Battle(progress))) => {
                battle.restore(self, now, id, progress)?
            }
            _ => {}
        }
        self.outputs.extend(self.active.as_ref().map(|active| Output::Started(active.title())));
        Ok(())
    }
}
