use super::*;
use crate::engine::tests::{ALL_CLEAR, MINI_SINGLE, Move, NO_CLEAR, PLAIN, T_SPIN, action, stage};

/// Makes a move, and gives its points less those for dropping.
fn make(solo: &mut Solo, (picture, piece, script): Move) -> u32 {
    stage(&mut solo.well, picture, piece);
    let words: Vec<_> = script.split_whitespace().collect();
    for &word in &words[..words.len() - 1] {
        assert!(solo.act(action(word)), "{word}");
    }
    solo.act(Action::Floor);
    let before = solo.score();
    solo.act(Action::HardDrop);
    solo.end_tick();
    solo.score() - before
}

fn points(mode: Mode, moves: &[Move]) -> Vec<u32> {
    let mut solo = Solo::new(mode, 1);
    moves.iter().map(|&each| make(&mut solo, each)).collect()
}

fn ticks_for_a_row(solo: &mut Solo) -> u32 {
    stage(&mut solo.well, "", crate::engine::Piece::T);
    (1..).find(|_| solo.end_tick().is_some() && solo.well.falling().unwrap().y < 19).unwrap()
}

/// Waits, taking away the pieces that pile up.
fn wait_until(solo: &mut Solo, tick: u32) {
    while solo.well.tick() < tick && solo.end_tick().is_some() {
        stage(&mut solo.well, "", crate::engine::Piece::T);
    }
}

#[test]
fn the_guideline_table_scores_each_clear() {
    let alone = |each| points(Mode::Ultra, &[each])[0];
    assert_eq!(PLAIN.map(alone), [100, 300, 500, 800]);
    assert_eq!(T_SPIN.map(alone), [800, 1200, 1600]);
    let empty_spins =
        [("###....... ##...####. ###.#####.", T_SPIN[0]), (".########.", MINI_SINGLE)];
    assert_eq!(
        empty_spins.map(|(picture, (_, piece, script))| alone((picture, piece, script))),
        [400, 100]
    );
    let quad_all_clear = (".######### .######### .######### .#########", PLAIN[3].1, PLAIN[3].2);
    assert_eq!([MINI_SINGLE, ALL_CLEAR, quad_all_clear].map(alone), [200, 900, 2800]);
}

#[test]
fn back_to_back_combo_and_level_multiply() {
    assert_eq!(
        points(Mode::Ultra, &[PLAIN[3], NO_CLEAR, PLAIN[3], PLAIN[0], PLAIN[0]]),
        [800, 0, 1200, 150, 200]
    );
    assert_eq!(points(Mode::Marathon, &[PLAIN[3]; 4]), [800, 1250, 1300, 2700]);
    assert_eq!(
        points(Mode::Classic, &[PLAIN[3], PLAIN[3], PLAIN[3], PLAIN[3], ALL_CLEAR]),
        [800, 800, 800, 1600, 200]
    );
    assert_eq!(points(Mode::Quota, &PLAIN), [10, 24, 38, 52]);
}

#[test]
fn soft_drop_scores_one_a_row_and_hard_drop_two() {
    let mut solo = Solo::new(Mode::Marathon, 1);
    ["down", "down", "drop"].into_iter().for_each(|word| assert!(solo.act(action(word))));
    assert_eq!(solo.score(), 2 + 2 * 17);
}

#[test]
fn marathon_gets_faster_every_ten_lines_and_ends_at_150() {
    let mut solo = Solo::new(Mode::Marathon, 1);
    let mut ticks = Vec::new();
    while solo.ending().is_none() {
        ticks.push(ticks_for_a_row(&mut solo));
        (0..5).for_each(|_| _ = make(&mut solo, PLAIN[1]));
    }
    assert_eq!(ticks, [60, 48, 38, 29, 22, 16, 12, 9, 6, 4, 3, 2, 2, 1, 1]);
    assert_eq!(
        (solo.ending(), solo.level(), solo.achieved()),
        (Some(Ending::Finished), 15, Some(solo.score()))
    );
}

#[test]
fn sprint_and_dig_count_the_time_only_if_they_are_finished() {
    assert_eq!(Solo::new(Mode::Dig, 1).well.board().height(), 10);
    for (mode, doubles) in [(Mode::Sprint, 20), (Mode::Dig, 5)] {
        let mut solo = Solo::new(mode, 1);
        (0..doubles).for_each(|_| _ = make(&mut solo, PLAIN[1]));
        assert_eq!(
            (solo.ending(), solo.achieved(), solo.level()),
            (Some(Ending::Finished), Some(doubles), 1)
        );

        let mut solo = Solo::new(mode, 1);
        while solo.act(Action::HardDrop) {}
        solo.end_tick();
        assert_eq!((solo.ending(), solo.achieved()), (Some(Ending::ToppedOut), None));
    }
}

#[test]
fn ultra_ends_after_two_minutes() {
    let mut solo = Solo::new(Mode::Ultra, 1);
    wait_until(&mut solo, 99_999);
    assert_eq!((solo.ending(), solo.well.tick()), (Some(Ending::Finished), 7200));
}

#[test]
fn quota_ends_at_a_minute_unless_the_score_is_above_100_for_each() {
    for (singles, ends_at) in [(10, 3600), (11, 7200), (21, 10_800)] {
        let mut solo = Solo::new(Mode::Quota, 1);
        (0..singles).for_each(|_| _ = make(&mut solo, PLAIN[0]));
        wait_until(&mut solo, 99_999);
        assert_eq!((solo.ending(), solo.well.tick()), (Some(Ending::MissedQuota), ends_at));
    }
}

#[test]
fn quota_has_a_ghost_and_nine_levels() {
    let mut solo = Solo::new(Mode::Quota, 1);
    assert!(solo.well.ghost().is_some() && Solo::new(Mode::Classic, 1).well.ghost().is_none());
    let ticks = [(); 10].map(|()| (ticks_for_a_row(&mut solo), make(&mut solo, PLAIN[3])).0);
    assert_eq!(ticks, [30, 27, 24, 21, 18, 15, 12, 9, 6, 6]);
}
