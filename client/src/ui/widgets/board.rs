//! Cells, pieces, and a board with its walls.

use minoduel_frontend::view::{BOARD_ROWS, BoardView, preview_cells};
use minoduel_shared::engine::{Cell, Piece, VISIBLE_ROWS, WIDTH};

use crate::ui::{
    canvas::Canvas,
    size::Size,
    theme::{Glyph, Tile},
};

use crate::terminal::{Color, Style};

/// Draws rows of tiles, the top one first. `None` is `paper`, which is there already.
fn tiles<const N: usize>(
    canvas: &mut Canvas,
    size: Size,
    rows: &[[Option<Tile>; N]],
    paper: Color,
) {
    let theme = canvas.theme;
    if size == Size::Small {
        for (y, pair) in (0..).zip(rows.chunks_exact(2)) {
            for (x, both) in (0..).zip(pair[0].iter().zip(&pair[1])) {
                let [upper, lower] =
                    [both.0, both.1].map(|tile| tile.map_or(paper, |tile| theme.pixel(tile)));
                canvas.put(x, y, if upper == lower { ' ' } else { '▀' }, Style::new(upper, lower));
            }
        }
        return;
    }
    let mut put = |x, y, glyphs: &[Glyph]| {
        (size.columns(x)..)
            .zip(glyphs)
            .for_each(|(x, &(glyph, style))| canvas.put(x, y, glyph, style));
    };
    for (y, row) in (0..).zip(rows) {
        for (x, tile) in (0..).zip(row).filter_map(|(x, tile)| Some((x, (*tile)?))) {
            match size {
                Size::Normal => put(x, y, &theme.tile(tile)),
                _ => (2 * y..).zip(theme.large_tile(tile)).for_each(|(y, row)| put(x, y, &row)),
            }
        }
    }
}

/// A piece on its own, as hold and the previews show it.
pub fn piece(canvas: &mut Canvas, size: Size, piece: Piece, tile: Tile) {
    let mut rows = [[None; 4]; 2];
    let cells = preview_cells(piece);
    let width = size.columns(cells.iter().map(|cell| i32::from(cell.0) + 1).max().unwrap_or(4));
    cells.into_iter().for_each(|(x, y)| rows[1 - y as usize][x as usize] = Some(tile));
    let paper = canvas.theme.board;
    tiles(
        &mut canvas.part((canvas.width - width) / 2, 0, width, canvas.height),
        size,
        &rows,
        paper,
    );
}

/// Draws a board and its walls.
pub fn draw(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let theme = canvas.theme;
    let mut rows = [[None; WIDTH]; BOARD_ROWS];
    for (y, row) in rows.iter_mut().rev().enumerate() {
        for (x, tile) in row.iter_mut().enumerate() {
            *tile = match view.rows.get(y).and_then(|cells| cells[x]) {
                Some(_) if view.has_lost => Some(Tile::Spent),
                Some(Cell::Piece(piece)) => Some(Tile::Locked(piece)),
                Some(Cell::Garbage) => Some(Tile::Garbage),
                None => (y < VISIBLE_ROWS).then_some(Tile::Empty),
            };
        }
    }
    for mark in view.marks.iter().filter(|mark| (mark.y as usize) < BOARD_ROWS) {
        let tile = &mut rows[BOARD_ROWS - 1 - mark.y as usize][mark.x as usize];
        *tile = Some(match mark.piece {
            Some(piece) if mark.is_later => Tile::MarkedLater(piece),
            Some(piece) => Tile::Marked(piece),
            None => Tile::Cursor { is_filled: *tile != Some(Tile::Empty) },
        });
    }
    if let Some(falling) = view.falling {
        let ghost = falling.ghost.map(|cells| (cells, Tile::Ghost(falling.piece)));
        for (cells, tile) in
            ghost.into_iter().chain([(falling.cells, Tile::Falling(falling.piece))])
        {
            for (x, y) in cells.into_iter().filter(|cell| (cell.1 as usize) < BOARD_ROWS) {
                rows[BOARD_ROWS - 1 - y as usize][x as usize] = Some(tile);
            }
        }
    }
    let (width, floor) = (size.board_width(), size.board_height() - 1);
    tiles(&mut canvas.part(1, 0, width - 2, floor), size, &rows, theme.page);

    let (danger, is_won) = (view.is_in_danger && !view.has_won_match(), view.has_won_match());
    let wall = if danger {
        theme.bad
    } else if is_won {
        theme.warn
    } else {
        theme.wall
    };
    for y in size.rows(2)..floor {
        canvas.put(0, y, '▐', wall);
        canvas.put(width - 1, y, '▌', wall);
    }
    canvas.part(0, floor, width, 1).rule(0, '▀', wall);
    if danger {
        [0, width - 1].into_iter().for_each(|x| canvas.put(x, size.rows(2) - 1, '!', theme.bad));
    }
}

/// Garbage that has arrived, and above it garbage that is still in flight.
pub fn meter(canvas: &mut Canvas, size: Size, pending: u32, in_flight: u32) {
    let height = |lines: u32| size.rows(lines.min(VISIBLE_ROWS as u32) as i32);
    let (theme, floor) = (canvas.theme, size.board_height() - 1);
    for up in 0..height(pending.saturating_add(in_flight)) {
        let (glyph, style) =
            if up < height(pending) { ('█', theme.bad) } else { ('║', theme.warn) };
        canvas.part(0, floor - 1 - up, canvas.width, 1).rule(0, glyph, style);
    }
}
