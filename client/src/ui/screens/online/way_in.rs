//! What a tournament and a TV have in common: a title, and at the side who is called and the way in.

use minoduel_frontend::{online::WayIn, tournament::Listing};
use minoduel_platform::qr;
use minoduel_words::say;

use crate::ui::{
    canvas::{Canvas, shortened, width_of, wrap},
    widgets::page::draw_code,
};

const WIDTH: i32 = 26;

/// The QR code of a link on a LAN needs this. A longer link gets more.
const WIDTH_WITH_CODE: i32 = 39;

pub fn draw_title(canvas: &mut Canvas, title: &str, details: &str) {
    let x = canvas.text(0, 0, title, canvas.theme.accent.bold()) + 2;
    canvas.text(x, 0, &shortened(details, canvas.width - x), canvas.theme.dim);
}

/// Draws them at the right, and gives the rest of the canvas. The way in stays however many are called.
pub fn beside<'c>(
    canvas: &'c mut Canvas,
    listings: &[Listing],
    way_in: Option<&WayIn>,
) -> Canvas<'c> {
    let is_wide = canvas.width >= 130;
    let mut code = way_in.filter(|_| is_wide).map_or(Vec::new(), |it| qr::rows(&it.link));
    if code.len() as i32 + 16 > canvas.height {
        code.clear();
    }
    let least = if is_wide { WIDTH_WITH_CODE } else { WIDTH.min(canvas.width / 3) };
    let width = code.first().map_or(0, |row| width_of(row)).max(least);
    let (theme, left) = (canvas.theme, canvas.width - width);
    let mut side = canvas.part(left, 0, width, canvas.height);
    let foot = way_in.map_or(side.height, |it| draw(&mut side, it, &code) - 1);
    let mut y = 0;
    for Listing { title, lines } in listings {
        let rows = lines.iter().flat_map(|line| {
            wrap(&line.text, width).into_iter().map(|row| (row, theme.style(line)))
        });
        for (row, style) in [((*title).to_owned(), theme.accent)]
            .into_iter()
            .chain(rows)
            .take((foot - y).max(0) as usize)
        {
            side.text(0, y, &row, style);
            y += 1;
        }
        y += 1;
    }
    canvas.part(0, 0, left - 1, canvas.height)
}

/// Against the foot of the canvas. Returns the first row that it takes.
fn draw(canvas: &mut Canvas, WayIn { command, link }: &WayIn, code: &[String]) -> i32 {
    let (theme, parts) = (canvas.theme, [&**command].into_iter().chain(link.split_inclusive('#')));
    let lines: Vec<_> = parts.flat_map(|part| wrap(part, canvas.width)).collect();
    let top = canvas.height - (1 + lines.len() + code.len()) as i32;
    canvas.text(0, top, say!(to_play), theme.accent);
    (top + 1..).zip(&lines).for_each(|(y, line)| _ = canvas.text(0, y, line, theme.text));
    draw_code(&mut canvas.part(0, top + 1 + lines.len() as i32, canvas.width, canvas.height), code);
    top
}
