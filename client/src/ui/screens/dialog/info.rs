//! What is only read: some lines with any link or code, or the keys.

use minoduel_frontend::{
    app::view::DialogView,
    view::{Text, Tone},
};
use minoduel_words::say;

use crate::ui::{
    canvas::{Canvas, width_of, wrap},
    theme::Glyphs,
    widgets::{page, side_panel},
};

/// The least for the words beside a QR code.
const MIN_TEXT_WIDTH: i32 = 32;
const MAX_TEXT_WIDTH: i32 = 76;
const KEYS_WIDTH: i32 = 36;

/// It has no frame, which would be selected with the link or the code. That has the full width,
/// below the words and the QR code, so that it is copied as one line.
pub fn draw(canvas: &mut Canvas, view: &DialogView) {
    let (theme, copied) =
        (canvas.theme, view.code.as_ref().or(view.link.as_ref()).map_or("", |it| it));
    let copied_rows = wrap(copied, canvas.width).len() as i32;
    let mut qr = view.link.as_deref().map(minoduel_platform::qr::rows).unwrap_or_default();
    let qr_width = qr.first().map_or(0, |row| width_of(row));
    // Part of a QR code is no use.
    if qr_width + 2 + MIN_TEXT_WIDTH > canvas.width
        || qr.len() as i32 + copied_rows > canvas.height
        || theme.glyphs == Glyphs::Ascii
    {
        qr.clear();
    }
    let mut lines = [&view.lines[..], view.message.as_slice()].concat();
    lines.extend(view.text.iter().flat_map(|it| it.lines()).map(|it| Text::new(it, Tone::Strong)));
    if let (Some(link), Some(_)) = (&view.link, &view.code) {
        lines.push(Text::new(link, Tone::Plain));
    }
    if copied_rows + 4 > canvas.height {
        lines.insert(0, Text::new(say!(too_long_to_show), Tone::Warning));
    }
    let other = view
        .buttons
        .iter()
        .find_map(|it| Some(say!(labelled, label = it.key?.label(), value = it.label)));
    lines.extend(
        other
            .into_iter()
            .chain([say!(any_key_goes_back).to_owned()])
            .map(|it| Text::new(it, Tone::Dim)),
    );
    let left = if qr.is_empty() { 0 } else { qr_width + 2 };
    let width = (canvas.width - left).min(MAX_TEXT_WIDTH);
    let word_rows = 2 + lines.iter().map(|line| wrap(&line.text, width).len() as i32).sum::<i32>();
    let top = word_rows.max(qr.len() as i32).min((canvas.height - copied_rows).max(4));
    let mut page = canvas.centre((left + width).max(width_of(copied)), top + copied_rows);
    page::draw_code(&mut page.part(0, 0, left - 2, top), &qr);
    let mut words = page.part(left, 0, width, top);
    words.text(0, 0, &view.title, theme.accent.bold());
    side_panel::lines(&mut words, 1, &lines);
    for (y, line) in (top..page.height).zip(wrap(copied, page.width)) {
        page.text(0, y, &line, theme.strong);
    }
}

/// They keep to the right, so that one's own board stays in view.
pub fn draw_keys(canvas: &mut Canvas, view: &DialogView) {
    let (theme, count) = (canvas.theme, view.keys.len() as i32);
    // A low terminal gets two columns, and so loses sight of the board.
    let (columns, width, left) = if canvas.height >= count + 2 {
        (1, KEYS_WIDTH, (canvas.width / 2).min(canvas.width - KEYS_WIDTH - 4))
    } else {
        (2, canvas.width - 4, 0)
    };
    let advice = if canvas.height >= count + 6 { view.message.as_slice() } else { &[] };
    let per_column = (count + columns - 1) / columns;
    let mut side = canvas.part(left, 0, canvas.width, canvas.height);
    let mut inside =
        page::popup(&mut side, &view.title, width, per_column + 3 * advice.len() as i32 + 1);
    let column = (width + 2) / columns;
    for (index, hint) in (0..).zip(&view.keys) {
        let mut row = inside.part(index / per_column * column, index % per_column, column - 2, 1);
        let after = row.text(0, 0, hint.action, theme.text);
        row.part(after + 1, 0, column, 1).right(0, &hint.key, theme.accent);
    }
    side_panel::lines(&mut inside, per_column, advice);
    page::hints_at_foot(&mut inside, &[("Tab", say!(hint_terms)), ("Esc", say!(hint_back))]);
}
