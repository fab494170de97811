//! Whose a key is, and the keys that are nobody's.

use minoduel_shared::{Time, versus::Seat};
use minoduel_words::say;

use super::{Command, LocalDuel, Phase};
use crate::{
    Context,
    input::{Binding, Key, KeyEvent, RESULT_GUARD},
    solo::Showing,
    view::Hint,
};

/// The number of each seat's gamepad. The first that is used takes the first seat.
#[derive(Default)]
pub(super) struct Gamepads([Option<usize>; 2]);

impl Gamepads {
    fn seat_of(&mut self, gamepad: usize) -> Option<Seat> {
        let having = |wanted| Seat::BOTH.into_iter().find(|&seat| self.0[seat] == wanted);
        let seat = having(Some(gamepad)).or(having(None))?;
        self.0[seat] = Some(gamepad);
        Some(seat)
    }
}

impl LocalDuel {
    /// Whether a key is a move on either board.
    pub fn plays(&self, cx: Context, key: Key) -> bool {
        self.setup.people().any(|seat| self.is_move_of(cx, seat, key))
    }

    fn is_move_of(&self, cx: Context, seat: Seat, key: Key) -> bool {
        cx.with_controls(self.setup.controls(seat)).input.keymap.plays(key)
    }

    pub(super) fn is_meant_for(
        &mut self,
        cx: Context,
        seat: Seat,
        event: KeyEvent,
        gamepad: Option<usize>,
    ) -> bool {
        match (event, gamepad) {
            _ if self.bot.is_some() => true,
            (KeyEvent::Press { key, .. }, _) if !self.is_move_of(cx, seat, key) => false,
            (KeyEvent::Press { .. }, Some(gamepad)) => self.gamepads.seat_of(gamepad) == Some(seat),
            (_, Some(gamepad)) => self.gamepads.0[seat] == Some(gamepad),
            (_, None) => true,
        }
    }

    /// Frees its seat for the next gamepad that is used.
    pub fn unplug(&mut self, gamepad: usize) {
        self.gamepads.0.iter_mut().for_each(|each| _ = each.take_if(|it| *it == gamepad));
    }

    pub(super) fn guard_end(&self) -> Option<Time> {
        if let Phase::Over { at, .. } = self.phase { Some(at + RESULT_GUARD) } else { None }
    }

    pub fn ignores_keys(&self, now: Time) -> bool {
        self.guard_end().is_some_and(|end| now < end)
    }

    /// The letters that work now, with what each does. One that is somebody's move does not.
    fn letters(&self, cx: Context) -> Vec<(char, &'static str, Command)> {
        let mut letters = match self.phase {
            Phase::Ready(_) => vec![('o', say!(hint_options), Command::ShowSetup)],
            Phase::Over { .. } => vec![
                ('m', say!(hint_review), Command::Show(Showing::Review)),
                ('r', say!(hint_replay), Command::Show(Showing::Replay)),
                ('s', say!(hint_charts), Command::Show(Showing::Charts)),
            ],
            _ => Vec::new(),
        };
        letters.retain(|&(letter, ..)| !self.plays(cx, Key::Char(letter)));
        letters
    }

    pub(super) fn hints(&self, cx: Context) -> Vec<Hint> {
        let letters = self.letters(cx).into_iter();
        let letters = letters.map(|(letter, hint, _)| Hint::new(letter.to_ascii_uppercase(), hint));
        letters.chain([Hint::new("Esc", say!(hint_menu))]).collect()
    }

    /// What a key does that is no move.
    pub fn command_for(&self, cx: Context, key: Key) -> Option<Command> {
        let pauses = cx.input.keymap.lookup(key) == Some(Binding::Pause) && self.is_under_way();
        match key {
            Key::Esc => Some(Command::ShowMenu),
            Key::Enter => Some(Command::Play),
            _ if self.plays(cx, key) => None,
            _ if pauses => Some(if self.is_running() { Command::Pause } else { Command::Play }),
            _ => Some(self.letters(cx).into_iter().find(|it| key.us_char() == Some(it.0))?.2),
        }
    }
}
