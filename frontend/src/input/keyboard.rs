//! Plays a board by keys.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::{Action, Controls, Well},
};
use minoduel_words::say;

use super::{Binding, Handling, Key, KeyEvent, Keymap, handling::Handler};

/// For this long, keys that were meant for a match's last piece must not answer its result.
pub const RESULT_GUARD: Duration = Duration::from_secs(1);
const HINT_DURATION: Duration = Duration::from_secs(4);

/// How this person plays.
#[derive(Clone, Copy, Debug)]
pub struct PlayerInput<'a> {
    pub handling: &'a Handling,
    pub keymap: &'a Keymap,
    /// Whether the front end says when a key comes up. If not, each press is a tap.
    pub reports_releases: bool,
    pub pointer: Pointer,
}

/// What the person has besides keys. With a pointer there are buttons, and words name those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    None,
    Mouse,
    Touch,
}

/// A board that is seen but takes no actions, so that keys can be held down before the start.
pub struct Frozen<'a>(pub &'a Well);

impl Controls for Frozen<'_> {
    fn well(&self) -> &Well {
        self.0
    }

    fn act(&mut self, _: Action) -> bool {
        false
    }

    fn takes_keys(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    handler: Handler<Key>,
    /// A letter of a layout that is not known or of an input method, and until when to say so.
    stray: Option<(char, Time)>,
}

impl Keyboard {
    /// Plays `event` on `board`, which has been brought up to now. With none it makes due repeats.
    pub fn update(
        &mut self,
        now: Time,
        input: PlayerInput,
        event: Option<KeyEvent>,
        board: &mut dyn Controls,
    ) {
        let PlayerInput { handling, keymap, reports_releases, .. } = input;
        match event {
            Some(KeyEvent::Press { key, repeat }) => {
                let binding = keymap.lookup(key);
                match binding {
                    Some(Binding::Act(action)) if !reports_releases => {
                        self.handler.tap(now, handling, board, action);
                    }
                    // A repeat may be all that is heard of a direction held since another screen.
                    Some(Binding::Act(action))
                        if !repeat || matches!(action, Action::Left | Action::Right) =>
                    {
                        self.handler.press(now, handling, board, key.normalised(), action);
                    }
                    _ => {}
                }
                if let Key::Char(letter) = key
                    && (is_hangul(letter) || binding.is_none() && key.us_char().is_none())
                {
                    self.stray = Some((letter, now + HINT_DURATION));
                }
            }
            Some(KeyEvent::Release(key)) => {
                self.handler.release(now, handling, board, &key.normalised())
            }
            Some(KeyEvent::FocusLost) => self.release_all(),
            None => self.handler.poll(now, handling, board),
        }
    }

    pub fn release_all(&mut self) {
        self.handler.release_all();
    }

    pub fn deadline(&self) -> Option<Time> {
        self.handler.deadline()
    }

    pub fn layout_hint(&self, now: Time) -> Option<String> {
        let (letter, _) = self.stray.filter(|&(_, until)| now < until)?;
        Some(match is_hangul(letter) {
            true => say!(korean_input_is_on).to_owned(),
            false => {
                say!(letter_not_bound, letter)
            }
        })
    }
}

/// Its letters, in either block, and its syllables.
fn is_hangul(letter: char) -> bool {
    matches!(letter, '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7a3}')
}
