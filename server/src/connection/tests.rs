use std::time::Duration;

use minoduel_shared::{
    codec,
    protocol::{
        HostAction, Name, Reply, Request, RequestId, Role, RoomRequest, Token, TournamentRequest,
        Who,
    },
};

use super::*;
use crate::{outbox::Item, room::RoomTask, tests::TestServer};

fn connect(
    server: &TestServer,
    token: u8,
    requests: impl IntoIterator<Item = Request>,
) -> Connection {
    let hello = Hello::new(Who::Guest(Name::lossy("ann")), Token([token; 16]));
    let mut connection = Connection::local(server.state.clone(), &hello, server.state.new_outbox());
    for (id, request) in (0..).zip(requests) {
        let query = connection.handle(Time::ZERO, ClientMessage::Request(RequestId(id), request));
        assert!(query.unwrap().is_none());
    }
    connection
}

fn enter(role: Role) -> Request {
    Request::Enter(JoinRequest::new(Some(Name::lossy("den")), role))
}

/// Up to the end of the outbox, or to a gap in it.
fn heard(connection: &Connection) -> Vec<ServerMessage> {
    let next = || match connection.finder.client.outbox.try_next()? {
        Item::Message(bytes) => Some(codec::decode(&bytes).unwrap()),
        _ => None,
    };
    std::iter::from_fn(next).collect()
}

fn count(connection: &Connection, is_wanted: fn(&ServerMessage) -> bool) -> usize {
    heard(connection).into_iter().filter(is_wanted).count()
}

fn answers(connection: &Connection) -> Vec<(u32, Result<Reply, Refusal>)> {
    let answer = |message| match message {
        ServerMessage::Answer(id, answer) => Some((id.0, answer)),
        _ => None,
    };
    heard(connection).into_iter().filter_map(answer).collect()
}

#[tokio::test]
async fn a_panic_in_a_connection_gives_up_its_seat() {
    let mut server = TestServer::new("");
    let ended = supervise(&server.state, async |slot| {
        *slot = Some(connect(&server, 1, [enter(Role::Play)]));
        panic!("planted by a test")
    });
    assert!(ended.await.is_none() && server.state.metrics.recent_incident(clock::now()).is_some());
    let Ok(RoomTask::KeepTime(room)) = server.tasks.try_recv() else { panic!() };
    room.wake(clock::now() + Duration::from_secs(30));
    assert!(server.state.lobby.list(clock::now()).rooms.is_empty());
}

#[test]
fn a_flood_of_requests_for_snapshots_is_put_off_and_never_refused() {
    let server = TestServer::new("");
    for token in [1, 2] {
        connect(&server, token, [enter(Role::Play), RoomRequest::Ready(Some(0)).into()]);
    }
    let flood = [enter(Role::Watch)].into_iter().chain(vec![Request::Resync; 100]);
    let mut spectator = connect(&server, 3, flood);
    let is_snapshot = |message: &_| matches!(message, ServerMessage::Snapshot(_));
    let messages = heard(&spectator);
    let granted = messages.iter().filter(|it| matches!(it, ServerMessage::Answer(_, Ok(_))));
    assert_eq!(
        (granted.count(), messages.into_iter().filter(is_snapshot).count(), spectator.deadline()),
        (101, 1 + 5, Some(Time::from_secs(1)))
    );
    spectator.advance(Time::from_secs(1));
    assert_eq!((count(&spectator, is_snapshot), spectator.deadline()), (1, None));
}

#[test]
fn an_enter_whose_token_holds_a_place_is_let_in_whatever_came_before() {
    let server = TestServer::new("");
    connect(&server, 1, [enter(Role::Play)]).disconnect(Time::ZERO);
    for (token, entries) in [(2, 0), (1, 1)] {
        let flood =
            vec![Request::ListRooms { offset: 0 }; 60].into_iter().chain([enter(Role::Play)]);
        let connection = connect(&server, token, flood);
        assert_eq!(
            count(&connection, |message| matches!(message, ServerMessage::Entered { .. })),
            entries
        );
    }
}

#[test]
fn each_request_gets_one_answer_with_its_id_and_none_ends_the_connection() {
    let chat = || Request::from(RoomRequest::Chat(Line::lossy("hi")));
    let (requests, expected): (Vec<_>, Vec<_>) = [
        (Request::Unknown, Err(Refusal::UnknownRequest)),
        (chat(), Err(Refusal::NotInRoom)),
        (Request::Leave, Ok(Reply::Ok)),
        (Request::Resync, Ok(Reply::Ok)),
        (Request::GiveUpPlace(Name::lossy("den")), Ok(Reply::Ok)),
        (Request::Host(HostAction::ListPeople), Err(Refusal::NotHost)),
        (TournamentRequest::Follow(None).into(), Ok(Reply::Ok)),
        (enter(Role::Watch), Ok(Reply::Ok)),
        (Request::NextOpponent, Ok(Reply::Ok)),
        (enter(Role::Play), Ok(Reply::Ok)),
        (chat(), Ok(Reply::Ok)),
        (RoomRequest::Ready(Some(7)).into(), Err(Refusal::TermsChanged)),
        (
            Request::Enter(JoinRequest::existing(Name::lossy("gone"), Role::Play)),
            Err(Refusal::MatchOver),
        ),
        (chat(), Err(Refusal::NotInRoom)),
    ]
    .into_iter()
    .unzip();
    let server = TestServer::new("");
    assert_eq!(answers(&connect(&server, 1, requests)), (0..).zip(expected).collect::<Vec<_>>());
}

#[test]
fn an_answer_follows_what_its_request_brought_about() {
    let server = TestServer::new("");
    let requests = [enter(Role::Play), RoomRequest::Chat(Line::lossy("hi")).into()];
    let letter = |message| match message {
        ServerMessage::Welcome(_) => Some('W'),
        ServerMessage::Entered { .. } => Some('E'),
        ServerMessage::Chat { .. } => Some('C'),
        ServerMessage::Answer(..) => Some('a'),
        _ => None,
    };
    let order: String =
        heard(&connect(&server, 1, requests)).into_iter().filter_map(letter).collect();
    assert_eq!(order, "WEaCa");
}

#[test]
fn a_flood_is_answered_whole_through_an_overflow_until_too_much_is_unread() {
    let server = TestServer::new("");
    let list = Request::ListRooms { offset: 0 };
    let ping = ClientMessage::Ping { stamp: 1, round_trip: None };
    let mut connection = connect(&server, 1, vec![list.clone(); 300]);
    connection.handle(Time::ZERO, ping).unwrap();
    assert_eq!(server.state.metrics.queue_overflows.get(), 1);
    let answers = answers(&connection);
    let refused = answers.iter().filter(|(_, it)| *it == Err(Refusal::TooManyRequests(10))).count();
    assert!(answers.iter().map(|&(id, _)| id).eq(0..300) && refused == 250);

    let mut ask =
        |id| connection.handle(Time::ZERO, ClientMessage::Request(RequestId(id), list.clone()));
    assert_eq!((0..1000).find_map(|id| Some((id, ask(id).err()?))), Some((513, Refusal::Unread)));
}

#[test]
fn a_second_hello_ends_the_connection() {
    let server = TestServer::new("");
    let hello = ClientMessage::Hello(Hello::new(Who::Viewer, Token([2; 16])).into());
    let outcome = connect(&server, 1, []).handle(Time::ZERO, hello);
    assert!(matches!(outcome, Err(Refusal::Malformed(_))));
}
