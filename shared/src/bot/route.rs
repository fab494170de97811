//! The actions that take a piece to a placement.

use super::Placement;
use crate::engine::{Action, Spin, WIDTH, Well};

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

/// The fewest actions that lock the falling piece at `target`, ending with the hard drop.
pub fn route(well: &Well, target: Placement) -> Option<Vec<Action>> {
    let (rules, board) = (well.rules(), well.board());
    let mut seen = [[[0u64; WIDTH]; 4]; 3];
    // Each state, with the index of the state before it and the action between them.
    let mut states = vec![(well.falling()?, well.falling.spin, None)];
    let mut index = 0;
    while let Some(&(position, spin, _)) = states.get(index) {
        let landing = board.dropped(position);
        let locks_with = if landing == position { spin } else { Spin::None };
        if (landing.canonical(), locks_with) == (target.position, target.spin) {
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
