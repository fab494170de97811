//! The fewest presses that take a piece over a place.

use minoduel_shared::engine::{Board, Position, Rules, Turn};
use minoduel_words::say;

/// Their names. Holding a direction to the wall is one press, and a half turn is two.
pub(super) fn shortest_way(place: Position) -> Vec<&'static str> {
    let (board, rules) = (Board::default(), Rules::default());
    let step = |at: Position, dx| Some(at.moved(dx, 0)).filter(|&to| board.fits(to));
    let to_wall = |at, dx| std::iter::successors(Some(at), |&at| step(at, dx)).last();
    let turn = |at, turn| rules.turn(&board, at, turn).map(|(to, _)| to);
    let (mut ways, mut next) = (vec![(Position::spawn(place.piece), Vec::new())], 0);
    while let Some((at, way)) = ways.get(next).cloned() {
        if (Position { y: place.y, ..at }).canonical() == place.canonical() {
            return way;
        }
        let moves = [
            (say!(way_left_wall), to_wall(at, -1)),
            (say!(way_right_wall), to_wall(at, 1)),
            (say!(way_left), step(at, -1)),
            (say!(way_right), step(at, 1)),
            (say!(way_clockwise), turn(at, Turn::Clockwise)),
            (say!(way_anticlockwise), turn(at, Turn::Anticlockwise)),
        ];
        for (name, to) in moves.into_iter().filter_map(|(name, to)| Some((name, to?))) {
            if ways.iter().all(|(known, _)| (known.x, known.facing) != (to.x, to.facing)) {
                ways.push((to, [&way[..], &[name]].concat()));
            }
        }
        next += 1;
    }
    Vec::new()
}
