//! A session against scripted messages. The `tests` crate joins it to the real server.

use minoduel_shared::{
    codec,
    protocol::{DuelRoomState, Notice, ReplayChunk, ServerMessage, Text},
};

use super::*;

fn millis(value: u64) -> Time {
    Duration::from_millis(value)
}

fn den() -> JoinRequest {
    JoinRequest::new(Some(Name::lossy("den")), Role::Play)
}

fn session() -> Session {
    let hello = Hello { name: Name::lossy("ann"), token: Token([1; 16]), bot: false };
    Session::new(Time::ZERO, hello, Some(den()))
}

fn hear(session: &mut Session, now: Time, message: ServerMessage) {
    session.receive(now, &codec::encode(&message));
}

fn welcome(session: &mut Session, now: Time, server: u64) {
    session.connected(now);
    let welcome = Welcome { id: Some(ServerId(server)), name: Text::lossy("s"), greeting: None };
    hear(session, now, ServerMessage::Welcome(welcome));
}

fn notice(code: &str) -> Notice {
    Notice { code: Text::lossy(code), text: Text::lossy("no") }
}

fn events(session: &mut Session) -> Vec<Event> {
    std::iter::from_fn(|| session.poll_event()).collect()
}

/// What it sends, apart from hello and pings.
fn requests(session: &mut Session, now: Time) -> Vec<ClientMessage> {
    let mut messages = session.take_messages(now);
    messages.retain(|it| !matches!(it, ClientMessage::Hello(_) | ClientMessage::Ping { .. }));
    messages
}

fn answer_pings(session: &mut Session, now: Time) {
    for message in session.take_messages(now) {
        if let ClientMessage::Ping { stamp, .. } = message {
            hear(session, now, ServerMessage::Pong { stamp });
        }
    }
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
    welcome(&mut session, Time::ZERO, 1);
    let mut told = Vec::new();
    let attempts =
        std::iter::successors(Some(millis(2000)), |&now| refuse(&mut session, now, &mut told));
    let attempts: Vec<_> = attempts.take(8).map(|at| at.as_millis()).collect();
    assert_eq!(attempts, [2000, 2050, 2150, 2350, 2750, 3550, 4550, 5550]);
    assert_eq!(session.status(), Status::Reconnecting("refused"));

    welcome(&mut session, millis(7000), 1);
    let lost = Event::ConnectionLost { reason: "refused".to_owned() };
    assert_eq!([told, events(&mut session)].concat(), [Event::Connected, lost, Event::Reconnected]);
    assert_eq!(requests(&mut session, millis(7000)), [ClientMessage::Enter(den())]);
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
    welcome(&mut closed, Time::ZERO, 1);
    hear(&mut closed, Time::ZERO, ServerMessage::Closed(notice("stopped")));
    closed.disconnected(Time::ZERO, "lost".to_owned());
    assert_eq!(closed.deadline(), Some(Time::ZERO), "the failure has yet to be told");
    assert_eq!(events(&mut closed).last(), Some(&Event::Failed { reason: "no".to_owned() }));
    assert_eq!((closed.status(), closed.deadline()), (Status::Failed("no"), None));
}

#[test]
fn five_seconds_of_silence_end_a_connection_unless_this_process_was_stopped() {
    let mut session = session();
    welcome(&mut session, Time::ZERO, 1);
    let mut now = Time::ZERO;
    while session.wants_socket() {
        events(&mut session);
        now = session.deadline().unwrap();
        session.take_messages(now);
    }
    assert_eq!(now, millis(5000));

    session.take_messages(millis(6000));
    welcome(&mut session, millis(6000), 1);
    session.take_messages(millis(6000));
    session.take_messages(millis(60_000));
    assert_eq!(session.status(), Status::Online);
}

#[test]
fn a_name_token_is_asked_for_once_and_goes_only_to_its_own_server() {
    let (mut session, token) = (session().claiming_name(), Token([7; 16]));
    let mut asked = Vec::new();
    let mut reconnect = |session: &mut Session, now, server| {
        let due = refuse(session, now, &mut asked).unwrap();
        welcome(session, due, server);
        requests(session, due)
    };
    welcome(&mut session, Time::ZERO, 1);
    assert_eq!(requests(&mut session, Time::ZERO), []);
    session.claim(ServerId(1), Some(token));
    let claimed = [ClientMessage::Claim(token), ClientMessage::Enter(den())];
    assert_eq!(requests(&mut session, Time::ZERO), claimed);
    assert_eq!(reconnect(&mut session, millis(2000), 1), claimed);

    assert_eq!(reconnect(&mut session, millis(4000), 2), []);
    session.claim(ServerId(1), Some(token));
    assert_eq!(requests(&mut session, millis(4100)), []);
    asked.extend(events(&mut session));
    asked.retain(|event| matches!(event, Event::NameTokenNeeded(_)));
    assert_eq!(asked, [1, 2].map(|server| Event::NameTokenNeeded(ServerId(server))));
}

#[test]
fn only_a_refusal_of_the_request_to_enter_goes_back_to_the_lobby() {
    let mut session = session();
    welcome(&mut session, Time::ZERO, 1);
    for code in ["store", "password", "not_owner"] {
        hear(&mut session, Time::ZERO, ServerMessage::Refused(notice(code)));
        answer_pings(&mut session, Time::ZERO);
    }
    let refused = Event::EntryRefused { request: den(), why: notice("password") };
    let expected = [Event::Refused(notice("store")), refused, Event::Refused(notice("not_owner"))];
    assert_eq!((&events(&mut session)[1..], session.join_request()), (&expected[..], None));
}

#[test]
fn a_replay_comes_whole_although_a_chunk_is_lost_or_repeated() {
    let (mut session, id) = (session(), MatchId(5));
    let chunk = |id, offset, bytes: &[u8]| {
        ServerMessage::ReplayChunk(ReplayChunk { id, offset, total: 4, bytes: bytes.to_vec() })
    };
    welcome(&mut session, Time::ZERO, 1);
    session.fetch_replay(id);
    session.fetch_replay(MatchId(6));
    for (offset, bytes) in [(0, b"ab"), (0, b"ab")] {
        session.take_messages(Time::ZERO);
        hear(&mut session, Time::ZERO, chunk(id, offset, bytes));
    }
    for now in [millis(125), millis(3125)] {
        assert_eq!(requests(&mut session, now), [ClientMessage::FetchReplay { id, offset: 2 }]);
    }
    hear(&mut session, millis(3125), chunk(id, 2, b"cd"));
    hear(&mut session, millis(3125), chunk(MatchId(6), 0, b""));
    let whole = Event::Replay { id, bytes: Some(b"abcd".to_vec()) };
    assert_eq!(events(&mut session)[1..], [whole, Event::Replay { id: MatchId(6), bytes: None }]);
}

#[test]
fn a_message_from_a_later_release_is_skipped_and_a_broken_one_ends_the_session() {
    let mut session = session();
    welcome(&mut session, Time::ZERO, 1);
    session.receive(Time::ZERO, &[200, 1, 2]);
    assert_eq!(session.status(), Status::Online);
    session.receive(Time::ZERO, &[1]);
    assert!(matches!(session.status(), Status::Failed(why) if why.contains("ends too soon")));
}

fn room_with(queue: &[&str], first_to: &str) -> ServerMessage {
    ServerMessage::Room(Box::new(DuelRoomState {
        revision: 0,
        options: vec![("first_to".to_owned(), first_to.to_owned())],
        rules: vec![("previews".to_owned(), "1".to_owned())],
        locked: false,
        owner: None,
        playing: false,
        seats: [None, None],
        queue: queue.iter().copied().map(Name::lossy).collect(),
        watchers: Vec::new(),
        spectators: 0,
    }))
}

/// Connects and is let into the room. Gives what it asked for on the way.
fn come_in(session: &mut Session, now: Time, state: ServerMessage) -> Vec<ClientMessage> {
    session.take_messages(now);
    welcome(session, now, 1);
    let asked = requests(session, now);
    hear(
        session,
        now,
        ServerMessage::Entered { room: Name::lossy("den"), name: Name::lossy("ann") },
    );
    hear(session, now, state);
    asked
}

#[test]
fn it_comes_back_with_the_rooms_settings_and_tells_only_of_a_worse_place() {
    let mut session = session();
    come_in(&mut session, Time::ZERO, room_with(&["bo", "ann"], "5"));
    for (second, queue, is_lost) in [(1, &["ann"][..], false), (3, &["cy", "ann"], true)] {
        session.disconnected(millis(second * 1000), "lost".to_owned());
        let asked = come_in(&mut session, millis(second * 1000 + 1000), room_with(queue, "5"));
        let [ClientMessage::Enter(JoinRequest { setup, .. })] = &asked[..] else {
            panic!("{asked:?}")
        };
        assert_eq!((&*setup.options[0].1, &*setup.rules.as_ref().unwrap()[0].0), ("5", "previews"));
        assert_eq!(events(&mut session).contains(&Event::PlaceLost), is_lost);
    }
}

#[test]
fn leaving_is_said_again_until_its_receipt_has_come() {
    let mut session = session();
    come_in(&mut session, Time::ZERO, room_with(&["ann"], "2"));
    session.send(ClientMessage::Leave);
    let visit = ClientMessage::Enter(JoinRequest { role: Role::Watch, ..den() });
    for (second, expected) in [(1, vec![visit, ClientMessage::Leave]), (3, Vec::new())] {
        let (lost_at, now) = (millis(second * 1000), millis(second * 1000 + 1000));
        session.disconnected(lost_at, "lost".to_owned());
        session.take_messages(now);
        welcome(&mut session, now, 1);
        assert_eq!(requests(&mut session, now), expected);
        hear(&mut session, now, ServerMessage::Pong { stamp: RECEIPT });
    }
}

#[test]
fn the_visit_to_leave_one_room_is_not_taken_for_entering_the_next() {
    let (mut session, now) = (session(), millis(2000));
    come_in(&mut session, Time::ZERO, room_with(&["ann"], "2"));
    session.disconnected(millis(1000), "lost".to_owned());
    let attic = JoinRequest::new(Some(Name::lossy("attic")), Role::Play);
    session.send(ClientMessage::Enter(attic.clone()));
    come_in(&mut session, now, room_with(&["ann"], "2"));
    assert!(session.room().is_none());
    hear(&mut session, now, ServerMessage::Pong { stamp: RECEIPT });
    hear(&mut session, now, ServerMessage::Refused(notice("password")));
    answer_pings(&mut session, now);
    assert_eq!(
        events(&mut session).last(),
        Some(&Event::EntryRefused { request: attic, why: notice("password") })
    );
}

#[test]
fn an_unknown_refusal_on_the_way_back_to_a_seat_does_not_make_it_leave() {
    let mut session = session();
    welcome(&mut session, Time::ZERO, 1);
    hear(&mut session, Time::ZERO, ServerMessage::Refused(notice("from_the_future")));
    let entered = ServerMessage::Entered { room: Name::lossy("den"), name: Name::lossy("ann") };
    for message in [entered, room_with(&["ann"], "2")] {
        hear(&mut session, Time::ZERO, message);
    }
    answer_pings(&mut session, Time::ZERO);
    assert!(events(&mut session).contains(&Event::Refused(notice("from_the_future"))));
    assert!(session.is_in_room() && requests(&mut session, Time::ZERO).is_empty());
}
