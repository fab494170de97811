//! The perfect-clear finder, against another solver and on the real engine.

use minoduel_shared::{
    bot::{BotInput, NoPerfectClear, Plan},
    engine::{Cell, Controls, Piece, Preset, Rules},
    sandbox::{Sandbox, Setup},
};
use minoduel_tests::perfect_clears::{find, positions};

#[track_caller]
fn play_out(mut sandbox: Sandbox, plans: &[Plan]) {
    let before = sandbox.well().totals().lines;
    for plan in plans {
        let actions = plan.actions(sandbox.well()).expect("a route");
        assert!(actions.into_iter().all(|action| sandbox.act(action)));
    }
    let well = sandbox.well();
    assert!(
        well.board().is_empty() && (1..=4).contains(&(well.totals().lines - before)),
        "{:?}",
        well.board()
    );
}

#[test]
fn it_agrees_with_pcf_on_500_positions_and_each_answer_empties_the_board() {
    let mut counts = [0; 2];
    for (sandbox, is_possible) in positions() {
        match find(&sandbox, &[]) {
            Ok(plans) if is_possible => play_out(sandbox, &plans),
            Err(NoPerfectClear::Impossible) if !is_possible => {}
            answer => panic!("{answer:?} for {:?}", sandbox.well().board()),
        }
        counts[usize::from(is_possible)] += 1;
    }
    assert_eq!(counts, [274, 226]);
}

#[test]
fn its_answers_play_out_under_every_preset_and_another_starts_otherwise() {
    for preset in [Preset::Standard, Preset::League, Preset::League2, Preset::Classic] {
        let mut found = 0;
        for seed in 0..6 {
            let sandbox = Sandbox::new(preset.into(), seed, &Setup::default());
            let Ok(first) = find(&sandbox, &[]) else { continue };
            play_out(sandbox.clone(), &first);
            if let Ok(second) = find(&sandbox, &first[..1]) {
                assert_ne!(first[0].placement.position, second[0].placement.position);
                play_out(sandbox, &second);
                found += 1;
            }
        }
        assert!(found > 0, "{preset:?}");
    }
}

#[test]
fn it_says_when_the_board_is_too_high_or_garbage_waits() {
    let mut row = [Some(Cell::Garbage); 10];
    row[0] = None;
    let mut sandbox =
        Sandbox::new(Rules::default(), 1, &Setup { rows: vec![row; 5], ..Setup::default() });
    assert_eq!(find(&sandbox, &[]), Err(NoPerfectClear::TooHigh));
    sandbox.set_rows(&[]);
    sandbox.receive(1);
    assert_eq!(find(&sandbox, &[]), Err(NoPerfectClear::GarbageWaits));
}

#[test]
fn a_long_search_stops_when_it_is_told_to() {
    let queue = "TSZOSZOSZOT".chars().filter_map(Piece::from_letter).collect();
    let sandbox = Sandbox::new(Rules::default(), 1, &Setup { queue, ..Setup::default() });
    let (input, mut told) = (BotInput::new(sandbox.well(), 0).unwrap(), Vec::new());
    let answer = input.perfect_clear(&sandbox.situation().pieces, &[], |percent| {
        told.push(percent);
        std::ops::ControlFlow::Break(())
    });
    assert_eq!((answer, told), (Err(NoPerfectClear::GaveUp), vec![1]));
}
