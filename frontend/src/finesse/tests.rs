use std::collections::{BTreeMap, VecDeque};

use minoduel_shared::{
    engine::{Action::*, Cell, Controls, Facing, Piece, Rules},
    sandbox::{Sandbox, Setup},
};

use super::*;
use crate::Context;

/// The usual figures, by the piece's leftmost column, as Techmino lists them.
fn fewest_presses(at: Position) -> u32 {
    let is_upright = matches!(at.facing, Facing::East | Facing::West);
    let by_column: &[u8] = match (at.piece, at.facing) {
        (Piece::O, _) => &[1, 2, 2, 1, 0, 1, 2, 2, 1],
        (Piece::I, _) if is_upright => &[2, 2, 2, 2, 1, 1, 2, 2, 2, 2],
        (Piece::I, _) => &[1, 2, 1, 0, 1, 2, 1],
        (Piece::S | Piece::Z, _) if is_upright => &[2, 2, 2, 1, 1, 2, 3, 2, 2],
        (Piece::S | Piece::Z, _) | (_, Facing::North) => &[1, 2, 1, 0, 1, 2, 2, 1],
        (_, Facing::East) => &[2, 2, 3, 2, 1, 2, 3, 3, 2],
        (_, Facing::South) => &[3, 4, 3, 2, 3, 4, 4, 3],
        (_, Facing::West) => &[2, 3, 2, 1, 2, 3, 3, 2, 2],
    };
    by_column.get(at.x as usize).map_or(u32::MAX, |&presses| presses.into())
}

fn sandbox(queue: &[Piece]) -> Sandbox {
    Sandbox::new(Rules::default(), 1, &Setup { queue: queue.into(), ..Setup::default() })
}

/// Plays the default key of each action, and then the hard drop.
fn fault(input: PlayerInput, mut sandbox: Sandbox, actions: &[Action]) -> Option<String> {
    let mut finesse = Finesse::default();
    finesse.restart_piece(sandbox.well());
    for &action in actions.iter().chain(&[HardDrop]) {
        let key = input.keymap.main_key(Binding::Act(action)).unwrap();
        finesse.count(input, Some(KeyEvent::Press { key, repeat: false }), sandbox.well());
        finesse.count(input, Some(KeyEvent::Press { key, repeat: true }), sandbox.well());
        sandbox.act(action);
        finesse.follow(input, sandbox.well());
    }
    assert_eq!(finesse.faults, u32::from(finesse.fault.is_some()));
    finesse.fault.map(Fault::text)
}

#[test]
fn every_place_takes_the_presses_of_the_usual_table_and_one_more_is_a_fault() {
    let (input, mut places) = (Context::for_tests().input, 0);
    for piece in Piece::ALL {
        let (mut ways, mut open) = (BTreeMap::new(), VecDeque::from([Vec::new()]));
        while let Some(way) = open.pop_front().filter(|way| way.len() <= 4) {
            let mut played = sandbox(&[piece]);
            way.iter().for_each(|&action| _ = played.act(action));
            let next = [Left, Right, LeftWall, RightWall, Clockwise, Anticlockwise];
            open.extend(next.map(|action| [&way[..], &[action]].concat()));
            ways.entry(played.well().ghost().unwrap().canonical()).or_insert(way);
        }
        for (place, way) in ways {
            let needed = way.len() as u32;
            assert_eq!(
                (fewest_presses(place), fault(input, sandbox(&[piece]), &way)),
                (needed, None),
                "{place:?}"
            );
            let mut finesse = Finesse { presses: needed + 1, ..Finesse::default() };
            let mut played = sandbox(&[piece]);
            way.iter().chain(&[HardDrop]).for_each(|&action| _ = played.act(action));
            assert_eq!(
                finesse.follow(input, played.well()).map(|fault| fault.used),
                Some(needed + 1)
            );
            assert_eq!(shortest_way(place).len(), way.len());
            places += 1;
        }
    }
    assert_eq!(places, 3 * 17 + 3 * 34 + 9);
}

#[test]
fn a_half_turn_is_two_a_hold_starts_again_and_drops_are_free() {
    let input = Context::for_tests().input;
    let of = |actions: &[Action]| fault(input, sandbox(&[Piece::S, Piece::T]), actions);
    assert_eq!(of(&[HalfTurn]), Some("Finesse: 2 keys, but none is needed".into()));
    assert_eq!(of(&[Left, Left, Left]).unwrap(), "Finesse: 3 keys, but 1 is enough. Hold ←");
    assert_eq!(of(&[Left, Right, Hold, HalfTurn, Down, Floor]), None);
    assert_eq!(of(&[Hold, Left, Right, Hold]), Some("Finesse: 2 keys, but none is needed".into()));
}

#[test]
fn a_tuck_is_not_judged_and_nothing_is_without_releases() {
    let input = Context::for_tests().input;
    let (mut roofed, mut roof) = (sandbox(&[Piece::O]), [None; 10]);
    roof[0] = Some(Cell::Garbage);
    roofed.set_rows(&[[None; 10], [None; 10], roof]);
    assert_eq!(fault(input, roofed, &[Floor, Left, Left, Left, Left]), None);
    let blind = PlayerInput { reports_releases: false, ..input };
    assert_eq!(fault(blind, sandbox(&[Piece::O]), &[Left, Right]), None);
}
