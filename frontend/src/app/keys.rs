//! Where each key goes, and which keys work where the person is.

use minoduel_shared::{engine::Action, versus::Seat};
use minoduel_words::say;

use super::{
    App,
    command::Command,
    dialog::{Dialog, Scope, game_keys, keys_of_two, replay_keys},
    screen::Screen,
};
use crate::{
    input::{Binding, Key, KeyEvent, Keymap},
    practice::is_taken,
};

impl App {
    /// Whether a press is to do nothing at all, not even in a front end's list or form. Keys that
    /// were meant for a match's last piece must not answer its result.
    pub fn ignores(&self, key: Key, repeat: bool) -> bool {
        let is_guarded = match self.top() {
            Screen::Server => self.online().is_some_and(|it| it.ignores_keys(self.model.now)),
            Screen::Duel(duel) => duel.ignores_keys(self.model.now),
            _ => false,
        };
        is_guarded || repeat && matches!(key, Key::Enter | Key::Esc)
    }

    /// Whether keys may be meant for a board, even one whose game has just ended.
    pub fn has_board(&self) -> bool {
        match self.top() {
            _ if self.has_dialog() => self.dialogs.settings().is_some_and(|it| it.has_board_keys()),
            Screen::Server => self.online().is_some_and(|it| it.has_board()),
            Screen::Solo(game, _) => game.is_running() || game.is_over(),
            Screen::Duel(_) => true,
            Screen::Practice(practice) => !practice.is_editing(),
            _ => false,
        }
    }

    /// The keymaps that play now. They are the same one, unless two people share the keyboard.
    pub fn keymaps(&self) -> [&Keymap; 2] {
        let set = |seat| match self.duel() {
            Some(duel) if !self.has_dialog() => duel.setup().controls(seat),
            _ => self.dialogs.controls(),
        };
        Seat::BOTH.map(|seat| self.model.settings.keymap(set(seat)))
    }

    /// For a browser, which knows both a key's `place` and what it has `typed`. A board goes by the
    /// place, and a screen's own letters by what is typed. `None` leaves the key to the browser.
    pub fn key_for(&self, place: Key, typed: Option<char>) -> Option<Key> {
        use Key::*;
        let keymap = &self.model.settings.keys;
        let binding = keymap.lookup(place);
        let steers = matches!(place, Left | Right | Up | Down | Home | End);
        let letter = if steers { Some(place) } else { typed.map(Char) };
        match self.top() {
            _ if self.has_dialog() => self.dialogs.settings()?.takes_keys().then_some(place),
            Screen::Server
                if self.online().is_none_or(|it| {
                    it.is_tv() || it.session().room().is_none() && !it.has_board()
                }) =>
            {
                None
            }
            Screen::List(_) | Screen::Loading(_) if place != Esc => None,
            Screen::Solo(..) | Screen::Duel(_) if place.is_start() && self.is_live() => Some(Esc),
            Screen::Duel(duel) if duel.plays(self.model.context(), place) => Some(place),
            Screen::Server | Screen::Duel(_) if place == Key::of_code("Button8") => Some(Esc),
            _ if place.is_start() => Some(Enter),
            _ if matches!(place, Enter | Esc) => Some(place),
            Screen::Practice(practice) if practice.is_editing() => letter,
            Screen::Practice(..) if is_taken(keymap, place) => Some(place),
            Screen::Practice(..) => letter.filter(|&key| !is_taken(keymap, key)),
            Screen::Replay(..) if binding != Some(Binding::Help) => letter,
            // A digit that is not bound picks one of a battle's seats.
            _ if binding.is_some() || matches!(place, Char('0'..='9')) => Some(place),
            _ => None,
        }
    }

    pub(super) fn key(&mut self, event: KeyEvent, gamepad: Option<usize>) {
        match event {
            KeyEvent::Press { key, repeat } if self.ignores(key, repeat) => {}
            _ if let Some(settings) = self.dialogs.settings_mut() => {
                settings.update(&mut self.model, Some(event))
            }
            // Someone who plays on did not mean to give up.
            KeyEvent::Press { key, repeat: false }
                if self.has_dialog() && key.is_any_key() && self.model.settings.keys.plays(key) =>
            {
                self.dialogs.close_within(&[Scope::Match, Scope::Quit])
            }
            _ if self.has_dialog() => {}
            _ => self.play(event, gamepad),
        }
    }

    /// Gives an event to the screen in view.
    pub(super) fn play(&mut self, event: KeyEvent, gamepad: Option<usize>) {
        let (cx, top) = (self.model.context(), self.screens.len() - 1);
        let is_help = |key| cx.input.keymap.lookup(key) == Some(Binding::Help);
        let command = match (&mut self.screens[top], event) {
            (Screen::Server, _) => {
                self.online.as_mut().and_then(|it| it.key(cx, event)).map(Command::Online)
            }
            (Screen::Solo(game, cursor), _) => {
                if game.is_running() {
                    cursor.select(0);
                }
                match game.update(cx, Some(event)) {
                    Some(Key::Enter) => {
                        cursor.pick(&game.menu()).map(|&(command, _)| Command::Solo(command))
                    }
                    Some(key) => {
                        cursor.update(key, game.menu().len());
                        None
                    }
                    None => None,
                }
            }
            (Screen::Duel(_), _) => self.key_in_duel(event, gamepad),
            (Screen::Practice(practice), _) => {
                practice.update(cx, Some(event));
                None
            }
            (_, KeyEvent::Press { key: Key::Esc, .. }) => Some(Command::Back),
            (_, KeyEvent::Press { key, repeat: false }) if is_help(key) => Some(Command::ShowHelp),
            (Screen::Replay(player, _), KeyEvent::Press { key, .. }) => match key.us_char() {
                _ if key == Key::Tab => Some(Command::ShowCharts),
                Some('s') => Some(Command::ShowCharts),
                Some('l') => Some(Command::ShareReplay),
                Some('f') => Some(Command::SaveReplay),
                _ => player.command_for(key).map(Command::Replay),
            },
            _ => None,
        };
        if let Some(command) = command {
            self.press(command);
        }
    }

    /// Whether a binding does anything on the screen in view. On a list, all are of interest.
    pub fn works(&self, binding: Binding) -> bool {
        let room = self.session().and_then(|it| it.room());
        let (rules, own): (_, &[_]) = match self.top() {
            Screen::Solo(game, _) => (game.well().rules(), &[Binding::Pause, Binding::Retry]),
            Screen::Duel(duel) => (&duel.setup().settings.rules, &[Binding::Pause]),
            Screen::Practice(practice) => (practice.well().rules(), &[Binding::Retry]),
            Screen::Server if let Some(room) = room => (&room.rules, &[]),
            _ => return true,
        };
        let is_in_room = matches!(self.top(), Screen::Server);
        match binding {
            Binding::Act(Action::Hold) => rules.has_hold(),
            Binding::Act(Action::HalfTurn) => rules.has_half_turn(),
            Binding::Act(_) | Binding::Help => true,
            Binding::Chat => is_in_room && !self.is_live(),
            Binding::Targeting | Binding::NextSeat => {
                is_in_room && room.is_some_and(|it| it.options.is_for_battles())
            }
            Binding::Pause | Binding::Retry => own.contains(&binding),
        }
    }

    pub(super) fn open_help(&mut self) {
        let keys = match self.top() {
            Screen::Replay(..) => replay_keys(&self.model, self.can_share_replay()),
            Screen::Duel(duel) if duel.setup().bot.is_none() => {
                keys_of_two(&self.model, |binding| self.works(binding))
            }
            _ => game_keys(&self.model, |binding| self.works(binding)),
        };
        self.open(Dialog::info(say!(help), Vec::new(), keys));
    }
}
