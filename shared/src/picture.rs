//! A well as a small picture, which both the server and the clients take.

use crate::engine::{Cell, Position, VISIBLE_ROWS, WIDTH, Well};

/// From this height, counting the garbage to come, a board warns.
const DANGER_ROWS: u32 = 16;

pub fn letter(cell: Option<Cell>) -> char {
    match cell {
        None => '.',
        Some(Cell::Garbage) => '#',
        Some(Cell::Piece(piece)) => piece.letter(),
    }
}

pub fn is_in_danger(well: &Well, threat: u32) -> bool {
    well.loss().is_none() && well.board().height().saturating_add(threat) >= DANGER_ROWS
}

/// From the bottom to the highest cell in view.
pub fn rows(well: &Well, falling: Option<Position>) -> Vec<[Option<Cell>; WIDTH]> {
    let height = well.board().height().min(VISIBLE_ROWS as u32);
    let mut rows: Vec<_> =
        (0..height as usize).map(|y| std::array::from_fn(|x| well.cell(x, y))).collect();
    for (piece, (x, y)) in falling.iter().flat_map(|at| at.cells().map(|cell| (at.piece, cell))) {
        if (y as usize) < VISIBLE_ROWS {
            rows.resize(rows.len().max(y as usize + 1), [None; WIDTH]);
            rows[y as usize][x as usize] = Some(Cell::Piece(piece));
        }
    }
    rows
}
