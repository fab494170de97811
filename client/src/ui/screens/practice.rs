//! Practice, a drill or the lesson.

use minoduel_frontend::{
    input::Source,
    practice::PracticeView,
    view::{Prominence, Stat},
};
use minoduel_words::say;

use super::context::Context;
use crate::ui::{
    canvas::Canvas,
    widgets::{page, side_panel},
};

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &PracticeView) {
    let Some(mut canvas) = side_panel::beside(canvas, cx.effects, &view.board) else { return };
    let (theme, gap) = (canvas.theme, i32::from(canvas.height >= 20));
    canvas.text(0, 0, &view.title, theme.accent.bold());
    let stats: Vec<_> =
        view.stats.iter().map(|Stat { label, value, .. }| format!("{label} {value}")).collect();
    canvas.text(0, 1, &stats.join("  "), theme.dim);
    // In the editor every key is a tool, and Esc has no menu.
    let mut offers: Vec<_> = view.offers.iter().collect();
    offers.retain(|it| view.is_editing || it.prominence != Prominence::Folded);
    let esc = if view.is_editing { say!(hint_done) } else { say!(hint_more) };
    let foot = page::hints_at_foot(&mut canvas, &[("Esc", esc)]);
    let offers_top = foot - gap * (offers.len().min(8) as i32 / 2 + 2);
    let top = if stats.is_empty() { 1 + gap } else { 2 + gap };
    let mut y =
        side_panel::lines(&mut canvas.part(0, 0, canvas.width, offers_top), top, &view.lines) + gap;
    for &binding in &view.controls {
        let after =
            canvas.text(0, y, &cx.keymap.labels(Source::Keyboard, binding), theme.accent.bold());
        canvas.text(after.max(6) + 2, y, binding.description(), theme.text);
        y += 1;
    }
    let offers_top = if gap > 0 { offers_top } else { y };
    side_panel::offers(&mut canvas.part(0, 0, canvas.width, foot), offers_top, &offers);
}
