//! Cells, pieces, and a board with its walls.

use minoduel_frontend::view::{BOARD_ROWS, BoardView, preview_cells};
use minoduel_shared::engine::{Cell, Piece, VISIBLE_ROWS, WIDTH};
use ratatui::style::{Color, Style};

use super::Size;
use crate::ui::{canvas::Canvas, theme::Tile};

/// Draws rows of tiles, the top one first. `None` leaves a cell as it is.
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
                let [upper, lower] = [both.0, both.1]
                    .map(|tile| tile.map_or(theme.page, |tile| theme.pixel(tile, paper)));
                canvas.put(
                    x,
                    y,
                    if upper == lower { ' ' } else { '▀' },
                    Style::new().fg(upper).bg(lower),
                );
            }
        }
        return;
    }
    for (y, row) in (0..).zip(rows) {
        for (x, tile) in (0..).zip(row).filter_map(|(x, tile)| Some((x, (*tile)?))) {
            let (glyphs, style) = theme.tile(tile, paper);
            if size == Size::Large {
                large_tile(&mut canvas.part(4 * x, 2 * y, 4, 2), tile, glyphs, style);
            } else {
                canvas.put(2 * x, y, glyphs[0], style);
                canvas.put(2 * x + 1, y, glyphs[1], style);
            }
        }
    }
}

fn large_tile(canvas: &mut Canvas, tile: Tile, [left, right]: [char; 2], style: Style) {
    let (rows, style) = match canvas.theme.bevel(tile) {
        Some((face, edge)) => {
            ([['█', '█', '█', '▌'], ['▀', '▀', '▀', '▘']], style.fg(face).bg(edge))
        }
        None if left == ' ' || right == ' ' => ([[' ', left, right, ' '], [' '; 4]], style),
        None if left == '[' => ([['[', ' ', ' ', ']'], ['[', '_', '_', ']']], style),
        None => ([[left; 4]; 2], style),
    };
    for (y, row) in (0..).zip(rows) {
        (0..).zip(row).for_each(|(x, glyph)| canvas.put(x, y, glyph, style));
    }
}

/// A piece on its own, as hold and the previews show it.
pub fn piece(canvas: &mut Canvas, size: Size, piece: Piece, tile: Tile) {
    let mut rows = [[None; 4]; 2];
    let cells = preview_cells(piece);
    let width = cells.iter().map(|cell| i32::from(cell.0) + 1).max().unwrap_or(4);
    cells.into_iter().for_each(|(x, y)| rows[1 - y as usize][x as usize] = Some(tile));
    let columns = if size == Size::Small { width } else { 2 * width };
    let (x, paper) = ((canvas.width - columns) / 2, canvas.theme.page);
    let size = if size == Size::Small { size } else { Size::Normal };
    tiles(&mut canvas.part(x, 0, columns, 2), size, &rows, paper);
}

/// Draws a board and its walls.
pub fn draw(canvas: &mut Canvas, size: Size, view: &BoardView) {
    let (theme, cleared) = (canvas.theme, view.cleared_rows);
    let mut rows = [[None; WIDTH]; BOARD_ROWS];
    for (y, row) in rows.iter_mut().rev().enumerate() {
        for (x, tile) in row.iter_mut().enumerate() {
            *tile = match view.rows.get(y).and_then(|cells| cells[x]) {
                Some(_) if view.has_lost => Some(Tile::Spent),
                Some(Cell::Piece(piece)) => Some(Tile::Locked(piece)),
                Some(Cell::Garbage) => Some(Tile::Garbage),
                None if cleared >> y & 1 == 1 => Some(Tile::Flash),
                None => (y < VISIBLE_ROWS).then_some(Tile::Empty),
            };
        }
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
    tiles(&mut canvas.part(1, 0, width - 2, floor), size, &rows, theme.board);

    let (danger, risen) = (view.is_in_danger, size.rows(view.risen_rows as i32));
    let wall = if danger { theme.bad } else { theme.wall };
    for y in size.rows(2)..floor {
        let up = floor - 1 - y;
        let (glyphs, style) = match cleared & size.cell_rows_at(up) != 0 {
            true => (['█'; 2], theme.strong),
            false if up < risen => (['█'; 2], theme.bad),
            false => (['▐', '▌'], wall),
        };
        canvas.put(0, y, glyphs[0], style);
        canvas.put(width - 1, y, glyphs[1], style);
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
            if up < height(pending) { ('█', theme.bad) } else { ('▒', theme.warn) };
        canvas.part(0, floor - 1 - up, canvas.width, 1).rule(0, glyph, style);
    }
}
