//! What all screens and dialogs share.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{Time, bot::Level, protocol::Name, replay::Replay};
use minoduel_words::say;

use super::{command::Place, effect::Effect, event::ServerSearch};
use crate::{
    Context, Device, input::PlayerInput, practice::PracticeLink, replay::file_stem,
    settings::Settings, solo::Bests, wording,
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
    /// The names of those that this device keeps, the latest first, once they are known.
    pub replays: Option<Vec<String>>,
    pub servers: ServerSearch,
    /// With when it goes.
    pub notice: Option<(String, Time)>,
    /// The part of the lobby, or of the first screen, that is in view.
    pub place: Place,
    /// Where the lesson and practice were left, to go on from there.
    pub lesson_step: usize,
    pub practice: PracticeLink,
    pub effects: VecDeque<Effect>,
}

impl Model {
    pub fn new(now: Time, device: Device, settings: Settings) -> Self {
        let (replays, servers, notice, place, lesson_step, practice, effects) = Default::default();
        Self {
            now,
            date: 0,
            device,
            settings,
            bests: Ok(Bests::default()),
            replays,
            servers,
            notice,
            place,
            lesson_step,
            practice,
            effects,
        }
    }

    pub fn context(&self) -> Context<'_> {
        let (Settings { handling, keys, bot, look, .. }, device) = (&self.settings, &self.device);
        let input = PlayerInput {
            handling,
            keymap: keys,
            reports_releases: device.reports_releases,
            pointer: device.pointer,
        };
        Context {
            now: self.now,
            input,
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
        self.settings.name.clone().unwrap_or(Name::lossy("guest"))
    }

    pub fn save_replay(&mut self, bytes: Vec<u8>) -> Result<(), String> {
        let replay = Replay::from_bytes(&bytes)
            .map_err(|why| say!(labelled, label = say!(replay_not_saved), value = why))?;
        self.emit(Effect::SaveReplay {
            ended: replay.ended(),
            stem: file_stem(&bytes, &replay),
            bytes,
        });
        Ok(())
    }
}
