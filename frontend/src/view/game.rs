//! A match: its boards, and who plays them.

use std::rc::Rc;

use minoduel_shared::{
    engine::Cell,
    protocol::Millis,
    versus::{Outcome, Seat, Series, Verdict},
};
use minoduel_words::say;

use super::{BoardView, SmallBoard, Text, Tone, board::FallingView};
use crate::wording;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct PlayerView {
    pub name: String,
    pub team: Option<Text>,
    pub ping: Option<Millis>,
    /// Rounds won.
    pub score: u32,
    pub board: BoardView,
}

impl PlayerView {
    /// For someone who cannot see the board.
    pub fn description(&self) -> String {
        let BoardView { rows, falling, banner, countdown, .. } = &self.board;
        let garbage = rows.iter().filter(|row| row.contains(&Some(Cell::Garbage))).count();
        let mut parts = vec![say!(board_description, name = self.name, rows = rows.len(), garbage)];
        parts.extend(falling.as_ref().map(|FallingView { piece, cells, .. }| {
            let left = cells.iter().fold(i8::MAX, |left, &(x, _)| left.min(x));
            say!(piece_description, piece = piece.letter(), column = left + 1)
        }));
        parts.extend(banner.as_ref().map(|banner| banner.text.clone()));
        parts.extend(countdown.map(|seconds| say!(countdown_description, seconds)));
        wording::list(parts)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchView {
    /// The boards in full, the person's own first. A battle has one at most.
    pub players: Vec<PlayerView>,
    pub battle: Option<BattleView>,
    pub first_to: u32,
    pub clock: String,
    pub spectators: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct BattleView {
    /// Those that matter most to the seat in view come first.
    #[cfg_attr(feature = "page", serde(skip))]
    pub others: Rc<[Rc<SmallBoard>]>,
    /// Which round the places are of, the person's place once they are out, and how many are left.
    pub tally: Vec<Text>,
    /// Of the seat in view.
    pub knockouts: u32,
    pub targeting: Option<Text>,
    /// What a new targeting mode does, and the latest knockouts. The person's own come first.
    pub callouts: Vec<Text>,
}

/// Of the table in a result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct ResultRow {
    pub label: Text,
    pub values: Vec<String>,
}

impl BoardView {
    /// Writes over a seat's board how the match has ended for it, or else the round.
    pub(crate) fn show_outcome(&mut self, seat: Seat, series: &Series, verdict: Option<Verdict>) {
        self.banner = match (verdict, series.duel().outcome()) {
            (Some(verdict), _) => banner(seat, verdict.winner, None),
            (None, Some(Outcome::Drawn)) => {
                Some(Text::highlighted(say!(banner_draw), Tone::Warning))
            }
            (None, outcome) => banner(seat, None, outcome),
        }
        .or_else(|| self.has_lost.then(|| Text::highlighted(say!(banner_top_out), Tone::Bad)));
        // The result has those of the whole match, which differ from the last round's.
        self.shows_stats = verdict.is_none();
    }

    pub fn has_won_match(&self) -> bool {
        self.banner.as_ref().is_some_and(|banner| banner.text == say!(banner_winner))
    }
}

/// What is written over a board that has won the match, or the round.
pub(crate) fn banner(
    seat: Seat,
    match_winner: Option<Seat>,
    round: Option<Outcome>,
) -> Option<Text> {
    won_banner(match_winner == Some(seat), round == Some(Outcome::Won(seat)))
}

pub(super) fn won_banner(has_won_match: bool, has_won_round: bool) -> Option<Text> {
    let text = has_won_match
        .then_some(say!(banner_winner))
        .or(has_won_round.then_some(say!(banner_round_won)))?;
    Some(Text::highlighted(text, Tone::Good))
}
