use std::task::{Context, Poll, Waker};

use clap::Parser;
use minoduel_shared::{
    Time, codec,
    protocol::{ClientMessage, Line, ServerMessage},
};
use rand::SeedableRng;

use super::*;
use crate::{
    outbox::{Item, Outbox},
    room::{Command, ConnId, MemberKind},
};

fn lobby(metrics: Arc<Metrics>) -> Arc<Lobby> {
    let (settings, tasks) = (Settings::parse_from(["test"]), mpsc::unbounded_channel().0);
    Lobby::new(&settings, metrics, tasks, StdRng::seed_from_u64(1))
}

fn hello(id: u8) -> Hello {
    Hello { name: Name::lossy("ann"), token: Token([id; 16]), bot: false }
}

fn finder(lobby: &Arc<Lobby>, id: u8) -> RoomFinder {
    let (conn, outbox) = (ConnId(id.into()), Outbox::new(Default::default()));
    let client =
        Client { conn, hello: hello(id), anonymous: None, player: None, round_trip: None, outbox };
    RoomFinder::new(lobby.clone(), client)
}

fn heard(finder: &RoomFinder) -> Vec<ServerMessage> {
    let next = || match finder.client.outbox.poll_next(&Context::from_waker(Waker::noop())) {
        Poll::Ready(Item::Message(bytes)) => Some(codec::decode(&bytes).unwrap()),
        _ => None,
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_newcomer_takes_up_one_seat_at_every_step_of_coming_in() {
    let (lobby, request) = (lobby(Arc::default()), JoinRequest::new(None, Role::Play));
    let route = |id| lobby.route(&hello(id), &request).unwrap().unwrap();
    let first = route(1);
    let has_one_seat_left = || {
        let (second, third) = (route(2), route(3));
        second.room.id() == first.room.id() && third.room.id() != first.room.id()
    };
    assert!(has_one_seat_left(), "on the way");
    let room = first.room.clone();
    finder(&lobby, 1).join(Time::ZERO, room, MemberKind::Visitor, request.clone()).unwrap();
    assert!(has_one_seat_left(), "seated, and still holding the reservation");
    drop(first.reservation);
    assert!(has_one_seat_left(), "seated");
}

#[test]
fn a_panic_in_one_room_ends_only_that_room() {
    let metrics = Arc::<Metrics>::default();
    let lobby = lobby(metrics.clone());
    let request = |room| JoinRequest::new(Some(Name::lossy(room)), Role::Play);
    let [mut victim, mut neighbour] = [0, 1].map(|id| finder(&lobby, id));
    victim.enter(Time::ZERO, request("doomed"));
    neighbour.enter(Time::ZERO, request("next door"));

    victim.room().unwrap().with(Time::ZERO, |_, _| panic!("planted by a test"));
    assert!(heard(&victim).contains(&ServerMessage::Left(Refusal::RoomFailed.notice())));
    assert_eq!((lobby.page(0).total, metrics.room_panics.get()), (1, 1));

    victim.enter(Time::ZERO, request("next door"));
    let chat = ClientMessage::Chat(Line::lossy("hi"));
    victim.tell_room(Time::ZERO, Command::Request(ConnId(0), chat));
    assert!(heard(&neighbour).iter().any(|message| matches!(message, ServerMessage::Chat { .. })));
}
