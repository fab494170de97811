//! One player's board, with a panel of words beside it.

use minoduel_frontend::view::{BoardView, Offer, Text};

use super::{page, player_panel};
use crate::ui::{
    canvas::{Canvas, width_of},
    effects::Effects,
    size::Size,
};

const MIN_WIDTH: i32 = 26;
const MAX_WIDTH: i32 = 38;

/// Draws the board and gives the panel, unless the terminal is too small. It has then said so.
pub fn beside<'c>(
    canvas: &'c mut Canvas,
    effects: &Effects,
    board: &BoardView,
) -> Option<Canvas<'c>> {
    let Some(size) = Size::fitting(canvas, 1, MIN_WIDTH + 2) else {
        let (width, height) = Size::min(canvas.theme).needs(1);
        page::too_small(canvas, (width + MIN_WIDTH + 2, height));
        return None;
    };
    let (width, height) = size.needs(1);
    let panel = (canvas.width - width - 2).min(MAX_WIDTH);
    let (x, y) = ((canvas.width - width - 2 - panel) / 2, (canvas.height - height) / 2);
    player_panel::draw(&mut canvas.part(x, y + 1, width, height - 1), effects, size, board);
    let top = size.rows(1);
    // Beside a small board there may be more rows than it has.
    let rows = if size == Size::Small { canvas.height } else { height - top };
    let y = if size == Size::Small { (y - 4).max(0) } else { y + top };
    Some(canvas.part(x + width + 2, y, panel, rows))
}

/// Returns the row after them.
pub fn lines(canvas: &mut Canvas, top: i32, lines: &[Text]) -> i32 {
    lines.iter().fold(top, |y, line| canvas.paragraph(y, &line.text, canvas.theme.style(line)))
}

/// Those that have a key, from `top` down in two columns. One that is its own key is shown once, and close to the last.
pub fn offers<Command>(canvas: &mut Canvas, top: i32, offers: &[&Offer<Command>]) {
    let (theme, half, mut x, mut y) = (canvas.theme, (canvas.width / 2).max(1), 0, top);
    for (key, label) in offers.iter().filter_map(|offer| Some((offer.key?.label(), &offer.label))) {
        if key != label.text {
            x = (x + half - 1) / half * half;
            if x > 0 && x + width_of(&key) + 1 + width_of(&label.text) > canvas.width {
                (x, y) = (0, y + 1);
            }
            x = canvas.text(x, y, &key, theme.accent) + 1;
        }
        x = canvas.text(x, y, &label.text, theme.style(label)) + 1;
    }
}
