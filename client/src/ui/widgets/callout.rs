//! Calls out the latest clear, beside the well.

use minoduel_shared::{
    commentary::{self, Callout, Tone},
    engine::Well,
};

use crate::ui::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, well: &Well, live: bool) {
    let Some(Callout { mut lines, loud }) = commentary::callout(well) else { return };
    // Where there is little room, the lines sent matter more than how they came about.
    while lines.len() > canvas.height.max(1) as usize {
        lines.remove(lines.len() - 2);
    }
    let theme = canvas.theme;
    for (y, (text, tone)) in (0..).zip(lines) {
        let style = match tone {
            Tone::Plain => theme.text,
            Tone::Piece(piece) => theme.piece(piece),
            Tone::Chain => theme.warn,
            Tone::Combo => theme.accent,
            Tone::AllClear => theme.good,
            Tone::Attack => theme.bad,
        };
        canvas.text(0, y, &text, if loud && live { style.reversed() } else { style });
    }
}
