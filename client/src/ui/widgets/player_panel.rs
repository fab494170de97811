//! One player's part of the screen: hold, call-outs, stats, garbage meter, board and previews.

use minoduel_frontend::view::{BoardView, HoldView, Stat, Text, Tone};
use minoduel_shared::engine::Piece;
use minoduel_words::say;

use super::{banner, board};
use crate::{
    terminal::Style,
    ui::{
        canvas::Canvas,
        effects::{Effects, Field},
        size::Size,
        theme::Tile,
    },
};

const MAX_PREVIEWS: i32 = 5;

/// Draws the only panel on the screen, with its effects.
pub fn draw(canvas: &mut Canvas, effects: &Effects, size: Size, view: &BoardView) {
    let field = draw_at(canvas, (0, 0), size, view, false);
    effects.draw(canvas, &[field]);
}

/// A panel that `has_neighbour` on its left keeps its hold away from that one's previews.
pub fn draw_at(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    size: Size,
    view: &BoardView,
    has_neighbour: bool,
) -> Field {
    let (margin, width, height) = (size.left_margin(), size.board_width(), size.board_height());
    let (side, meter, top) = (size.max(Size::Normal).columns(4), size.rows(1), size.rows(2) - 1);
    let mut canvas = canvas.part(x, y, size.panel_width(), height);
    let (theme, left, right) = (canvas.theme, 0, margin + width + meter - 1);

    let is_stacked = size == Size::Large || has_neighbour && size != Size::Small;
    let below_hold = top + 1 + step(size);
    let (hold_x, next_y) = if is_stacked { (right, below_hold) } else { (left, top) };
    hold(&mut canvas.part(hold_x, top, side, height), size, view.hold);
    let mut column = canvas.part(right, next_y, side, height);
    pieces(
        &mut column,
        size,
        say!(next_box),
        view.next.iter().map(|&piece| Some((piece, theme.preview(piece)))),
    );
    let below_next = (1 + MAX_PREVIEWS * step(size)).min(column.height - 1);
    stats(&mut column, below_next, &view.handicap, theme.warn);
    let (notes_x, notes_y) =
        if size == Size::Large { (right, next_y + below_next + 1) } else { (left, below_hold) };
    let indent = if has_neighbour && size == Size::Wide { 3 } else { 0 };
    notes(&mut canvas.part(notes_x + indent, notes_y, side - indent, height), view);

    board::meter(
        &mut canvas.part(margin - meter, 0, meter, height),
        size,
        view.pending,
        view.in_flight,
    );
    let mut canvas = canvas.part(margin, 0, width, height);
    board::draw(&mut canvas, size, view);
    banner::draw(&mut canvas, size, view);
    Field { x: x + margin + 1, y, size }
}

/// A row for each, from `top` down, with the values against the right edge.
pub fn stats<'a>(
    canvas: &mut Canvas,
    top: i32,
    stats: impl IntoIterator<Item = &'a Stat>,
    style: Style,
) {
    for (y, stat) in (top..).zip(stats) {
        canvas.text(0, y, stat.label, canvas.theme.dim);
        let tone = Text::new("", stat.tone);
        canvas.right(
            y,
            &stat.value,
            if stat.tone == Tone::Plain { style } else { canvas.theme.style(&tone) },
        );
    }
}

/// The rows from one piece of a column to the next.
fn step(size: Size) -> i32 {
    size.rows(2) + 1
}

fn hold(canvas: &mut Canvas, size: Size, hold: Option<HoldView>) {
    let theme = canvas.theme;
    let shown = |HoldView { piece, is_usable }| {
        piece.map(|piece| (piece, if is_usable { theme.preview(piece) } else { Tile::Spent }))
    };
    pieces(canvas, size, say!(hold_box), hold.into_iter().map(shown));
}

/// A titled box, with a place for each.
fn pieces(
    canvas: &mut Canvas,
    size: Size,
    title: &str,
    pieces: impl ExactSizeIterator<Item = Option<(Piece, Tile)>>,
) {
    let (theme, count) = (canvas.theme, pieces.len() as i32);
    if count > 0 {
        canvas.centred(0, title, theme.dim);
    }
    (1..count * step(size)).for_each(|y| canvas.rule(y, ' ', theme.text.bg(theme.board)));
    for (index, (piece, tile)) in (0..).zip(pieces).filter_map(|(index, it)| Some((index, it?))) {
        board::piece(
            &mut canvas.part(0, 1 + index * step(size), canvas.width, size.rows(2)),
            size,
            piece,
            tile,
        );
    }
}

/// The call-outs, the stats and the hints.
fn notes(canvas: &mut Canvas, view: &BoardView) {
    let (theme, is_low) = (canvas.theme, canvas.height < 18);
    // A low column has room only for the hint that leads to the others.
    let hints = view.hints();
    let hints = &hints[if is_low { hints.len().saturating_sub(1) } else { 0 }..];
    for (y, hint) in (canvas.height - hints.len() as i32..).zip(hints) {
        canvas.part(0, y, 3, 1).text(0, 0, &hint.key, theme.accent);
        canvas.text(4, y, hint.action, theme.dim);
    }
    let stats_top = if is_low { canvas.height - 1 - view.rates.len() as i32 } else { 8 };
    if view.shows_stats {
        stats(
            canvas,
            stats_top,
            view.rates.iter().chain((!is_low).then_some(&view.sent)),
            theme.text,
        );
    }

    let rows = (stats_top - i32::from(!is_low)).max(1) as usize;
    // Where there is little room, the lines sent matter more than how they came about.
    if let Some((last, others)) = view.callout.split_last() {
        for (y, line) in (0..).zip(others.iter().take(rows - 1).chain([last])) {
            canvas.text(0, y, &line.text, theme.style(line));
        }
    }
}
