use super::*;

const LEAGUE2: Preset = Preset::League2;

fn lock(lines: u32) -> TrialLock {
    TrialLock {
        lines,
        spin: Spin::None,
        all_clear: false,
        garbage_row: false,
        incoming: Vec::new(),
        tick: 0,
    }
}

/// What the last of these locks comes to.
fn last(preset: Preset, locks: &[TrialLock]) -> TrialOutcome {
    let mut trial = AttackTrial::new(preset.into());
    locks.iter().map(|lock| trial.lock(lock)).last().unwrap()
}

#[test]
fn a_piece_spawns_one_row_higher() {
    let row = |preset: Preset| Well::new(preset.into(), 1).falling().unwrap().y;
    assert_eq!([LEAGUE, LEAGUE2].map(row), [19, 20]);
}

#[test]
fn a_blocked_spawn_is_lifted_only_after_a_clear() {
    let tower = "...####... ".repeat(24);
    let after = |rules: Rules, floor: &str| {
        let mut well = well(rules, "", Piece::I);
        well.stack.board = format!("{tower}{floor}").parse().unwrap();
        well.falling = Falling::new(Position { piece: Piece::I, facing: Facing::East, x: 0, y: 5 });
        play(&mut well, "drop");
        well.falling().map(|at| at.y)
    };
    assert_eq!(after(LEAGUE2.into(), ".#########"), Some(24));
    assert_eq!(after(LEAGUE2.into(), ".########."), None);
    assert_eq!(after(changed(LEAGUE2, "clutch", "off"), ".#########"), None);
}

#[test]
fn attacks_grow_by_the_tick_and_are_rounded_last() {
    // 4 × (1 + 0.008 × 31.25) is 5, and the whole second has only reached 4.992.
    let quad = |preset, tick| last(preset, &[TrialLock { tick, ..lock(4) }]).attack;
    assert_eq!([quad(LEAGUE2, 12_674), quad(LEAGUE2, 12_675), quad(LEAGUE, 12_675)], [4, 5, 4]);
    // At 1.6 times, a third single is ln 3.5 × 1.6, and a second double 1.25 × 1.6.
    let late = |lines| TrialLock { tick: 15_300, ..lock(lines) };
    for locks in [vec![late(1); 3], vec![late(2); 2]] {
        assert_eq!([LEAGUE, LEAGUE2].map(|preset| last(preset, &locks).attack), [1, 2]);
    }
}

#[test]
fn a_quad_or_a_spin_that_clears_garbage_sends_one_more() {
    let on_garbage =
        |lines, spin| last(LEAGUE2, &[TrialLock { garbage_row: true, spin, ..lock(lines) }]).attack;
    assert_eq!(
        [on_garbage(4, Spin::None), on_garbage(1, Spin::Mini), on_garbage(3, Spin::None)],
        [5, 1, 2]
    );
    // A staged board is made of garbage.
    assert_eq!([LEAGUE, LEAGUE2].map(|preset| sent(preset, &[PLAIN[3]])), [[4], [5]]);
}

#[test]
fn a_surge_grows_before_it_is_split_and_an_all_clear_goes_last_by_itself() {
    let mut chain = [lock(4), lock(0)].into_iter().cycle().take(10).collect::<Vec<_>>();
    chain.push(TrialLock { tick: 15_300, ..lock(1) });
    assert_eq!([LEAGUE, LEAGUE2].map(|preset| last(preset, &chain).sent), [[1, 1, 3], [2, 2, 2]]);
    let all_clear = [TrialLock { all_clear: true, ..lock(4) }];
    assert_eq!(
        [LEAGUE, LEAGUE2].map(|preset| last(preset, &all_clear).sent),
        [vec![9], vec![4, 5]]
    );
}

#[test]
fn an_opener_cancels_twice_for_14_locks_unless_more_has_left_than_waits() {
    let pending = |before: Vec<TrialLock>, incoming| {
        last(LEAGUE2, &[before, vec![TrialLock { incoming: vec![incoming], ..lock(3) }]].concat())
            .pending
    };
    assert_eq!([13, 14].map(|locks| pending(vec![lock(0); locks], 6)), [2, 4]);
    assert_eq!([4, 3].map(|incoming| pending(vec![lock(4), lock(0)], incoming)), [0, 1]);
}

#[test]
fn only_rules_that_use_a_newer_field_list_it_in_a_replay() {
    for preset in [STANDARD, LEAGUE, CLASSIC] {
        let fields = Rules::from(preset).recorded_fields();
        assert_eq!(fields.last().unwrap().0, "attack_rise_after");
    }
    assert_eq!(changed(STANDARD, "opener", "3").recorded_fields().last().unwrap().0, "opener");
    assert_ne!(Rules::from(LEAGUE2).recorded_fields().last().unwrap().0, "attack_rise_after");
}
