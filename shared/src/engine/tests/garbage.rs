use super::*;
use crate::versus::{Duel, Outcome, Seat};

/// The hole of each row of garbage, from the top down.
fn holes(well: &Well) -> Vec<usize> {
    let rows =
        (0..HEIGHT).rev().filter(|&y| (0..WIDTH).any(|x| well.cell(x, y) == Some(Cell::Garbage)));
    rows.map(|y| (0..WIDTH).find(|&x| well.cell(x, y).is_none()).unwrap()).collect()
}

fn input(script: &str) -> Input {
    script.split_whitespace().map(action).collect::<Vec<_>>().try_into().unwrap()
}

/// A duel in which each seat can send a quad with [`PLAIN`]`[3]`.
fn armed(preset: Preset) -> Duel {
    let mut duel = Duel::new(preset.into(), 1, [Handicap::default(); 2]);
    duel.wells.iter_mut().for_each(|well| stage(well, PLAIN[3].0, Piece::I));
    duel
}

#[test]
fn garbage_enters_after_a_lock_that_clears_nothing() {
    let mut well = well(STANDARD, "", Piece::O);
    well.receive(3);
    assert_eq!((make(&mut well, PLAIN[0]).received, well.pending()), (0, 3));
    assert_eq!((make(&mut well, NO_CLEAR).received, well.pending()), (3, 0));
    assert_eq!(well.cell(4, 3), Some(Cell::Piece(Piece::O)));
}

#[test]
fn at_most_8_rows_enter_at_once_and_a_split_attack_keeps_its_hole() {
    for (preset, expected) in [(STANDARD, [8, 3]), (LEAGUE, [8, 3]), (CLASSIC, [11, 0])] {
        let mut well = well(preset, "", Piece::O);
        well.receive(11);
        assert_eq!(
            ["<< drop", ">> drop"].map(|script| play(&mut well, script).unwrap().received),
            expected
        );
        assert_eq!(holes(&well), [holes(&well)[0]; 11]);
    }
}

#[test]
fn an_attack_cancels_the_oldest_garbage_first_and_the_rest_goes_out() {
    let mut well = well(STANDARD, "", Piece::O);
    [3, 2].into_iter().for_each(|lines| well.receive(lines));
    let newer = well.pending.attacks[1].hole;
    assert_eq!(make(&mut well, PLAIN[3]).sent, 4);
    assert_eq!(well.pending.attacks[..], [Garbage { lines: 1, hole: newer }]);
    assert_eq!(well.end_tick().attacks.total(), 0);
    make(&mut well, PLAIN[3]);
    assert_eq!((well.end_tick().attacks.total(), well.totals().cancelled), (4, 5));
}

#[test]
fn full_messiness_and_starting_rows_move_the_hole_on_every_row() {
    let mut messy = well(changed(CLASSIC, "messiness", "100"), "", Piece::O);
    messy.receive(15);
    play(&mut messy, "drop");
    let started =
        Well::with_handicap(Rules::default(), 1, Handicap { attack: 100, garbage_rows: 15 });
    for holes in [holes(&messy), holes(&started)] {
        assert!(holes.len() == 15 && holes.windows(2).all(|pair| pair[0] != pair[1]), "{holes:?}");
    }
}

#[test]
fn garbage_that_pushes_a_cell_past_row_39_is_a_top_out() {
    for (lines, loss) in [(2, None), (3, Some(Loss::TopOut))] {
        let mut well = well(STANDARD, &"#......... ".repeat(38), Piece::O);
        well.receive(lines);
        play(&mut well, "drop");
        assert_eq!(well.loss(), loss);
    }
}

#[test]
fn garbage_travels_30_ticks_or_20_in_league() {
    let ticks = |preset| {
        let mut duel = armed(preset);
        assert_eq!(duel.step(&[input(PLAIN[3].2), input("")]).relayed, [0, 4]);
        (1..).find(|_| {
            duel.step(&Default::default());
            duel.well(Seat::Two).pending() == 4
        })
    };
    assert_eq!([STANDARD, LEAGUE, CLASSIC].map(ticks), [30, 20, 30].map(Some));
}

#[test]
fn attacks_made_within_the_travel_time_cancel() {
    let mut duel = armed(STANDARD);
    for tick in 0..90 {
        duel.step(&[0, 29].map(|at| input(if at == tick { PLAIN[3].2 } else { "" })));
    }
    assert_eq!(
        Seat::BOTH.map(|seat| (duel.well(seat).totals().sent, duel.well(seat).pending())),
        [(4, 0); 2]
    );
}

#[test]
fn a_player_who_has_topped_out_attacks_no_more() {
    let mut duel = armed(STANDARD);
    let doomed = "....##.... ".repeat(19);
    stage(&mut duel.wells[0], &doomed, Piece::O);
    let step = duel.step(&[input("drop cw << drop"), input("")]);
    assert_eq!(
        (duel.outcome(), step.relayed, duel.wells[0].totals.pieces),
        (Some(Outcome::Won(Seat::Two)), [0; 2], 1)
    );
    stage(&mut duel.wells[0], PLAIN[3].0, Piece::I);
    assert_eq!((duel.step(&[input(PLAIN[3].2), input("")]).relayed, duel.tick()), ([0; 2], 1));
}

#[test]
fn a_round_is_drawn_by_topping_out_together_or_after_30_minutes() {
    let mut duel = armed(STANDARD);
    duel.step(&[(); 2].map(|()| input(&"drop ".repeat(30))));
    assert_eq!(duel.outcome(), Some(Outcome::Drawn));

    let mut duel = armed(STANDARD);
    duel.wells.iter_mut().for_each(|well| well.tick = 30 * 60 * 60 - 1);
    assert_eq!(duel.outcome(), None);
    duel.step(&Default::default());
    assert_eq!(duel.outcome(), Some(Outcome::Drawn));
}
