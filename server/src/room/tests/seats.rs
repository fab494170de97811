//! Seats, the queue and the terms.

use super::*;

#[test]
fn five_take_turns_and_people_leave_at_every_stage() {
    let mut den = TestRoom::of(&["ann", "bo", "cy", "di", "ed"]);
    assert_eq!(
        (den.line_up("ed").as_str(), den.view("di").my_place()),
        ("ann bo | cy di ed", Some(2))
    );
    den.beat("ann", "bo");
    assert_eq!(den.line_up("ed"), "ann cy | di ed bo");
    den.beat("cy", "ann");
    assert_eq!(den.line_up("ed"), "di cy | ed bo ann");
    den.beat("cy", "di");
    assert_eq!(den.view("ed").seated().map(|seat| seat.wins).collect::<Vec<_>>(), [0, 2]);

    den.leave("ann");
    assert_eq!(den.line_up("di"), "ed cy | bo di", "from the queue");
    den.leave("ed");
    assert_eq!(den.line_up("di"), "bo cy | di", "from a seat");
    ["ann", "ed"].into_iter().for_each(|name| {
        den.arrive(name, MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap()
    });

    ["bo", "cy"].iter().for_each(|name| den.ready(name));
    den.leave("bo");
    assert_eq!(
        (den.line_up("di").as_str(), den.reason()),
        ("di cy | ann ed", Some(Reason::Aborted)),
        "in the countdown"
    );
    assert_eq!(den.view("di").state.seats[1].as_ref().unwrap().wins, 2);

    den.start(["di", "cy"]);
    den.leave("cy");
    assert_eq!(
        (den.line_up("di").as_str(), den.reason()),
        ("di ann | ed", Some(Reason::Forfeit)),
        "in the match"
    );
    den.beat("di", "ann");
    den.leave("di");
    assert_eq!(den.line_up("ed"), "ann ed | ", "as the winner");
    ["ann", "ed"].iter().for_each(|name| den.leave(name));
    assert!(den.room.is_empty());
}

#[test]
fn with_nobody_waiting_there_is_no_hurry_and_the_loser_stays() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    den.beat("bo", "ann");
    den.wait(3600 * SECOND);
    assert_eq!(den.line_up("ann"), "ann bo | ");
}

#[test]
fn someone_who_never_readies_has_30_seconds_and_loses_their_place() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    den.beat("ann", "bo");
    den.ready("ann");
    let left = den.view("cy").my_seat().unwrap().ready_within.unwrap();
    assert!((29_000..=30_000).contains(&left.0));
    den.wait(29 * SECOND);
    assert_eq!(den.line_up("cy"), "ann cy | bo");
    den.wait(SECOND);
    assert_eq!((den.line_up("cy").as_str(), den.last_told("cy")), ("ann bo | ", "Unseated"));
}

#[test]
fn whoever_calls_a_match_off_goes_to_the_back_and_one_waiting_unseats_only_one() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    ["ann", "bo"].iter().for_each(|name| den.ready(name));
    den.say("ann", RoomRequest::Resign(den.room.match_id().unwrap(), None));
    assert_eq!((den.line_up("ann").as_str(), den.reason()), ("cy bo | ann", Some(Reason::Aborted)));
    den.wait(31 * SECOND);
    assert_eq!(den.line_up("ann"), "ann bo | ");
}

#[test]
fn swapping_between_seat_and_stands_as_a_round_starts_leaves_everyone_agreed() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    ["ann", "bo"].iter().for_each(|name| den.ready(name));
    for role in [Role::Watch, Role::Play] {
        den.say_at_once("bo", RoomRequest::TakeRole(role));
    }
    den.wait(SECOND);
    den.start(["ann", "cy"]);
    den.ping_for("bo", 2);
    for (name, plays) in [("ann", true), ("bo", false), ("cy", true)] {
        let game = den.person(name).session.game().unwrap();
        let duel = game.duel().unwrap();
        assert_eq!((den.line_up(name).as_str(), game.player().is_some()), ("ann cy | bo", plays));
        assert_eq!((duel.series().ticks(), &*duel.names()[1]), (1, "cy"));
    }
}

#[test]
fn a_seat_goes_only_to_its_token_and_the_old_connection_is_heard_no_more() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    den.start(["ann", "bo"]);
    let (old, round) = (den.conn("bo"), den.room.referee().unwrap().round());
    let next = |ticks| Inputs { round, first_tick: 1, ticks: vec![Input::default(); ticks] };
    den.send_inputs("bo", next(4));

    den.arrive("bo#thief", MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap();
    den.send_inputs("bo#thief", next(9));
    assert_eq!(den.line_up("ann"), "ann bo | bo-2");
    den.arrive("bo", MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap();
    den.command(Command::Inputs(old, next(9)));
    den.command(Command::Gone(old));

    assert_eq!(den.people[old.0 as usize].told, ["replaced"]);
    assert_eq!(Seat::BOTH.map(|seat| den.room.referee().unwrap().held(seat).len()), [0, 4]);
    let unconfirmed =
        |name| den.person(name).session.player().map(|player| player.unconfirmed().count());
    assert_eq!((unconfirmed("bo"), unconfirmed("bo#thief")), (Some(4), None));
    assert!(den.view("ann").state.seats[1].as_ref().unwrap().connected);
}

#[test]
fn a_connection_that_was_given_up_does_not_take_the_seat_from_its_replacement() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    let hello = TestRoom::hello("bo", MemberKind::Visitor);
    let late = Arrival::new(den.conn("bo"), &hello, TestRoom::request(Role::Play));
    den.arrive("bo", MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap();
    assert_eq!(den.room.enter(den.now, late), Err(Refusal::Replaced));
    den.ready("bo");
    assert!(den.view("bo").my_seat().unwrap().ready);
}

#[test]
fn the_lobby_is_not_offered_a_seat_that_waits_for_someone_in_the_queue() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    den.start(["ann", "bo"]);
    let resign = RoomRequest::Resign(den.room.match_id().unwrap(), None);
    den.say_at_once("bo", resign);
    let listing = den.room.listing();
    assert_eq!((listing.summary.players.len(), listing.free_seats), (1, 0), "while it is stored");

    den.wait(SECOND);
    den.command(Command::Gone(den.conn("bo")));
    den.leave("cy");
    assert_eq!((den.line_up("ann").as_str(), den.room.listing().free_seats), ("ann _ | bo", 0));
    den.wait(SECOND * 31);
    assert_eq!(den.room.listing().free_seats, 1, "once he has been gone for long");
}

#[test]
fn a_place_in_the_queue_is_kept_for_five_minutes_and_the_absent_are_passed_over() {
    let mut den = TestRoom::of(&["ann", "bo", "cy", "di"]);
    den.command(Command::Gone(den.conn("cy")));
    den.beat("ann", "bo");
    assert_eq!(den.line_up("ann"), "ann di | cy bo");
    den.leave("bo");
    den.ready("di");
    den.wait(27 * SECOND);
    assert_eq!(den.line_up("ann"), "ann di | cy");
    assert!(!den.view("ann").is_my_turn(), "nobody is hurried for someone who is long gone");
    den.ready("ann");
    den.say("di", RoomRequest::Resign(den.room.match_id().unwrap(), None));
    assert!(!den.view("di").is_my_turn(), "nor does a loser give way");
    den.wait(265 * SECOND);
    assert_eq!(den.line_up("ann"), "ann di | cy");
    den.wait(5 * SECOND);
    assert_eq!(den.line_up("ann"), "ann di | ");
}

#[test]
fn someone_long_absent_gets_their_place_back_but_keeps_no_room_open() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    den.command(Command::Gone(den.conn("cy")));
    den.wait(20 * SECOND);
    ["ann", "bo"].into_iter().for_each(|name| den.say(name, RoomRequest::TakeRole(Role::Watch)));
    den.wait(15 * SECOND);
    den.arrive("cy", MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap();
    assert_eq!(den.line_up("ann"), "cy _ | ");

    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    den.command(Command::Gone(den.conn("cy")));
    ["ann", "bo"].into_iter().for_each(|name| den.leave(name));
    den.wait(30 * SECOND);
    assert!(den.room.is_empty());
}

#[test]
fn the_anonymous_are_not_named_and_own_nothing_and_a_tv_is_not_counted() {
    let mut den = TestRoom::of(&[]);
    for (name, kind) in [("ann#1", MemberKind::Viewer), ("ann#2", MemberKind::Tv)] {
        den.arrive(name, kind, TestRoom::request(Role::Watch)).unwrap();
    }
    den.arrive("ann", MemberKind::Visitor, TestRoom::request(Role::Play)).unwrap();
    let view = den.view("ann");
    assert_eq!(
        (&*view.me.name, view.is_mine(), view.state.spectators, view.state.watchers.len()),
        ("ann", true, 1, 0)
    );
}

#[test]
fn only_the_owner_changes_the_terms_between_matches_and_then_nobody_is_ready() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    let configure = |name, value| {
        RoomRequest::Configure(RoomSetup { options: Vec::new(), rules: Some(fields(name, value)) })
    };
    den.ready("bo");
    for (who, message, code) in [
        ("bo", configure("travel", "40"), "not_owner"),
        ("bo", RoomRequest::AddBot { level: 1 }, "not_owner"),
        ("ann", configure("travel", "400"), "bad_setting"),
        ("ann", configure("wind", "4"), "unknown_setting"),
        (
            "ann",
            RoomRequest::Configure(RoomSetup { options: fields("first_to", "26"), rules: None }),
            "bad_setting",
        ),
        ("ann", RoomRequest::AddBot { level: 11 }, "no_such_level"),
    ] {
        den.say(who, message);
        assert_eq!((den.last_told(who), den.view("bo").state.revision), (code, 0));
    }
    den.say("ann", configure("travel", "40"));
    den.say("ann", RoomRequest::SetHandicap(id_of("ann"), fields("garbage_rows", "6")));
    den.say("bo", RoomRequest::Ready(Some(0)));
    assert_eq!(
        (den.last_told("bo"), den.view("bo").my_seat().unwrap().ready),
        ("terms_changed", false)
    );

    den.start(["ann", "bo"]);
    let duel = den.room.referee().unwrap().series().duel();
    assert_eq!(
        (duel.rules().travel(), Seat::BOTH.map(|seat| duel.well(seat).board().height())),
        (40, [6, 0])
    );
    for message in [configure("travel", "50"), RoomRequest::Kick(id_of("bo"))] {
        den.say("ann", message);
        assert_eq!(den.people[0].told.pop().unwrap(), "match_on");
    }
}

#[test]
fn a_password_is_needed_and_overridden_options_are_reported() {
    let locked = JoinRequest { password: Some(Line::lossy("pw")), ..TestRoom::request(Role::Play) };
    let mut den = TestRoom::new(&locked);
    den.arrive("ann", MemberKind::Visitor, locked.clone()).unwrap();
    assert_eq!(
        den.arrive("bo", MemberKind::Visitor, TestRoom::request(Role::Watch)),
        Err(Refusal::Password)
    );
    let setup = RoomSetup { options: fields("first_to", "5"), rules: None };
    den.arrive("bo", MemberKind::Visitor, JoinRequest { setup, ..locked }).unwrap();
    assert_eq!(
        (den.last_told("ann"), den.last_told("bo"), den.view("bo").options.first_to),
        ("", "Overridden", 2)
    );
}

#[test]
fn the_queue_the_stands_and_chat_have_limits_and_names_stay_unique() {
    let names: Vec<&'static str> = (0..72).map(|number| &*format!("ann#{number}").leak()).collect();
    let mut den = TestRoom::of(&names);
    assert_eq!((den.view("ann#0").state.queue.len(), den.last_told("ann#66")), (64, "queue_full"));
    assert_eq!(
        den.arrive("bo", MemberKind::Visitor, TestRoom::request(Role::Watch)),
        Err(Refusal::TooManySpectators(70))
    );
    let unique: std::collections::HashSet<_> =
        names.iter().map(|name| den.view(name).me.name.clone()).collect();
    assert_eq!((unique.len(), &*den.view("ann#1").me.name), (72, "ann-2"));

    (0..6).for_each(|_| den.say("ann#0", RoomRequest::Chat(Line::lossy("hi"))));
    assert_eq!(den.person("ann#0").told, ["chat_too_fast"]);
}

#[test]
fn a_stopping_server_lets_a_match_finish_and_starts_no_other() {
    let mut den = TestRoom::of(&["ann", "bo"]);
    den.start(["ann", "bo"]);
    den.command(Command::Drain);
    assert_eq!(den.reason(), None);
    den.resign("bo");
    den.ready("ann");
    assert_eq!((den.reason(), den.last_told("ann")), (Some(Reason::Forfeit), "stopping"));
}
