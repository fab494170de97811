//! One player's part of the screen: hold, call-outs, stats, garbage meter, board and previews.

use minoduel_frontend::view::{BoardView, Stat};
use ratatui::style::Style;

use super::{Size, board, letters};
use crate::ui::{canvas::Canvas, theme::Tile};

/// The columns of each side panel.
const SIDE: i32 = 8;

pub fn draw(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let (margin, width, height) = (size.margin(), size.board_width(), size.board_height());
    let top = size.rows(2) - 1;
    left_side(&mut canvas.part((margin - SIDE) / 3, top, SIDE, height - top), size, view);
    let meter = (margin - SIDE + 1) / 2;
    board::meter(
        &mut canvas.part(margin - meter, 0, meter, height),
        size,
        view.pending,
        view.in_flight,
    );
    right_side(&mut canvas.part(margin + width + meter - 1, top, SIDE, height - top), size, view);

    let mut canvas = canvas.part(margin, 0, width, height);
    board::draw(&mut canvas, size, view);
    if let Some(banner) = &view.banner {
        canvas.centred(0, &format!(" {} ", banner.text), canvas.theme.style(banner));
    }
    if let Some(seconds) = view.countdown {
        let (text, style) = (seconds.to_string(), canvas.theme.warn);
        let mut over = canvas.part(1, size.rows(6), width - 2, letters::HEIGHT);
        match size {
            Size::Small => over.centred(0, &format!(" {text} "), style.reversed()),
            _ => letters::draw(&mut over, &text, |_| style),
        }
    }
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
        canvas.right(y, &stat.value, style);
    }
}

fn left_side(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let (theme, is_small) = (canvas.theme, size == Size::Small);
    if let Some(hold) = view.hold {
        canvas.centred(0, "HOLD", theme.dim);
        if let Some(piece) = hold.piece {
            let tile = if hold.is_usable { Tile::Locked(piece) } else { Tile::Spent };
            board::piece(&mut canvas.part(0, 1, SIDE, 2), size, piece, tile);
        }
    }
    // A small panel has room only for the hint that leads to the others.
    let hints = &view.hints[if is_small { view.hints.len().saturating_sub(1) } else { 0 }..];
    for (y, hint) in (canvas.height - hints.len() as i32..).zip(hints) {
        canvas.part(0, y, 3, 1).text(0, 0, &hint.key, theme.accent);
        canvas.text(4, y, hint.action, theme.dim);
    }
    let stats_top = if is_small { canvas.height - 1 - view.rates.len() as i32 } else { 12 };
    stats(
        canvas,
        stats_top,
        view.rates.iter().chain((!is_small).then_some(&view.sent)),
        theme.text,
    );

    let (callout_top, gap) = if is_small { (3, 0) } else { (4, 1) };
    let rows = (stats_top - callout_top - gap).max(1) as usize;
    // Where there is little room, the lines sent matter more than how they came about.
    if let Some((last, others)) = view.callout.split_last() {
        for (y, line) in (callout_top..).zip(others.iter().take(rows - 1).chain([last])) {
            canvas.text(0, y, &line.text, theme.style(line));
        }
    }
}

fn right_side(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let (theme, step) = (canvas.theme, if size == Size::Small { 2 } else { 3 });
    if !view.next.is_empty() {
        canvas.centred(0, "NEXT", theme.dim);
    }
    for (index, &piece) in (0..).zip(&view.next) {
        board::piece(
            &mut canvas.part(0, 1 + index * step, SIDE, 2),
            size,
            piece,
            Tile::Locked(piece),
        );
    }
    stats(canvas, (1 + 5 * step).min(canvas.height - 1), &view.handicap, theme.warn);
}
