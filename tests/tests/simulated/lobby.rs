//! Finding a room, in simulated time. The simulation itself checks that the lobby lists the rooms as
//! they are, that nobody has a place in two, and that no honest client is refused.

use std::{collections::HashSet, time::Duration};

use minoduel_shared::{
    engine::Pcg32,
    protocol::{Line, Name, Role},
};
use minoduel_tests::sim::{Fault, PASSWORD, Person, Scenario, World};

fn seconds(value: u64) -> Duration {
    Duration::from_secs(value)
}

/// Someone whose rounds last about two seconds.
fn person(name: &str, role: Role, arrives: u64) -> Person {
    let person = Person::new(name, role, seconds(arrives), &mut Pcg32::new(1, 1));
    Person { gives_up_at: 100, ..person }
}

fn player(name: &str, arrives: u64) -> Person {
    person(name, Role::Play, arrives)
}

fn in_room(room: &str, mut person: Person) -> Person {
    person.request.room = Some(Name::lossy(room));
    person
}

fn run(people: Vec<Person>, length: u64) -> World {
    let mut world = World::new(&Scenario::new(1, people));
    world.run_to(seconds(length));
    world
}

fn pairs(world: &World) -> Vec<String> {
    world
        .matches()
        .iter()
        .map(|played| format!("{}-{}", played.names[0], played.names[1]))
        .collect()
}

#[test]
fn strangers_who_come_at_one_moment_are_all_paired() {
    let world = run((0..9).map(|index| player(&format!("p{index}"), 0)).collect(), 20);
    world.check_results();
    assert_eq!(pairs(&world), ["p0-p1", "p2-p3", "p4-p5", "p6-p7"]);
    assert_eq!((world.open_rooms(), world.log(8).rooms.len()), (5, 1));
}

#[test]
fn a_password_keeps_out_strangers_and_those_who_follow_matches() {
    let locked = |name, arrives| {
        let mut person = in_room("den", player(name, arrives));
        person.request.password = Some(Line::lossy(PASSWORD));
        person
    };
    let world = run(
        vec![locked("ann", 0), player("cy", 1), person("tv", Role::Watch, 2), locked("bo", 3)],
        20,
    );
    assert_eq!(pairs(&world), ["ann-bo"]);
    for outsider in [1, 2] {
        assert_eq!(world.log(outsider).rooms, [Name::lossy("room-2")]);
    }
}

#[test]
fn a_restarted_player_who_names_no_room_gets_their_own_seat_and_not_a_free_one() {
    let mut bo = Person { gives_up_at: 600, ..player("bo", 2) };
    bo.faults.push((seconds(6), Fault::Restart(seconds(1))));
    let ann = Person { gives_up_at: u32::MAX, ..in_room("den", player("ann", 0)) };
    let world = run(vec![ann, bo, player("cy", 4)], 40);
    world.check_results();
    assert_eq!(pairs(&world), ["ann-bo"]);
    assert_eq!(
        (&world.log(1).rooms[..], world.log(1).reports.len()),
        (&[Name::lossy("den")][..], 1)
    );
}

#[test]
fn a_spectator_who_names_no_room_waits_and_then_follows_one_match_after_another() {
    let world = run(
        vec![
            person("tv", Role::Watch, 0),
            in_room("den", player("ann", 2)),
            in_room("den", player("bo", 2)),
            in_room("attic", player("cy", 20)),
            in_room("attic", player("di", 20)),
        ],
        40,
    );
    world.check_results();
    assert_eq!(world.log(0).rooms, ["den", "attic"].map(Name::lossy));
    assert_eq!(world.log(0).reports.len(), 2);
}

#[test]
fn the_loser_gives_way_to_the_queue_and_comes_round_again() {
    let people = [("ann", u32::MAX), ("bo", 100), ("cy", 100)].map(|(name, gives_up_at)| Person {
        plays_again: true,
        gives_up_at,
        ..in_room("den", player(name, 0))
    });
    let mut world = World::new(&Scenario::new(1, people.into()));
    world.run_until(|world| world.matches().len() == 4);
    assert_eq!(pairs(&world), ["ann-bo", "ann-cy", "ann-bo", "ann-cy"]);
}

#[test]
fn after_an_evening_of_comings_and_goings_every_match_has_a_result_and_no_room_is_left() {
    let (mut matches, mut rooms) = (0, 0);
    for seed in 0..10 {
        println!("seed {seed}");
        let mut world = World::new(&Scenario::evening(seed, seconds(60)));
        world.run_to(seconds(60));
        world.run_until(|world| world.open_rooms() == 0);
        world.check_results();
        matches += world.matches().len();
        rooms += world.matches().iter().map(|played| played.room).collect::<HashSet<_>>().len();
    }
    assert!(matches > 80 && rooms > 25, "{matches} matches in {rooms} rooms");
}
