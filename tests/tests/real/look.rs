//! Reading an 80×24 screen, and typing on it.

use minoduel_shared::engine::Action;
use minoduel_tests::real::Pty;
use vt100::Screen;

pub const LEFT: u16 = 10;
pub const RIGHT: u16 = 50;

/// The first character of each kind of cell.
pub const BLOCK: &str = "▇";
pub const GHOST: &str = "[";
pub const GARBAGE: &str = "▆";

/// The cells of the board that starts at this column, as (x, y), that are drawn with `glyph`.
pub fn cells(screen: &Screen, board: u16, glyph: &str) -> Vec<(u16, u16)> {
    let all = (0..22).flat_map(|y| (0..10).map(move |x| (x, y)));
    all.filter(|&(x, y)| {
        screen.cell(22 - y, board + 2 * x).is_some_and(|cell| cell.contents() == glyph)
    })
    .collect()
}

/// The leftmost column of the ghost in one's own board.
pub fn ghost_column(screen: &Screen) -> Option<u16> {
    cells(screen, LEFT, GHOST).iter().map(|cell| cell.0).min()
}

#[track_caller]
pub fn piece_gets_to(terminal: &Pty, column: u16) {
    terminal.until(&format!("the piece in column {column}"), |screen| {
        (ghost_column(screen)? == column).then_some(())
    });
}

/// The number of blocks, falling or locked, in a board.
#[track_caller]
pub fn board_holds(terminal: &Pty, board: u16, blocks: usize) {
    terminal.until(&format!("{blocks} blocks"), |screen| {
        (cells(screen, board, BLOCK).len() == blocks).then_some(())
    });
}

/// The middle of a match's header, which has its clock.
pub fn clock(screen: &Screen) -> Option<String> {
    screen.rows(32, 16).next().filter(|header| header.contains(':'))
}

pub fn round_has_begun(terminal: &Pty) {
    terminal.until("the round's clock running", |screen| {
        clock(screen).filter(|clock| !clock.contains("0:00"))
    });
}

/// A result ignores keys at first, and for that long its hint has the colour of the loser's floor.
pub fn result_takes_keys(terminal: &Pty) -> &Pty {
    terminal.until("the result inviting Enter", |screen| {
        let row = screen.rows(30, 20).position(|row| row.contains("Enter:"))?;
        let colour = |row, column| screen.cell(row, column).map(vt100::Cell::fgcolor);
        [LEFT, RIGHT]
            .iter()
            .all(|&board| colour(row as u16, 40) != colour(23, board))
            .then_some(terminal)
    })
}

/// Waits for a solo game's countdown to end.
pub fn solo_has_begun(terminal: &Pty) -> &Pty {
    terminal.until("the game's clock running", |screen| {
        let row = screen.rows(0, 80).find(|row| row.contains("Time"))?;
        (!row.contains(":00")).then_some(terminal)
    })
}

/// The default key of an action. A hard drop goes to the floor first, or a second one straight
/// after it would be taken for the terminal's repeat.
pub fn key(action: Action) -> &'static str {
    match action {
        Action::Left => "\x1b[D",
        Action::Right => "\x1b[C",
        Action::Down => "\x1b[B",
        Action::Clockwise => "\x1b[A",
        Action::Anticlockwise => "z",
        Action::HalfTurn => "a",
        Action::Hold => "c",
        Action::LeftWall => "d",
        Action::RightWall => "f",
        Action::Floor => "v",
        _ => "v ",
    }
}
