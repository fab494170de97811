//! What pages and popups have in common.

use minoduel_frontend::view;
use minoduel_words::say;

use crate::{
    terminal::{Color, Style},
    ui::canvas::{Canvas, shortened, width_of, wrap},
};

/// A key and what it does.
pub type Hint<'a> = (&'a str, &'a str);

pub fn pairs(hints: &[view::Hint]) -> Vec<Hint<'_>> {
    hints.iter().map(|hint| (hint.key.as_str(), hint.action)).collect()
}

/// Draws a title and a row of hints, and gives the space between them.
pub fn frame<'c>(canvas: &'c mut Canvas, title: &str, aside: &str, keys: &[Hint]) -> Canvas<'c> {
    let theme = canvas.theme;
    let (width, height) = ((canvas.width - 4).min(96), canvas.height.min(30));
    let (x, y) = ((canvas.width - width) / 2, (canvas.height - height) / 2);
    let roomy = i32::from(height >= 20);
    let mut page = canvas.part(x, y + roomy, width, height - roomy);
    let after = page.text(0, 0, title, theme.accent.bold());
    page.right(0, &shortened(aside, width - after - 2), theme.dim);
    page.rule(1, '─', theme.wall);
    let foot = hints_at_foot(&mut page, keys);
    canvas.part(x, y + 2 + roomy, width, foot - 2)
}

/// Draws hints over as many rows as they take.
pub fn hints(canvas: &mut Canvas, keys: &[Hint]) {
    let (theme, mut x, mut y) = (canvas.theme, 0, 0);
    for (key, what) in keys {
        if x > 0 && x + width_of(key) + 1 + width_of(what) > canvas.width {
            (x, y) = (0, y + 1);
        }
        x = canvas.text(x, y, key, theme.accent) + 1;
        x = canvas.text(x, y, what, theme.dim) + 2;
    }
}

/// How many rows `hints` takes at this width.
pub fn hint_rows(keys: &[Hint], width: i32) -> i32 {
    let step = |(x, rows): (i32, i32), (key, what): &Hint| {
        let own = width_of(key) + 1 + width_of(what);
        if x > 0 && x + own > width { (own + 2, rows + 1) } else { (x + own + 2, rows) }
    };
    keys.iter().fold((0, 1), step).1
}

/// Draws hints against the foot of the canvas. Returns the first row that they take.
pub fn hints_at_foot(canvas: &mut Canvas, keys: &[Hint]) -> i32 {
    let top = (canvas.height - hint_rows(keys, canvas.width)).max(0);
    hints(&mut canvas.part(0, top, canvas.width, canvas.height), keys);
    top
}

/// Clears a framed box of this inner size in the middle of the canvas, and gives its inside.
pub fn popup<'c>(canvas: &'c mut Canvas, title: &str, width: i32, height: i32) -> Canvas<'c> {
    let theme = canvas.theme;
    let (width, height) = ((width + 4).min(canvas.width), (height + 2).min(canvas.height));
    let (x, y) = ((canvas.width - width) / 2, (canvas.height - height) / 2);
    let mut frame = canvas.part(x, y, width, height);
    frame.clear();
    for row in 0..height {
        let [left, middle, right] = match row {
            0 => ['╭', '─', '╮'],
            _ if row == height - 1 => ['╰', '─', '╯'],
            _ => ['│', ' ', '│'],
        };
        frame.rule(row, middle, theme.dim);
        frame.put(0, row, left, theme.dim);
        frame.put(width - 1, row, right, theme.dim);
    }
    frame.centred(0, &format!(" {} ", shortened(title, width - 4)), theme.strong);
    canvas.part(x + 2, y + 1, width - 4, height - 2)
}

/// News across the middle of the last row, and of those above it if it needs them.
pub fn toast(canvas: &mut Canvas, text: &str, style: Style) {
    let lines = wrap(text, canvas.width - 2);
    for (y, line) in ((canvas.height - lines.len() as i32).max(0)..).zip(lines) {
        let width = width_of(&line) + 2;
        let mut place = canvas.part((canvas.width - width) / 2, y, width, 1);
        place.clear();
        place.text(0, 0, &format!(" {line} "), style.reversed());
    }
}

/// The names of some views, with the present one underlined. Returns the column after them.
pub fn tabs<'a>(canvas: &mut Canvas, y: i32, tabs: impl Iterator<Item = (&'a str, bool)>) -> i32 {
    let theme = canvas.theme;
    tabs.fold(1, |x, (label, is_chosen)| {
        canvas.text(
            x,
            y,
            &format!(" {label} "),
            if is_chosen { theme.strong.underlined() } else { theme.dim },
        )
    })
}

pub fn too_small(canvas: &mut Canvas, (width, height): (i32, i32)) {
    let (theme, now) =
        (canvas.theme, say!(terminal_size, width = canvas.width, height = canvas.height));
    let y = canvas.centred_paragraph(
        (canvas.height / 2 - 2).max(0),
        &say!(terminal_too_small, width, height),
        theme.warn,
    );
    canvas.centred_paragraph(y, &now, theme.dim);
}

/// A scanner needs black on white whatever the theme.
pub fn draw_code(canvas: &mut Canvas, code: &[String]) {
    for (y, row) in (0..).zip(code) {
        canvas.centred(y, row, Style::new(Color::Black, Color::White));
    }
}
