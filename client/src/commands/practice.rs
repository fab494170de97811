//! `minoduel practice --json`.

use anyhow::Context;
use minoduel_frontend::practice::{Start, fumen, fumen_of};
use minoduel_shared::{engine::Cell, sandbox::Row};
use minoduel_words::say;
use serde_json::json;

use super::print;

pub fn print_position(start: &Start) -> anyhow::Result<()> {
    let letter = |cell| match cell {
        None => '.',
        Some(Cell::Garbage) => 'X',
        Some(Cell::Piece(piece)) => piece.letter(),
    };
    let (step, letters) = (start.step(), |row: &Row| String::from_iter(row.map(letter)));
    let line = json!({
        "board": step.setup.rows.iter().rev().map(letters).collect::<Vec<_>>(),
        "fumen": fumen_of(step.setup.clone()).with_context(|| say!(board_too_high, rows = fumen::ROWS))?,
        "hold": step.setup.hold,
        "queue": step.setup.queue,
        "comment": step.text,
        "pages": start.pages(),
    });
    print(&format!("{line}\n"))
}
