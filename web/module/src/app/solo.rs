//! A solo game, with its best in storage.

use minoduel_frontend::{
    input::{Key, KeyEvent},
    replay::Timeline,
    solo::{Command, Output, Showing, SoloGame},
};
use minoduel_shared::{Time, protocol::Name, solo::Mode};

use super::{App, dialogs::Dialog};
use crate::address::Address;

pub(super) struct SoloRun {
    pub game: SoloGame,
    pub mode: Mode,
    pub seed: Option<u64>,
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
                if let Err(why) = self.settings.record_best(&mut self.storage, mode, &best) {
                    game.warn(format!("your best is not saved: {why}"));
                }
                game.set_best(self.settings.best(mode));
            }
            // A page keeps no replays, but for the one that it shows.
            Output::SaveReplay(_) => {}
            Output::Show(showing, replay) => {
                let name = self.settings.name.clone().unwrap_or(Name::lossy("guest"));
                let Some(replay) = replay.into_replay(self.date / 1000, name) else { return };
                match showing {
                    Showing::Charts => self.open(Dialog::charts(&Timeline::of(&replay))),
                    _ => self.view_replay(replay, None, None, showing == Showing::Review),
                }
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
}
