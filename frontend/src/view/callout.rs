//! The name of the latest clear or spin.

use minoduel_shared::engine::{Spin, Well};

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
    let mut say = |when: bool, text: String, tone| {
        lines.extend(when.then_some(Text { text, tone, highlighted }))
    };
    say(lock.spin == Spin::Mini, "MINI".into(), Tone::Piece(piece));
    say(spun, format!("{}-SPIN", piece.letter()), Tone::Piece(piece));
    if let Some(clear) = lock.clear {
        say(
            true,
            wording::clear(clear.lines).to_uppercase(),
            if spun || clear.lines >= 4 { Tone::Piece(piece) } else { Tone::Plain },
        );
        let chain = clear.back_to_back.unwrap_or(0);
        say(chain > 0, format!("B2B x{}", chain.min(999)), Tone::Warning);
        say(clear.combo > 0, format!("{} COMBO", clear.combo.min(99)), Tone::Accent);
        say(clear.all_clear, "ALL".into(), Tone::Good);
        say(clear.all_clear, "CLEAR".into(), Tone::Good);
    }
    say(lock.sent > 0, format!("+{} SENT", lock.sent.min(99)), Tone::Bad);
    lines
}
