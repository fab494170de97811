//! What the lobby is told of a room whose people have dropped off.

use super::*;

const PAIR: [&str; 2] = ["ann", "bo"];

fn locked() -> JoinRequest {
    JoinRequest { password: Some(Line::lossy("sesame")), ..TestRoom::request(Role::Play) }
}

fn locked_room_of(names: &[&'static str]) -> TestRoom {
    let mut den = TestRoom::new(&locked());
    for name in names {
        den.arrive(name, MemberKind::Visitor, locked()).unwrap();
    }
    den
}

fn drop_off(den: &mut TestRoom, names: &[&str]) {
    names.iter().for_each(|name| den.command(Command::Gone(den.conn(name))));
}

#[test]
fn a_match_whose_players_have_both_vanished_is_neither_playing_nor_worth_watching() {
    let mut den = TestRoom::of(&PAIR);
    den.arrive("cy", MemberKind::Follower, TestRoom::request(Role::Watch)).unwrap();
    den.start(PAIR);
    drop_off(&mut den, &["ann"]);
    assert!(den.room.listing().summary.playing);

    den.room.take_listing();
    drop_off(&mut den, &["bo"]);
    let listing = den.room.take_listing().unwrap();
    assert_eq!((listing.summary.playing, listing.interest), (false, Interest::default()));
    assert!(den.room.is_playing(), "it still waits for them");

    den.arrive_as("bo", |arrival| arrival).unwrap();
    assert!(den.room.take_listing().unwrap().summary.playing);
}

#[test]
fn a_bot_that_waits_for_a_player_who_has_vanished_is_not_playing() {
    let mut den = TestRoom::of(&["ann"]);
    den.arrive("bo", BOT, TestRoom::request(Role::Play)).unwrap();
    den.start(PAIR);
    drop_off(&mut den, &["ann"]);
    den.ping_for("bo", 5);
    assert!(den.room.is_playing() && !den.room.listing().summary.playing);
}

#[test]
fn a_locked_room_keeps_its_lock_and_its_owner_for_half_an_hour_after_all_have_dropped_off() {
    for names in [&["ann"][..], &PAIR] {
        let mut den = locked_room_of(names);
        drop_off(&mut den, names);
        den.wait(29 * 60 * SECOND);
        assert_eq!(den.arrive_as("cy", |arrival| arrival), Err(Refusal::Password));
        den.arrive("ann", MemberKind::Visitor, locked()).unwrap();
        assert_eq!(den.view("ann").state.owner, Some(id_of("ann")));

        drop_off(&mut den, &["ann"]);
        den.wait(31 * 60 * SECOND);
        assert!(den.room.is_empty());
    }
}

#[test]
fn a_locked_room_keeps_nobody_waiting_and_closes_when_it_is_left_or_its_place_is_needed() {
    let mut den = locked_room_of(&["ann"]);
    drop_off(&mut den, &["ann"]);
    den.wait(5 * 60 * SECOND);
    den.arrive("bo", MemberKind::Visitor, locked()).unwrap();
    den.wait(30 * SECOND);
    assert_eq!((den.line_up("bo").as_str(), den.view("bo").is_mine()), ("_ bo | ", true));
    den.leave("bo");
    assert!(den.room.is_empty());

    let mut den = locked_room_of(&["ann"]);
    drop_off(&mut den, &["ann"]);
    den.command(Command::CloseIfDeserted);
    assert!(den.room.is_empty());
}

#[test]
fn a_match_that_a_restart_has_brought_back_is_playing_while_it_waits_for_its_players() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    den.start(["ann", "bo"]);
    let again = TestRoom::restored(&den.room.take_changes(true).unwrap(), None);
    assert!(again.room.listing().summary.playing);
}
