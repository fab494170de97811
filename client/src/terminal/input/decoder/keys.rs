//! Which key a character or an escape sequence stands for: in xterm's spellings, rxvt's, the Linux
//! console's and those of the kitty keyboard protocol.

use minoduel_frontend::input::Key;

use crate::terminal::input::report::{KeyReport, Stroke};

const SHIFT: u32 = 1;
const CTRL: u32 = 4;
/// Super and Hyper. What is pressed with these is for the system.
const SYSTEM: u32 = 8 | 16;
const CAPS_LOCK: u32 = 64;

/// The kitty protocol numbers the keys that type nothing in Unicode's private use area.
const F13: u32 = 57376;
const KEYPAD_0: u32 = 57399;
const KEYPAD_CHARACTERS: &str = "0123456789./*-+\r=,";
const KEYPAD_LEFT: u32 = 57417;
const KEYPAD_KEYS: [Key; 10] = {
    use Key::*;
    [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete]
};

/// A key that is sent as its own character, or with Ctrl as a control character.
pub fn plain(letter: char) -> Option<KeyReport> {
    let with_ctrl =
        |letter| KeyReport { has_ctrl: true, ..KeyReport::new(Key::Char(letter), Stroke::Tap) };
    Some(match (letter, numbered(letter.into())) {
        // A terminal that has only part of the kitty protocol sends these a release.
        (' '..='~', key) => KeyReport::new(key?, Stroke::Press),
        (_, Some(key)) => KeyReport::new(key, Stroke::Tap),
        ('\0', _) => with_ctrl(' '),
        ('\x01'..='\x1a', _) => with_ctrl(char::from(letter as u8 | 0x60)),
        _ => return None,
    })
}

pub fn linux_function_key(letter: u8) -> Option<KeyReport> {
    (b'A'..=b'E').contains(&letter).then(|| KeyReport::new(Key::F(letter - b'A' + 1), Stroke::Tap))
}

/// `ESC introducer code:shifted:base;modifiers:event last`, where any number may be missing.
pub fn escaped(introducer: u8, parameters: &str, last: u8) -> Option<KeyReport> {
    if !parameters.bytes().all(|byte| matches!(byte, b'0'..=b';')) {
        return None;
    }
    let number = |field: usize, part: usize| -> Option<u32> {
        parameters.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    };
    let key = match (introducer, last, number(0, 0)) {
        (b'[', b'u', code) => numbered(code?)?,
        // xterm's modifyOtherKeys.
        (b'[', b'~', Some(27)) => numbered(number(2, 0)?)?,
        (b'[', b'~' | b'$' | b'^' | b'@', code) => before_tilde(code?)?,
        // It is as likely to say where the cursor is.
        (b'[', b'R', _) => return None,
        (b'O', b'M', _) => Key::Enter,
        (b'O', ..) | (.., None | Some(1)) => by_letter(last)?,
        _ => return None,
    };
    let modifiers = number(1, 0).unwrap_or(1).saturating_sub(1);
    let stroke = match number(1, 1) {
        Some(3) => Stroke::Release,
        _ if modifiers & SYSTEM != 0 => return None,
        Some(2) => Stroke::Repeat,
        _ => Stroke::Press,
    };
    let is_capital = (modifiers & SHIFT != 0) != (modifiers & CAPS_LOCK != 0);
    let shifted = match (key, number(0, 1).and_then(char::from_u32)) {
        (_, Some(sign)) if !sign.is_alphabetic() => Some(sign),
        (Key::Char(letter), given) if letter.is_lowercase() => {
            if is_capital {
                given.or(letter.to_uppercase().next())
            } else {
                None
            }
        }
        (_, given) => given,
    };
    let base = number(0, 2).and_then(char::from_u32);
    Some(KeyReport { key, stroke, has_ctrl: modifiers & CTRL != 0, shifted, base })
}

fn numbered(code: u32) -> Option<Key> {
    Some(match code {
        9 => Key::Tab,
        13 => Key::Enter,
        27 => Key::Esc,
        8 | 127 => Key::Backspace,
        F13..=57387 => Key::F((code - F13) as u8 + 13),
        KEYPAD_0..KEYPAD_LEFT => {
            numbered(KEYPAD_CHARACTERS.as_bytes()[(code - KEYPAD_0) as usize].into())?
        }
        KEYPAD_LEFT..=57426 => KEYPAD_KEYS[(code - KEYPAD_LEFT) as usize],
        57441 => Key::LeftShift,
        57442 => Key::LeftCtrl,
        57443 => Key::LeftAlt,
        57447 => Key::RightShift,
        57448 => Key::RightCtrl,
        57449 => Key::RightAlt,
        0xe000..=0xf8ff => Key::Other,
        _ => Key::Char(char::from_u32(code).filter(|letter| !letter.is_control())?),
    })
}

fn before_tilde(code: u32) -> Option<Key> {
    const F_KEYS: [u32; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match code {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => Key::F(F_KEYS.iter().position(|&each| each == code)? as u8 + 1),
    })
}

/// rxvt has small letters for arrows with Shift or Ctrl.
fn by_letter(last: u8) -> Option<Key> {
    Some(match last {
        b'A' | b'a' => Key::Up,
        b'B' | b'b' => Key::Down,
        b'C' | b'c' => Key::Right,
        b'D' | b'd' => Key::Left,
        b'H' => Key::Home,
        b'F' => Key::End,
        b'P'..=b'S' => Key::F(last - b'P' + 1),
        b'Z' => Key::Tab,
        _ => return None,
    })
}
