//! A question with one line for its answer.

use minoduel_frontend::view::Text;

use super::{page, text_field::TextField};
use crate::ui::canvas::{Canvas, wrap};

const WIDTH: i32 = 48;

/// `verb` is what Enter does.
pub fn draw(
    canvas: &mut Canvas,
    [title, label, verb]: [&str; 3],
    help: &Text,
    field: &TextField,
    error: Option<&str>,
) {
    let (theme, error) = (canvas.theme, error.unwrap_or_default());
    let rows = (wrap(&help.text, WIDTH).len() + wrap(error, WIDTH).len()) as i32;
    let mut inside = page::popup(canvas, title, WIDTH, rows + 2);
    let y = inside.paragraph(0, &help.text, theme.style(help));
    field.draw(&mut inside.part(0, y, WIDTH, 1), &format!("{label}:"));
    let y = inside.paragraph(y + 1, error, theme.bad);
    page::hints(&mut inside.part(0, y, WIDTH, 1), &[("Enter", verb), ("Esc", "back")]);
}
