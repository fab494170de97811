//! Keeps a duel that needs no server while the page may go away, so that it can go on afterwards.

use minoduel_frontend::app::{App, Event};
use minoduel_shared::{bot::Level, replay::Replay};
use serde_json::{Value, json};

use crate::storage::{Scope::Browser, Storage};

const VERSION: u32 = 1;
/// After this many seconds, whoever opens a duel wants a new one.
const KEPT_FOR: u64 = 60 * 60;

/// A duel of each kind can wait.
fn key(has_bot: bool) -> &'static str {
    if has_bot { "unfinished_bot" } else { "unfinished_versus" }
}

#[derive(Default)]
pub struct UnfinishedDuel {
    /// What this tab has stored, and where.
    stored: Option<(&'static str, Value)>,
    /// Whether a duel was in view at the last look. There has been none at first.
    had_duel: Option<bool>,
}

impl UnfinishedDuel {
    /// `date` is in seconds since 1970.
    pub fn store(&mut self, app: &App, storage: &mut Storage, date: u64) {
        let Some(duel) = app.unfinished_duel() else { return };
        let (bot, replay) = (duel.setup().bot.map(Level::number), duel.to_file(date));
        let entry = json!({ "version": VERSION, "bot": bot, "replay": replay });
        let (key, entry) = self.stored.insert((key(bot.is_some()), entry));
        storage.save(Browser, key, entry);
    }

    /// The page is in view again, and its duel goes on. Another tab's is left where it is.
    pub fn forget(&mut self, storage: &mut Storage) {
        if let Some((key, own)) = self.stored.take()
            && storage.load(Browser, key) == Some(own)
        {
            storage.remove(key);
        }
    }

    /// Call it after every event. If a new duel has been opened, a stored one of its kind takes its place.
    pub fn resume(&mut self, app: &mut App, storage: &mut Storage, date: u64) -> Option<()> {
        let had_duel = self.had_duel.replace(app.duel().is_some());
        let wanted = app.duel().filter(|it| it.is_new() && had_duel != Some(true))?.setup().bot;
        let key = key(wanted.is_some());
        let stored = storage.load::<Value>(Browser, key).filter(|it| it["version"] == VERSION)?;
        let byte = |value: &Value| u8::try_from(value.as_u64()?).ok();
        let bot = byte(&stored["bot"]).and_then(|number| number.try_into().ok());
        // A link names no level, but someone who has chosen another one means it.
        if had_duel.is_some() && bot != wanted {
            return None;
        }
        storage.remove(key);
        let file: Vec<_> = stored["replay"].as_array()?.iter().filter_map(byte).collect();
        let replay = Replay::from_bytes(&file).ok()?;
        if date.saturating_sub(replay.ended()) < KEPT_FOR {
            app.handle(Event::ResumeDuel { bot, replay: Box::new(replay) });
        }
        Some(())
    }
}
