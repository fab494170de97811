//! Standings.

use minoduel_frontend::{
    tournament::{Table, TableRow},
    view::Text,
};

use crate::{
    terminal::Style,
    ui::canvas::{Canvas, shortened, width_of, wrap},
};

const PLACE: i32 = 4;
/// With its note.
const MIN_NAME: i32 = 27;
const VALUE: i32 = 7;

/// Several side by side and above each other, turned to the `selected` row, which counts through them all.
pub fn draw_all(canvas: &mut Canvas, tables: &[Table], selected: Option<usize>) {
    const MIN_WIDTH: i32 = 38;
    if let [only] = tables {
        return draw(canvas, only, selected);
    }
    let mut rows =
        tables.iter().enumerate().flat_map(|(at, it)| (0..it.rows.len()).map(move |row| (at, row)));
    let selected = selected.and_then(|row| rows.nth(row));
    let height = 2 + tables.iter().map(|it| it.rows.len() as i32).max().unwrap_or(0);
    let columns = ((canvas.width + 2) / (MIN_WIDTH + 2)).max(1);
    let (width, shown) =
        ((canvas.width + 2) / columns, (columns * ((canvas.height + 1) / height).max(1)) as usize);
    let first = selected.map_or(0, |(table, _)| table / shown * shown);
    for (place, (at, table)) in (0..).zip(tables.iter().enumerate().skip(first).take(shown)) {
        let mut cell =
            canvas.part(place % columns * width, place / columns * height, width - 2, height - 1);
        draw(&mut cell, table, selected.and_then(|(table, row)| (table == at).then_some(row)));
    }
}

/// With a `selected` row it scrolls to that one. Without, it shows the best, in as many columns as fit.
pub fn draw(canvas: &mut Canvas, table: &Table, selected: Option<usize>) {
    let theme = canvas.theme;
    let names = table.rows.iter().map(|row| width_of(&row.name.text) + 1 + width_of(row.note));
    let width = (PLACE + names.fold(MIN_NAME, i32::max) + VALUE * table.columns.len() as i32)
        .min(canvas.width);
    let caption = if table.caption.is_empty() || canvas.height < 8 {
        Vec::new()
    } else {
        wrap(&table.caption, canvas.width)
    };
    let rows = (canvas.height - 1 - caption.len() as i32).max(1) as usize;
    let columns =
        if selected.is_some() { 1 } else { ((canvas.width + 2) / (width + 2)).max(1) as usize };
    let first = selected
        .map_or(0, |row| row.saturating_sub(rows / 2).min(table.rows.len().saturating_sub(rows)));
    let hidden = table.rows.len().saturating_sub(rows * columns);
    let title = if hidden > 0 {
        format!("{} ({})", table.title, table.rows.len())
    } else {
        table.title.to_owned()
    };
    canvas.text(0, 0, &title, theme.accent);
    for (at, row) in table.rows.iter().skip(first).take(rows * columns).enumerate() {
        let mut column = canvas.part((at / rows) as i32 * (width + 2), 0, width, canvas.height);
        if at % rows == 0 {
            values(&mut column, 0, &table.columns, theme.dim);
        }
        draw_row(&mut column, 1 + (at % rows) as i32, row, selected == Some(first + at));
    }
    for (y, line) in (1 + table.rows.len().min(rows) as i32..).zip(&caption) {
        canvas.text(0, y, line, theme.dim);
    }
}

fn values(canvas: &mut Canvas, y: i32, values: &[impl AsRef<str>], style: Style) {
    for (from_right, value) in (0..).zip(values.iter().rev()) {
        canvas.part(0, 0, canvas.width - from_right * VALUE, canvas.height).right(
            y,
            value.as_ref(),
            style,
        );
    }
}

fn draw_row(canvas: &mut Canvas, y: i32, row: &TableRow, is_selected: bool) {
    let theme = canvas.theme;
    let lit = |style| if is_selected { theme.accent.reversed() } else { style };
    let style = lit(theme.style(&Text { highlighted: false, ..row.name.clone() }));
    canvas.rule(y, ' ', lit(theme.text));
    canvas.part(0, 0, PLACE - 1, canvas.height).right(y, &row.place, lit(theme.dim));
    let mut name = canvas.part(PLACE, y, canvas.width - PLACE - VALUE * row.values.len() as i32, 1);
    let x = name.text(
        0,
        0,
        &shortened(&row.name.text, name.width - 1 - width_of(row.note).min(name.width / 2)),
        if row.name.highlighted { style.bold().underlined() } else { style },
    );
    name.text(x + 1, 0, row.note, lit(theme.dim));
    values(canvas, y, &row.values, lit(theme.text));
}
