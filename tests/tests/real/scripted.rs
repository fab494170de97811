//! Matches between bare sockets, which play exactly as a test says.

use std::collections::HashMap;

use minoduel_shared::protocol::{
    ClientMessage, Inputs, JoinRequest, MatchResult, Name, Role, ServerMessage, Snapshot, Token,
    v1::Action,
};
use minoduel_tests::real::{Socket, eventually};

/// Two who own their names, in a room of their own, both ready. Each has one token for both uses.
pub fn pair(address: &str, room: &str, tokens: &mut HashMap<String, Token>) -> [Socket; 2] {
    ["a", "b"].map(|seat| {
        let name = format!("{room}{seat}");
        let token = *tokens.entry(name.clone()).or_insert(Token(rand::random()));
        // A disk that is too slow to answer makes a guest, and the same claim can be made again.
        let mut socket = eventually(|| {
            let mut socket = Socket::open(address).hello(&name, token, false);
            socket.claim(token).map(|()| socket)
        });
        let mut request = JoinRequest::new(Some(Name::lossy(room)), Role::Play);
        request.setup.options = vec![("first_to".into(), "1".into())];
        socket.send(&ClientMessage::Enter(request));
        socket.send(&ClientMessage::Ready(Some(0)));
        socket
    })
}

/// Sends the whole of a round that `loser` loses in tick `length`.
pub fn play(pair: &mut [Socket; 2], loser: usize, length: usize) {
    for (seat, socket) in pair.iter_mut().enumerate() {
        let round = running_match(socket).round;
        let mut ticks = vec![Default::default(); length];
        ticks.push(vec![Action::HardDrop; if seat == loser { 40 } else { 0 }].try_into().unwrap());
        socket.send(&ClientMessage::Inputs(Inputs { round, first_tick: 0, ticks }));
    }
}

pub fn result(socket: &mut Socket) -> Option<MatchResult> {
    socket.try_until(
        |message| if let ServerMessage::Result(result) = message { Some(result) } else { None },
    )
}

/// Reads until the snapshot of a match that is not over.
pub fn running_match(socket: &mut Socket) -> Snapshot {
    socket.until(|message| match message {
        ServerMessage::Snapshot(snapshot) if snapshot.result.is_none() => Some(*snapshot),
        _ => None,
    })
}
