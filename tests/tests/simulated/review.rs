//! What a review makes of games between bots. The `training` benchmark does the same on more games.

use std::ops::ControlFlow;

use minoduel_frontend::replay::accuracy;
use minoduel_shared::{
    battle::{BattleFrame, BattleSeries, BattleSettings, BattleVerdict, Entrant, Ranking, Teams},
    bot::{Level, Plan},
    engine::{Action, Controls, Handicap, Input, Rules, Well},
    protocol::Name,
    replay::{BattleRecording, Playback, Recording, Replay, State},
    review::{Flaw, Mistake, Review},
    solo::{Mode, Solo},
    versus::{MatchSettings, Reason, Seat, Series},
};
use minoduel_tests::games::{level_against_itself, misdrops_found, review, summary};

#[test]
fn better_levels_are_more_accurate_and_the_best_is_seldom_faulted() {
    let [one, three, five, seven, nine, ten] =
        [(1, 3, 180), (3, 3, 120), (5, 2, 90), (7, 5, 120), (9, 2, 40), (10, 1, 20)].map(
            |(level, games, seconds)| {
                let level = Level::try_from(level).unwrap();
                let players =
                    (0..games).flat_map(|seed| review(&level_against_itself(level, seed, seconds)));
                summary(&players.collect::<Vec<_>>())
            },
        );
    let accuracies = [one, three, five, seven, nine].map(|(accuracy, _)| accuracy);
    assert!(accuracies.is_sorted() && nine.0 >= one.0 + 20.0, "{accuracies:?}");
    assert!((100.0 - nine.0) * 5.0 <= 100.0 - three.0, "{accuracies:?}");
    assert!(ten.1 < 5.0, "{ten:?}");
}

#[test]
fn it_finds_most_misdrops_that_leave_a_hole() {
    let (made, found) =
        (0..3).map(|seed| misdrops_found(seed, 60)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    assert!(made >= 20 && found * 100 >= made * 80, "{found} of {made}");
}

#[test]
fn it_repeats_tells_each_percent_and_can_be_stopped() {
    let (replay, mut told) = (level_against_itself(Level::EASY, 1, 120), Vec::new());
    let first = Review::of(&replay, None, |progress| {
        told.push(progress.percent);
        ControlFlow::Continue(())
    });
    assert_eq!(first.unwrap().players, review(&replay));
    assert!(told.is_sorted() && told.len() > 50 && told.last() == Some(&100));
    assert_eq!(Review::of(&replay, None, |_| ControlFlow::Break(())), None);
}

#[test]
fn mistakes_are_told_as_they_are_found_and_none_changes_afterwards() {
    let replay = level_against_itself(Level::EASY, 1, 120);
    let (mut told, mut first_at) = ([Vec::new(), Vec::new()], None);
    let whole = Review::of(&replay, None, |progress| {
        for (player, mistake) in progress.mistakes {
            first_at.get_or_insert(progress.percent);
            mistake.insert_into(&mut told[player]);
        }
        ControlFlow::Continue(())
    });
    assert!(first_at.is_some_and(|percent| percent < 35), "{first_at:?}");
    for (mut player, told) in whole.unwrap().players.into_iter().zip(told) {
        player.mistakes.iter_mut().for_each(|mistake| mistake.solutions.clear());
        assert_eq!(player.mistakes, told);
    }
}

#[test]
fn in_every_kind_of_replay_both_moves_of_a_mistake_can_be_played_where_it_points() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/src/replay/fixtures");
    let read =
        |name| Replay::from_bytes(&std::fs::read(format!("{folder}/{name}.mdr")).unwrap()).unwrap();
    let replays = ["classic", "dig", "sprint", "team-battle", "tetrio"].into_iter().map(read);
    let replays = replays.chain([level_against_itself(Level::EASY, 2, 90)]);
    assert!(replays.map(|replay| check_review(&replay)).sum::<usize>() > 20);
}

/// The better move takes few keys after its piece has landed, and the moves after it can be played.
fn check_advice(mistake: &Mistake, mut well: Well) {
    let keys = mistake.better.keys(&well).unwrap();
    let low = keys.iter().skip_while(|&&key| key != Action::Floor);
    let count = low.filter(|key| !matches!(key, Action::Floor | Action::HardDrop)).count();
    let is_calm = well.board().height() < 15;
    assert!(!is_calm || count <= 2 && !keys.contains(&Action::Down), "{keys:?}");
    assert!(mistake.flaw != Flaw::Misdrop || mistake.better.placement.is_plain_drop(well.board()));
    assert!(mistake.solutions.is_empty() || mistake.solutions.contains(&mistake.better.placement));
    assert!(!mistake.solutions.contains(&mistake.played.placement));
    // Garbage would lift the later places.
    for placement in
        mistake.line().into_iter().take(if well.pending() == 0 && is_calm { 4 } else { 1 })
    {
        let hold = well.falling().unwrap().piece != placement.position.piece;
        Plan { hold, placement }.keys(&well).unwrap().into_iter().for_each(|key| _ = well.act(key));
    }
}

/// Checks that every piece is judged, and that both moves of each mistake can be played on the board
/// that is shown for it. Gives the number of mistakes.
fn check_review(replay: &Replay) -> usize {
    let (players, mut playback) = (review(replay), Playback::new(replay.clone()));
    let pieces: Vec<_> = match replay.final_state().unwrap() {
        State::Solo(solo) => vec![solo.well().totals().pieces],
        State::Duel(series) => Seat::BOTH.map(|seat| series.totals(seat).pieces).into(),
        State::Battle(series) => series.players().map(|it| series.totals(it).pieces).collect(),
    };
    assert_eq!(players.iter().map(|it| it.moves).collect::<Vec<_>>(), pieces);
    for (player, judged) in players.iter().enumerate() {
        assert!(judged.accuracy.is_some_and(|accuracy| accuracy <= 1000));
        assert!(judged.mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
        for mistake in &judged.mistakes {
            let well = mistake.find(&mut playback, player).unwrap().well;
            let plans = [mistake.played, mistake.better];
            assert!(plans.iter().all(|plan| plan.actions(&well).is_some()), "{mistake:?}");
            check_advice(mistake, well);
        }
    }
    players.iter().map(|it| it.mistakes.len()).sum()
}

/// Three pieces in one tick, spread over the board so that a round lasts a few such ticks.
fn burst() -> Input {
    use Action::{HardDrop, Hold, LeftWall, RightWall};
    vec![LeftWall, HardDrop, Hold, HardDrop, RightWall, HardDrop].try_into().unwrap()
}

/// Two rounds, in which the seats lock six, three and three pieces in each frame. They change seats
/// between the rounds.
fn battle_of_bursts() -> Replay {
    let entrant =
        |name| Entrant { name: Name::lossy(name), team: None, handicap: Handicap::default() };
    let mut lineup = ["ann", "bo", "cy"].map(entrant);
    let settings = BattleSettings {
        rules: Rules::default(),
        first_to: 9,
        teams: Teams::None,
        ranking: Ranking::Outcome,
    };
    let (mut series, mut recording) =
        (BattleSeries::new(settings, 1, &lineup), BattleRecording::default());
    recording.round(1, &lineup);
    while series.round() == 1 || series.battle().outcome().is_none() {
        if series.battle().outcome().is_some() {
            lineup.rotate_left(1);
            series.next_round(2, &lineup);
            recording.round(2, &lineup);
        }
        let mut frame = BattleFrame::default();
        for (seat, ticks) in [2, 1, 1].into_iter().enumerate() {
            let mut played = Vec::new();
            while played.len() < ticks && series.is_playing(seat) {
                series.step(seat, &burst());
                played.push(burst());
            }
            frame.moves.add_seat(played);
        }
        series.end_frame();
        recording.frame(&frame, series.battle());
    }
    let verdict = BattleVerdict { winner: None, reason: Reason::Aborted };
    Replay::from_bytes(&recording.into_file(0, 1, &series, verdict).unwrap()).unwrap()
}

/// Both play alike, so it is drawn after three rounds.
fn duel_of_bursts() -> Replay {
    let settings =
        MatchSettings { rules: Rules::default(), handicaps: Default::default(), first_to: 1 };
    let (mut series, mut recording) = (Series::new(settings, 1), Recording::new(1));
    while series.verdict().is_none() {
        if series.duel().outcome().is_some() {
            recording.next_round(series.duel().checksum(), 2);
            series.next_round(2);
        }
        series.step(&[burst(), burst()]);
        recording.tick(&[burst(), burst()], || series.duel().checksum());
    }
    let names = ["ann", "bo"].map(Name::lossy);
    let file = recording.into_duel(0, 1, names, &series, series.verdict().unwrap());
    Replay::from_bytes(&file.unwrap()).unwrap()
}

/// Its recording goes on for `extra_ticks` after the game has ended.
fn solo_of_bursts(extra_ticks: u32) -> Replay {
    let (mut solo, mut recording) = (Solo::new(Mode::default(), 1), Recording::new(1));
    loop {
        burst().iter().for_each(|&action| _ = solo.act(action));
        let Some(input) = solo.end_tick() else { break };
        recording.tick(&[input], || solo.well().checksum());
    }
    (0..extra_ticks).for_each(|_| recording.tick(&[burst()], || 0));
    Replay::from_bytes(&recording.into_solo(0, Name::lossy("ann"), &solo).unwrap()).unwrap()
}

#[test]
fn every_move_is_judged_however_many_pieces_lock_in_one_tick_or_frame() {
    for replay in [battle_of_bursts(), duel_of_bursts(), solo_of_bursts(0)] {
        assert!(check_review(&replay) > 3);
    }
}

#[test]
fn a_replay_that_goes_wrong_before_its_end_gets_no_accuracy() {
    let player = &review(&solo_of_bursts(5))[0];
    assert!(player.moves > 0);
    assert_eq!((player.accuracy, &*accuracy(player)), (None, "not fully reviewed"));
}
