//! What pages and popups have in common.

use minoduel_frontend::view;

use crate::{
    terminal::{Color, Style},
    ui::canvas::{Canvas, width_of},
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
    page.part(after + 2, 0, width, 1).right(0, aside, theme.dim);
    page.rule(1, '─', theme.wall);
    hints(&mut page.part(0, height - roomy - 1, width, 1), keys);
    canvas.part(x, y + 2 + 2 * roomy, width, height - 3 - 3 * roomy)
}

/// Draws as many hints as fit, over as many rows as the canvas has.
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
    frame.part(1, 0, width - 2, 1).centred(0, &format!(" {title} "), theme.strong);
    canvas.part(x + 2, y + 1, width - 4, height - 2)
}

/// A line of news across the middle of a row.
pub fn toast(canvas: &mut Canvas, text: &str, style: Style) {
    canvas.centred(0, &format!(" {text} "), style.reversed());
}

pub fn too_small(canvas: &mut Canvas, (width, height): (i32, i32)) {
    let (theme, now) = (canvas.theme, format!("It is {}x{} now.", canvas.width, canvas.height));
    let y = canvas.centred_paragraph(
        (canvas.height / 2 - 2).max(0),
        &format!("Make the terminal at least {width}x{height}."),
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
