//! A solo game, with its best in storage and its replay at hand.

use minoduel_frontend::{
    Context,
    input::{Key, KeyEvent},
    replay::Timeline,
    solo::{Command, Output, SoloGame},
};
use minoduel_shared::{Time, protocol::Name, replay::Replay, solo::Mode};

use super::{App, dialogs::Dialog, viewer::Viewer};
use crate::address::Address;

pub(super) struct SoloRun {
    pub game: SoloGame,
    pub mode: Mode,
    pub seed: Option<u64>,
}

impl SoloRun {
    pub fn new(cx: Context, mode: Mode, seed: Option<u64>) -> Self {
        Self { game: SoloGame::new(cx, mode, seed), mode, seed }
    }
}

impl App {
    /// Brings it up to now, or to the time of `event`. Gives back a key that is for its menu.
    pub(super) fn advance_solo(&mut self, event: Option<(Time, KeyEvent)>) -> Option<Key> {
        let cx = self.settings.context(event.map_or(self.now, |(at, _)| at));
        let for_menu = self.solo.as_mut()?.game.update(cx, event.map(|(_, event)| event));
        while let Some(output) = self.solo.as_mut()?.game.poll_output() {
            self.carry_out_for_solo(output);
        }
        for_menu
    }

    fn carry_out_for_solo(&mut self, output: Output) {
        let Some(SoloRun { game, .. }) = &mut self.solo else { return };
        match output {
            Output::LoadBest(mode) => game.set_best(self.settings.best(mode)),
            Output::SaveBest(mode, best) => {
                if let Err(why) = self.settings.record_best(&mut self.storage, mode, best) {
                    game.warn(format!("your best is not saved: {why}"));
                }
                game.set_best(self.settings.best(mode));
            }
            Output::SaveReplay(replay) => {
                let name = self.settings.name.clone().unwrap_or(Name::lossy("guest"));
                self.last_replay = replay.into_bytes(self.date / 1000, name);
            }
            Output::ShowHelp => self.open_settings(),
            Output::Leave => self.go(Address::Lobby),
        }
    }

    pub(super) fn solo_command(&mut self, command: Command) {
        if let Some(solo) = &mut self.solo {
            solo.game.command(self.settings.context(self.now), command);
        }
    }

    fn solo_replay(&self) -> Option<(Replay, Vec<u8>)> {
        let bytes = self.last_replay.clone()?;
        Some((Replay::from_bytes(&bytes).ok()?, bytes))
    }

    pub(super) fn watch_solo(&mut self) {
        self.viewer = self
            .solo_replay()
            .map(|(replay, bytes)| Viewer::new(self.now, replay, bytes, None, None));
    }

    pub(super) fn chart_solo(&mut self) {
        if let Some((replay, _)) = self.solo_replay() {
            self.open(Dialog::charts(&Timeline::of(&replay)));
        }
    }
}
