//! What a player can do.

use std::ops::Deref;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Board, Position, Rules, Spin, Turn};

/// One thing that a player does. Key repeat is not the engine's business: a held key is many actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
#[non_exhaustive]
pub enum Action {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// Left as far as it goes.
    LeftWall,
    /// Right as far as it goes.
    RightWall,
    /// One row down.
    Down,
    /// Down as far as it goes, without locking.
    Floor,
    /// A quarter turn to the right.
    Clockwise,
    /// A quarter turn to the left.
    Anticlockwise,
    /// A half turn.
    HalfTurn,
    /// Swap with the held piece.
    Hold,
    /// Down as far as it goes, and lock.
    HardDrop,
}

/// By the codes that replays store, which never change.
const CODED: [Action; 11] = {
    use Action::*;
    [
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
    ]
};

impl Action {
    pub(crate) fn code(self) -> u8 {
        CODED.iter().position(|&it| it == self).expect("every action has a code") as u8
    }

    /// Where this action takes a piece, and with what spin, if it moves it at all.
    pub(crate) fn movement(
        self,
        rules: &Rules,
        board: &Board,
        from: Position,
    ) -> Option<(Position, Spin)> {
        let step = |dx, dy| Some(from.moved(dx, dy)).filter(|&to| board.fits(to));
        let (to, spin) = match self {
            Self::Left => (step(-1, 0)?, Spin::None),
            Self::Right => (step(1, 0)?, Spin::None),
            Self::Down => (step(0, -1)?, Spin::None),
            Self::LeftWall => (board.slid(from, -1, 0), Spin::None),
            Self::RightWall => (board.slid(from, 1, 0), Spin::None),
            Self::Floor | Self::HardDrop => (board.dropped(from), Spin::None),
            Self::Clockwise => rules.turn(board, from, Turn::Clockwise)?,
            Self::Anticlockwise => rules.turn(board, from, Turn::Anticlockwise)?,
            Self::HalfTurn => rules.turn(board, from, Turn::Half)?,
            Self::Hold => return None,
        };
        (to != from).then_some((to, spin))
    }
}

/// One player's actions in one tick, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Action>")]
pub struct Input(ArrayVec<Action, { Input::MAX_ACTIONS }>);

impl Input {
    /// How many actions one tick takes.
    pub const MAX_ACTIONS: usize = 64;

    /// Adds the action with this code. `None` if there is no such action, or no room for it.
    pub(crate) fn push_code(&mut self, code: u8) -> Option<()> {
        self.0.try_push(*CODED.get(usize::from(code))?).ok()
    }

    /// Adds an action. Returns false, and adds nothing, if the tick is full.
    pub fn push(&mut self, action: Action) -> bool {
        self.0.try_push(action).is_ok()
    }

    /// Whether the tick takes no more actions.
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }
}

impl Deref for Input {
    type Target = [Action];

    fn deref(&self) -> &[Action] {
        &self.0
    }
}

impl TryFrom<Vec<Action>> for Input {
    type Error = String;

    fn try_from(actions: Vec<Action>) -> Result<Self, String> {
        let over = |_| format!("more than the limit of {} actions in one tick", Self::MAX_ACTIONS);
        actions.as_slice().try_into().map(Self).map_err(over)
    }
}
