//! Who owns a room and who organises a tournament, as people leave and the server restarts.

use minoduel_shared::protocol::{
    OrganiserAction as Action, Refusal, Reply, Request, Role, RoomRequest,
};
use minoduel_tests::sim::{
    Hall,
    cup::{ORGANISER, name, request, signed_up},
};

use crate::evening::*;

const ANN: usize = 0;
const BO: usize = 1;

#[test]
fn a_room_passes_to_someone_who_plays_before_someone_who_only_watches() {
    let (mut hall, tv, cy) = (hall_of(&["ann", "bo", "tv", "cy"]), 2, 3);
    enter(&mut hall, &[ANN], &den(Role::Play));
    enter(&mut hall, &[tv], &den(Role::Watch));
    enter(&mut hall, &[BO, cy], &den(Role::Play));
    for (leaver, heir) in [(ANN, "bo"), (BO, "cy"), (cy, "tv")] {
        hall.ask(leaver, Request::Leave).unwrap();
        hall.run_for(SECOND);
        assert_eq!(owner(&hall, tv), heir);
    }
}

#[test]
fn an_owner_who_gives_up_their_seat_or_loses_their_link_for_a_moment_keeps_the_room() {
    let mut hall = hall_of(&["ann", "bo"]);
    enter(&mut hall, &[ANN, BO], &den(Role::Play));
    hall.hang_up(ANN);
    hall.run_for(10 * SECOND);
    hall.connect(ANN).unwrap();
    hall.ask(ANN, RoomRequest::TakeRole(Role::Watch)).unwrap();
    hall.run_for(SECOND);
    assert_eq!(owner(&hall, BO), "ann");
    hall.hang_up(ANN);
    hall.run_for(40 * SECOND);
    assert_eq!(owner(&hall, BO), "bo");
}

#[test]
fn neither_a_crash_nor_a_clean_restart_gives_a_room_to_whoever_is_back_first() {
    for go_down in [Hall::crash, Hall::restart] {
        let mut hall = hall_of(&["ann", "bo"]);
        enter(&mut hall, &[ANN, BO], &den(Role::Play));
        hall.run_for(2 * SECOND);
        go_down(&mut hall);
        hall.hang_up(ANN);
        hall.run_until(|hall| hall.visitors[BO].session.is_in_room());
        hall.run_for(5 * SECOND);
        hall.connect(ANN).unwrap();
        hall.run_for(SECOND);
        assert_eq!(owner(&hall, BO), "ann");
    }
}

#[test]
fn a_room_comes_along_to_its_owner_s_other_device() {
    let mut hall = hall_of(&["ann", "bo"]);
    enter(&mut hall, &[ANN, BO], &den(Role::Play));
    let (phone, bo) = (second_device(&mut hall, ANN), room(&hall, BO).me.id);
    enter(&mut hall, &[phone], &den(Role::Play));
    assert_eq!(hall.ask(phone, RoomRequest::Kick(bo)), Ok(Reply::Ok));
}

#[test]
fn an_organiser_has_their_tournament_on_a_new_laptop_and_another_player_on_the_old_one_does_not() {
    let mut hall = signed_up(2, &[]);
    let laptop = second_device(&mut hall, ORGANISER);
    let kid = arrive_on_device_of(&mut hall, "kid", ORGANISER);
    hall.hang_up(ORGANISER);
    hall.restart();
    assert_eq!(
        hall.ask(kid, request(Action::Start, None)),
        Err(Refusal::NotOrganiser(name("org")))
    );
    assert!(matches!(hall.ask(laptop, request(Action::Start, None)), Ok(Reply::Done(..))));
}
