//! One player in a room: under a new name, from another device, and with two clients.

use minoduel_shared::protocol::{Member, Token};

use super::*;

const ANN: PlayerId = PlayerId(1);

/// Ann and Bo own their names, and have the seats.
fn pair() -> TestRoom {
    let mut den = TestRoom::of(&[]);
    den.arrive_as("ann", as_player(1)).unwrap();
    den.arrive_as("bo", as_player(2)).unwrap();
    den
}

/// Another client of Ann's, on the device that she came with first.
fn at_anns_device(role: Role) -> impl Fn(Arrival) -> Arrival {
    let device = TestRoom::hello("ann", MemberKind::Visitor).device.into();
    move |arrival| {
        let arrival = Arrival { request: TestRoom::request(role), ..as_player(1)(arrival) };
        with_profile(|profile| profile.device = device)(arrival)
    }
}

fn member(id: PlayerId, name: &str) -> Member {
    Member { id, name: Name::lossy(name) }
}

#[test]
fn a_new_name_shows_at_once_and_keeps_the_seat_the_room_and_the_match() {
    let mut den = pair();
    den.start(["ann", "bo"]);
    den.command(Command::Rename(ANN, Name::lossy("Anna")));
    assert_eq!((den.line_up("bo").as_str(), den.view("ann").me.id), ("Anna bo | ", ANN));
    assert!(den.view("ann").is_mine());

    den.arrive_as("ann#another", |arrival| arrival).unwrap();
    assert_eq!(den.line_up("bo"), "Anna bo | ann", "the old name is free");
    den.play(["ann", "bo"], [&[], &[]]);
    den.leave("bo");
    let Record { row, players, .. } = &den.records[0];
    assert_eq!(
        (row.result.winner.as_deref(), &players[..]),
        (Some("ann"), &[Some(ANN), Some(PlayerId(2))][..])
    );
    assert_eq!(den.view("ann").my_seat().unwrap().wins, 1);
}

#[test]
fn a_player_who_comes_from_another_device_takes_their_seat_along_in_mid_match() {
    let mut den = pair();
    den.start(["ann", "bo"]);
    den.arrive_as("ann#phone", as_player(1)).unwrap();
    assert_eq!((den.last_told("ann"), den.line_up("bo").as_str()), ("replaced", "ann bo | "));
    assert!(den.view("ann#phone").is_mine() && den.person("ann#phone").session.player().is_some());
    assert_eq!(den.reason(), None);
}

#[test]
fn any_client_of_an_absent_player_gets_their_place_without_the_password() {
    let locked = JoinRequest { password: Some(Line::lossy("pw")), ..TestRoom::request(Role::Play) };
    let mut den = TestRoom::new(&locked);
    den.arrive_as("ann", |arrival| Arrival { request: locked, ..as_player(1)(arrival) }).unwrap();
    den.command(Command::Gone(den.conn("ann")));
    assert_eq!(den.arrive_as("ann#stranger", |arrival| arrival), Err(Refusal::Password));
    den.arrive_as("ann#again", at_anns_device(Role::Play)).unwrap();
    assert_eq!((den.line_up("ann#again").as_str(), den.view("ann#again").me.id), ("ann _ | ", ANN));
}

#[test]
fn a_second_client_on_one_device_is_a_guest_whose_match_is_unrated() {
    let mut den = TestRoom::of(&[]);
    den.arrive_as("ann", as_player(1)).unwrap();
    den.arrive_as("ann#friend", at_anns_device(Role::Play)).unwrap();
    assert_eq!((den.line_up("ann").as_str(), den.last_told("ann")), ("ann ann-2 | ", ""));
    assert_ne!(den.view("ann#friend").me.id, ANN);
    den.start(["ann", "ann#friend"]);
    assert!(den.room.common.active.unwrap().duel().unwrap().ratings.is_none());
}

#[test]
fn of_two_clients_the_one_that_plays_is_the_player_and_the_other_goes_on_watching() {
    for is_one_device in [true, false] {
        let mut den = TestRoom::of(&[]);
        den.arrive_as("ann", at_anns_device(Role::Watch)).unwrap();
        match is_one_device {
            true => den.arrive_as("ann#playing", at_anns_device(Role::Play)).unwrap(),
            false => den.arrive_as("ann#playing", as_player(1)).unwrap(),
        }
        assert_eq!(den.view("ann#playing").me, member(ANN, "ann"));
        assert_eq!((&*den.view("ann").me.name, den.last_told("ann")), ("ann-2", ""));
        assert!(den.view("ann#playing").is_mine() && !den.view("ann").is_mine());
    }
}

#[test]
fn a_client_that_comes_back_as_another_player_does_not_go_on_as_the_first() {
    let mut den = pair();
    den.command(Command::Gone(den.conn("ann")));
    let client = TestRoom::hello("ann", MemberKind::Visitor).client.into();
    den.arrive_as("cy", |it| with_profile(|profile| profile.client = client)(as_player(3)(it)))
        .unwrap();
    assert_eq!(den.view("cy").me, member(PlayerId(3), "cy"));
}

#[test]
fn a_client_that_has_been_two_members_stays_the_later_and_gives_no_two_one_id() {
    let roster = &mut pair().room.common.roster;
    let [ann, bo] = [ANN, PlayerId(2)].map(|player| roster.by_player(player).unwrap());
    let client = roster[ann].client;
    roster.set_client(bo, client);
    [ann, bo].into_iter().for_each(|id| roster.make_second(id));
    assert_ne!(roster[ann].player, roster[bo].player);
    roster.set_client(ann, Token([9; 16]).into());
    assert_eq!(roster.by_client(client), Some(bo));
}

#[test]
fn a_player_whom_the_host_puts_out_loses_the_match_and_the_seat_even_while_away() {
    let mut den = pair();
    den.start(["ann", "bo"]);
    den.command(Command::Gone(den.conn("ann")));
    den.command(Command::Expel(ANN));
    assert_eq!((den.line_up("bo").as_str(), den.reason()), ("_ bo | ", Some(Reason::Forfeit)));
    assert!(den.view("bo").is_mine());
}

#[test]
fn only_a_locked_rooms_match_is_unlisted() {
    for password in [None, Some(Line::lossy("pw"))] {
        let request = JoinRequest { password: password.clone(), ..TestRoom::request(Role::Play) };
        let mut den = TestRoom::new(&request);
        for name in ["ann", "bo"] {
            den.arrive(name, MemberKind::Visitor, request.clone()).unwrap();
        }
        den.beat("ann", "bo");
        assert_eq!(den.records[0].row.is_unlisted, password.is_some());
    }
}
