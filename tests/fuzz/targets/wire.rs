//! Any bytes, as a message in either direction. What decodes must encode to the same message, and a
//! session must survive it.

#![no_main]

use minoduel_frontend::session::Session;
use minoduel_shared::{
    Time, codec,
    protocol::{ClientMessage, Hello, JoinRequest, Name, Role, ServerMessage, Token},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Some(message)) = ClientMessage::decode(bytes) {
        assert_eq!(ClientMessage::decode(&codec::encode(&message)), Ok(Some(message)));
    }
    if let Ok(Some(message)) = ServerMessage::decode(bytes) {
        assert_eq!(ServerMessage::decode(&codec::encode(&message)), Ok(Some(message)));
        let name = Name::lossy("ann");
        let hello = Hello { name: name.clone(), token: Token([0; 16]), bot: false };
        let mut session = Session::new(Time::ZERO, hello, Some(JoinRequest::new(None, Role::Play)));
        session.connected(Time::ZERO);
        let entered = ServerMessage::Entered { room: name.clone(), name };
        session.receive(Time::ZERO, &codec::encode(&entered));
        session.receive(Time::ZERO, bytes);
        for millis in [0, 200, 4000] {
            session.take_messages(Time::from_millis(millis));
        }
    }
});
