//! The game's values and states as they are sent. They use no type of a well's, so a change to the
//! engine cannot change the protocol.

pub(super) mod battle;
pub(super) mod duel;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

const MAX_ACTIONS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Action {
    Left,
    Right,
    LeftWall,
    RightWall,
    Down,
    Floor,
    Clockwise,
    Anticlockwise,
    HalfTurn,
    Hold,
    HardDrop,
}

/// One player's actions in one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Action>")]
pub struct Input(pub ArrayVec<Action, MAX_ACTIONS>);

impl TryFrom<Vec<Action>> for Input {
    type Error = String;

    fn try_from(actions: Vec<Action>) -> Result<Self, String> {
        let over = |_| format!("more than the limit of {MAX_ACTIONS} actions in one tick");
        actions.as_slice().try_into().map(Self).map_err(over)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    One,
    Two,
}

/// Its names are those of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    TopOut,
    Forfeit,
    Timeout,
    Draw,
    Aborted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Seat(u8),
    Team(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Piece {
    I,
    J,
    L,
    S,
    T,
    Z,
    O,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spin {
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    BlockOut,
    LockOut,
    TopOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    ToppedOut,
    Left,
    TimedOut,
}
