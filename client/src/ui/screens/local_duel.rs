//! A duel that needs no server.

use minoduel_frontend::{
    local_duel::{DuelView, Panel},
    view::{Hint, Text},
};
use minoduel_words::say;

use super::context::Context;
use crate::ui::{
    canvas::{Area, Canvas},
    widgets::{duel_result, match_layout, page},
};

const KEYS_ROWS: i32 = 5;

/// Returns the space between the boards.
pub fn draw(canvas: &mut Canvas, cx: &Context, view: &DuelView) -> Option<Area> {
    let spaces = match_layout::draw(canvas, cx.effects, &view.game)?;
    let mut middle = canvas.within(spaces.middle);
    match &view.panel {
        Some(Panel::Ready(terms, hints)) => {
            // The second player's keys stay in view below it.
            let kept = if view.is_for_two && middle.height >= 20 { KEYS_ROWS } else { 0 };
            let mut middle = middle.part(0, 0, middle.width, middle.height - kept);
            let free = panel(&mut middle, view.title, terms, say!(start_match), hints);
            // Two people have had a dialog about it.
            if !view.is_for_two
                && let Some(note) = cx.no_releases_note(free.width, free.height)
            {
                let mut place = middle.within(free);
                place.centred_paragraph(0, &note, place.theme.warn);
            }
        }
        Some(Panel::Paused(hints)) => {
            _ = panel(&mut middle, say!(paused), &[], say!(resume), hints)
        }
        Some(Panel::Result(result)) => duel_result::draw(&mut middle, result),
        None => {}
    }
    if let Some(status) = &view.status {
        let style = canvas.theme.style(status);
        page::toast(&mut canvas.within(spaces.status), &status.text, style);
    }
    Some(spaces.middle)
}

/// `enter` is what that key does. Returns the space that is left.
fn panel(middle: &mut Canvas, title: &str, lines: &[Text], enter: &str, hints: &[Hint]) -> Area {
    let (theme, gap) = (middle.theme, i32::from(middle.height >= 15));
    middle.clear();
    let (x, width) = ((middle.width - duel_result::WIDTH).max(0) / 2, duel_result::WIDTH);
    let mut panel = middle.part(x, 0, width, middle.height);
    let mut y = panel.centred_paragraph(gap, title, theme.accent.bold()) + gap;
    y = panel.centred_paragraph(y, &say!(enter_does, action = enter), theme.strong) + gap;
    for line in lines {
        y = panel.centred_paragraph(y, &line.text, theme.style(line)) + gap;
    }
    let foot = page::hints_at_foot(&mut panel, &page::pairs(hints));
    Area { x, y, width, height: foot - y }
}
