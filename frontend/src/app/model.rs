//! What all screens and dialogs share.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{Time, bot::Level, protocol::Name, replay::Replay};
use minoduel_words::say;

use super::{command::Place, effect::Effect, event::ServerSearch};
use crate::{
    Context, Device,
    input::PlayerInput,
    local_duel::Setup,
    practice::PracticeLink,
    progress::{Entry, Request, Summary},
    replay::file_stem,
    settings::Settings,
    solo::Bests,
    wording,
};

/// Long enough to read three lines.
pub(super) const NOTICE_DURATION: Duration = Duration::from_secs(12);

pub(super) struct Model {
    /// The time of the event in hand.
    pub now: Time,
    /// In seconds since 1970.
    pub date: u64,
    pub device: Device,
    pub settings: Settings,
    pub bests: Result<Bests, String>,
    pub library: Library,
    pub progress: Progress,
    pub servers: ServerSearch,
    /// With when it goes.
    pub notice: Option<(String, Time)>,
    /// The part of the lobby, or of the first screen, that is in view.
    pub place: Place,
    /// Where the lesson and practice were left, to go on from there.
    pub lesson_step: usize,
    pub practice: PracticeLink,
    /// What two people on this device last chose.
    pub versus: Option<Setup>,
    pub effects: VecDeque<Effect>,
}

/// The name of someone who has not chosen one.
pub(super) const GUEST: &str = "guest";

/// The replays that this device keeps.
#[derive(Default)]
pub(super) struct Library {
    /// The latest first, once they are known.
    pub names: Option<Vec<String>>,
    /// Of the first so many.
    pub outcomes: Vec<Option<String>>,
    pub shown: usize,
    pub scan: Scan,
    /// The name whose games the scan is for, if it is for one that has just been claimed.
    pub claimed: Option<String>,
    /// The replay of the game that has just been played with no server.
    pub last_played: Option<Replay>,
}

impl Library {
    /// How many rows its list starts with, and grows by.
    pub const PAGE_ROWS: usize = 100;

    /// Whether this is known to be one of them.
    pub fn keeps(&self, replay: &Replay) -> bool {
        let stem = |replay: &Replay| file_stem(&replay.to_bytes(), replay);
        let (own, last) = (stem(replay), self.last_played.as_ref().map(stem));
        self.names.iter().flatten().chain(&last).any(|name| name.contains(&own))
    }
}

/// Adding the replays from before there was progress, which is done once, or from before a claim.
#[derive(Default)]
pub(super) enum Scan {
    #[default]
    NotBegun,
    AwaitingNames,
    /// With the names that are left, and the runs so far.
    Reading(Vec<String>, Vec<Entry>),
    Over,
}

#[derive(Default)]
pub(super) struct Progress {
    pub loaded: Option<Result<Summary, String>>,
    /// They are tried again with the next, and are in any export.
    pub unsaved: Vec<Entry>,
    /// Why they are not saved.
    pub trouble: Option<String>,
}

impl Progress {
    pub fn summary(&self) -> Option<&Summary> {
        self.loaded.as_ref()?.as_ref().ok()
    }
}

impl Model {
    pub fn new(now: Time, device: Device, settings: Settings) -> Self {
        let (library, progress, servers, notice, place, lesson_step, practice, effects) =
            Default::default();
        Self {
            now,
            date: 0,
            device,
            settings,
            bests: Ok(Bests::default()),
            library,
            progress,
            servers,
            notice,
            place,
            lesson_step,
            practice,
            versus: None,
            effects,
        }
    }

    pub fn context(&self) -> Context<'_> {
        let (Settings { handling, keys, bot, look, players, .. }, device) =
            (&self.settings, &self.device);
        let input = PlayerInput {
            handling,
            keymap: keys,
            reports_releases: device.reports_releases,
            pointer: device.pointer,
        };
        Context {
            now: self.now,
            input,
            players,
            device: device.kind,
            bot: *bot,
            shows_finesse: look.finesse,
            timing: &device.timing,
            new_seed: device.new_seed,
        }
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push_back(effect);
    }

    pub fn tell(&mut self, text: &str) {
        self.notice = Some((wording::capitalised(text), self.now + NOTICE_DURATION));
    }

    /// Whatever `change` changes is saved at once.
    pub fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.settings.clone();
        let outcome = change(&mut self.settings);
        if self.settings != before {
            self.emit(Effect::SaveSettings(Box::new(self.settings.clone())));
        }
        outcome
    }

    pub fn set_bot_level(&mut self, level: Level) {
        self.change_settings(|settings| settings.bot.set_level(level));
    }

    /// For a replay of a game that had no server.
    pub fn player_name(&self) -> Name {
        self.settings.name.clone().unwrap_or(Name::lossy(GUEST))
    }

    /// Adds them to progress.
    pub fn record(&mut self, entries: Vec<Entry>) {
        if !entries.is_empty() {
            let all = [std::mem::take(&mut self.progress.unsaved), entries].concat();
            self.emit(Effect::Progress(Request::Add(all)));
        }
    }

    pub fn save_replay(&mut self, bytes: Vec<u8>) -> Result<Replay, String> {
        let replay = Replay::from_bytes(&bytes)
            .map_err(|why| say!(labelled, label = say!(replay_not_saved), value = why))?;
        self.emit(Effect::SaveReplay {
            ended: replay.ended(),
            stem: file_stem(&bytes, &replay),
            bytes,
        });
        Ok(replay)
    }
}
