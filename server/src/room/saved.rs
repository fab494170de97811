//! A room as it is saved, and how it comes back after a crash.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, ensure};
use minoduel_shared::{
    Time,
    engine::{Handicap, Rules},
    fields::HasFields,
    lockstep::{Progress, Referee},
    protocol::{Fields, MatchId, Name, RoomSetup, RoundId},
    replay::{Bookmark, Replay, State},
    versus::MatchSettings,
};
use serde::{Deserialize, Serialize};

use super::{
    ActiveMatch, MemberId, Output, Room, RoomContext, RoomSettings, Seating, roster::SavedRoster,
};
use crate::{
    secret::SecretHash,
    store::{FoundResult, PlayerId},
};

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
    setup: RoomSetup,
    revision: u32,
    roster: SavedRoster,
    seats: [Option<MemberId>; 2],
    queue: Vec<MemberId>,
    /// The match in play, or the last one.
    active: Option<SavedMatch>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMatch {
    id: MatchId,
    players: [MemberId; 2],
    names: [Name; 2],
    rated: Option<[PlayerId; 2]>,
    rules: Fields,
    handicaps: [Fields; 2],
    first_to: u32,
    seed: u64,
    first_round: RoundId,
    is_decided: bool,
    /// Its result has been told.
    is_over: bool,
}

/// How much of a room has been saved.
#[derive(Debug, Default)]
pub(super) struct SaveState {
    pub has_terms: bool,
    bookmark: Bookmark,
    /// Tells whether the match has moved since.
    progress_key: Option<(RoundId, u32, [Duration; 2])>,
}

impl SavedRoom {
    pub fn match_id(&self) -> Option<MatchId> {
        Some(self.terms.as_ref()?.active.as_ref()?.id)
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
            (Some(progress), Some(later)) => progress.append(later),
            (progress @ None, later) => *progress = later,
            (Some(_), None) => {}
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
        let playing = self.active.as_ref().filter(|active| active.result.is_none());
        let progress = playing.and_then(|active| {
            let referee = &active.referee;
            let key = (referee.round(), referee.series().ticks(), referee.allowances());
            let has_moved = self.saved.progress_key.replace(key) != Some(key);
            has_moved.then(|| referee.progress(&mut self.saved.bookmark))?
        });
        (terms.is_some() || progress.is_some()).then_some(SavedRoom { terms, progress })
    }

    fn terms(&self) -> Terms {
        let RoomSettings { rules, options, revision } = self.settings;
        let players = self.active.iter().filter(|_| self.is_playing()).flat_map(|it| it.players);
        let kept = self.seating.seated().chain(self.seating.queue()).chain(players);
        Terms {
            name: self.name.clone(),
            password: self.password,
            setup: RoomSetup { options: options.changes(), rules: Some(rules.changes()) },
            revision,
            roster: self.roster.save(kept.chain(self.roster.owner())),
            seats: self.seating.seats().map(|seat| Some(seat?.id)),
            queue: self.seating.queue().collect(),
            active: self.active.as_ref().map(|active| {
                let settings = active.referee.series().settings();
                SavedMatch {
                    id: active.id,
                    players: active.players,
                    names: active.names.clone(),
                    rated: active.stake.as_ref().map(|stake| stake.players),
                    rules: settings.rules.changes(),
                    handicaps: settings.handicaps.map(|handicap| handicap.changes()),
                    first_to: settings.first_to,
                    seed: active.seed,
                    first_round: active.first_round,
                    is_decided: active.is_decided,
                    is_over: active.result.is_some(),
                }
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
        let mut room = Self::new(terms.name, terms.password, &terms.setup, context, entropy)?;
        room.settings.revision = terms.revision;
        room.roster = terms.roster.restore(now)?;
        room.seating = Seating::restore(terms.seats, &terms.queue);
        let is_member = |id| room.roster.contains(id);
        ensure!(
            room.seating.seated().chain(room.seating.queue()).all(is_member),
            "a member is missing"
        );

        room.active = match (terms.active, stored, saved.progress) {
            (Some(active), Some(FoundResult { replay: Some(replay), is_recorded }), _) => {
                Some(room.restore_ended(now, active, &replay, is_recorded)?)
            }
            (Some(active), None, Some(progress)) if !active.is_over => {
                Some(room.restore_running(now, active, &progress)?)
            }
            _ => None,
        };
        let levels = room.roster.iter().filter_map(|(_, member)| member.bot_level);
        room.outputs.extend(levels.map(|level| Output::AddBot { level, asked_by: None }));
        room.changed();
        Ok(room)
    }

    fn restore_running(
        &mut self,
        now: Time,
        saved: SavedMatch,
        progress: &Progress,
    ) -> anyhow::Result<Box<ActiveMatch>> {
        let stake = saved.rated.and_then(|players| self.context.rated_players.stake(players).ok());
        let active = self.begin_again(now, saved)?;
        let referee = active.referee.restore(now, progress)?;
        self.outputs.push(Output::Started(active.names.clone()));
        Ok(Box::new(ActiveMatch { referee, stake, ..active }))
    }

    /// Its players may not have heard the result, and get it from the snapshot.
    fn restore_ended(
        &mut self,
        now: Time,
        saved: SavedMatch,
        replay: &[u8],
        is_recorded: bool,
    ) -> anyhow::Result<Box<ActiveMatch>> {
        let was_counted = saved.is_decided;
        let (active, replay) = (self.begin_again(now, saved)?, Replay::from_bytes(replay)?);
        let (State::Duel(series), Some(verdict)) = (replay.final_state()?, replay.verdict()) else {
            anyhow::bail!("its replay is of no match")
        };
        let referee = active.referee.restore_ended(*series, verdict);
        let mut active = ActiveMatch { referee, is_decided: true, ..active };
        active.conclude(is_recorded);
        if !was_counted {
            self.count_win(verdict.winner.map(|seat| active.players[seat]));
        }
        Ok(Box::new(active))
    }

    fn begin_again(&self, now: Time, saved: SavedMatch) -> anyhow::Result<ActiveMatch> {
        let [one, two] = saved.handicaps.each_ref().map(Handicap::from_fields);
        let rules = Rules::from_fields(&saved.rules)?;
        let settings = MatchSettings { rules, handicaps: [one?, two?], first_to: saved.first_to };
        let RoomContext { lag_allowance, timing, .. } = &*self.context;
        let referee =
            Referee::new(now, settings, saved.seed, saved.first_round, *lag_allowance, timing);
        Ok(ActiveMatch::new(saved.id, referee, saved.seed, saved.players, saved.names))
    }
}
