//! Any dialog, by its layout.

mod charts;
mod form;
mod info;

use minoduel_frontend::{
    app::view::{DialogView, Input, Layout},
    input::Key,
};
use minoduel_words::say;

use super::context::Context;
use crate::ui::{
    canvas::{Area, Canvas, width_of, wrap},
    widgets::{list, page, side_panel},
};

const PROMPT_WIDTH: i32 = 56;
/// Of a menu's words, where they are not to cover the person's own board.
const NARROW: i32 = 34;

pub fn fills_screen(view: &DialogView) -> bool {
    view.board.is_some() || view.layout == Layout::Info && view.keys.is_empty()
}

/// A match does not stop for a menu, so that keeps to the space `between_boards`.
pub fn draw(canvas: &mut Canvas, cx: &Context, view: &DialogView, between_boards: Option<Area>) {
    match view.layout {
        Layout::Menu => menu(canvas, cx, view, between_boards),
        Layout::Prompt => prompt(canvas, cx, view),
        Layout::Form => form::draw(canvas, cx, view),
        Layout::Info if let Some(charts) = &view.charts => {
            charts::draw(canvas, &view.title, charts)
        }
        Layout::Info if view.keys.is_empty() => info::draw(canvas, view),
        Layout::Info => info::draw_keys(canvas, view),
    }
}

fn menu(canvas: &mut Canvas, cx: &Context, view: &DialogView, between_boards: Option<Area>) {
    let (theme, whole) =
        (canvas.theme, Area { x: 0, y: 0, width: canvas.width, height: canvas.height });
    let rows: Vec<_> = view
        .buttons
        .iter()
        .map(|it| (it.label.clone(), it.key.map(Key::label).unwrap_or_default()))
        .collect();
    let widths = rows.iter().map(|(label, key)| width_of(label) + width_of(key) + 5);
    let most = if between_boards.is_some() { NARROW } else { whole.width - 6 };
    let text_widths = view.lines.iter().map(|line| width_of(&line.text).min(most));
    let width = widths.chain(text_widths).fold((width_of(&view.title) + 2).max(14), i32::max);
    let mut text: Vec<_> = view.lines.iter().flat_map(|line| wrap(&line.text, width)).collect();
    text.truncate((whole.height - 3 - rows.len().min(4) as i32).max(0) as usize);
    let top = text.len() as i32 + i32::from(!text.is_empty());
    let mut place = canvas.within(match between_boards {
        Some(area) if width + 4 <= area.width => area,
        Some(_) => Area { x: (whole.width / 2).min(whole.width - width - 4).max(0), ..whole },
        None => whole,
    });
    let mut inside = page::popup(&mut place, &view.title, width, top + rows.len() as i32);
    (0..).zip(&text).for_each(|(y, line)| _ = inside.text(0, y, line, theme.text));
    list::draw(&mut inside.part(0, top, width, inside.height), cx.controls.dialog.cursor, &rows);
}

fn prompt(canvas: &mut Canvas, cx: &Context, view: &DialogView) {
    let (Some(field), Some(typing), Some(button)) =
        (view.fields().next(), &cx.controls.dialog.typing, view.buttons.first())
    else {
        return;
    };
    let rows =
        view.lines.iter().chain(&view.message).map(|line| wrap(&line.text, PROMPT_WIDTH).len());
    let rows = rows.sum::<usize>() as i32 + i32::from(view.message.is_none());
    let mut inside = page::popup(canvas, &view.title, PROMPT_WIDTH, rows + 2);
    let y = side_panel::lines(&mut inside, 0, &view.lines);
    let typing = if field.input == Input::Password { &typing.masked() } else { typing };
    typing.draw(&mut inside.part(0, y, PROMPT_WIDTH, 1), &format!("{}:", field.label));
    side_panel::lines(&mut inside, y + 1, view.message.as_slice());
    page::hints(
        &mut inside.part(0, rows + 1, PROMPT_WIDTH, 1),
        &[("Enter", &button.label.to_lowercase()), ("Esc", say!(hint_back))],
    );
}
