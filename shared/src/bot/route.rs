//! The actions that take a piece to a placement.

use super::{Placement, Plan};
use crate::engine::{Action, Position, WIDTH, Well};

/// In order of preference, so that routes look like a person's: turn, slide, then drop.
const MOVES: [Action; 9] = [
    Action::Clockwise,
    Action::Anticlockwise,
    Action::HalfTurn,
    Action::Left,
    Action::Right,
    Action::LeftWall,
    Action::RightWall,
    Action::Floor,
    Action::Down,
];

impl Plan {
    /// The fewest actions that carry it out on `well`, ending with the hard drop.
    pub fn actions(self, well: &Well) -> Option<Vec<Action>> {
        if !self.hold {
            return route(well, self.placement);
        }
        let mut well = well.clone();
        well.act(Action::Hold)?;
        Some([vec![Action::Hold], route(&well, self.placement)?].concat())
    }
}

fn route(well: &Well, target: Placement) -> Option<Vec<Action>> {
    let (rules, board) = (well.rules(), well.board());
    let mut seen = [[[0u64; WIDTH]; 4]; 3];
    // Each state, with the index of the state before it and the action between them.
    let mut states = vec![(well.falling()?, well.falling.spin, None)];
    let mut index = 0;
    while let Some(&(position, spin, _)) = states.get(index) {
        let is_over_it = position.canonical() == Position { y: position.y, ..target.position };
        if is_over_it && (Placement { position, spin }).dropped(board) == target {
            let mut actions = vec![Action::HardDrop];
            while let Some((before, action)) = states[index].2 {
                actions.push(action);
                index = before;
            }
            actions.reverse();
            return Some(actions);
        }
        for action in MOVES {
            let Some((to, spin)) = action.movement(rules, board, position) else { continue };
            let rows = &mut seen[spin as usize][to.facing as usize][to.x as usize];
            if *rows >> to.y & 1 == 0 {
                *rows |= 1 << to.y;
                states.push((to, spin, Some((index, action))));
            }
        }
        index += 1;
    }
    None
}
