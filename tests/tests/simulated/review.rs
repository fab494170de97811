//! What a review makes of games between bots. The `training` benchmark does the same on more games.

use std::ops::ControlFlow;

use minoduel_shared::{
    bot::Level,
    replay::{Playback, Replay},
    review::Review,
};
use minoduel_tests::games::{level_against_itself, misdrops_found, review, summary};

#[test]
fn better_levels_are_more_accurate_and_the_best_is_seldom_faulted() {
    let [one, three, five, seven, nine, ten] =
        [(1, 3, 180), (3, 3, 120), (5, 2, 90), (7, 2, 60), (9, 1, 60), (10, 1, 30)].map(
            |(level, games, seconds)| {
                let level = Level::try_from(level).unwrap();
                let players =
                    (0..games).flat_map(|seed| review(&level_against_itself(level, seed, seconds)));
                summary(&players.collect::<Vec<_>>())
            },
        );
    let accuracies = [one, three, five, seven, nine].map(|(accuracy, _)| accuracy);
    assert!(accuracies.is_sorted() && nine.0 >= three.0 + 20.0, "{accuracies:?}");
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
    let first = Review::of(&replay, |percent| {
        told.push(percent);
        ControlFlow::Continue(())
    });
    assert_eq!(first.unwrap().players, review(&replay));
    assert!(told.is_sorted() && told.len() > 50 && told.last() == Some(&100));
    assert_eq!(Review::of(&replay, |_| ControlFlow::Break(())), None);
}

#[test]
fn in_every_kind_of_replay_both_moves_of_a_mistake_can_be_played_where_it_points() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/src/replay/fixtures");
    let read =
        |name| Replay::from_bytes(&std::fs::read(format!("{folder}/{name}.mdr")).unwrap()).unwrap();
    let replays = ["classic", "dig", "sprint", "team-battle"].into_iter().map(read);
    let mut mistakes = 0;
    for replay in replays.chain([level_against_itself(Level::EASY, 2, 90)]) {
        let mut playback = Playback::new(replay.clone());
        for (player, judged) in review(&replay).into_iter().enumerate() {
            assert!(
                judged.accuracy <= 1000 && judged.mistakes.is_sorted_by(|a, b| a.cost >= b.cost)
            );
            for mistake in judged.mistakes {
                playback.seek(mistake.position);
                let seats = playback.state().players_by_seat(&replay.players());
                let well = playback.wells()
                    [seats.iter().position(|&it| it == Some(player)).unwrap()]
                .at_spawn();
                assert_eq!(well.totals().pieces + 1, mistake.piece);
                assert!(
                    [mistake.played, mistake.better]
                        .iter()
                        .all(|plan| plan.actions(&well).is_some()),
                    "{mistake:?}"
                );
                mistakes += 1;
            }
        }
    }
    assert!(mistakes > 20);
}
