use super::*;

fn height(well: &Well) -> i8 {
    well.falling().unwrap().y
}

#[test]
fn gravity_is_a_row_in_50_ticks_and_a_soft_drop_starts_it_again() {
    for preset in [STANDARD, LEAGUE, CLASSIC] {
        let mut well = well(preset, "", Piece::T);
        let heights = ["49", "1", "40 down 49", "1"].map(|script| {
            play(&mut well, script);
            height(&well)
        });
        assert_eq!(heights, [19, 18, 17, 16]);
    }
}

#[test]
fn gravity_rises_each_second_from_120() {
    let at = |seconds: u32| {
        let mut well = well(STANDARD, "", Piece::T);
        well.tick = seconds * 60;
        let gravity = well.gravity();
        play(&mut well, "10");
        (gravity, 19 - height(&well))
    };
    assert_eq!(
        [120, 121, 200, 400].map(at),
        [(20_000, 0), (23_500, 0), (300_000, 3), (1_000_000, 10)]
    );
}

#[test]
fn a_resting_piece_locks_after_30_ticks() {
    for preset in [STANDARD, LEAGUE] {
        let mut well = well(preset, "", Piece::T);
        assert_eq!(play(&mut well, "floor 29"), None);
        assert!(play(&mut well, "1").is_some());
    }
}

#[test]
fn fifteen_moves_reset_the_timer_and_then_it_locks_at_once() {
    for preset in [STANDARD, LEAGUE] {
        let mut well = well(preset, "", Piece::T);
        assert_eq!(play(&mut well, &format!("floor 29 {}", "left 29 right 29 ".repeat(7))), None);
        assert!(play(&mut well, "left 1").is_some());
    }
}

#[test]
fn moves_before_the_first_rest_are_free() {
    let mut well = well(STANDARD, "", Piece::T);
    assert_eq!(play(&mut well, &format!("{} floor left 29", "left right ".repeat(20))), None);
}

#[test]
fn a_new_lowest_row_gives_the_resets_back() {
    let mut well = well(STANDARD, "...###....", Piece::T);
    let fidget = "left 1 right 1 ".repeat(6);
    assert_eq!(play(&mut well, &format!("floor {fidget} >> down {fidget} 28")), None);
}

#[test]
fn turning_for_ever_against_a_wall_locks_the_piece() {
    for (preset, piece) in [STANDARD, LEAGUE, CLASSIC]
        .into_iter()
        .flat_map(|preset| Piece::ALL.map(|piece| (preset, piece)))
    {
        for turn in ["cw", "ccw", "half"] {
            let mut well = well(preset, "", piece);
            play(&mut well, "<< floor");
            let locks = (0..600).any(|_| {
                well.act(action(turn));
                well.act(Action::LeftWall);
                well.end_tick().lock.is_some()
            });
            assert!(locks, "{preset:?} {piece:?} {turn}");
        }
    }
}

#[test]
fn classic_locks_when_the_next_step_of_gravity_is_blocked() {
    let mut well = well(CLASSIC, "", Piece::T);
    assert_eq!(play(&mut well, "floor 25 left right 24"), None);
    assert!(play(&mut well, "1").is_some());
}
