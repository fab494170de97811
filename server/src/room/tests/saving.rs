//! Saving a room, and bringing it back.

use minoduel_shared::{lockstep::Phase, protocol::StoreFault};

use super::*;
use crate::store::FoundResult;

const PAIR: [&str; 2] = ["ann", "bo"];

impl TestRoom {
    pub(super) fn restored(saved: &SavedRoom, stored: Option<FoundResult>) -> Self {
        let saved = codec::decode(&codec::encode(saved)).unwrap();
        let room = Room::restore(Time::ZERO, saved, stored, Self::context().into(), 2);
        Self::around(room.unwrap(), Time::ZERO)
    }
}

#[test]
fn a_room_comes_back_paused_with_its_terms_its_people_and_its_bots() {
    let mut locked = TestRoom::request(Role::Play);
    locked.password = Some(Line::lossy("sesame"));
    locked.setup =
        RoomSetup { options: fields("first_to", "3"), rules: Some(fields("travel", "40")) };
    let mut den = TestRoom::new(&locked);
    for (name, kind) in [("ann", MemberKind::Visitor), ("bo", BOT), ("cy", MemberKind::Visitor)] {
        den.arrive(name, kind, locked.clone()).unwrap();
    }
    den.say("ann", RoomRequest::SetHandicap(id_of("bo"), fields("attack", "50")));
    let mut saved = den.room.take_changes(true).unwrap();
    den.start(PAIR);
    for _ in 0..3 {
        den.play(PAIR, [&[Action::HardDrop], &[Action::Left]]);
        saved.append(den.room.take_changes(false).unwrap());
    }
    assert!(den.room.take_changes(false).is_none());
    let bytes = codec::encode(&saved);
    for secret in [&b"sesame"[..], &TestRoom::hello("ann", MemberKind::Visitor).token.0] {
        assert!(!bytes.windows(secret.len()).any(|part| part == secret));
    }

    let mut again = TestRoom::restored(&saved, None);
    let wants_bot =
        |output: &Output| matches!(output, Output::AddBots { level: Level::DEFAULT, .. });
    assert!(again.room.take_outputs().iter().any(wants_bot));
    assert_eq!(again.arrive_as("di", |arrival| arrival), Err(Refusal::Password));
    again.arrive("bo#with another token", BOT, TestRoom::request(Role::Play)).unwrap();
    ["cy", "ann"].into_iter().for_each(|name| again.arrive_as(name, |arrival| arrival).unwrap());
    assert_eq!(again.last_told("ann"), "Restored");
    assert_eq!(again.view("ann").state, den.view("ann").state);
    den.resync("cy");
    let game = |den: &TestRoom| den.person("cy").session.game().unwrap().clone();
    let checksum = |den| game(den).duel().unwrap().series().duel().checksum();
    let state = |den| (game(den).id(), game(den).round(), checksum(den));
    assert_eq!(state(&again), state(&den));
    assert_eq!(game(&again).phase(again.now), Phase::Paused);
    assert!([0, 1].iter().all(|&seat| game(&again).time_to_return(again.now, seat).is_some()));
}

#[test]
fn a_restored_match_is_still_rated_and_one_that_was_stored_is_over() {
    let mut den = TestRoom::of(&[]);
    for (name, id) in PAIR.into_iter().zip(1..) {
        den.arrive_as(name, as_player(id)).unwrap();
    }
    den.start(PAIR);
    let saved = den.room.take_changes(true).unwrap();
    let active = TestRoom::restored(&saved, None).room.common.active.unwrap();
    assert_eq!(active.duel().unwrap().ratings.as_ref().unwrap().players, [1, 2].map(PlayerId));

    den.play(PAIR, [&[]; 2]);
    den.leave("bo");
    den.resync("ann");
    let mut again = TestRoom::restored(
        &saved,
        Some(FoundResult { replay: den.records[0].replay.clone(), is_recorded: true }),
    );
    again.arrive_as("ann", as_player(1)).unwrap();
    let result = |den: &TestRoom| {
        let game = den.person("ann").session.game().unwrap();
        (game.id(), game.result().unwrap().clone(), game.is_recorded())
    };
    assert_eq!((result(&again), again.records.len()), (result(&den), 0));
}

#[test]
fn a_duel_that_was_saved_between_its_forfeit_and_its_record_comes_back_decided_and_counts_once() {
    let mut den = TestRoom::of(&PAIR);
    den.start(PAIR);
    den.say_at_once("bo", RoomRequest::Resign(den.room.match_id().unwrap(), None));
    let mut again = TestRoom::restored(&den.room.take_changes(true).unwrap(), None);
    again.arrive_as("ann", |arrival| arrival).unwrap();
    den.wait(SECOND);
    assert_eq!((again.records.len(), &again.records), (1, &den.records));
    assert_eq!(again.view("ann").my_seat().unwrap().wins, 1);
}

#[test]
fn a_result_that_could_not_wait_is_followed_by_a_notice_once_it_is_stored() {
    let mut den = TestRoom::of(&PAIR);
    den.start(PAIR);
    den.resync("ann");
    let id = den.room.match_id().unwrap();
    den.say_at_once("bo", RoomRequest::Resign(id, None));
    den.room.take_outputs();
    den.command(Command::Recorded(id, Recorded::NotYet(StoreFault::Busy)));
    let game = den.person("ann").session.game().unwrap();
    assert!(game.is_over() && !game.is_recorded());

    den.start(PAIR);
    den.command(Command::Recorded(id, Recorded::Yes(None)));
    assert_eq!(den.person("ann").told, ["NotRecorded", "Recorded"]);
    assert!(den.room.is_playing());
}

#[test]
fn a_stall_of_the_server_costs_nobody_a_seat() {
    let mut den = TestRoom::of(&["ann", "bo", "cy"]);
    den.command(Command::Gone(den.conn("bo")));
    den.now += 100 * SECOND;
    den.room.forgive_stall(den.now);
    den.wait(14 * SECOND);
    assert_eq!(den.line_up("cy"), "ann bo | cy");
    den.wait(2 * SECOND);
    assert_eq!(den.line_up("cy"), "cy _ | ");
}
