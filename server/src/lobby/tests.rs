use clap::Parser;
use minoduel_shared::{
    codec,
    protocol::{
        Hello, Inputs, JoinRequest, Line, Role, RoomRequest, RoundId, ServerMessage, Token, Who,
    },
};
use rand::SeedableRng;

use super::*;
use crate::{
    identity::{Origin, Profile},
    outbox::{ConnId, Item, Outbox},
    room::MemberKind,
};

fn lobby(flags: &str, metrics: Arc<Metrics>) -> Arc<Lobby> {
    let settings = Settings::parse_from(["test"].into_iter().chain(flags.split_whitespace()));
    Lobby::new(
        &settings,
        metrics,
        Arc::default(),
        mpsc::unbounded_channel().0,
        Default::default(),
        StdRng::seed_from_u64(1),
    )
}

/// Its address is 192.0.2.`host`.
fn finder_at(lobby: &Arc<Lobby>, host: u8, id: u16) -> RoomFinder {
    let token = Token(u128::from(id).to_le_bytes());
    let hello = Hello::new(Who::Guest(Name::lossy("ann")), token);
    let origin = Origin::new([192, 0, 2, host].into(), [192, 0, 2, 200].into());
    let profile = Profile::unchecked(Time::ZERO, &hello, origin).into();
    let client = Client::new(ConnId(id.into()), profile, Outbox::new(Default::default()));
    RoomFinder::new(lobby.clone(), client)
}

fn finder(lobby: &Arc<Lobby>, id: u16) -> RoomFinder {
    finder_at(lobby, 1, id)
}

fn request(room: &str) -> JoinRequest {
    JoinRequest::new(Some(Name::lossy(room)), Role::Play)
}

/// In the room `den`, three seconds in.
fn play_one_tick(pair: &mut [RoomFinder; 2]) {
    let inputs = Inputs { round: RoundId(1), first_tick: 0, ticks: vec![Default::default()] };
    pair.iter_mut().for_each(|finder| finder.enter(Time::ZERO, request("den")).unwrap());
    for finder in &*pair {
        let ready = RoomRequest::Ready(Some(0));
        finder.room().unwrap().request(Time::ZERO, finder.client.conn, ready).unwrap();
    }
    for finder in &*pair {
        finder.tell_room(Time::from_secs(3), Command::Inputs(finder.client.conn, inputs.clone()));
    }
}

fn heard(finder: &RoomFinder) -> Vec<ServerMessage> {
    let next = || match finder.client.outbox.try_next()? {
        Item::Message(bytes) => Some(codec::decode(&bytes).unwrap()),
        _ => None,
    };
    std::iter::from_fn(next).collect()
}

/// The room that the request leads to, or the code of its refusal.
fn enter(finder: &mut RoomFinder, now: Time, request: JoinRequest) -> String {
    if let Err(why) = finder.enter(now, request) {
        return why.code().to_owned();
    }
    match heard(finder).remove(0) {
        ServerMessage::Entered { room, .. } => room.to_string(),

        other => format!("{other:?}"),
    }
}

fn hang_up(finder: &RoomFinder) {
    finder.tell_room(Time::ZERO, Command::Gone(finder.client.conn));
}

#[test]
fn a_newcomer_takes_up_one_seat_at_every_step_of_coming_in() {
    let (lobby, request) = (lobby("", Arc::default()), JoinRequest::new(None, Role::Play));
    let route =
        |id| lobby.route(Time::ZERO, &finder(&lobby, id).client, &request).unwrap().unwrap();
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
    let lobby = lobby("", metrics.clone());
    let [mut victim, mut neighbour] = [0, 1].map(|id| finder(&lobby, id));
    victim.enter(Time::ZERO, request("doomed")).unwrap();
    neighbour.enter(Time::ZERO, request("next door")).unwrap();

    victim.room().unwrap().with(Time::ZERO, |_, _| panic!("planted by a test"));
    assert!(heard(&victim).contains(&ServerMessage::Left(Refusal::RoomFailed)));
    assert_eq!((lobby.list(Time::ZERO).rooms.len(), metrics.room_panics.get()), (1, 1));
    assert_eq!(metrics.recent_incident(Time::ZERO).unwrap(), "room doomed was ended by a panic");

    victim.enter(Time::ZERO, request("next door")).unwrap();
    let chat = RoomRequest::Chat(Line::lossy("hi"));
    victim.room().unwrap().request(Time::ZERO, ConnId(0), chat).unwrap();
    assert!(heard(&neighbour).iter().any(|message| matches!(message, ServerMessage::Chat { .. })));
}

#[test]
fn whoever_enters_rooms_and_hangs_up_keeps_only_a_few_and_takes_nobody_elses() {
    let lobby = lobby("", Arc::default());
    let mut neighbour = finder_at(&lobby, 2, 0);
    enter(&mut neighbour, Time::ZERO, request("den"));
    hang_up(&neighbour);
    for id in 1..=5000 {
        let mut hog = finder(&lobby, id);
        enter(&mut hog, Time::ZERO, request(&format!("r{id}")));
        hang_up(&hog);
    }
    let list = lobby.list(Time::ZERO);
    assert_eq!((list.rooms.len(), &*list.rooms[0].name), (65, "den"));

    let any = || JoinRequest::new(None, Role::Play);
    assert_eq!(enter(&mut finder(&lobby, 6000), Time::ZERO, request("attic")), "attic");
    assert_eq!(enter(&mut finder(&lobby, 6001), Time::ZERO, any()), "attic", "where somebody is");
}

#[test]
fn a_full_server_closes_a_deserted_room_for_a_newcomer_and_no_other() {
    let lobby = lobby("--max-rooms 2", Arc::default());
    let [mut ann, mut bo, mut cy] = [0, 1, 2].map(|id| finder(&lobby, id));
    enter(&mut ann, Time::ZERO, request("one"));
    enter(&mut bo, Time::ZERO, request("two"));
    assert_eq!(enter(&mut cy, Time::ZERO, request("three")), "too_many_rooms");
    hang_up(&bo);
    assert_eq!(enter(&mut cy, Time::ZERO, request("three")), "three");
    let list = lobby.list(Time::ZERO);
    assert_eq!(list.rooms.iter().map(|room| &*room.name).collect::<Vec<_>>(), ["one", "three"]);
}

#[test]
fn an_address_with_many_deserted_rooms_loses_an_idle_one_and_no_match() {
    let (lobby, now) = (lobby("", Arc::default()), Time::from_secs(3));
    let mut pair = [0, 1].map(|id| finder(&lobby, id));
    play_one_tick(&mut pair);
    pair.iter().for_each(hang_up);
    for id in 2..80 {
        let mut lone = finder(&lobby, id);
        enter(&mut lone, now, request(&format!("r{id}")));
        hang_up(&lone);
    }
    assert!(lobby.named(&Name::lossy("r2")).is_none());
    assert_eq!(pair[0].room().unwrap().inspect(|room| room.is_playing()), Some(true));
}

#[test]
fn guesses_are_counted_by_address_and_room_and_never_keep_anyone_from_their_place() {
    let lobby = lobby("", Arc::default());
    let with = |room: Option<&str>, role, password: &str| JoinRequest {
        password: Some(Line::lossy(password)),
        ..JoinRequest::new(room.map(Name::lossy), role)
    };
    let ask = |host, id, request| enter(&mut finder_at(&lobby, host, id), Time::ZERO, request);
    ask(1, 0, with(Some("den"), Role::Play, "sesame"));
    ask(1, 1, with(Some("attic"), Role::Play, "sesame"));
    for (room, answer) in [(Some("den"), "password"), (None, "Waiting")] {
        let guess = |id| ask(1, id, with(room, Role::Watch, &format!("{id}")));
        assert_eq!((10..200).map(guess).filter(|it| it == answer).count(), 30);
        assert_eq!(ask(1, 200, with(room, Role::Watch, "sesame")), "too_many_guesses");
    }
    assert_eq!(ask(1, 1, with(None, Role::Watch, "guess")), "too_many_guesses", "with a place");
    assert_eq!(ask(1, 201, with(Some("attic"), Role::Watch, "sesame")), "attic");
    assert_eq!(ask(2, 202, with(Some("den"), Role::Watch, "sesame")), "den");
    assert_eq!(ask(1, 0, with(Some("den"), Role::Play, "sesame")), "den");
    let later = Time::from_millis(100);
    assert_eq!(
        enter(&mut finder(&lobby, 203), later, with(Some("den"), Role::Watch, "sesame")),
        "den"
    );
}

fn locked(room: &str, role: Role, password: &str) -> JoinRequest {
    JoinRequest { password: Some(Line::lossy(password)), role, ..request(room) }
}

#[test]
fn no_stranger_can_keep_out_a_device_that_has_given_a_rooms_password() {
    let lobby = lobby("", Arc::default());
    let ask = |id, request| enter(&mut finder(&lobby, id), Time::ZERO, request);
    ask(0, locked("den", Role::Play, "sesame"));
    let mut spectator = finder(&lobby, 1);
    enter(&mut spectator, Time::ZERO, locked("den", Role::Watch, "sesame"));
    hang_up(&spectator);

    let mut stranger = finder(&lobby, 2);
    for number in 0..5000 {
        enter(&mut stranger, Time::ZERO, locked(&format!("r{number}"), Role::Play, "his own"));
    }
    (10..50).for_each(|id| _ = ask(id, locked("den", Role::Watch, "guess")));
    assert_eq!(ask(3, locked("den", Role::Watch, "sesame")), "too_many_guesses");
    assert_eq!(ask(1, locked("den", Role::Watch, "guess")), "too_many_guesses");
    assert_eq!(ask(1, locked("den", Role::Watch, "sesame")), "den");
}

#[test]
fn a_locked_room_is_listed_as_locked_unless_it_is_to_be_unlisted() {
    let lobby = lobby("", Arc::default());
    let unlisted = |request| JoinRequest { is_unlisted: true, ..request };
    let requests = [
        locked("locked", Role::Play, "pw"),
        unlisted(locked("unlisted", Role::Play, "pw")),
        unlisted(request("open")),
    ];
    for (id, request) in (0..).zip(requests) {
        enter(&mut finder(&lobby, id), Time::ZERO, request);
    }
    let list = lobby.list(Time::ZERO).page(0, 0);
    let rooms: Vec<_> = list.rooms.iter().map(|room| (&*room.name, room.locked)).collect();
    assert_eq!((list.total, rooms), (2, vec![("locked", true), ("open", false)]));
    let watch = locked("unlisted", Role::Watch, "pw");
    assert_eq!(enter(&mut finder(&lobby, 3), Time::ZERO, watch), "unlisted");
}

#[test]
fn a_long_list_is_built_once_for_all_who_ask_and_a_short_one_is_never_stale() {
    let (lobby, mut finders) = (lobby("", Arc::default()), Vec::new());
    for id in 0..1000 {
        finders.push(finder(&lobby, id));
        enter(&mut finders[usize::from(id)], Time::ZERO, request(&format!("r{id}")));
        if id < 100 {
            assert_eq!(lobby.list(Time::ZERO).people, u32::from(id) + 1);
        }
    }
    let list = lobby.list(Time::ZERO);
    finders[0].leave(Time::ZERO);
    assert!(Arc::ptr_eq(&list, &lobby.list(Time::from_millis(99))));
    assert_eq!(lobby.list(Time::from_millis(100)).page(990, 0).rooms.len(), 9);
}

#[test]
fn a_match_whose_room_panics_is_still_stored() {
    let (tasks, mut asked) = mpsc::unbounded_channel();
    let settings = Settings::parse_from(["test"]);
    let lobby = Lobby::new(
        &settings,
        Arc::default(),
        Arc::default(),
        tasks,
        Default::default(),
        StdRng::seed_from_u64(1),
    );
    let mut pair = [0, 1].map(|id| finder(&lobby, id));
    play_one_tick(&mut pair);
    pair[0].room().unwrap().with(Time::from_secs(3), |_, _| panic!("planted by a test"));
    let Some(RoomTask::Record(_, finished)) = std::iter::from_fn(|| asked.try_recv().ok()).last()
    else {
        panic!()
    };
    assert_eq!(finished.into_record(0).row.result.ticks, 1);
}
