//! What is written over a board: the countdown, a round's end, and a win.

use minoduel_frontend::view::BoardView;

use super::letters;
use crate::ui::{canvas::Canvas, size::Size};

/// `canvas` is the board with its walls.
pub fn draw(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let theme = canvas.theme;
    let mut over = canvas.part(1, size.rows(6), canvas.width - 2, canvas.height);
    if let Some(seconds) = view.countdown {
        match size {
            Size::Small => over.centred(0, &format!(" {seconds} "), theme.warn.reversed()),
            _ => letters::draw(&mut over, &seconds.to_string(), |_| theme.warn),
        }
    }
    let Some(banner) = &view.banner else { return };
    let is_won = view.has_won_match();
    let style = if is_won { theme.warn.bold().reversed() } else { theme.style(banner) };
    let (margin, letters_height) = match size {
        Size::Small => (0, 0),
        _ if !is_won => (1, 0),
        Size::Normal => (1, letters::HALF_HEIGHT + 1),
        Size::Large | Size::Wide => (2, letters::HEIGHT + 2),
    };
    (0..=2 * margin + letters_height).for_each(|y| over.rule(y, ' ', style));
    over.centred(margin + letters_height, &banner.text, style);
    let mut plaque = over.part(0, margin, over.width, letters_height);
    match size {
        Size::Normal => letters::draw_small(&mut plaque, "WIN", style),
        _ => letters::draw(&mut plaque, "WIN", |_| style),
    }
}
