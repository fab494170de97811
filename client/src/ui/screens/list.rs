//! Any screen that is a list. The first screen has the game's title over it.

use minoduel_frontend::{
    app::{
        ListId,
        view::{ListRow, ListView},
    },
    input::Key,
    view::{Text, Tone},
};
use minoduel_shared::engine::Piece;

use super::context::Context;
use crate::{
    date::local_date,
    ui::{
        canvas::{Canvas, wrap},
        widgets::{
            letters,
            list::{self, adjustable},
            page, side_panel,
        },
    },
};

fn label_and_value(row: &ListRow) -> (String, String) {
    let mut details = row.details.clone();
    details.extend(row.time.map(|time| local_date(time, "%F %H:%M")));
    details.extend(row.field.iter().map(|field| adjustable(&field.text)));
    let figure = row.figure.iter().map(|figure| format!("{figure:>12}"));
    (row.label.clone(), details.join(", ") + &String::from_iter(figure))
}

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &ListView) {
    let (theme, cursor) = (canvas.theme, cx.controls.lists.cursor());
    let (rows, selected): (Vec<_>, _) =
        (view.rows.iter().map(label_and_value).collect(), cursor.pick(&view.rows));
    let mut hints = vec![("↑↓".to_owned(), "choose".to_owned())];
    let buttons =
        selected.into_iter().flat_map(|row| row.buttons.iter().rev()).chain(&view.buttons);
    for (key, label) in
        buttons.filter_map(|it| Some((it.key.map(Key::label)?, it.label.to_lowercase())))
    {
        if hints.iter().all(|(other, _)| *other != key) {
            hints.push((key, label));
        }
    }
    let hints: Vec<_> = hints.iter().map(|(key, label)| (&**key, &**label)).collect();
    let mut help =
        Vec::from_iter(view.status.clone().or(selected.and_then(|row| row.help.clone())));
    help.extend(
        selected.and_then(|row| Some(Text::new(row.field.as_ref()?.help.clone()?, Tone::Plain))),
    );
    if view.id == ListId::Home {
        return draw_home(canvas, cx, view, &rows, &help, &hints);
    }

    let mut body = page::frame(canvas, &view.title, &view.aside, &hints);
    let width = body.width;
    let top = view.intro.as_ref().map_or(0, |intro| {
        body.part(1, 0, width - 1, 2).paragraph(0, intro, theme.text).min(2) + 1
    });
    help.extend(view.notes.iter().cloned());
    let help_rows = help.iter().map(|line| wrap(&line.text, width - 1).len() as i32).sum::<i32>();
    let kept = help_rows.clamp(2, 3) + 2 * i32::from(view.field.is_some());
    let listed = (rows.len() as i32).min(body.height - top - kept);
    list::draw(&mut body.part(0, top, width, listed), cursor, &rows);
    let mut y = top + listed;
    if let Some(empty) = view.empty {
        y = body.centred_paragraph(body.height / 3, empty, theme.dim);
    }
    if let Some(field) = &view.field {
        y += i32::from(listed > 0);
        cx.controls
            .lists
            .typed
            .draw(&mut body.part(1, y, width - 1, 1), &format!("{}:", field.label));
        y += 1;
    }
    y += i32::from(y + help_rows < body.height);
    side_panel::lines(&mut body.part(1, 0, width - 1, body.height), y, &help);
}

fn draw_home(
    canvas: &mut Canvas,
    cx: &Context,
    view: &ListView,
    rows: &[(String, String)],
    help: &[Text],
    hints: &[page::Hint],
) {
    let (theme, count, title) = (canvas.theme, rows.len() as i32, view.title.to_uppercase());
    let is_large = canvas.width >= letters::width(&title) + 2 && canvas.height >= 24;
    let head = if is_large { letters::HEIGHT + 3 } else { 2 };
    let mut canvas = canvas.centre(76, head + count + 6);
    if is_large {
        letters::draw(&mut canvas, &title, |place| theme.piece(Piece::ALL[(place * 3 + 4) % 7]));
        canvas.centred(letters::HEIGHT + 1, &view.aside, theme.dim);
    } else {
        canvas.centred(0, title.replace("", " ").trim(), theme.accent.bold());
    }
    // In a low terminal the list scrolls, and keeps clear of the words below it.
    let count = count.min(canvas.height - head - 4);
    list::draw(
        &mut canvas.part((canvas.width - 36) / 2, head, 36, count),
        cx.controls.lists.cursor(),
        rows,
    );
    help.iter().fold(head + count + 1, |y, line| {
        canvas.centred_paragraph(y, &line.text, theme.style(line))
    });
    page::hints(&mut canvas.part((canvas.width - 35) / 2, canvas.height - 1, 37, 1), hints);
}
