//! A solo game, with its stats or its result beside it.

use minoduel_frontend::{
    input::Cursor,
    solo::{RunResult, SoloView},
    view::{Text, Tone},
};
use minoduel_words::say;

use super::context::Context;
use crate::ui::{
    canvas::{Canvas, width_of, wrap},
    widgets::{chart, list, page, player_panel, side_panel},
};

/// The least for a result's chart, with its title.
const MIN_CHART_ROWS: i32 = 3;
const MAX_CHART_ROWS: i32 = 9;

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &SoloView, selected: usize) {
    let Some(canvas) = &mut side_panel::beside(canvas, cx.effects, &view.board) else { return };
    let (theme, gap) = (canvas.theme, i32::from(canvas.height >= 20));

    let rows: Vec<_> = view.menu.iter().map(|item| (item.1.to_owned(), String::new())).collect();
    let notes =
        view.warning.iter().map(|it| Text::new(it, Tone::Warning)).chain(view.finesse.clone());
    let (notes, count): (Vec<_>, _) = (notes.collect(), rows.len() as i32);
    let y = match &view.result {
        Some(result) => {
            // In a narrow panel it takes the title's place.
            let (headline, style) = (&view.headline.text, theme.style(&view.headline));
            if canvas.right(0, headline, style) > width_of(&view.mode) {
                canvas.text(0, 0, &view.mode, theme.accent.bold());
            }
            let notes_rows =
                notes.iter().map(|it| wrap(&it.text, canvas.width).len() as i32).sum::<i32>();
            draw_result(canvas, 1 + gap, result, count + notes_rows + 1) + gap
        }
        None => {
            canvas.text(0, 0, &view.mode, theme.accent.bold());
            player_panel::stats(
                &mut canvas.part(0, 0, 26, canvas.height),
                1 + gap,
                &view.stats,
                theme.strong,
            );
            let below_stats = 1 + 2 * gap + view.stats.len() as i32;
            canvas.paragraph(below_stats, &view.headline.text, theme.style(&view.headline)) + gap
        }
    };
    list::draw(
        &mut canvas.part(0, y, 26, count.min(canvas.height - 1 - y)),
        Cursor::at(selected),
        &rows,
    );
    side_panel::lines(&mut canvas.part(0, 0, canvas.width, canvas.height - 1), y + count, &notes);
    page::hints(&mut canvas.part(0, canvas.height - 1, canvas.width, 1), &page::pairs(&view.hints));
}

/// Leaves the `kept` rows at the foot, if it can. Returns the row after it.
fn draw_result(canvas: &mut Canvas, top: i32, result: &RunResult, kept: i32) -> i32 {
    let (theme, half) = (canvas.theme, canvas.width / 2 - 2);
    let has_splits = !result.splits.is_empty() && half >= 16;
    player_panel::stats(
        &mut canvas.part(0, 0, if has_splits { half } else { 26 }, canvas.height),
        top,
        &result.stats,
        theme.strong,
    );
    let mut right = canvas.part(half + 2, top, canvas.width, canvas.height);
    if has_splits {
        right.text(0, 0, say!(stat_lines), theme.dim);
        right.right(0, say!(stat_time), theme.dim);
        for (y, (lines, time)) in (1..).zip(&result.splits) {
            right.text(0, y, &lines.to_string(), theme.dim);
            right.right(y, &time.text, theme.style(time));
        }
    }
    let y = top + result.stats.len() as i32;
    let rows = (canvas.height - kept - y - 1).min(MAX_CHART_ROWS);
    if rows < MIN_CHART_ROWS {
        return y;
    }
    chart::titled(&mut canvas.part(0, y, canvas.width, rows), &result.chart);
    y + rows
}
