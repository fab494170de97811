//! The parts that views are made of. They are plain values: two that are equal look the same.

mod battle;
mod board;
mod callout;
pub mod cues;
mod game;
mod live_duel;
mod result;
mod small_board;
pub mod stats;

use minoduel_shared::{battle::Team, engine::Piece, fields::Choice};

use crate::{input::Key, wording};

pub(crate) use battle::{BattleCamera, next_seat, places_shown};
pub use board::{BOARD_ROWS, BoardView, Cells, FallingView, HoldView, Mark, preview_cells};
pub use callout::Callout;
pub use game::{BattleView, MatchView, PlayerView, ResultRow};
pub use live_duel::LiveDuelView;
pub use result::ResultView;
pub use small_board::{Relation, SmallBoard};
pub use stats::Stat;
pub(crate) use {game::banner, result::duel_table};

/// What kind of thing a text says. A front end chooses the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub enum Tone {
    Plain,
    Dim,
    Strong,
    Accent,
    Good,
    Warning,
    Bad,
    /// An offer that cannot be taken yet.
    Disabled,
    Piece(Piece),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Text {
    pub text: String,
    pub tone: Tone,
    /// Whether it should catch the eye.
    pub highlighted: bool,
}

impl Text {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone, highlighted: false }
    }

    pub fn highlighted(text: impl Into<String>, tone: Tone) -> Self {
        Self { highlighted: true, ..Self::new(text, tone) }
    }
}

/// A key, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Hint {
    pub key: String,
    pub action: &'static str,
}

impl Hint {
    pub fn new(key: impl Into<String>, action: &'static str) -> Self {
        Self { key: key.into(), action }
    }
}

/// A command, as a button or with the key that gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer<Command> {
    pub key: Option<Key>,
    pub label: Text,
    pub command: Command,
    pub prominence: Prominence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prominence {
    /// A screen has at most one of these.
    Main,
    InView,
    /// Its key works, but it is listed only under More.
    Folded,
}

impl<Command> Offer<Command> {
    pub fn new(key: Option<Key>, label: impl Into<String>, command: Command) -> Self {
        Self { key, label: Text::new(label, Tone::Plain), command, prominence: Prominence::Folded }
    }

    pub fn with(self, prominence: Prominence) -> Self {
        Self { prominence, ..self }
    }
}

/// Values at even steps through a game, as columns that rise or hang from zero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Chart {
    pub title: String,
    pub values: Vec<i32>,
    /// Zero is between them, or one of them.
    pub min: i32,
    pub max: i32,
    /// The value that is pointed out.
    pub marker: Option<usize>,
}

pub fn team_text(team: Team) -> Text {
    let colour = match team {
        Team::Red => Piece::Z,
        Team::Blue => Piece::J,
        Team::Green => Piece::S,
        Team::Yellow => Piece::O,
    };
    Text::new(wording::choice("team", team.name()), Tone::Piece(colour))
}
