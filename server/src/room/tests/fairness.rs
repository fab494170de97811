//! What keeps one person from spoiling a room, or the ladder.

use minoduel_shared::bot::BotInput;

use super::*;
use crate::identity::Distance;

const PAIR: [&str; 2] = ["ann", "bo"];

fn at(distance: Distance) -> impl Fn(Arrival) -> Arrival {
    with_profile(move |profile| profile.origin.distance = distance)
}

#[test]
fn someone_who_is_kicked_stays_out_for_five_minutes_and_their_neighbours_do_not() {
    let mut den = TestRoom::of(&[]);
    for (name, host) in [("ann", 1), ("pest", 1), ("troll", 2)] {
        den.arrive_as(name, from_host(host)).unwrap();
    }
    ["pest", "troll"].iter().for_each(|name| den.say("ann", RoomRequest::Kick(id_of(name))));
    let device = TestRoom::hello("pest", MemberKind::Visitor).device.into();
    let tries = [
        den.arrive_as("pest", from_host(3)),
        den.arrive_as("pest#another client", |it| {
            from_host(3)(with_profile(|it| it.id = id_of("pest"))(it))
        }),
        den.arrive_as("same device", |it| from_host(3)(with_profile(|it| it.device = device)(it))),
        den.arrive_as("new name", from_host(2)),
    ];
    assert!(tries.iter().all(|it| matches!(it, Err(Refusal::Barred(299 | 300)))), "{tries:?}");
    den.arrive_as("bo", from_host(1)).unwrap();
    den.arrive_as("known", |it| from_host(2)(with_profile(|it| it.known_since = Time::ZERO)(it)))
        .unwrap();
    den.wait(300 * SECOND);
    den.arrive_as("troll", from_host(2)).unwrap();
}

#[test]
fn whoever_brings_a_password_to_an_open_room_is_told_that_it_is_open() {
    let mut den = TestRoom::of(&["ann"]);
    let locked = JoinRequest { password: Some(Line::lossy("pw")), ..TestRoom::request(Role::Play) };
    den.arrive("bo", MemberKind::Visitor, locked).unwrap();
    assert_eq!(den.last_told("bo"), "NotLocked");
}

#[test]
fn nothing_that_a_seats_holder_does_puts_the_queue_off() {
    let handicap = RoomRequest::SetHandicap(id_of("ann"), Vec::new());
    let tricks = [
        vec![RoomRequest::Configure(RoomSetup::default())],
        vec![handicap],
        vec![RoomRequest::Ready(Some(0)), RoomRequest::Ready(None)],
        vec![RoomRequest::TakeRole(Role::Play)],
        vec![],
    ];
    for trick in tricks {
        let mut den = TestRoom::of(&["ann", "bo", "cy"]);
        while den.now < 29 * SECOND {
            trick.iter().for_each(|message| den.say("ann", message.clone()));
            den.command(Command::Gone(den.conn("ann")));
            den.arrive_as("ann", |arrival| arrival).unwrap();
        }
        den.wait(2 * SECOND);
        assert_eq!(den.line_up("cy"), "cy bo | ", "after {trick:?}");
    }
}

#[test]
fn new_terms_give_the_other_seat_time_to_read_them_but_a_minute_at_most() {
    let mut den = TestRoom::of(&["owner"]);
    den.say("owner", RoomRequest::TakeRole(Role::Watch));
    ["ann", "bo", "cy"].into_iter().for_each(|name| den.arrive_as(name, |it| it).unwrap());
    for _ in 0..5 {
        den.wait(11 * SECOND);
        den.say("owner", RoomRequest::Configure(RoomSetup::default()));
    }
    assert_eq!(den.line_up("cy"), "ann bo | cy");
    den.wait(5 * SECOND);
    assert_eq!(den.line_up("cy"), "cy bo | ");
}

#[test]
fn someone_who_comes_again_and_again_to_chat_does_not_silence_the_others() {
    let mut den = TestRoom::of(&["ann"]);
    den.wait(10 * SECOND);
    for _ in 0..20 {
        den.arrive("pest", MemberKind::Visitor, TestRoom::request(Role::Watch)).unwrap();
        (0..5).for_each(|_| den.say_at_once("pest", RoomRequest::Chat(Line::lossy("hi"))));
        den.room.handle(den.now, Command::Leave(den.conn("pest")));
        den.wait(Duration::ZERO);
    }
    den.say_at_once("ann", RoomRequest::Chat(Line::lossy("hi")));
    den.wait(SECOND);
    assert_eq!((den.last_told("pest"), den.last_told("ann")), ("chat_too_fast", ""));
}

#[test]
fn names_that_look_the_same_are_told_apart_in_a_room() {
    let mut den = TestRoom::of(&["Zo\u{eb}", "zoe\u{308}"]);
    den.resync("Zo\u{eb}");
    assert_eq!(den.line_up("Zo\u{eb}"), "Zo\u{eb} zoe\u{308}-2 | ");
}

/// A match of one round between two who own their names. The first is `distance` away.
fn rated_match(context: &Arc<RoomContext>, players: [u64; 2], distance: Distance) -> TestRoom {
    let mut request = TestRoom::request(Role::Play);
    request.setup.options = fields("first_to", "1");
    let mut den = TestRoom::within(context.clone(), &request);
    for ((name, id), distance) in PAIR.into_iter().zip(players).zip([distance, Distance::Network]) {
        den.arrive_as(name, |arrival| at(distance)(as_player(id)(arrival))).unwrap();
    }
    den.start(PAIR);
    den
}

/// Each seat places so many pieces, one every `batches` batches, and never attacks much.
fn place(den: &mut TestRoom, pieces: [u32; 2], batches: u32) {
    for piece in 0..pieces[0].max(pieces[1]) {
        let actions = Seat::BOTH.map(|seat| {
            let well = den.room.referee().unwrap().series().duel().well(seat);
            let plan =
                BotInput::new(well, 0).filter(|_| piece < pieces[seat]).map(|it| it.search(0));
            let actions = plan.and_then(|plan| plan.actions(well)).unwrap_or_default();
            actions.into_iter().map(Action::from).collect::<Vec<_>>()
        });
        den.play(PAIR, [&actions[0], &actions[1]]);
        (1..batches).for_each(|_| den.play(PAIR, [&[]; 2]));
    }
}

/// Whether it was stored as rated, and what the first seat was told last.
fn rating(den: &TestRoom) -> (bool, &str) {
    (den.records[0].row.rated, den.last_told("ann"))
}

#[test]
fn a_win_over_someone_who_gave_up_within_ten_pieces_is_unrated() {
    for (pieces, expected) in [(10, (false, "NotRated")), (11, (true, ""))] {
        let mut den = rated_match(&TestRoom::context().into(), [1, 2], Distance::Network);
        place(&mut den, [0, pieces], 1);
        den.leave("bo");
        assert_eq!(rating(&den), expected);
    }
}

#[test]
fn a_winner_above_ten_pieces_a_second_is_unrated_and_such_a_loser_is_not() {
    for (pieces, batches, expected) in
        [([51, 11], 1, (false, "NotRated")), ([51, 11], 2, (true, "")), ([11, 51], 1, (true, ""))]
    {
        let mut den = rated_match(&TestRoom::context().into(), [1, 2], Distance::Network);
        place(&mut den, pieces, batches);
        den.leave("bo");
        assert_eq!((den.reason(), rating(&den)), (Some(Reason::Forfeit), expected));
    }
}

#[test]
fn a_win_by_timeout_is_unrated_on_the_servers_own_machine() {
    for (distance, expected) in
        [(Distance::SameMachine, (false, "NotRated")), (Distance::Network, (true, ""))]
    {
        let mut den = rated_match(&TestRoom::context().into(), [1, 2], distance);
        place(&mut den, [0, 11], 1);
        let referee = den.room.referee().unwrap();
        let (round, first_tick) = (referee.round(), referee.series().duel().tick());
        den.send_inputs("ann", Inputs { round, first_tick, ticks: vec![Input::default()] });
        den.ping_for("ann", 90);
        assert_eq!((den.reason(), rating(&den)), (Some(Reason::Timeout), expected));
    }
}

#[test]
fn a_name_plays_one_rated_match_at_a_time() {
    let context = TestRoom::context().into();
    let start = |players| rated_match(&context, players, Distance::Network);
    let lose = |mut den: TestRoom| {
        den.play(PAIR, [&[], &[Action::HardDrop; 40]]);
        (den.records[0].row.rated, den.last_told("bo").to_owned())
    };
    let first = start([1, 2]);
    assert_eq!(lose(start([3, 1])), (false, "NotRated".to_owned()));
    assert_eq!(lose(first), (true, String::new()));
    assert_eq!(lose(start([3, 1])), (true, String::new()));
}

#[test]
fn the_servers_own_bot_does_not_outlast_an_outage() {
    let mut den = TestRoom::of(&["ann"]);
    den.arrive("bo", BOT, TestRoom::request(Role::Play)).unwrap();
    den.start(PAIR);
    den.ping_for("bo", 500);
    assert_eq!((den.reason(), den.room.referee().unwrap().allowances()), (None, [60 * SECOND; 2]));
}

#[test]
fn a_spectator_on_the_servers_machine_does_not_make_players_pay_for_their_networks_outage() {
    for (distance, left) in [(Distance::SameMachine, 60), (Distance::Network, 30)] {
        let mut den = rated_match(&TestRoom::context().into(), [1, 2], Distance::Network);
        den.arrive_as("tv", at(distance)).unwrap();
        den.ping_for("tv", 45);
        assert_eq!(den.room.referee().unwrap().allowances().map(|it| it.as_secs()), [left; 2]);
    }
}

#[test]
fn an_anonymous_token_holds_nothing_that_a_named_client_could_take_over() {
    let mut den = TestRoom::of(&["ann"]);
    den.arrive("bo", MemberKind::Tv, TestRoom::request(Role::Watch)).unwrap();
    den.arrive_as("bo", |arrival| arrival).unwrap();
    assert_eq!((den.line_up("ann").as_str(), den.view("ann").state.spectators), ("ann bo | ", 0));
    den.say("ann", RoomRequest::Kick(id_of("bo")));
    assert_eq!(den.line_up("ann"), "ann _ | ");
}
