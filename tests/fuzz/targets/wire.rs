//! Any bytes, as a message in either direction. What decodes must encode to the same message, and a
//! session must survive it.

#![no_main]

use minoduel_session::Session;
use minoduel_shared::{
    Time, codec,
    protocol::{
        ClientMessage, Hello, Identity, JoinRequest, Member, Name, PlayerId, Request, Role,
        ServerInfo, ServerKey, ServerMessage, Text, Token, Welcome, Who,
    },
};

/// Gives a session the bytes before its welcome, after it, or in a room.
fn give_to_session(bytes: &[u8], earlier_messages: usize) {
    let (id, name, token) = (PlayerId(3), Name::lossy("ann"), Token([0; 16]));
    let hello = Hello::new(Who::Person(name.clone()), token);
    let request = JoinRequest::new(None, Role::Play);
    let mut session = Session::with_hello(Time::ZERO, hello, Some(request));
    let info = ServerInfo { id: None, name: Text::lossy("den"), has_password: false };
    session.connected(Time::ZERO, ServerKey([0; 32]), info);
    let welcome = Welcome {
        identity: Identity { id, name: Some(name.clone()), owns_name: true, guest: None },
        token,
        greeting: None,
        is_host: false,
        address: None,
        password: None,
        shows_password: false,
        tv: Default::default(),
    };
    let entered = ServerMessage::Entered { room: name.clone(), me: Member { id, name } };
    for message in &[ServerMessage::Welcome(welcome.into()), entered][..earlier_messages] {
        session.receive(Time::ZERO, &codec::encode(message));
        session.take_messages(Time::ZERO);
    }
    session.receive(Time::ZERO, bytes);
    for millis in [0, 200, 4000] {
        session.take_messages(Time::from_millis(millis));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(info) = codec::decode::<ServerInfo>(bytes) {
        assert_eq!(codec::decode(&codec::encode(&info)), Ok(info));
    }
    match ClientMessage::decode(bytes) {
        Ok(ClientMessage::Request(_, Request::Unknown)) | Err(_) => {}
        Ok(message) => assert_eq!(ClientMessage::decode(&codec::encode(&message)), Ok(message)),
    }
    if let Ok(Some(message)) = ServerMessage::decode(bytes) {
        assert_eq!(ServerMessage::decode(&codec::encode(&message)), Ok(Some(message)));
        (0..=2).for_each(|earlier_messages| give_to_session(bytes, earlier_messages));
    }
});
