use super::*;

fn alone(rules: impl Into<Rules> + Copy, each: Move) -> u32 {
    sent(rules, &[each])[0]
}

fn spin(rules: Preset, each: Move) -> Spin {
    make(&mut Well::new(rules.into(), 1), each).spin
}

#[test]
fn plain_clears_send_0_1_2_and_4() {
    for preset in [STANDARD, LEAGUE, CLASSIC] {
        assert_eq!(PLAIN.map(|each| alone(preset, each)), [0, 1, 2, 4]);
    }
}

#[test]
fn t_spins_send_2_4_and_6() {
    for preset in [STANDARD, LEAGUE] {
        assert_eq!(
            T_SPIN.map(|each| (spin(preset, each), alone(preset, each))),
            [2, 4, 6].map(|lines| (Spin::Full, lines))
        );
    }
    assert_eq!((spin(CLASSIC, T_SPIN[1]), alone(CLASSIC, T_SPIN[1])), (Spin::None, 1));
}

#[test]
fn minis_send_0_1_2_and_4() {
    // An upright I, put in a shaft that it cannot leave as if it had turned into it.
    for (lines, expected) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
        let mut well = well(LEAGUE, "", Piece::I);
        let shaft = format!(
            "#......... {}{}",
            ".########. ".repeat(4 - lines),
            ".######### ".repeat(lines)
        );
        stage(&mut well, &shaft, Piece::I);
        let position = Position { piece: Piece::I, facing: Facing::West, x: 0, y: 0 };
        well.falling = Falling {
            spin: super::super::rotation::spin_at(Spins::AllMini, well.board(), position, false),
            ..Falling::new(position)
        };
        let lock = play(&mut well, "drop").unwrap();
        assert_eq!((lock.spin, lock.sent), (Spin::Mini, expected));
    }
}

#[test]
fn a_t_with_one_front_corner_is_a_mini_unless_it_took_the_last_kick() {
    assert_eq!((spin(STANDARD, MINI_SINGLE), alone(STANDARD, MINI_SINGLE)), (Spin::Mini, 0));
    let one_front_corner = "
        ##........
        #.........
        #.########
        #..#######
        #..#######
    ";
    assert_eq!(spin(STANDARD, (one_front_corner, Piece::T, "floor << cw drop")), Spin::Full);
}

#[test]
fn only_league_counts_other_pieces_that_are_stuck() {
    let slot = "
        #.........
        ####..####
        ###..#####
    ";
    let spins = [STANDARD, LEAGUE].map(|preset| {
        let lock = play(&mut well(preset, slot, Piece::S), "cw left floor cw drop").unwrap();
        (lock.spin, lock.clear.map(|clear| clear.lines))
    });
    assert_eq!(spins, [(Spin::None, Some(2)), (Spin::Mini, Some(2))]);
}

#[test]
fn a_spin_needs_a_turn_as_the_last_movement() {
    let over_a_hole = "
        ###.......
        ##...#####
        ###.######
    ";
    assert_eq!(spin(STANDARD, (over_a_hole, Piece::T, "cw left floor cw 20 drop")), Spin::Full);
    assert_eq!(spin(STANDARD, (".#########", Piece::T, "cw << drop")), Spin::None);
}

#[test]
fn back_to_back_adds_one_from_the_second_difficult_clear() {
    let chain = [
        PLAIN[3],
        NO_CLEAR,
        T_SPIN[1],
        NO_CLEAR,
        MINI_SINGLE,
        NO_CLEAR,
        PLAIN[1],
        NO_CLEAR,
        PLAIN[3],
    ];
    for preset in [STANDARD, LEAGUE] {
        assert_eq!(sent(preset, &chain), [4, 0, 5, 0, 1, 0, 1, 0, 4]);
    }
    assert_eq!(sent(CLASSIC, &[PLAIN[3]; 3]), [4; 3]);
}

#[test]
fn the_combo_table_adds_by_count() {
    assert_eq!(sent(STANDARD, &[PLAIN[0]; 15]), [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert_eq!(
        sent(STANDARD, &[PLAIN[1], PLAIN[1], PLAIN[1], NO_CLEAR, PLAIN[1]]),
        [1, 1, 2, 0, 1]
    );
    assert_eq!(sent(CLASSIC, &[PLAIN[1]; 6]), [1; 6]);
}

#[test]
fn the_combo_multiplier_grows_by_quarters_and_has_floors() {
    assert_eq!(sent(LEAGUE, &[PLAIN[3]; 5]), [4, 6, 7, 8, 10]);
    let singles = sent(LEAGUE, &[PLAIN[0]; 45]);
    assert_eq!(
        [1, 2, 3, 4].map(|lines| singles.iter().position(|&sent| sent == lines)),
        [2, 6, 16, 43].map(Some)
    );
}

#[test]
fn ending_a_chain_of_four_or_more_surges_in_three_attacks() {
    let ending = |preset: Preset, count: usize| {
        let mut well = Well::new(preset.into(), 1);
        for each in [PLAIN[3], NO_CLEAR].repeat(count + 1) {
            make(&mut well, each);
            well.end_tick();
        }
        make(&mut well, PLAIN[1]);
        well.end_tick().attacks.0.to_vec()
    };
    assert_eq!(
        [3, 4, 5, 9].map(|count| ending(LEAGUE, count)),
        [vec![1], vec![1, 1, 2, 1], vec![2, 2, 1, 1], vec![3, 3, 3, 1]]
    );
    assert_eq!(ending(STANDARD, 9), [1]);
}

#[test]
fn an_all_clear_adds_10_or_5_or_nothing_and_is_difficult_in_league() {
    let after_a_quad = |preset| sent(preset, &[PLAIN[3], NO_CLEAR, ALL_CLEAR, NO_CLEAR, PLAIN[3]]);
    assert_eq!([STANDARD, LEAGUE, CLASSIC].map(|preset| alone(preset, ALL_CLEAR)), [10, 5, 0]);
    assert_eq!([STANDARD, LEAGUE].map(after_a_quad), [[4, 0, 10, 0, 4], [4, 0, 6, 0, 5]]);
}

#[test]
fn attacks_grow_from_180_seconds() {
    let at = |seconds: u32| {
        let mut well = Well::new(Rules::default(), 1);
        well.tick = seconds * 60;
        make(&mut well, ALL_CLEAR).sent
    };
    assert_eq!([180, 192, 193, 305].map(at), [10, 10, 11, 20]);
}

#[test]
fn a_handicap_scales_attack_and_keeps_the_fractions() {
    let mut handicap = Handicap::default();
    handicap.set("attack", "50%").unwrap();
    let mut well = Well::with_handicap(CLASSIC.into(), 1, handicap);
    assert_eq!([3, 1, 1, 1, 1].map(|index| make(&mut well, PLAIN[index]).sent), [2, 0, 1, 0, 1]);
}
