//! Keeps a duel that needs no server while the page may go away, so that a reload goes on with it.

use minoduel_frontend::app::{App, Event};
use minoduel_shared::{bot::Level, replay::Replay};
use serde_json::{Value, json};

use crate::storage::{Scope::Browser, Storage};

const VERSION: u32 = 1;

/// A duel of each kind can wait.
fn key(has_bot: bool) -> &'static str {
    if has_bot { "unfinished_bot" } else { "unfinished_versus" }
}

#[derive(Default)]
pub struct UnfinishedDuel {
    /// Where this tab has stored one.
    stored_at: Option<&'static str>,
}

impl UnfinishedDuel {
    /// `date` is in seconds since 1970.
    pub fn store(&mut self, app: &App, storage: &mut Storage, date: u64) {
        let Some(duel) = app.unfinished_duel() else { return };
        let (bot, replay) = (duel.setup().bot.map(Level::number), duel.to_file(date));
        let key = *self.stored_at.insert(key(bot.is_some()));
        storage.save(Browser, key, &json!({ "version": VERSION, "bot": bot, "replay": replay }));
    }

    /// The page is in view again, and the duel goes on from what was stored.
    pub fn forget(&mut self, storage: &mut Storage) {
        self.stored_at.take().into_iter().for_each(|key| storage.remove(key));
    }
}

/// If the page has opened on a new duel, any stored one of that kind takes its place.
pub fn resume(app: &mut App, storage: &mut Storage) -> Option<()> {
    let key = key(app.duel()?.setup().bot.is_some());
    let stored = storage.load::<Value>(Browser, key).filter(|it| it["version"] == VERSION)?;
    storage.remove(key);
    let byte = |value: &Value| u8::try_from(value.as_u64()?).ok();
    let file: Vec<_> = stored["replay"].as_array()?.iter().filter_map(byte).collect();
    let replay = Box::new(Replay::from_bytes(&file).ok()?);
    let bot = byte(&stored["bot"]).and_then(|number| number.try_into().ok());
    app.handle(Event::ResumeDuel { bot, replay });
    Some(())
}
