//! A form: in a popup, or on the whole screen beside a board to try it on.

use minoduel_frontend::{
    app::view::{DialogView, Field, Input, TrialBoard},
    view::{Text, Tone},
    wording,
};
use minoduel_words::say;

use crate::ui::{
    canvas::{Canvas, shortened, width_of},
    controls::FormRow,
    screens::context::Context,
    size::Size,
    widgets::{
        list::{self, adjustable},
        page, player_panel, side_panel,
    },
};

const WIDTH: i32 = 64;

/// For the help of the selected row, or a message.
const HELP_ROWS: i32 = 4;

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &DialogView) {
    if let Some(trial) = &view.board {
        return draw_beside(canvas, cx, view, trial);
    }
    let all_rows = view.sections.iter().map(|it| 1 + it.fields.len()).sum::<usize>() as i32;
    draw_rows(
        &mut page::popup(canvas, &view.title, WIDTH, (all_rows + HELP_ROWS + 2).min(22)),
        cx,
        view,
    );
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
            if trial.has_keys { say!(trial_leave) } else { say!(trial_enter) },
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
    let text = wording::list([&field.text].into_iter().chain(&field.aside));
    match field.input {
        Input::Number | Input::Slider { .. } | Input::Flag | Input::Choice { .. }
            if is_selected =>
        {
            adjustable(&text)
        }
        _ => text,
    }
}

/// Below the rows are what is being typed, a message or some help, and the hints.
fn draw_rows(canvas: &mut Canvas, cx: &Context, view: &DialogView) {
    let (at, foot) = (&cx.controls.dialog, canvas.height - HELP_ROWS - 1);
    let rows = at.rows(view);
    let selected = at.cursor.index(rows.len());
    let shown = rows.iter().enumerate().map(|(index, row)| match row {
        // What is too long for its row is shown below once it is selected, or is typed into.
        FormRow::Field(field) => (
            field.label.clone(),
            shortened(&value(field, index == selected), canvas.width - width_of(&field.label) - 3),
        ),
        FormRow::Button(button) => (format!("[ {} ]", button.label), String::new()),
        &FormRow::Fold { section, is_open, .. } => {
            (format!("{} {}", if is_open { '-' } else { '+' }, section.title), String::new())
        }
    });
    let shown: Vec<_> = shown.collect();
    list::draw(&mut canvas.part(0, 0, canvas.width, foot), at.cursor, &shown);

    let field =
        if let Some(FormRow::Field(field)) = rows.get(selected) { Some(field) } else { None };
    let mut words = canvas.part(1, foot, canvas.width - 1, HELP_ROWS);
    if let (Some(typing), Some(field)) = (&at.typing, field) {
        let prompt = if field.aside.is_some() { say!(type_time) } else { say!(type_value) };
        typing.draw(&mut words.part(0, 0, words.width, 1), prompt);
    }
    let error =
        field.and_then(|it| Some(Text::new(it.error.clone()?, Tone::Bad))).or(view.message.clone());
    let help = field
        .and_then(|it| Some(Text::new(it.help.clone()?, Tone::Dim)))
        .or(view.lines.first().cloned());
    let help = match rows.get(selected) {
        Some(FormRow::Fold { section, .. }) if !section.help.is_empty() => {
            Some(Text::new(section.help, Tone::Dim))
        }
        _ => help,
    };
    // Its row may be too narrow for all of an action's keys.
    if let (None, Some(Field { input: Input::Binding { .. }, text, .. })) = (&error, field) {
        words.text(0, 0, text, words.theme.text);
    }
    let top = i32::from(at.typing.is_some() || error.is_none());
    side_panel::lines(&mut words, top, error.or(help).as_slice());

    let own: &[_] = match field.map(|it| &it.input) {
        _ if view.takes_keys || at.typing.is_some() => &[],
        None => &[("Enter", say!(hint_open))],
        Some(Input::Fixed) => &[],
        Some(Input::Binding { .. }) => &[("Enter", say!(hint_add)), ("Bksp", say!(hint_clear))],
        Some(Input::Text { .. } | Input::Lines | Input::Password) => &[("Enter", say!(hint_type))],
        Some(Input::Flag | Input::Choice { .. }) => &[("←→", say!(hint_change))],
        Some(Input::Number | Input::Slider { .. }) => {
            &[("←→", say!(hint_change)), ("Enter", say!(hint_type))]
        }
    };
    page::hints(
        &mut canvas.part(1, foot + HELP_ROWS, canvas.width, 1),
        &[own, &[("Esc", say!(hint_back))]].concat(),
    );
}
