//! The end of a battle's round, in place of its small boards.

use minoduel_frontend::view::ResultView;
use minoduel_words::say;

use crate::ui::{
    canvas::{Canvas, shortened},
    widgets::page,
};

const WIDTH: i32 = 44;
const COLUMN: i32 = 5;

pub fn draw(middle: &mut Canvas, result: &ResultView) {
    let (theme, gap) = (middle.theme, i32::from(middle.height >= 20));
    middle.clear();
    let height = middle.height.min(result.rows.len() as i32 + 13);
    let mut panel = middle.centre(WIDTH.min(middle.width - 2), height);
    let mut y = panel.centred_paragraph(gap, &result.headline.text, theme.style(&result.headline));
    if !result.score.is_empty() {
        y = panel.centred_paragraph(y, &result.score, theme.strong);
    }
    if gap > 0
        && let Some(reason) = result.reason.as_ref()
    {
        y = panel.centred_paragraph(y, reason, theme.dim);
    }
    let hints = page::pairs(&result.hints[if gap > 0 { 0 } else { result.hints.len() - 1 }..]);
    let lines: Vec<_> = result
        .next
        .iter()
        .chain(&result.enter_hint)
        .map(|it| (it.text.as_str(), theme.style(it)))
        .collect();
    let foot = page::hints_at_foot(&mut panel, &hints) - lines.len() as i32;
    (foot..).zip(lines).for_each(|(y, (line, style))| panel.centred(y, line, style));
    table(&mut panel.part(0, y + gap, panel.width, foot - y - 2 * gap), result);
}

/// The best, and in the last row the person if they are further down.
fn table(canvas: &mut Canvas, result: &ResultView) {
    let (theme, room) = (canvas.theme, (canvas.height - 1).max(1) as usize);
    let own = result.rows.iter().skip(room).find(|row| row.label.highlighted);
    let rows = result.rows.iter().take(room - usize::from(own.is_some())).chain(own);
    let name_width = canvas.width - COLUMN * result.columns.len() as i32;
    let mut values = |y, values: &[String], style| {
        for (index, value) in (0..).zip(values) {
            canvas.part(name_width + index * COLUMN, y, COLUMN, 1).right(0, value, style);
        }
    };
    values(0, &result.columns, theme.dim);
    (1..).zip(rows.clone()).for_each(|(y, row)| values(y, &row.values, theme.text));
    if result.rows.len() > room {
        canvas.text(0, 0, &say!(rows_shown, shown = room, total = result.rows.len()), theme.dim);
    }
    for (y, row) in (1..).zip(rows) {
        canvas.text(0, y, &shortened(&row.label.text, name_width), theme.style(&row.label));
    }
}
