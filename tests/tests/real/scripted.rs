//! Matches between bare sockets, which play exactly as a test says.

use std::collections::HashMap;

use minoduel_shared::protocol::{
    ClientMessage, Inputs, JoinRequest, Line, MatchEnd, Name, Request, Role, RoomRequest,
    ServerMessage, Snapshot, Token, wire::Action,
};
use minoduel_tests::real::{Socket, eventually};

/// Connects as the owner of a name.
pub fn owner(address: &str, name: &str, token: Token) -> Socket {
    // A disk that is too slow to answer makes a guest, and the same claim can be made again.
    eventually(|| Socket::claim(address, name, token).map_err(|why| why.to_string()))
}

/// For a seat in a room whose matches have one round.
pub fn seat_in(room: &str) -> JoinRequest {
    let mut request = JoinRequest::new(Some(Name::lossy(room)), Role::Play);
    request.setup.options = vec![("first_to".into(), "1".into())];
    request
}

pub fn locked_seat_in(room: &str, password: &str) -> JoinRequest {
    JoinRequest { password: Some(Line::lossy(password)), ..seat_in(room) }
}

/// Two who own their names, in a room of their own, both ready. Each has one token for every use.
pub fn pair(address: &str, room: &str, tokens: &mut HashMap<String, Token>) -> [Socket; 2] {
    pair_in(address, &seat_in(room), tokens)
}

pub fn pair_in(
    address: &str,
    request: &JoinRequest,
    tokens: &mut HashMap<String, Token>,
) -> [Socket; 2] {
    ["a", "b"].map(|seat| {
        let name = format!("{}{seat}", request.room.as_ref().unwrap());
        let token = *tokens.entry(name.clone()).or_insert(Token(rand::random()));
        let mut socket = owner(address, &name, token);
        socket.request(Request::Enter(request.clone()));
        socket.request(RoomRequest::Ready(Some(0)));
        socket
    })
}

/// Sends the whole of a round that `loser` loses in tick `length`.
pub fn play(players: &mut [Socket], loser: usize, length: usize) {
    for (seat, socket) in players.iter_mut().enumerate() {
        let round = running_match(socket).round;
        let mut ticks = vec![Default::default(); length];
        ticks.push(vec![Action::HardDrop; if seat == loser { 40 } else { 0 }].try_into().unwrap());
        socket.send(&ClientMessage::Inputs(Inputs { round, first_tick: 0, ticks }));
    }
}

pub fn result(socket: &mut Socket) -> Option<MatchEnd> {
    socket.try_until(
        |message| if let ServerMessage::End(result) = message { Some(result) } else { None },
    )
}

/// Reads until the snapshot of a match that is not over.
pub fn running_match(socket: &mut Socket) -> Snapshot {
    socket.until(|message| match message {
        ServerMessage::Snapshot(snapshot) if snapshot.end.is_none() => Some(*snapshot),
        _ => None,
    })
}
