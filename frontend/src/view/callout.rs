//! The name of the latest clear or spin.

use minoduel_shared::engine::{Spin, Well};
use minoduel_words::say;

use super::{Text, Tone};
use crate::wording;

const SHOWN_TICKS: u32 = 120;
const HIGHLIGHTED_TICKS: u32 = 18;

/// Lines that each fit eight columns. There are none once it is no longer worth showing.
pub type Callout = Vec<Text>;

pub(super) fn callout(well: &Well, live: bool) -> Callout {
    let lock = well.last_clear_or_spin().filter(|lock| well.tick() - lock.tick < SHOWN_TICKS);
    let Some(lock) = lock else { return Vec::new() };
    let (piece, spun, mut lines) = (lock.position.piece, lock.spin != Spin::None, Vec::new());
    let highlighted =
        live && well.tick() - lock.tick < HIGHLIGHTED_TICKS && (lock.sent > 0 || spun);
    let mut add = |when: bool, text: String, tone| {
        lines.extend(when.then_some(Text { text, tone, highlighted }))
    };
    add(lock.spin == Spin::Mini, say!(callout_mini).into(), Tone::Piece(piece));
    add(spun, say!(callout_spin, piece = piece.letter()), Tone::Piece(piece));
    if let Some(clear) = lock.clear {
        add(
            true,
            wording::clear(clear.lines).to_uppercase(),
            if spun || clear.lines >= 4 { Tone::Piece(piece) } else { Tone::Plain },
        );
        let chain = clear.back_to_back.unwrap_or(0);
        add(chain > 0, format!("B2B x{}", chain.min(999)), Tone::Warning);
        add(clear.combo > 0, say!(callout_combo, count = clear.combo.min(99)), Tone::Accent);
        add(clear.all_clear, say!(callout_perfect).into(), Tone::Good);
        add(clear.all_clear, say!(callout_clear).into(), Tone::Good);
    }
    add(lock.sent > 0, say!(callout_sent, lines = lock.sent.min(99)), Tone::Bad);
    lines
}
