//! Practice, a drill or the lesson.

use minoduel_frontend::{
    input::{Key, KeyEvent},
    online::Command as OnlineCommand,
    practice::{Command, Output, Practice, Start, fumen, is_taken},
};
use minoduel_shared::{Time, bot::Level};
use wasm_bindgen::prelude::*;

use super::{App, dialogs::Dialog};
use crate::{
    address::{Address, PracticeLink},
    keys::{START, names},
};

pub(super) struct PracticeRun {
    pub practice: Box<Practice>,
    /// It has none when it goes on from a replay, which stays open beneath it.
    pub address: Option<Address>,
}

#[wasm_bindgen]
impl App {
    /// A pointer has gone down on this cell of the first board, or is dragged over it.
    pub fn paint(&mut self, x: usize, y: usize, is_drag: bool) {
        if let Some(run) = &mut self.practice {
            run.practice.paint(x, y, is_drag);
        }
    }
}

impl App {
    pub(super) fn open_practice(&mut self, link: PracticeLink) {
        let PracticeLink { rules, fumen, page, queue } = link.clone();
        match Start::new(rules.into(), fumen.as_deref(), page, queue) {
            Ok(start) => {
                let practice = Box::new(Practice::new(self.settings.context(self.now), start));
                self.practice =
                    Some(PracticeRun { practice, address: Some(Address::Practice(link)) });
            }
            Err(why) => self.tell(&why.to_string()),
        }
    }

    pub(super) fn open_lesson(&mut self) {
        let practice = Box::new(Practice::lesson(self.settings.context(self.now)));
        self.practice = Some(PracticeRun { practice, address: Some(Address::Lesson) });
    }

    /// A key that is not bound to something that practice has counts as what it types.
    pub(super) fn practice_key(&self, code: &str, typed: &str) -> Option<Key> {
        let (keys, is_editing) =
            (&self.settings.keys, self.practice.as_ref()?.practice.is_editing());
        let is_used = |key: &Key| is_taken(&keys.keymap, *key);
        match code {
            "Enter" | "NumpadEnter" | START => Some(Key::Enter),
            "Escape" => Some(Key::Esc),
            _ if is_editing => names::key_of(code, typed),
            _ => keys
                .key(code)
                .filter(is_used)
                .or(names::key_of(code, typed).filter(|key| !is_used(key))),
        }
    }

    /// Brings it up to now, or to the time of `event`.
    pub(super) fn advance_practice(&mut self, event: Option<(Time, KeyEvent)>) {
        let Some(run) = &mut self.practice else { return };
        run.practice
            .update(self.settings.context(event.map_or(self.now, |it| it.0)), event.map(|it| it.1));
        while let Some(output) = self.practice.as_mut().and_then(|run| run.practice.poll_output()) {
            match output {
                Output::Analyse(task) => self.analyse(&task),
                Output::Ask(prompt, text) => self.open(Dialog::Practice(prompt, text)),
                Output::Share(title, fumen) => {
                    let link = fumen::link(&fumen);
                    self.open(Dialog::link(title, vec![fumen], link));
                }
                // Every offer is a button.
                Output::ShowMenu => {}
                Output::ShowHelp => self.open_settings(),
                Output::PlayBot => {
                    self.go(Address::Lobby);
                    self.request(OnlineCommand::PlayBots {
                        level: Level::EASIEST,
                        is_battle: false,
                    });
                }
                Output::Leave => self.practice = None,
            }
        }
    }

    pub(super) fn practice_command(&mut self, command: Command) {
        if let Some(run) = &mut self.practice {
            run.practice.command(self.settings.context(self.now), command);
        }
    }
}
