//! A match: its boards, and who plays them.

use minoduel_shared::{
    protocol::Millis,
    versus::{Outcome, Seat},
};

use super::{BoardView, Text, Tone};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct PlayerView {
    pub name: String,
    pub ping: Option<Millis>,
    /// Rounds won.
    pub score: u32,
    pub board: BoardView,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchView {
    /// In the order in which they matter to the person: their own board first.
    pub players: Vec<PlayerView>,
    pub first_to: u32,
    pub clock: String,
    pub spectators: u32,
}

const WINNER: &str = "WINNER";

impl BoardView {
    pub fn has_won_match(&self) -> bool {
        self.banner.as_ref().is_some_and(|banner| banner.text == WINNER)
    }
}

/// What is written over a board that has won the match, or the round.
pub(crate) fn banner(
    seat: Seat,
    match_winner: Option<Seat>,
    round: Option<Outcome>,
) -> Option<Text> {
    let text = match round {
        _ if match_winner == Some(seat) => WINNER,
        Some(Outcome::Won(winner)) if winner == seat => "ROUND WON",
        _ => return None,
    };
    Some(Text::highlighted(text, Tone::Good))
}
