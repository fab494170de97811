use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use strum::VariantArray;

use crate::{
    bot::{findable::LOW_MOVES, *},
    engine::{
        Action, Board, Facing, Piece, Position, Preset, Rules, Well,
        tests::{seeded, well},
    },
};

/// Every placement that the well's own actions reach, by trying them all.
fn by_plain_search(start: &Well) -> BTreeSet<Placement> {
    use Action::*;
    let (mut found, mut seen, mut open) = (BTreeSet::new(), HashSet::new(), vec![start.clone()]);
    while let Some(well) = open.pop() {
        let lock = well.clone().act(HardDrop).unwrap().lock.unwrap();
        found.insert(Placement { position: lock.position.canonical(), spin: lock.spin });
        for action in [Left, Right, Down, Clockwise, Anticlockwise, HalfTurn] {
            let mut next = well.clone();
            if next.act(action).is_some() && seen.insert((next.falling(), next.falling.spin)) {
                open.push(next);
            }
        }
    }
    found
}

/// Every placement that a drop from over the stack and its low moves reach, by trying them all.
fn findable_by_plain_search(rules: &Rules, board: &Board, piece: Piece) -> BTreeSet<Placement> {
    let high = |(x, facing)| Position { piece, facing, x, y: board.height() as i8 };
    let starts = (0..10).flat_map(|x| Facing::ALL.map(|facing| (x, facing))).map(high);
    let mut at: Vec<_> = starts.filter(|&it| board.fits(it)).map(Placement::from).collect();
    let mut found = BTreeSet::new();
    for moves in 0..=2 {
        found.extend(at.iter().map(|it| it.dropped(board)).filter(|it| moves <= it.low_moves()));
        let landed = at.iter().map(|it| board.dropped(it.position));
        let moved = landed.flat_map(|it| LOW_MOVES.map(|action| action.movement(rules, board, it)));
        at = moved.flatten().map(|(position, spin)| Placement { position, spin }).collect();
    }
    found
}

const MOVES: [Action; 7] = {
    use Action::*;
    [Left, RightWall, Down, Floor, Clockwise, Anticlockwise, HalfTurn]
};

/// Ragged boards of any height, with the spawn left free.
pub(super) fn boards() -> impl Strategy<Value = String> {
    let row = (any::<u16>(), any::<u16>(), any::<u16>());
    // Each size of grid, and the heights at which the next takes over, must come up often.
    let rows = prop_oneof![0..=13usize, 7..=17usize, 0..=40usize];
    (rows.prop_flat_map(move |rows| prop::collection::vec(row, rows)), 0..3).prop_map(
        |(rows, density)| {
            let line = |(y, &(a, b, c)): (usize, &(u16, u16, u16))| {
                let bits = [a & b & c, a & b, a][density as usize]
                    & if (20..22).contains(&y) { 0x387 } else { 0x3ff };
                (0..10)
                    .map(|x| if bits >> x & 1 == 1 && (bits != 0x3ff || x > 0) { '#' } else { '.' })
                    .collect::<String>()
            };
            rows.iter().enumerate().rev().map(line).collect::<Vec<_>>().join(" ")
        },
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_bitboard_search_equals_a_plain_one_and_each_placement_has_a_route(
        picture in boards(), piece in 0..7usize, preset in 0..3usize, first in prop::collection::vec(0..MOVES.len(), 0..6),
    ) {
        let mut well = well(Preset::VARIANTS[preset], &picture, Piece::ALL[piece]);
        let moves = Moves::new(well.rules());
        let cells: BTreeSet<_> = by_plain_search(&well).iter().map(|each| each.position).collect();
        prop_assert_eq!(moves.perft(well.board(), &[Piece::ALL[piece]]), cells.len() as u64);

        // A bot also asks from wherever the piece has got to.
        first.into_iter().for_each(|index| _ = well.act(MOVES[index]));
        let start = Placement { position: well.falling().unwrap(), spin: well.falling.spin };
        let mut placements = moves.placements(well.board(), start);
        placements.sort();
        prop_assert_eq!(&placements, &Vec::from_iter(by_plain_search(&well)));
        for target in placements {
            let mut well = well.clone();
            let locks = Plan { hold: false, placement: target }.actions(&well).unwrap().into_iter().filter_map(|action| well.act(action).unwrap().lock);
            let locks: Vec<_> = locks.map(|lock| (lock.position.canonical(), lock.spin)).collect();
            prop_assert_eq!(locks, [(target.position, target.spin)]);
        }
    }

    #[test]
    fn the_placements_that_a_person_would_find_equal_a_plain_search_for_them(
        // Any higher, a piece could not start over the stack.
        picture in boards().prop_filter("too high", |it| it.split(' ').count() <= 36),
        piece in 0..7usize, preset in 0..3usize,
    ) {
        let well = well(Preset::VARIANTS[preset], &picture, Piece::ALL[piece]);
        let (start, mut moves) = (well.falling().unwrap().into(), Moves::new(well.rules()));
        let findable = findable_by_plain_search(well.rules(), well.board(), Piece::ALL[piece]);
        let mut expected = moves.placements(well.board(), start);
        expected.retain(|it| findable.contains(it));
        moves.is_human = true;
        prop_assert_eq!(moves.placements(well.board(), start), expected);
    }
}

#[test]
fn one_piece_on_an_empty_board_has_a_place_for_each_column_and_shape() {
    let moves = Moves::new(&Rules::default());
    assert_eq!(
        Piece::ALL.map(|piece| moves.perft(&Board::default(), &[piece])),
        [17, 34, 34, 17, 34, 17, 9]
    );
    assert_eq!(moves.perft(&Board::default(), &[Piece::O, Piece::I]), 9 * 17);
}
