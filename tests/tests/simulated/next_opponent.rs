//! Finding someone to play, in simulated time.

use std::time::Duration;

use minoduel_shared::protocol::{
    JoinRequest, OrganiserAction as Action, Request, Role, RoomRequest,
};
use minoduel_tests::sim::{
    Hall,
    cup::{ORGANISER, finish, name, organise, signed_up},
};

use crate::evening::room;

#[test]
fn next_opponent_is_the_nearest_in_rating_in_any_room_and_not_the_last_one() {
    let mut hall = signed_up(4, &[("format", "round-robin")]);
    organise(&mut hall, Action::Start);
    finish(&mut hall);
    hall.run_for(Duration::from_secs(1));
    for (number, room) in [(4, "low"), (1, "high")] {
        hall.ask(number, Request::Enter(JoinRequest::new(Some(name(room)), Role::Play))).unwrap();
    }
    let next = |hall: &mut Hall, who| {
        hall.ask(who, Request::NextOpponent).unwrap();
        room(hall, who).name.to_string()
    };
    assert_eq!(next(&mut hall, 2), "high");
    for who in [1, 2] {
        hall.visitors[who].session.request(RoomRequest::Ready(Some(0)));
    }
    hall.run_until(|hall| hall.visitors[2].session.game().is_some_and(|game| game.is_over()));
    assert_eq!(next(&mut hall, 2), "low");
    assert_eq!(next(&mut hall, 3), "high");
    // With nobody free, one waits in a new room, and is found there.
    let new = next(&mut hall, ORGANISER);
    assert!(new.starts_with("room-"));
    assert_eq!(next(&mut hall, 4), new);
}
