//! Where each key goes: to a binding that is being chosen, practice, a replay, a solo game or the room.

use minoduel_frontend::{
    input::{Key, KeyEvent},
    solo,
};
use wasm_bindgen::prelude::*;

use super::{App, time};
use crate::keys::{START, names};

#[wasm_bindgen]
impl App {
    /// A key, a gamepad's button or a touch button went down at `stamp`. Returns whether it was used.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, stamp: f64, code: &str, typed: &str, repeat: bool) -> bool {
        if self.dialog.is_some() {
            return self.bind_key(code, repeat);
        }
        if self.practice.is_some() {
            let key = self.practice_key(code, typed);
            return key.is_some_and(|key| self.play(stamp, KeyEvent::Press { key, repeat }));
        }
        if self.viewer.is_some() {
            match (code, names::key_of(code, typed)) {
                (_, Some(key)) => self.replay_key(key),
                ("Enter" | "NumpadEnter", _) => self.replay_key(Key::Enter),
                ("Escape", _) => self.close_replay(),
                _ => return false,
            }
            return true;
        }
        let key = match code {
            START if self.solo.as_ref().is_some_and(|solo| solo.game.is_running()) => {
                Some(Key::Esc)
            }
            "Enter" | "NumpadEnter" | START => Some(Key::Enter),
            "Escape" => Some(Key::Esc),
            // A digit that is not bound picks one of a battle's seats.
            _ => self
                .settings
                .keys
                .key(code)
                .or_else(|| code.strip_prefix("Digit")?.parse().ok().map(Key::Char)),
        };
        key.is_some_and(|key| self.play(stamp, KeyEvent::Press { key, repeat }))
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, stamp: f64, code: &str) {
        if let Some(key) = self.settings.keys.key(code) {
            self.play(stamp, KeyEvent::Release(key));
        }
    }

    /// Keys go elsewhere now, so no release will come for those that are down.
    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.play(self.now.as_secs_f64() * 1000.0, KeyEvent::FocusLost);
    }

    #[wasm_bindgen(js_name = isBound)]
    pub fn is_bound(&self, code: &str) -> bool {
        self.settings.keys.key(code).is_some()
    }

    /// Notes what a key types when it is pressed by itself.
    #[wasm_bindgen(js_name = learnKey)]
    pub fn learn_key(&mut self, code: &str, typed: &str) {
        if let Ok(letter) = typed.parse() {
            self.settings.keys.learn(&mut self.storage, code, letter);
        }
    }
}

impl App {
    /// A key counts from when it was pressed, however late the page hears of it.
    fn play(&mut self, stamp: f64, event: KeyEvent) -> bool {
        if self.practice.is_some() {
            self.advance_practice(Some((time(stamp), event)));
            return true;
        }
        if self.solo.is_some() {
            if self.advance_solo(Some((time(stamp), event))) == Some(Key::Enter) {
                let is_over = self.solo.as_ref().is_some_and(|solo| solo.game.is_over());
                self.solo_command(if is_over {
                    solo::Command::Retry
                } else {
                    solo::Command::Resume
                });
            }
            return true;
        }
        let (cx, online) = (self.settings.context(time(stamp)), &mut self.connection.online);
        let is_in_room = (online.session().room().is_some() || online.has_board()) && !self.is_tv;
        if is_in_room
            && !matches!(event, KeyEvent::Press { key, repeat } if online.ignores(cx, key, repeat))
        {
            online.key(cx, event);
        }
        is_in_room
    }
}
