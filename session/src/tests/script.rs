//! The server's side, for tests to play.

use std::time::Duration;

use minoduel_shared::{
    Time, codec,
    protocol::{
        ClientMessage, Hello, Identity, JoinRequest, Member, Name, PlayerId, Refusal, Reply,
        Request, RequestId, Role, RoomState, ServerId, ServerInfo, ServerKey, ServerMessage, Text,
        Token, Welcome,
    },
};

use super::{Event, Session};

pub const TOKEN: Token = Token([1; 16]);

pub fn millis(value: u64) -> Time {
    Duration::from_millis(value)
}

pub fn name(text: &str) -> Name {
    Name::lossy(text)
}

pub fn den() -> JoinRequest {
    JoinRequest::new(Some(name("den")), Role::Play)
}

pub fn hear(session: &mut Session, now: Time, message: ServerMessage) {
    session.receive(now, &codec::encode(&message));
}

pub fn answer(session: &mut Session, now: Time, id: RequestId, answer: Result<Reply, Refusal>) {
    hear(session, now, ServerMessage::Answer(id, answer));
}

/// Every server here claims the same id.
pub fn shake_hands(session: &mut Session, now: Time, key: u8) {
    let info = ServerInfo { id: Some(ServerId(1)), name: Text::lossy("s"), has_password: true };
    session.connected(now, ServerKey([key; 32]), info);
}

/// The player with [`TOKEN`], as the owner of this name.
pub fn identity(called: &str) -> Identity {
    Identity { id: member("ann").id, name: Some(name(called)), owns_name: true, guest: None }
}

pub fn welcome_for(called: &str) -> Welcome {
    Welcome {
        identity: identity(called),
        token: TOKEN,
        greeting: None,
        is_host: false,
        address: None,
        password: None,
        shows_password: false,
        tv: Default::default(),
    }
}

pub fn welcome(session: &mut Session, now: Time, welcome: Welcome) {
    hear(session, now, ServerMessage::Welcome(Box::new(welcome)));
}

pub fn events(session: &mut Session) -> Vec<Event> {
    std::iter::from_fn(|| session.poll_event()).collect()
}

/// The hello among all that it sends.
pub fn hello(session: &mut Session, now: Time) -> Option<Hello> {
    session.take_messages(now).into_iter().find_map(|message| match message {
        ClientMessage::Hello(hello) => Some(*hello),
        _ => None,
    })
}

/// The requests among all that it sends.
pub fn requests(session: &mut Session, now: Time) -> (Vec<RequestId>, Vec<Request>) {
    let request = |message| match message {
        ClientMessage::Request(id, request) => Some((id, request)),
        _ => None,
    };
    session.take_messages(now).into_iter().filter_map(request).unzip()
}

pub fn member(called: &str) -> Member {
    Member { id: PlayerId(called.as_bytes()[0].into()), name: name(called) }
}

/// Lets ann into the room den, which has this queue.
pub fn let_in(session: &mut Session, now: Time, queue: &[&str]) {
    let state = RoomState {
        revision: 0,
        options: vec![("first_to".to_owned(), "5".to_owned())],
        rules: vec![("previews".to_owned(), "1".to_owned())],
        locked: false,
        is_booked: false,
        owner: None,
        playing: false,
        starts_in: None,
        seats: vec![None, None],
        queue: queue.iter().copied().map(member).collect(),
        watchers: Vec::new(),
        spectators: 0,
    };
    hear(session, now, ServerMessage::Entered { room: name("den"), me: member("ann") });
    hear(session, now, ServerMessage::Room(Box::new(state)));
}
