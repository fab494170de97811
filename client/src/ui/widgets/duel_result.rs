//! A duel's result, between the two final boards.

use minoduel_frontend::view::ResultView;

use super::page;
use crate::ui::canvas::{Canvas, wrap};

pub const WIDTH: i32 = 18;

pub fn draw(middle: &mut Canvas, result: &ResultView) {
    let (theme, gap) = (middle.theme, i32::from(middle.height >= 20));
    middle.clear();
    let mut panel = middle.centre(WIDTH, 23);
    let mut y = panel.centred_paragraph(gap, &result.headline.text, theme.style(&result.headline));
    y = panel.centred_paragraph(y, &result.score, theme.strong);
    if let Some(reason) = &result.reason {
        y = panel.centred_paragraph(y, reason, theme.dim);
    }

    let next = result
        .next
        .iter()
        .chain(&result.enter_hint)
        .map(|line| (line.text.as_str(), theme.style(line)));
    // A low terminal has space only for the way out.
    let hints = page::pairs(&result.hints[if gap > 0 { 0 } else { result.hints.len() - 1 }..]);
    let below = page::hints_at_foot(&mut panel, &hints);
    let lines: Vec<_> = next
        .flat_map(|(text, style)| wrap(text, WIDTH).into_iter().map(move |line| (line, style)))
        .collect();
    let foot = below - lines.len() as i32;
    for (y, (line, style)) in (foot..).zip(&lines) {
        panel.centred(y, line, *style);
    }

    for (y, row) in (y + gap..foot - gap).zip(&result.rows) {
        panel.centred(y, &row.label.text, theme.style(&row.label));
        if let [left, right] = &row.values[..] {
            panel.text(0, y, left, theme.text);
            panel.right(y, right, theme.text);
        }
    }
}
