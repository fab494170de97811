//! A form: in a popup, or on the whole screen beside a board to try it on.

use minoduel_frontend::{
    app::view::{DialogView, Field, Input, TrialBoard},
    view::{Text, Tone},
};

use crate::ui::{
    canvas::Canvas,
    controls::{FormRow, form_rows},
    screens::context::Context,
    size::Size,
    widgets::{
        list::{self, adjustable},
        page, player_panel, side_panel,
    },
};

const WIDTH: i32 = 52;

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &DialogView, reminder: Option<&str>) {
    if let Some(trial) = &view.board {
        return draw_beside(canvas, cx, view, trial);
    }
    let height = (form_rows(view).len() as i32 + 4).min(20);
    draw_rows(&mut page::popup(canvas, &view.title, WIDTH, height), cx, view);
    if let Some(reminder) = reminder {
        let warn = canvas.theme.warn;
        page::toast(&mut canvas.part(0, canvas.height - 1, canvas.width, 1), reminder, warn);
    }
}

fn draw_beside(canvas: &mut Canvas, cx: &Context, view: &DialogView, trial: &TrialBoard) {
    let (theme, size) = (canvas.theme, Size::fitting(canvas, 1, 30));
    let (board_width, height) = size.map_or((0, canvas.height), |size| size.needs(1));
    let width = (canvas.width - board_width).min(48);
    let mut canvas = canvas.centre(width + board_width, height.max(canvas.height.min(24)));
    if let Some(size) = size {
        let mut board = canvas.part(width, 0, board_width, height);
        board.centred(
            0,
            if trial.has_keys { "Tab goes back" } else { "Tab to try it here" },
            theme.accent,
        );
        player_panel::draw(
            &mut board.part(0, 1, board_width, height - 1),
            cx.effects,
            size,
            &trial.board,
        );
    }
    canvas.text(1, 0, &view.title, theme.accent.bold());
    draw_rows(&mut canvas.part(0, 1, width - 1, canvas.height), cx, view);
}

fn value(field: &Field, is_selected: bool) -> String {
    let text =
        [&field.text].into_iter().chain(&field.aside).cloned().collect::<Vec<_>>().join(", ");
    match field.input {
        Input::Number | Input::Slider { .. } | Input::Flag | Input::Choice { .. }
            if is_selected =>
        {
            adjustable(&text)
        }
        _ => text,
    }
}

/// Below the rows are three for what is being typed, a message or some help, and one for the hints.
fn draw_rows(canvas: &mut Canvas, cx: &Context, view: &DialogView) {
    let (rows, at, foot) = (form_rows(view), &cx.controls.dialog, canvas.height - 4);
    let selected = at.cursor.index(rows.len());
    let shown = rows.iter().enumerate().map(|(index, row)| match row {
        FormRow::Field(field) => (field.label.clone(), value(field, index == selected)),
        FormRow::Button(button) => (button.label.clone(), String::new()),
    });
    list::draw(&mut canvas.part(0, 0, canvas.width, foot), at.cursor, &shown.collect::<Vec<_>>());

    let field =
        if let Some(FormRow::Field(field)) = rows.get(selected) { Some(field) } else { None };
    let mut words = canvas.part(1, foot, canvas.width - 1, 3);
    if let (Some(typing), Some(field)) = (&at.typing, field) {
        let units = if field.aside.is_some() { " in ms, or as 6F" } else { "" };
        typing.draw(&mut words.part(0, 0, words.width, 1), &format!("{}{units}:", field.label));
    }
    let error =
        field.and_then(|it| Some(Text::new(it.error.clone()?, Tone::Bad))).or(view.message.clone());
    let help = field
        .and_then(|it| Some(Text::new(it.help.clone()?, Tone::Dim)))
        .or(view.lines.first().cloned());
    // Its row may be too narrow for all of an action's keys.
    if let (None, Some(Field { input: Input::Binding { .. }, text, .. })) = (&error, field) {
        words.text(0, 0, text, words.theme.text);
    }
    let top = i32::from(at.typing.is_some() || error.is_none());
    side_panel::lines(&mut words, top, error.or(help).as_slice());

    let own: &[_] = match field.map(|it| &it.input) {
        _ if view.takes_keys || at.typing.is_some() => &[],
        None => &[("Enter", "go")],
        Some(Input::Fixed) => &[],
        Some(Input::Binding { .. }) => &[("Enter", "add"), ("Bksp", "clear")],
        Some(Input::Text { .. } | Input::Password) => &[("Enter", "type")],
        Some(Input::Flag | Input::Choice { .. }) => &[("←→", "change")],
        Some(Input::Number | Input::Slider { .. }) => &[("←→", "change"), ("Enter", "type")],
    };
    page::hints(
        &mut canvas.part(1, foot + 3, canvas.width, 1),
        &[own, &[("Esc", "back")]].concat(),
    );
}
