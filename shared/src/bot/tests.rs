use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::engine::{
    Action, Board, Piece, Preset, Rules, TICK, Well,
    tests::{seeded, well},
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

/// Ragged boards of any height, with the spawn left free.
fn boards() -> impl Strategy<Value = String> {
    let row = (any::<u16>(), any::<u16>(), any::<u16>());
    (prop::collection::vec(row, 0..=40), 0..3).prop_map(|(rows, density)| {
        let line = |(y, &(a, b, c)): (usize, &(u16, u16, u16))| {
            let bits = [a & b & c, a & b, a][density as usize]
                & if (20..22).contains(&y) { 0x387 } else { 0x3ff };
            (0..10)
                .map(|x| if bits >> x & 1 == 1 && (bits != 0x3ff || x > 0) { '#' } else { '.' })
                .collect::<String>()
        };
        rows.iter().enumerate().rev().map(line).collect::<Vec<_>>().join(" ")
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_bitboard_search_equals_a_plain_one_and_each_placement_has_a_route(
        picture in boards(), piece in 0..7usize, preset in 0..3usize, first in 0..11usize,
    ) {
        let mut well = well(Preset::VARIANTS[preset], &picture, Piece::ALL[piece]);
        let moves = Moves::new(well.rules());
        let cells: BTreeSet<_> = by_plain_search(&well).iter().map(|each| each.position).collect();
        prop_assert_eq!(moves.perft(well.board(), &[Piece::ALL[piece]]), cells.len() as u64);

        // A bot also asks from wherever the piece has got to.
        well.act([Action::Left, Action::RightWall, Action::Down, Action::Floor][first % 4]);
        let placements = moves.placements(well.board(), well.falling().unwrap());
        prop_assert_eq!(placements.iter().copied().collect::<BTreeSet<_>>(), by_plain_search(&well));
        prop_assert_eq!(placements.len(), by_plain_search(&well).len());
        for target in placements {
            let mut well = well.clone();
            let locks = route(&well, target).unwrap().into_iter().filter_map(|action| well.act(action).unwrap().lock);
            let locks: Vec<_> = locks.map(|lock| (lock.position.canonical(), lock.spin)).collect();
            prop_assert_eq!(locks, [(target.position, target.spin)]);
        }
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

#[test]
fn the_bot_keeps_its_pace_clears_lines_and_attacks_under_every_preset() {
    for (&preset, gravity) in
        Preset::VARIANTS.iter().flat_map(|preset| [(preset, "0.02"), (preset, "0.5")])
    {
        let mut rules = Rules::from(preset);
        rules.set("gravity", gravity).unwrap();
        let (mut well, mut pilot) = (Well::new(rules, 3), Pilot::new(TICK * 20));
        for tick in 0..3600 {
            while let Some(question) = pilot.poll(TICK * tick, &mut well, 0) {
                pilot.follow(TICK * tick, question.search(1000).unwrap());
            }
            well.end_tick();
        }
        let totals = well.totals();
        assert!(
            well.loss().is_none() && (175..=200).contains(&totals.pieces),
            "{preset:?} {gravity} {totals:?}"
        );
        assert!(totals.lines > 55 && totals.sent > 25, "{preset:?} {gravity} {totals:?}");
    }
}
