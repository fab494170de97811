//! Plays every kick in the tables of `docs/rules.md`, so the engine and the manual cannot differ.

use minoduel_shared::engine::{Board, Facing, Piece, Position, Preset, Rules, Turn};

const MANUAL: &str = include_str!("../../../docs/rules.md");

type Cells = [(i8, i8); 4];

/// The cells of a piece in its box, by turning the spawn shape about the box's centre.
fn cells(piece: Piece, facing: usize, (dx, dy): (i8, i8)) -> Cells {
    let (last, lift) = if piece == Piece::I { (3, 2) } else { (2, 1) };
    let north = Position { x: 0, y: lift, ..Position::spawn(piece) }.cells();
    let turned = north.map(|cell| (0..facing).fold(cell, |(x, y), _| (y, last - x)));
    turned.map(|(x, y)| (x + 3 + dx, y + 5 + dy))
}

/// The kicks in one column of the row for this turn, with (0, 0) first.
fn kicks(from: usize, to: usize, column: usize) -> Vec<(i8, i8)> {
    let [from, to] = [from, to].map(|facing| ["N", "E", "S", "W"][facing]);
    let row = MANUAL.lines().find(|line| line.starts_with(&format!("| {from}→{to} |"))).unwrap();
    let pair = |text: &str| {
        let (x, y) = text.trim_matches(['(', ')']).split_once(',').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    [(0, 0)]
        .into_iter()
        .chain(row.split('|').nth(2 + column).unwrap().split_whitespace().map(pair))
        .collect()
}

/// A board that is full but for these cells.
fn hollow(free: &[Cells]) -> Board {
    let cell = |x, y| if free.as_flattened().contains(&(x, y)) { '.' } else { '#' };
    let rows: Vec<String> = (0..14).rev().map(|y| (0..10).map(|x| cell(x, y)).collect()).collect();
    rows.join(" ").parse().unwrap()
}

#[test]
fn each_turn_takes_the_first_kick_that_fits_and_no_other() {
    let mut played = 0;
    for (preset, league) in [(Preset::Standard, 0), (Preset::League, 1)] {
        for (piece, from) in
            Piece::ALL[..6].iter().flat_map(|&piece| (0..4).map(move |from| (piece, from)))
        {
            for (steps, turn) in [(1, Turn::Clockwise), (2, Turn::Half), (3, Turn::Anticlockwise)] {
                let column = match (turn, piece) {
                    (Turn::Half, Piece::I) => 0,
                    (Turn::Half, _) => league,
                    (_, Piece::I) => 1 + league,
                    _ => 0,
                };
                let (to, start) = ((from + steps) % 4, cells(piece, from, (0, 0)));
                let table = kicks(from, to, column);
                let position = Position::covering(piece, Facing::ALL[from], start).unwrap();
                // Any two places within reach, so that the order of the kicks shows too.
                let near: Vec<_> = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))).collect();
                for (&one, &other) in near
                    .iter()
                    .flat_map(|one| table.iter().chain([one]).map(move |other| (one, other)))
                {
                    let board = hollow(&[start, cells(piece, to, one), cells(piece, to, other)]);
                    let mut places = table.iter().map(|&kick| {
                        Position::covering(piece, Facing::ALL[to], cells(piece, to, kick)).unwrap()
                    });
                    let turned = Rules::from(preset).turn(&board, position, turn).map(|(at, _)| at);
                    assert_eq!(
                        turned,
                        places.find(|&at| board.fits(at)),
                        "{preset:?} {position:?} {turn:?}{board:?}"
                    );
                    played += 1;
                }
            }
        }
    }
    assert!(played > 10_000);
}
