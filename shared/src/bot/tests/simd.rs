//! Every set of vector instructions that this machine has must give the same answers.

use fearless_simd::Level;
use proptest::prelude::*;
use strum::VariantArray;

use super::moves::boards;
use crate::{
    bot::{BotInput, Moves, Weights, batch::Start, moves::Found, search::Search},
    engine::{
        Board, Piece, Preset,
        tests::{seeded, well},
    },
};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_has_the_same_placements_in_any_batch_with_any_instructions(
        asked in prop::collection::vec((boards(), 3..5usize), 1..40), preset in 0..3usize, is_human: bool,
    ) {
        let mut moves = Moves::new(&Preset::VARIANTS[preset].into());
        (moves.simd, moves.is_human) = (Level::baseline(), is_human);
        let boards: Vec<Board> = asked.iter().map(|it| it.0.parse().unwrap()).collect();
        let starts: Vec<_> = (boards.iter().zip(&asked))
            .map(|(board, it)| Start::new(board, board.spawn(Piece::ALL[it.1]).unwrap().into()))
            .collect();
        let alone: Vec<_> = starts.iter().map(|it| moves.placements(it.board, it.at)).collect();
        let queue = [Piece::L, Piece::I];
        let count = moves.perft(&boards[0], &queue);
        for level in levels() {
            let mut found = Found::default();
            moves.simd = level;
            moves.find(&starts, &mut found);
            for (index, alone) in alone.iter().enumerate() {
                prop_assert_eq!(found.of(index), alone, "{:?}", level);
            }
            prop_assert_eq!(moves.perft(&boards[0], &queue), count, "{:?}", level);
        }
    }

    #[test]
    fn a_search_weighs_every_position_alike_with_any_instructions(
        picture in boards(), piece in 0..7usize, preset in 0..3usize, in_flight in 0..8u32,
    ) {
        let well = well(Preset::VARIANTS[preset], &picture, Piece::ALL[piece]);
        let input = BotInput::new(&well, in_flight).unwrap();
        let search_with = |level| {
            let mut search = Search::new(&input, &Weights::TUNED);
            search.moves.simd = level;
            let first = search.first_moves(&input.plans());
            let second = search.deepen(&first, 4_000);
            let nodes: Vec<_> = first.iter().chain(&second).map(|it| (it.board, it.worth)).collect();
            (nodes, search.best(&input.plans(), 12_000), search.nodes)
        };
        let expected = search_with(Level::baseline());
        for level in levels() {
            prop_assert_eq!(&search_with(level), &expected, "{:?}", level);
        }
    }
}
