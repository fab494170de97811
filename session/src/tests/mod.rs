//! A session against scripted messages. The `tests` crate joins it to the real server.

mod account;
mod script;

use minoduel_shared::protocol::{
    ExportChunk, ExportSubject, FileFormat, Line, ReplayChunk, Reply, Request, RequestId, Role,
    RoomRequest, ServerMessage, Who,
};

use self::script::*;
use super::*;

fn session() -> Session {
    Session::with_hello(Time::ZERO, Hello::new(Who::Person(name("ann")), TOKEN), Some(den()))
}

fn connect(session: &mut Session, now: Time) {
    shake_hands(session, now, 1);
    welcome(session, now, welcome_for("ann"));
}

/// Loses the connection at this second, and has another by the next. Gives that time.
fn reconnect(session: &mut Session, second: u64) -> Time {
    let now = millis(second * 1000 + 1000);
    session.disconnected(millis(second * 1000), "lost".to_owned());
    session.take_messages(now);
    connect(session, now);
    now
}

/// One that waits in the queue of the room den.
fn queued() -> Session {
    let mut session = session();
    connect(&mut session, Time::ZERO);
    let (ids, _) = requests(&mut session, Time::ZERO);
    let_in(&mut session, Time::ZERO, &["bo", "ann"]);
    answer(&mut session, Time::ZERO, ids[0], Ok(Reply::Ok));
    events(&mut session);
    session
}

/// Refuses each socket at once, and gives the time of the next attempt.
fn refuse(session: &mut Session, now: Time, told: &mut Vec<Event>) -> Option<Time> {
    session.disconnected(now, "refused".to_owned());
    told.extend(events(session));
    assert!(!session.wants_socket());
    let due = session.deadline()?;
    session.take_messages(due);
    assert!(session.wants_socket());
    Some(due)
}

#[test]
fn retries_slow_down_to_one_a_second_and_an_outage_is_told_once() {
    let mut session = session();
    connect(&mut session, Time::ZERO);
    let mut told = Vec::new();
    let attempts =
        std::iter::successors(Some(millis(2000)), |&now| refuse(&mut session, now, &mut told));
    let attempts: Vec<_> = attempts.take(8).map(|at| at.as_millis()).collect();
    assert_eq!(attempts, [2000, 2050, 2150, 2350, 2750, 3550, 4550, 5550]);
    assert_eq!(session.status(), Status::Reconnecting("refused"));

    connect(&mut session, millis(7000));
    let lost = Event::ConnectionLost { reason: "refused".to_owned() };
    told.extend(events(&mut session));
    told.retain(|event| *event != Event::Identified);
    assert_eq!(told, [Event::Connected, lost, Event::Reconnected]);
    assert_eq!(requests(&mut session, millis(7000)).1, [Request::Enter(den())]);
    assert_eq!(session.status(), Status::Online);
}

#[test]
fn it_gives_up_after_the_longest_outage_or_when_the_server_says_so() {
    let mut impatient = session().giving_up_after(millis(3000));
    let last = std::iter::successors(Some(Time::ZERO), |&now| {
        refuse(&mut impatient, now, &mut Vec::new())
    })
    .take(99)
    .last();
    assert_eq!((last, impatient.status()), (Some(millis(3500)), Status::Failed("refused")));

    let mut closed = session();
    connect(&mut closed, Time::ZERO);
    hear(&mut closed, Time::ZERO, ServerMessage::Closed(Refusal::Stopped));
    closed.disconnected(Time::ZERO, "lost".to_owned());
    assert_eq!(closed.deadline(), Some(Time::ZERO), "the failure has yet to be told");
    let reason = Refusal::Stopped.to_string();
    assert_eq!(events(&mut closed).last(), Some(&Event::Failed { reason: reason.clone() }));
    assert_eq!((closed.status(), closed.deadline()), (Status::Failed(&reason), None));
}

#[test]
fn five_seconds_of_silence_end_a_connection_unless_this_process_was_stopped() {
    let mut session = session();
    connect(&mut session, Time::ZERO);
    let mut now = Time::ZERO;
    while session.wants_socket() {
        events(&mut session);
        now = session.deadline().unwrap();
        session.take_messages(now);
    }
    assert_eq!(now, millis(5000));

    session.take_messages(millis(6000));
    connect(&mut session, millis(6000));
    session.take_messages(millis(6000));
    session.take_messages(millis(60_000));
    assert_eq!(session.status(), Status::Online);
}

#[test]
fn a_message_from_a_later_release_is_skipped_and_a_broken_one_ends_the_session() {
    let mut session = session();
    connect(&mut session, Time::ZERO);
    session.receive(Time::ZERO, &[200, 1, 2]);
    assert_eq!(session.status(), Status::Online);
    session.receive(Time::ZERO, &[1]);
    assert!(matches!(session.status(), Status::Failed(why) if why.contains("ends too soon")));
}

#[test]
fn a_passing_refusal_of_the_connection_is_tried_again() {
    let mut session = session();
    shake_hands(&mut session, Time::ZERO, 1);
    hear(&mut session, Time::ZERO, ServerMessage::Closed(Refusal::TooManyGuesses(10)));
    assert!(matches!(session.status(), Status::Reconnecting(why) if why.contains("Wait a moment")));
    session.take_messages(millis(1000));
    connect(&mut session, millis(1000));
    assert_eq!(requests(&mut session, millis(1000)).1, [Request::Enter(den())]);
}

#[test]
fn each_answer_goes_to_its_own_request_in_whatever_order_they_come() {
    let (mut session, now) = (session(), Time::ZERO);
    connect(&mut session, now);
    let chat = Request::Room(RoomRequest::Chat(Line::lossy("hi")));
    session.request(chat.clone());
    session.request(Request::ListWins);
    let [enter, said, listed] = requests(&mut session, now).0[..] else { panic!() };
    events(&mut session);

    for _ in 0..2 {
        answer(&mut session, now, said, Err(Refusal::Password));
    }
    let refused =
        Event::Answer { id: said, request: Box::new(chat), answer: Err(Refusal::Password) };
    assert_eq!((events(&mut session), session.join_request()), (vec![refused], Some(&den())));

    answer(&mut session, now, enter, Err(Refusal::Password));
    let refused = Event::EntryRefused { request: den(), why: Refusal::Password };
    assert_eq!((events(&mut session), session.join_request()), (vec![refused], None));

    session.disconnected(now, "lost".to_owned());
    let lost = Event::Unanswered { id: listed, request: Box::new(Request::ListWins) };
    assert_eq!(events(&mut session)[1..], [lost]);
}

#[test]
fn the_refusal_of_an_earlier_room_does_not_stop_it_entering_the_next() {
    let (mut session, attic) = (session(), JoinRequest::new(Some(name("attic")), Role::Play));
    connect(&mut session, Time::ZERO);
    session.request(Request::Enter(attic.clone()));
    let (ids, _) = requests(&mut session, Time::ZERO);
    answer(&mut session, Time::ZERO, ids[0], Err(Refusal::Password));
    hear(&mut session, Time::ZERO, ServerMessage::Left(Refusal::RoomClosed));
    assert_eq!(session.join_request(), Some(&attic));
}

#[test]
fn a_passing_refusal_on_the_way_back_to_a_place_does_not_make_it_leave() {
    let mut session = queued();
    let now = reconnect(&mut session, 1);
    let (ids, asked) = requests(&mut session, now);
    answer(&mut session, now, ids[0], Err(Refusal::TooManyGuesses(10)));
    assert_eq!(requests(&mut session, now).1, []);
    assert_eq!(requests(&mut session, now + millis(1000)).1, asked);
}

#[test]
fn it_comes_back_with_the_rooms_settings_and_tells_only_of_a_worse_place() {
    let mut session = queued();
    for (second, queue, is_lost) in [(1, &["ann"][..], false), (3, &["cy", "ann"], true)] {
        let now = reconnect(&mut session, second);
        let (_, asked) = requests(&mut session, now);
        let [Request::Enter(JoinRequest { setup, .. })] = &asked[..] else { panic!("{asked:?}") };
        assert_eq!((&*setup.options[0].1, &*setup.rules.as_ref().unwrap()[0].0), ("5", "previews"));
        let_in(&mut session, now, queue);
        assert_eq!(events(&mut session).contains(&Event::PlaceLost), is_lost);
    }
}

#[test]
fn a_place_is_given_up_again_until_that_is_answered() {
    let mut session = queued();
    session.request(Request::Leave);
    for (second, reply) in [(1, Err(Refusal::TooManyRequests(10))), (3, Ok(Reply::Ok))] {
        let now = reconnect(&mut session, second);
        let (ids, asked) = requests(&mut session, now);
        assert_eq!(asked, [Request::GiveUpPlace(name("den"))]);
        answer(&mut session, now, ids[0], reply);
    }
    let now = reconnect(&mut session, 5);
    assert_eq!(requests(&mut session, now).1, []);
}

#[test]
fn a_move_with_no_connection_gives_up_the_old_place_first() {
    let (mut session, attic) = (queued(), JoinRequest::new(Some(name("attic")), Role::Play));
    session.disconnected(Time::ZERO, "lost".to_owned());
    assert_eq!(session.request(Request::Enter(attic.clone())), None);
    let now = reconnect(&mut session, 1);
    assert_eq!(
        requests(&mut session, now).1,
        [Request::GiveUpPlace(name("den")), Request::Enter(attic)]
    );
}

/// The id of the last thing that it asks at this time, which has to be `expected`.
#[track_caller]
fn expect(session: &mut Session, now: Time, expected: Request) -> RequestId {
    let (ids, asked) = requests(session, now);
    assert_eq!(asked.last(), Some(&expected));
    ids[ids.len() - 1]
}

#[test]
fn a_replay_comes_whole_although_a_chunk_is_refused_or_lost_with_the_connection() {
    let (mut session, id, missing) = (queued(), MatchId(5), MatchId(6));
    let chunk = |id, offset, total, bytes: &[u8]| {
        Ok(Reply::Replay(ReplayChunk { id, offset, total, bytes: bytes.to_vec() }))
    };
    session.fetch_replay(id);
    session.fetch_replay(missing);
    let asked = expect(&mut session, Time::ZERO, Request::FetchReplay { id, offset: 0 });
    answer(&mut session, Time::ZERO, asked, chunk(id, 0, 4, b"ab"));
    assert_eq!(requests(&mut session, millis(124)).1, []);

    let rest = Request::FetchReplay { id, offset: 2 };
    let asked = expect(&mut session, millis(125), rest.clone());
    answer(&mut session, millis(125), asked, Err(Refusal::TooManyRequests(10)));
    expect(&mut session, millis(250), rest.clone());
    let now = reconnect(&mut session, 1);
    let asked = expect(&mut session, now, rest);
    events(&mut session);
    answer(&mut session, now, asked, chunk(id, 2, 4, b"cd"));
    let asked = expect(&mut session, now, Request::FetchReplay { id: missing, offset: 0 });
    answer(&mut session, now, asked, chunk(missing, 0, 0, b""));
    let whole = Event::Replay { id, bytes: Some(b"abcd".to_vec()) };
    assert_eq!(events(&mut session), [whole, Event::Replay { id: missing, bytes: None }]);
}

#[test]
fn the_rest_of_an_export_is_asked_for_from_the_file_that_it_began_with() {
    let (mut session, wanted) =
        (queued(), ExportRequest::new(ExportSubject::Season(None), FileFormat::Csv));
    session.fetch_export(wanted.clone());
    let requests = [Request::Export(wanted.clone()), Request::ExportRest { digest: 7, offset: 2 }];
    for (now, request) in [0, 200].map(millis).into_iter().zip(requests) {
        let asked = expect(&mut session, now, request);
        let chunk = ExportChunk { digest: 7, total: 4, bytes: b"ab".to_vec() };
        answer(&mut session, now, asked, Ok(Reply::Export(chunk)));
    }
    assert_eq!(events(&mut session), [Event::Export(wanted, Ok("abab".to_owned()))]);
}
