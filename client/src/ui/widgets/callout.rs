//! Calls out the latest clear, beside the well.

use minoduel_shared::engine::{Lock, Spin, Well};
use ratatui::style::Style;

use crate::ui::{canvas::Canvas, theme::Theme};

const SHOWN_TICKS: u32 = 120;
/// For this long the words are in reverse, to catch the corner of the eye.
const LOUD_TICKS: u32 = 18;

pub fn draw(canvas: &mut Canvas, well: &Well, live: bool) {
    let Some(lock) = well.last_feat().filter(|lock| well.tick() - lock.tick < SHOWN_TICKS) else {
        return;
    };
    let loud =
        live && well.tick() - lock.tick < LOUD_TICKS && (lock.sent > 0 || lock.spin != Spin::None);
    let mut lines = lines(lock, canvas.theme);
    // Where there is little room, the lines sent matter more than how they came about.
    while lines.len() > canvas.height.max(1) as usize {
        lines.remove(lines.len() - 2);
    }
    for (y, (text, style)) in (0..).zip(lines) {
        canvas.text(0, y, &text, if loud { style.reversed() } else { style });
    }
}

/// Each fits eight columns.
fn lines(lock: &Lock, theme: &Theme) -> Vec<(String, Style)> {
    let (piece, mut lines) = (lock.position.piece, Vec::new());
    let mut say = |when: bool, text: String, style| lines.extend(when.then_some((text, style)));
    let spun = lock.spin != Spin::None;
    say(lock.spin == Spin::Mini, "MINI".into(), theme.piece(piece));
    say(spun, format!("{}-SPIN", piece.letter()), theme.piece(piece));
    if let Some(clear) = lock.clear {
        let name = ["SINGLE", "DOUBLE", "TRIPLE", "QUAD"][(clear.lines as usize - 1).min(3)];
        say(
            true,
            name.into(),
            if spun || clear.lines >= 4 { theme.piece(piece) } else { theme.text },
        );
        let chain = clear.back_to_back.unwrap_or(0);
        say(chain > 0, format!("B2B x{}", chain.min(999)), theme.warn);
        say(clear.combo > 0, format!("{} COMBO", clear.combo.min(99)), theme.accent);
        say(clear.all_clear, "ALL".into(), theme.good);
        say(clear.all_clear, "CLEAR".into(), theme.good);
    }
    say(lock.sent > 0, format!("+{} SENT", lock.sent.min(99)), theme.bad);
    lines
}
