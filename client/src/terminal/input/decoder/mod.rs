//! Cuts a terminal's bytes into reports, wherever the reads end.
//!
//! crossterm's reader would take a split arrow for Esc and an answer for keys, and it throws away
//! the key's place on the keyboard.

mod keys;

use std::time::Duration;

use minoduel_frontend::input::Key;

use super::report::{KeyReport, Report, Stroke};

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long an ESC waits to be the start of something. No other key waits at all.
const ESC_TIMEOUT: Duration = Duration::from_millis(50);
/// How long a sequence waits for its next byte before it is dropped.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(1);
const PASTE_TIMEOUT: Duration = Duration::from_secs(5);
/// Of a longer paste or answer only the start is kept. No field accepts this much.
const MAX_PENDING: usize = 32 * 1024;

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence.
    pending: Vec<u8>,
    /// Whether the last byte was an ESC that has been taken for the key.
    has_given_up_on_esc: bool,
}

/// How many bytes a whole sequence has, and what it means, if anything.
type Decoded = (usize, Option<Report>);

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Report> {
        // Nobody types two keys in one instant, so this is the rest of a sequence, come very late.
        if std::mem::take(&mut self.has_given_up_on_esc)
            && matches!(bytes, [b'[' | b']' | b'O', _, ..])
        {
            self.pending.push(ESC);
        }
        self.pending.extend(bytes);
        let (mut reports, mut used) = (Vec::new(), 0);
        while let Some((length, report)) = decode(&self.pending[used..]) {
            used += length;
            reports.extend(report);
        }
        self.pending.drain(..used);
        if self.pending.len() > MAX_PENDING + PASTE_END.len() {
            self.pending.drain(MAX_PENDING..self.pending.len() - PASTE_END.len());
        }
        reports
    }

    /// After how much silence to call [`Decoder::give_up`].
    pub fn timeout(&self) -> Option<Duration> {
        match &self.pending[..] {
            [] => None,
            [ESC] | [ESC, ESC] => Some(ESC_TIMEOUT),
            paste if paste.starts_with(PASTE_START) => Some(PASTE_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    pub fn give_up(&mut self) -> Vec<Report> {
        let pending = std::mem::take(&mut self.pending);
        self.has_given_up_on_esc = pending.iter().all(|&byte| byte == ESC);
        if self.has_given_up_on_esc { pending.iter().map(|_| esc()).collect() } else { Vec::new() }
    }
}

fn esc() -> Report {
    Report::Key(KeyReport::new(Key::Esc, Stroke::Tap))
}

/// Gives `None` if more bytes are needed.
fn decode(bytes: &[u8]) -> Option<Decoded> {
    let after = |skipped, (length, report): Decoded| (skipped + length, report);
    match *bytes {
        [] | [ESC] | [ESC, ESC] | [ESC, b']' | b'P' | b'_'] => None,
        _ if bytes.starts_with(PASTE_START) => paste(&bytes[PASTE_START.len()..]),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', ..] => {
            Some((4, keys::linux_function_key(*bytes.get(3)?).map(Report::Key)))
        }
        // A mouse report, left switched on by another program.
        [ESC, b'[', b'M', ..] => bytes.get(5).map(|_| (6, None)),
        [ESC, introducer @ (b'[' | b'O'), ref rest @ ..] => {
            Some(after(2, sequence(introducer, rest)?))
        }
        [ESC, b']', b'0'..=b'9', ..]
        | [ESC, b'P', b'0'..=b'9' | b'>' | b'!' | b'$' | b'+' | b'=', ..]
        | [ESC, b'_', b'G', ..] => Some(after(2, answer(&bytes[2..])?)),
        // The end of an answer whose start has been given up on.
        [ESC, b'\\', ..] => Some((2, None)),
        // Alt puts an ESC in front of a key, which is the same key to the game.
        [ESC, ESC, b'[' | b'O', ..] => Some((1, None)),
        [ESC, ESC, ..] => Some((1, Some(esc()))),
        [ESC, ..] => Some((1, None)),
        _ => character(bytes),
    }
}

fn character(bytes: &[u8]) -> Option<Decoded> {
    let start = &bytes[..bytes.len().min(char::MAX_LEN_UTF8)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(letter) => Some((letter.len_utf8(), keys::plain(letter).map(Report::Key))),
        None => Some((str::from_utf8(start).err()?.error_len()?, None)),
    }
}

/// What follows `ESC [` or `ESC O`: parameters, and then one final byte.
fn sequence(introducer: u8, bytes: &[u8]) -> Option<Decoded> {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // rxvt ends a key with `$` for Shift, which is no final byte anywhere else.
    let end = match bytes.get(digits)? {
        b'$' => digits,
        _ => bytes.iter().position(|byte| !(b' '..=b'?').contains(byte))?,
    };
    let report = match (introducer, str::from_utf8(&bytes[..end]).ok()?, bytes[end]) {
        (.., ..b' ' | 0x7f..) => return Some((end, None)),
        (b'[', "", b'O') => Some(Report::FocusLost),
        (_, parameters, last) => keys::escaped(introducer, parameters, last).map(Report::Key),
    };
    Some((end + 1, report))
}

fn paste(bytes: &[u8]) -> Option<Decoded> {
    let end = bytes.windows(PASTE_END.len()).position(|window| window == PASTE_END)?;
    let text = String::from_utf8_lossy(&bytes[..end.min(MAX_PENDING - PASTE_START.len())]);
    Some((PASTE_START.len() + end + PASTE_END.len(), Some(Report::Paste(text.into_owned()))))
}

/// A string in which the terminal answers a question. Any other control byte breaks it off.
fn answer(bytes: &[u8]) -> Option<Decoded> {
    let end = bytes.iter().position(u8::is_ascii_control)?;
    let length = match bytes[end..] {
        [ESC] => return None,
        [ESC, b'\\', ..] => end + 2,
        [BEL, ..] => end + 1,
        _ => return Some((end, None)),
    };
    Some((length, str::from_utf8(&bytes[..end]).ok().and_then(background)))
}

/// Reads `11;rgb:RRRR/GGGG/BBBB`, in which a part has one to four digits.
fn background(answer: &str) -> Option<Report> {
    let (_, colour) = answer.strip_prefix("11;rgb")?.split_once(':')?;
    let share = |hex: &str| {
        Some(f64::from(u16::from_str_radix(hex, 16).ok()?) / (16f64.powi(hex.len() as i32) - 1.0))
    };
    let parts = colour.split('/').zip([0.3, 0.59, 0.11]);
    let luma: Option<f64> = parts.map(|(hex, weight)| Some(share(hex)? * weight)).sum();
    Some(Report::Background { is_light: luma? > 0.5 })
}
