//! Who owns a room, and when that changes.

use super::*;

impl TestRoom {
    fn watch(&mut self, name: &'static str) {
        self.arrive(name, MemberKind::Visitor, Self::request(Role::Watch)).unwrap();
    }

    /// As the last to arrive sees it.
    fn owner(&self) -> &str {
        let owner = self.people.last().unwrap().session.room().unwrap().state.owner;
        self.people.iter().find(|person| Some(id_of(person.name)) == owner).map_or("", |it| it.name)
    }
}

#[test]
fn ownership_passes_on_and_the_servers_bots_leave_with_the_last_visitor() {
    let mut den = TestRoom::of(&["ann"]);
    den.arrive("bot", BOT, TestRoom::request(Role::Play)).unwrap();
    den.arrive("tv", MemberKind::Follower, TestRoom::request(Role::Watch)).unwrap();
    ["bo", "cy"].into_iter().for_each(|name| {
        den.arrive(name, MemberKind::Visitor, TestRoom::request(Role::Watch)).unwrap()
    });
    den.leave("ann");
    assert!(den.view("bo").is_mine());
    den.say("bo", RoomRequest::Kick(id_of("cy")));
    assert_eq!((den.last_told("cy"), den.person("cy").session.room().is_none()), ("removed", true));
    den.leave("bo");
    assert_eq!((den.last_told("bot"), den.line_up("tv").as_str()), ("room_closed", "_ _ | "));
}

#[test]
fn a_room_that_its_owner_leaves_goes_to_a_seat_then_to_the_queue_and_last_to_who_watches() {
    let mut den = TestRoom::of(&["ann"]);
    den.watch("early");

    for name in ["bot", "bo", "cy"] {
        let is_bot = with_profile(|profile| profile.is_bot = name == "bot");
        den.arrive_as(name, is_bot).unwrap();
    }

    den.arrive("tv", MemberKind::Follower, TestRoom::request(Role::Watch)).unwrap();
    assert_eq!((den.line_up("tv").as_str(), den.owner()), ("ann bot | bo cy", "ann"));
    for (leaver, heir) in [("ann", "bo"), ("bo", "cy"), ("cy", "early"), ("early", "bot")] {
        den.leave(leaver);
        assert_eq!(den.owner(), heir);
    }
}

#[test]
fn someone_in_a_seat_comes_before_someone_who_has_queued_for_longer() {
    let mut den = TestRoom::of(&["ann", "bo", "cy", "di"]);
    den.beat("ann", "bo");
    den.beat("cy", "ann");
    assert_eq!((den.line_up("di").as_str(), den.owner()), ("di cy | bo ann", "ann"));
    den.leave("ann");
    assert_eq!(den.owner(), "cy");
}

#[test]
fn an_owner_keeps_the_room_from_the_stands_and_for_thirty_seconds_without_a_link() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    den.say("ann", RoomRequest::TakeRole(Role::Watch));
    den.command(Command::Gone(den.conn("ann")));
    den.wait(29 * SECOND);
    assert_eq!(den.owner(), "ann");
    den.watch("ann");
    den.wait(60 * SECOND);
    assert_eq!(den.owner(), "ann");

    den.command(Command::Gone(den.conn("ann")));
    den.wait(30 * SECOND);
    den.watch("ann");
    assert_eq!(den.owner(), "bo", "and it does not come back");
}

#[test]
fn only_its_owner_hands_a_room_over_and_only_to_a_person_who_has_come_to_it() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    den.arrive("bot", BOT, TestRoom::request(Role::Play)).unwrap();
    den.arrive("tv", MemberKind::Follower, TestRoom::request(Role::Watch)).unwrap();
    for (asker, heir, told, owner) in [
        ("bo", "bo", "not_owner", "ann"),
        ("ann", "bot", "cannot_own", "ann"),
        ("ann", "tv", "cannot_own", "ann"),
        ("ann", "nobody", "no_such_member", "ann"),
        ("ann", "bo", "NewOwner", "bo"),
        ("ann", "ann", "not_owner", "bo"),
    ] {
        den.say(asker, RoomRequest::HandOver(id_of(heir)));
        assert_eq!((den.last_told(asker), den.owner()), (told, owner));
    }
    den.room.take_over(den.now, den.conn("tv")).unwrap();
    den.wait(SECOND);
    assert_eq!(den.owner(), "tv", "the host");
}

#[test]
fn a_crash_moves_no_room_to_whoever_is_back_first() {
    for role in [Role::Play, Role::Watch] {
        let mut den = TestRoom::of(&["ann", "bo", "cy"]);
        den.say("ann", RoomRequest::HandOver(id_of("cy")));
        den.say("cy", RoomRequest::TakeRole(role));
        let mut again = TestRoom::restored(&den.room.take_changes(true).unwrap(), None);
        again.arrive_as("ann", |arrival| arrival).unwrap();
        assert!(!again.view("ann").is_mine());
        again.arrive("cy", MemberKind::Visitor, TestRoom::request(role)).unwrap();
        again.wait(60 * SECOND);
        assert_eq!(again.owner(), "cy");
    }
}
