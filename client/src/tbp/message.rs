//! The messages of the Tetris Bot Protocol, and its way to name a place.

use std::fmt;

use anyhow::{Context, bail};
use minoduel_shared::{
    bot::BotInput,
    engine::{Cell, Facing, HEIGHT, Piece, Position, Spin, WIDTH},
};
use minoduel_words::say;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// This game's own extension of the protocol.
pub const GARBAGE_FEATURE: &str = "incoming_garbage";

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        randomizer: &'static str,
    },
    Start(Start),
    /// Only for a bot that has the [`GARBAGE_FEATURE`].
    IncomingGarbage {
        pending: u32,
        in_flight: u32,
    },
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Piece,
    },
    Stop,
    Quit,
}

#[derive(Debug, Serialize)]
pub struct Start {
    hold: Option<Piece>,
    queue: Vec<Piece>,
    combo: u32,
    back_to_back: bool,
    /// From the bottom up.
    board: Vec<[Option<char>; WIDTH]>,
    randomizer: Randomizer,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag { bag_state: Vec<Piece> },
    Uniform,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        /// Anything but a list of names has none.
        #[serde(default)]
        features: Value,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    #[serde(skip)]
    Suggestion {
        moves: Vec<Move>,
    },
    /// The protocol says to ignore what is not known.
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Move {
    pub location: Location,
    #[serde(default)]
    pub spin: Spin,
}

/// Where the cell is that the piece turns about.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Location {
    #[serde(rename = "type")]
    pub piece: Piece,
    orientation: Orientation,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Orientation {
    North,
    East,
    South,
    West,
}

impl ToBot {
    pub fn rules(has_bag: bool) -> Self {
        Self::Rules { randomizer: if has_bag { "seven_bag" } else { "uniform" } }
    }

    pub fn start(input: &BotInput) -> Self {
        let letter = |cell| match cell {
            Cell::Piece(piece) => piece.letter(),
            Cell::Garbage => 'G',
        };
        let row = |y| std::array::from_fn(|x| input.cell(x, y).map(letter));
        let bag = input.bag.as_ref().map(|bag| Randomizer::SevenBag { bag_state: bag.to_vec() });
        Self::Start(Start {
            hold: input.held,
            queue: input.pieces.to_vec(),
            combo: input.clears_in_a_row(),
            back_to_back: input.has_chain(),
            board: (0..HEIGHT).map(row).collect(),
            randomizer: bag.unwrap_or(Randomizer::Uniform),
        })
    }
}

impl FromBot {
    pub fn read(line: &str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Suggestion {
            moves: Vec<Move>,
        }

        if !line.starts_with('{') {
            bail!(say!(tbp_not_json));
        }
        let message: Value = serde_json::from_str(line).context(say!(tbp_one_line))?;
        // Read apart from the rest, because an error inside a tagged enum loses its field's name.
        if message["type"] == "suggestion" {
            let Suggestion { moves } = serde_path_to_error::deserialize(message)?;
            return Ok(Self::Suggestion { moves });
        }
        Ok(serde_json::from_value(message)?)
    }
}

impl Location {
    /// The cells that it covers, in order, unless they are far outside the field.
    pub fn cells(self) -> Option<[(i8, i8); 4]> {
        let (x, y) = (i8::try_from(self.x).ok()?, i8::try_from(self.y).ok()?);
        // Facing north, that cell is the second of the lowest row, or the first for an O.
        let first = if self.piece == Piece::O { 0 } else { -1 };
        let north = Position { piece: self.piece, facing: Facing::North, x: first, y: 0 };
        let mut cells = north.cells().map(|cell| {
            let (dx, dy) = (0..self.orientation as u8).fold(cell, |(dx, dy), _| (dy, -dx));
            (x.saturating_add(dx), y.saturating_add(dy))
        });
        cells.sort_unstable();
        Some(cells)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { piece, orientation, x, y } = self;
        f.write_str(&say!(tbp_location, piece = piece.letter(), orientation, x, y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_is_no_message_is_told_what_is_wrong_with_it() {
        let place = r#"{"type":"T","orientation":"north","x":"4","y":0}"#;
        for (line, why) in [
            ("thinking", "notes belong on standard error"),
            ("{'type': 'ready'}", "one JSON object on one line"),
            (r#"{"name":"mine"}"#, "missing field `type`"),
            (r#"{"type":"suggestion"}"#, "missing field `moves`"),
            (
                &format!(r#"{{"type":"suggestion","moves":[{{"location":{place}}}]}}"#),
                "moves[0].location.x: invalid type",
            ),
        ] {
            let error = format!("{:#}", FromBot::read(line).unwrap_err());
            assert!(error.contains(why), "{error}");
        }
    }
}
