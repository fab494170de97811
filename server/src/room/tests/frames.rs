//! How frames are gathered, and what is shared among spectators.

use super::*;

const PAIR: [&str; 2] = ["ann", "bo"];

/// The sizes of the batches that a player and a spectator get in 36 ticks.
fn batches(spectators: u32) -> [Vec<usize>; 2] {
    let context = RoomContext { max_spectators: 999, ..TestRoom::context() };
    let mut den = TestRoom::within(context.into(), &TestRoom::request(Role::Play));
    for name in PAIR {
        den.arrive(name, MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap();
    }
    for number in 0..spectators {
        den.arrive(
            format!("tv#{number}").leak(),
            MemberKind::Follower,
            TestRoom::request(Role::Watch),
        )
        .unwrap();
    }
    den.start(PAIR);
    den.resync("tv#0");
    den.people.iter_mut().for_each(|person| person.batches.clear());
    (0..12).for_each(|_| den.play(PAIR, [&[]; 2]));
    assert_eq!(den.person("tv#0").session.game().unwrap().duel().unwrap().series().ticks(), 37);
    ["ann", "tv#0"].map(|name| den.person(name).batches.clone())
}

#[test]
fn spectators_get_fewer_and_larger_batches_and_a_crowd_fewer_still() {
    assert_eq!(batches(1), [vec![3; 12], vec![6; 6]]);
    assert_eq!(batches(100), [vec![3; 12], vec![12; 3]]);
}

#[test]
fn a_spectator_who_comes_or_takes_a_seat_between_batches_misses_nothing() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    den.start(PAIR);
    den.play(PAIR, [&[Action::HardDrop], &[]]);
    den.arrive("di", MemberKind::Visitor, TestRoom::request(Role::Watch)).unwrap();
    den.play(PAIR, [&[], &[Action::HardDrop]]);
    den.leave("bo");
    for name in ["cy", "di"] {
        let game = den.person(name).session.game().unwrap();
        assert_eq!((game.is_over(), game.duel().unwrap().series().ticks()), (true, 7));
    }
}

#[test]
fn spectators_share_one_snapshot_until_the_match_moves() {
    let mut den = TestRoom::of(&["ann", "bo", "cy", "di"]);
    den.start(PAIR);
    let snapshot = |den: &mut TestRoom, name| {
        den.room.handle(den.now, Command::Resync(den.conn(name)));
        let Some(Output::Delivery(Delivery::Send(_, bytes))) = den.room.take_outputs().pop() else {
            panic!()
        };
        bytes
    };
    let [one, two] = ["cy", "di"].map(|name| snapshot(&mut den, name));
    assert_eq!(one.as_ptr(), two.as_ptr());
    den.play(PAIR, [&[]; 2]);
    assert_ne!(snapshot(&mut den, "cy"), one);
}
