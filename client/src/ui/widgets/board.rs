//! Cells, pieces, and a board with its walls.

use minoduel_frontend::view::{BOARD_ROWS, BoardView, FallingView, preview_cells};
use minoduel_shared::engine::{Cell, Piece, VISIBLE_ROWS, WIDTH};

use crate::ui::{
    canvas::Canvas,
    size::Size,
    theme::{Glyph, Theme, Tile},
};

use crate::terminal::{Color, Style};

/// Rows of tiles, the top one first. `None` is the paper.
type Tiles<const N: usize> = [[Option<Tile>; N]];
pub type BoardTiles = [[Option<Tile>; WIDTH]; BOARD_ROWS];

/// Gives `put` the characters that show the tile in column `x` of row `y`, and where each goes.
/// It gives none for paper, unless the tiles are so small that two share a character.
#[inline]
pub fn glyphs<const N: usize>(
    theme: &Theme,
    size: Size,
    rows: &Tiles<N>,
    (x, y): (usize, usize),
    paper: Color,
    mut put: impl FnMut(i32, i32, Glyph),
) {
    let left = size.columns(x as i32);
    let mut put_row = |y: usize, glyphs: &[Glyph]| {
        (left..).zip(glyphs).for_each(|(x, &glyph)| put(x, y as i32, glyph));
    };
    match (size, rows[y][x]) {
        (Size::Small, _) => {
            let pixel = |y: usize| rows[y][x].map_or(paper, |tile| theme.pixel(tile));
            let [upper, lower] = [y & !1, y | 1].map(pixel);
            put_row(y / 2, &[(if upper == lower { ' ' } else { '▀' }, Style::new(upper, lower))]);
        }
        (_, None) => {}
        (Size::Normal, Some(tile)) => put_row(y, &theme.tile(tile)),
        (_, Some(tile)) => {
            (2 * y..).zip(theme.large_tile(tile)).for_each(|(y, row)| put_row(y, &row));
        }
    }
}

/// The `paper` is there already.
fn tiles<const N: usize>(canvas: &mut Canvas, size: Size, rows: &Tiles<N>, paper: Color) {
    let theme = canvas.theme;
    for y in (0..rows.len()).step_by(if size == Size::Small { 2 } else { 1 }) {
        for x in 0..N {
            glyphs(theme, size, rows, (x, y), paper, |x, y, (c, style)| canvas.put(x, y, c, style));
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

/// A board's, without its falling piece.
pub fn stack(view: &BoardView) -> BoardTiles {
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
    rows
}

pub fn with_piece(mut rows: BoardTiles, falling: Option<FallingView>) -> BoardTiles {
    let Some(FallingView { piece, cells, ghost }) = falling else { return rows };
    ghost
        .into_iter()
        .flatten()
        .filter_map(place)
        .for_each(|(x, y)| rows[y][x] = Some(Tile::Ghost(piece)));
    cells.into_iter().filter_map(place).for_each(|(x, y)| rows[y][x] = Some(Tile::Falling(piece)));
    rows
}

/// The column and row of each tile that a piece or its ghost covers.
pub fn places_of(falling: FallingView) -> impl Iterator<Item = (usize, usize)> {
    falling.ghost.into_iter().flatten().chain(falling.cells).filter_map(place)
}

/// A cell's column and row among a board's tiles, unless it is over them.
fn place((x, y): (i8, i8)) -> Option<(usize, usize)> {
    Some((x as usize, (BOARD_ROWS - 1).checked_sub(y as usize)?))
}

/// Draws a board and its walls.
pub fn draw(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let (theme, width, floor) = (canvas.theme, size.board_width(), size.board_height() - 1);
    let mut cells = canvas.part(1, 0, width - 2, floor);
    cells.mark_as_board();
    tiles(&mut cells, size, &with_piece(stack(view), view.falling), theme.page);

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
