//! Fumen, version 115: the text in which players pass boards around.
//!
//! The `fumen` crate panics on some broken input, which nothing can catch in a browser, and it does
//! not say what is wrong. So this is written out, and the tests compare the two.

mod comment;
mod digits;
mod field;

use minoduel_shared::{
    engine::{Facing, Piece, Position},
    sandbox::Row,
};
use minoduel_words::say;
use percent_encoding::percent_decode_str;

use self::{
    digits::{Reader, Writer},
    field::{CELLS, Field, PIECES},
};

pub use self::field::ROWS;
pub const MAX_CHARS: usize = 30_000;
pub const MAX_PAGES: usize = 1_000;

const FACINGS: [Facing; 4] = [Facing::South, Facing::East, Facing::North, Facing::West];

// A page's flags.
const RISES: usize = 1;
const MIRRORS: usize = 2;
const HAS_COLOUR: usize = 4;
const HAS_COMMENT: usize = 8;
const FLOATS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// From the bottom up to the highest filled one, without the piece.
    pub rows: Vec<Row>,
    /// The piece that locks on this page.
    pub piece: Option<Position>,
    /// Unless the one before still holds.
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("{}", say!(fumen_missing))]
    NotAFumen,
    #[error("{}", say!(fumen_old))]
    OldFormat,
    #[error("{}", say!(fumen_too_long, limit = MAX_CHARS))]
    TooLong,
    #[error("{}", say!(fumen_too_many_pages, limit = MAX_PAGES))]
    TooManyPages,
    #[error("{}", say!(fumen_bad_character, character = format!("{:?}", .0)))]
    BadCharacter(char),
    #[error("{}", say!(fumen_cut_short, page = .0))]
    CutShort(usize),
    #[error("{}", say!(fumen_damaged, page = .0, what = .1))]
    Damaged(usize, &'static str),
}

/// A link that shows it in the usual editor.
pub fn link(fumen: &str) -> String {
    format!("https://fumen.zui.jp/?{fumen}")
}

/// Reads a fumen, or a link with one in it. It has at least one page.
pub fn read(text: &str) -> Result<Vec<Page>, FumenError> {
    if text.len() > MAX_CHARS {
        return Err(FumenError::TooLong);
    }
    let text = percent_decode_str(text).decode_utf8_lossy();
    let Some((_, data)) = text.split_once("115@") else {
        let is_old = ["110@", "105@", "100@"].iter().any(|version| text.contains(version));
        return Err(if is_old { FumenError::OldFormat } else { FumenError::NotAFumen });
    };
    // The rest of a link may follow, whatever it was quoted in, or the end of a sentence.
    let data = data.split(['#', '&', '"', '\'', '`', '>', ')']).next().unwrap_or(data);
    let mut reader = Reader::new(data.trim_end().trim_end_matches(['.', ',', '!']))?;
    let (mut pages, mut field, mut unchanged) = (Vec::new(), Field::default(), 0);
    while pages.is_empty() || !reader.is_empty() {
        reader.page = pages.len() + 1;
        if reader.page > MAX_PAGES {
            return Err(FumenError::TooManyPages);
        }
        if unchanged > 0 {
            unchanged -= 1;
        } else if !field.read_changes(&mut reader)? {
            unchanged = reader.number(1)?;
        }
        let action = reader.number(3)?;
        let has = |flag| (action / 32 / CELLS) & flag != 0;
        let page = Page {
            rows: field.rows(),
            piece: if !has(FLOATS) { piece_of(action) } else { None },
            comment: has(HAS_COMMENT).then(|| comment::read(&mut reader)).transpose()?,
        };
        if !has(FLOATS) {
            field.lock(page.piece).ok_or(reader.damaged(say!(fumen_piece_outside)))?;
            field.finish(has(RISES), has(MIRRORS));
        }
        pages.push(page);
    }
    Ok(pages)
}

/// Gives nothing if a page is higher than a fumen can be.
pub fn write(pages: &[Page]) -> Option<String> {
    let (mut writer, mut field) = (Writer::default(), Field::default());
    for (index, page) in pages.iter().enumerate() {
        let next = Field::of(&page.rows)?;
        if !field.write_changes(&next, &mut writer) {
            // No further page shares this board without saying so.
            writer.number(0, 1);
        }
        field = next;
        field.lock(page.piece)?;
        let flags = usize::from(index == 0) * HAS_COLOUR
            + usize::from(page.comment.is_some()) * HAS_COMMENT;
        writer.number(page.piece.map_or(0, code_of) + 32 * CELLS * flags, 3);
        if let Some(text) = &page.comment {
            comment::write(text, &mut writer);
        }
    }
    Some(format!("v115@{}", writer.text))
}

/// How far left of and below the cell that a fumen names is a piece's lower left corner.
fn corner(piece: Piece, facing: Facing) -> (i8, i8) {
    match (piece, facing) {
        (Piece::I, Facing::East | Facing::West) => (0, 2),
        (Piece::I, _) | (Piece::J | Piece::L | Piece::T, Facing::North) => (1, 0),
        (Piece::S, _) => (1, 1),
        (Piece::O, _) | (Piece::Z, Facing::West) | (_, Facing::East) => (0, 1),
        _ => (1, 1),
    }
}

fn piece_of(action: usize) -> Option<Position> {
    let (piece, facing) = (PIECES[(action % 8).checked_sub(1)?], FACINGS[action / 8 % 4]);
    let ((x, y), (left, down)) = (field::place_of(action / 32 % CELLS), corner(piece, facing));
    Some(Position { piece, facing, x: x - left, y: y - down })
}

fn code_of(Position { piece, facing, x, y }: Position) -> usize {
    let (left, down) = corner(piece, facing);
    let turn = FACINGS.iter().position(|&each| each == facing).unwrap_or(0);
    usize::from(field::colour_of(piece))
        + 8 * turn
        + 32 * field::index_of(x + left, y + down).unwrap_or(0)
}

#[cfg(test)]
mod tests;
