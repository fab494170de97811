//! A duel in a grid of many, from the picture that the server takes of it.

use minoduel_shared::{
    engine::{Cell, Piece, VISIBLE_ROWS, WIDTH},
    protocol::{LiveDuel, LivePlayer, Name},
};
use minoduel_words::say;

use super::{Relation, SmallBoard};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct LiveDuelView {
    pub room: Name,
    pub title: String,
    pub score: String,
    /// The two players' record against each other. Only a TV has it.
    pub head_to_head: Option<String>,
    /// Of the button that watches it.
    pub description: String,
    pub boards: [SmallBoard; 2],
}

impl LiveDuelView {
    pub fn new(duel: &LiveDuel, title: String) -> Self {
        let cell = |letter: u8| {
            Piece::from_letter(letter.into())
                .map(Cell::Piece)
                .or((letter == b'#').then_some(Cell::Garbage))
        };
        let board = |seat: usize| {
            let LivePlayer { name, cells, threat, is_in_danger, .. } = &duel.players[seat];
            let rows: Vec<_> = cells
                .as_chunks::<WIDTH>()
                .0
                .iter()
                .take(VISIBLE_ROWS)
                .map(|row| row.map(cell))
                .collect();
            SmallBoard {
                seat,
                number: None,
                name: name.clone(),
                team: None,
                height: rows.len() as u32,
                rows,
                threat: *threat,
                is_in_danger: *is_in_danger,
                relation: Relation::Other,
                is_attacker: false,
                note: None,
            }
        };
        let score = format!("{}-{}", duel.players[0].score, duel.players[1].score);
        let description =
            say!(watch_duel, one = duel.players[0].name, two = duel.players[1].name, score);
        Self {
            head_to_head: None,
            room: duel.room.clone(),
            title,
            score,
            description,
            boards: [board(0), board(1)],
        }
    }
}
