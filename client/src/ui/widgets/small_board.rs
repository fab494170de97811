//! Another seat's board in a battle, at any of four scales.

use minoduel_frontend::view::{Relation, SmallBoard};
use minoduel_shared::engine::{Cell, VISIBLE_ROWS, WIDTH};

use crate::{
    terminal::Style,
    ui::{
        canvas::{Canvas, shortened, width_of},
        theme::{Theme, Tile},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A cell is two characters.
    Whole,
    /// A cell is half a character.
    Half,
    /// Four cells are half a character.
    Quarter,
    /// One character shows the stack's height.
    Bar,
}

impl Scale {
    /// With the name above it and the garbage meter on its left.
    pub fn size(self) -> (i32, i32) {
        [(23, 21), (13, 11), (6, 6), (1, 1)][self as usize]
    }

    /// Of the cells alone.
    fn field(self) -> (i32, i32) {
        [(20, 20), (10, 10), (5, 5), (1, 1)][self as usize]
    }
}

pub fn draw(canvas: &mut Canvas, scale: Scale, board: &SmallBoard) {
    if scale == Scale::Bar {
        return bar(canvas, board);
    }
    let (theme, (width, height)) = (canvas.theme, scale.field());
    label(&mut canvas.part(0, 0, 1 + width, 1), board);
    let threat =
        (board.threat.min(VISIBLE_ROWS as u32) * height as u32).div_ceil(VISIBLE_ROWS as u32);
    (0..threat as i32).for_each(|up| canvas.put(0, height - up, '▐', theme.bad));
    if let Some((team, initial)) =
        board.team.as_ref().and_then(|it| Some((it, it.text.chars().next()?)))
    {
        // A wide letter would take a cell of the board.
        let mark = if width_of(&initial.to_string()) == 1 { initial } else { '■' };
        canvas.put(0, 1, mark, theme.style(team));
    }
    let mut field = canvas.part(1, 1, width, height);
    match scale {
        Scale::Whole => whole(&mut field, board),
        _ => halves(&mut field, board, WIDTH / width as usize),
    }
    if let Some(note) = &board.note {
        let margin = if scale == Scale::Quarter { "" } else { " " };
        field.centred(
            height / 2 - 1,
            &format!("{margin}{}{margin}", note.text),
            theme.style(note).reversed(),
        );
    }
}

fn tile(board: &SmallBoard, x: usize, y: usize) -> Option<Tile> {
    Some(match board.rows.get(y)?[x]? {
        _ if board.relation == Relation::Out => Tile::Spent,
        Cell::Piece(piece) => Tile::Locked(piece),
        Cell::Garbage => Tile::Garbage,
    })
}

fn whole(field: &mut Canvas, board: &SmallBoard) {
    for (x, y) in (0..WIDTH).flat_map(|x| (0..VISIBLE_ROWS).map(move |y| (x, y))) {
        let glyphs = field.theme.tile(tile(board, x, y).unwrap_or(Tile::Empty));
        for (column, (letter, style)) in (2 * x as i32..).zip(glyphs) {
            field.put(column, field.height - 1 - y as i32, letter, style);
        }
    }
}

/// Each half of a character is a square of `side` cells, and is filled if half of them are.
fn halves(field: &mut Canvas, board: &SmallBoard, side: usize) {
    let theme = field.theme;
    let square = |x: usize, y: usize| {
        let cells =
            (0..side * side).map(|at| tile(board, x * side + at % side, y * side + at / side));
        cells.flatten().nth((side * side - 1) / 2)
    };
    for (x, up) in
        (0..WIDTH / side).flat_map(|x| (0..VISIBLE_ROWS / side / 2).map(move |up| (x, up)))
    {
        let (letter, style) = pair(theme, square(x, 2 * up + 1), square(x, 2 * up));
        field.put(x as i32, field.height - 1 - up as i32, letter, style);
    }
}

fn pair(theme: &Theme, upper: Option<Tile>, lower: Option<Tile>) -> (char, Style) {
    if theme.has_half_blocks() && theme.board != theme.page {
        let [upper, lower] = [upper, lower].map(|tile| theme.pixel(tile.unwrap_or(Tile::Empty)));
        return (if upper == lower { ' ' } else { '▀' }, Style::new(upper, lower));
    }
    let ink = |tile| theme.text.fg(theme.pixel(tile));
    match (upper, lower) {
        (None, None) => ('·', theme.wall),
        (Some(tile), None) => ('▀', ink(tile)),
        (None, Some(tile)) => ('▄', ink(tile)),
        (Some(tile), Some(_)) => ('█', ink(tile)),
    }
}

fn style(theme: &Theme, board: &SmallBoard) -> Style {
    match (board.relation, &board.team) {
        (Relation::Out, _) => theme.wall,
        (Relation::Target, _) => theme.accent.reversed(),
        (_, Some(team)) => theme.style(team),
        _ if board.is_attacker => theme.bad,
        _ => theme.text,
    }
}

fn label(canvas: &mut Canvas, board: &SmallBoard) {
    let theme = canvas.theme;
    match board.relation {
        _ if board.is_attacker => canvas.put(0, 0, '!', theme.bad),
        Relation::Target => canvas.put(0, 0, '▸', theme.accent),
        _ => {}
    }
    // It is a key, and would read as a place without its brackets.
    let number = board
        .number
        .map(|key| if canvas.width > 6 { format!("[{key}]") } else { format!("{key}") })
        .unwrap_or_default();
    let x = canvas.text(1, 0, &number, theme.dim);
    canvas.text(x, 0, &shortened(&board.name, canvas.width - x), style(theme, board));
}

fn bar(canvas: &mut Canvas, board: &SmallBoard) {
    const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (theme, level) = (canvas.theme, board.height as usize * HEIGHTS.len() / (VISIBLE_ROWS + 1));
    match board.relation {
        Relation::Out => canvas.put(0, 0, '·', theme.wall),
        _ if board.is_in_danger && board.team.is_none() => {
            canvas.put(0, 0, HEIGHTS[level], theme.warn)
        }
        Relation::Other if board.team.is_none() => canvas.put(0, 0, HEIGHTS[level], theme.dim),
        _ => canvas.put(0, 0, HEIGHTS[level], style(theme, board)),
    }
}
