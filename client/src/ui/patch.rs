//! Shows that pieces have moved by changing only their cells. That is most frames of a game, and every
//! one that answers a move or a turn. Drawing the whole screen takes several times as long.

use minoduel_frontend::{
    app::view::View,
    view::{BOARD_ROWS, BoardView, FallingView},
};
use minoduel_shared::engine::WIDTH;

use super::{
    canvas::cell_for,
    screens,
    size::Size,
    theme::Theme,
    widgets::board::{self, BoardTiles},
};
use crate::terminal::{BoardPlace, Grid, Patch};

/// Those of a piece and its ghost, before and after, at the normal size.
const USUAL_CELLS: usize = 32;

/// What turns `shown`, which is of the view `before`, into the view `after`. `None` if more than
/// the falling pieces has changed, or if anything is drawn over them.
pub fn between(shown: &Grid, theme: &Theme, mut before: View, after: &mut View) -> Option<Patch> {
    if after.dialog.is_some() || after.notice.is_some() {
        return None;
    }
    let (mut patch, boards) = (Patch::with_capacity(USUAL_CELLS), screens::boards(after));
    if boards.len() != shown.boards.len() {
        return None;
    }
    for ((old, new), &place) in
        screens::boards(&mut before).into_iter().zip(boards).zip(&shown.boards)
    {
        let was = std::mem::replace(&mut old.falling, new.falling);
        if was != new.falling {
            add_move(&mut patch, shown, theme, place, was, new)?;
        }
    }
    patch.sort_unstable_by_key(|&((x, y), _)| (y, x));
    patch.dedup();
    (before == *after).then_some(patch)
}

fn add_move(
    patch: &mut Patch,
    shown: &Grid,
    theme: &Theme,
    place: BoardPlace,
    was: Option<FallingView>,
    view: &BoardView,
) -> Option<()> {
    let fills = |size: &Size| size.columns(WIDTH as i32) == i32::from(place.width);
    let size = [Size::Small, Size::Normal, Size::Large].into_iter().find(fills)?;
    let is_whole = i32::from(place.y) + size.rows(BOARD_ROWS as i32) <= i32::from(shown.size().1);
    if !is_whole || view.banner.is_some() || view.countdown.is_some() {
        return None;
    }
    let stack = board::stack(view);
    let [old, new] = [was, view.falling].map(|falling| board::with_piece(stack, falling));
    // Paper has no characters of its own, so it blanks those of the other tile.
    let cells = |rows: &BoardTiles, other: &BoardTiles, at: (usize, usize), to: &mut Patch| {
        let is_paper = size != Size::Small && rows[at.1][at.0].is_none();
        let drawn = if is_paper { other } else { rows };
        board::glyphs(theme, size, drawn, at, theme.page, |x, y, glyph| {
            let (c, style) = if is_paper { (' ', theme.text) } else { glyph };
            to.push(((place.x + x as u16, place.y + y as u16), cell_for(theme, c, style)));
        });
    };
    let mut expected = Patch::with_capacity(USUAL_CELLS);
    for (x, y) in [was, view.falling].into_iter().flatten().flat_map(board::places_of) {
        if old[y][x] != new[y][x] {
            cells(&old, &new, (x, y), &mut expected);
            cells(&new, &old, (x, y), patch);
        }
    }
    expected.iter().all(|&((x, y), cell)| shown.cell(x, y) == cell).then_some(())
}
