//! What the terminal reports, in the game's own terms.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, ModifierKeyCode};
use minoduel_frontend::input::{Key, KeyEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    /// Ctrl+C.
    Interrupt,
    Resize {
        columns: u16,
        rows: u16,
    },
}

impl Input {
    pub(super) fn of(event: &Event) -> Option<Self> {
        let event = match *event {
            Event::Key(event) => event,
            Event::FocusLost => return Some(Self::Key(KeyEvent::FocusLost)),
            Event::Resize(columns, rows) => return Some(Self::Resize { columns, rows }),
            _ => return None,
        };
        // With Alt too, it is AltGr typing a character.
        let has_control = event.modifiers.intersection(KeyModifiers::CONTROL | KeyModifiers::ALT)
            == KeyModifiers::CONTROL;
        match (event.kind, key(event.code)) {
            (KeyEventKind::Release, key) => Some(Self::Key(KeyEvent::Release(key))),
            (_, key) if has_control => (key.us_char() == Some('c')).then_some(Self::Interrupt),
            (kind, key) => {
                Some(Self::Key(KeyEvent::Press { key, repeat: kind == KeyEventKind::Repeat }))
            }
        }
    }
}

fn key(code: KeyCode) -> Key {
    match code {
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::F(number) => Key::F(number),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => Key::LeftShift,
        KeyCode::Modifier(ModifierKeyCode::RightShift) => Key::RightShift,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => Key::LeftAlt,
        KeyCode::Modifier(ModifierKeyCode::RightAlt) => Key::RightAlt,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        _ => Key::Other,
    }
}
