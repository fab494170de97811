//! Someone in a [`Hall`](super::Hall): a real session, what their device stores, and their socket.

use std::collections::HashMap;

use minoduel_frontend::session::{Event, Secrets, Session};
use minoduel_server::{
    connection::Connection,
    identity::Origin,
    outbox::{Item, Outbox},
};
use minoduel_shared::{
    Time, codec,
    engine::{Action, Controls, TICK},
    protocol::{
        ClientMessage, Name, Refusal, Reply, Request, RequestId, RoomRequest, ServerMessage, Token,
    },
};

use super::hall::Server;

/// What a machine or a browser stores, and where it is.
#[derive(Clone)]
pub struct Device {
    pub token: Token,
    pub players: HashMap<Name, Token>,
    pub address: [u8; 4],
}

struct Socket {
    /// The session's number for it.
    number: u32,
    outbox: Outbox,
    /// From the welcome on.
    connection: Option<Connection>,
    unanswered: Vec<RequestId>,
}

pub struct Visitor {
    pub session: Session,
    pub events: Vec<Event>,
    /// Whether they go to their matches and say ready.
    pub shows_up: bool,
    /// They drop a piece every so many ticks, so the quicker of two loses. With `None`, never.
    pub drops_every: Option<u32>,
    pub device: Device,
    /// Otherwise what the server says piles up in its outbox.
    pub is_reading: bool,
    pub overflows: u32,
    pub answers: HashMap<RequestId, Result<Reply, Refusal>>,
    client: Token,
    socket: Option<Socket>,
}

impl Visitor {
    pub(super) fn new(session: Session, device: Device) -> Self {
        Self {
            session,
            events: Vec::new(),
            shows_up: true,
            drops_every: None,
            device,
            is_reading: true,
            overflows: 0,
            answers: HashMap::new(),
            client: Token(rand::random()),
            socket: None,
        }
    }

    /// Ends the connection. Unless the server is there to notice, that end is only dropped.
    pub(super) fn cut(&mut self, now: Time, is_noticed: bool) {
        let Some(socket) = self.socket.take() else { return };
        if self.session.socket() == Some(socket.number) {
            self.session.disconnected(now, "cut".to_owned());
        }
        if let (Some(connection), true) = (socket.connection, is_noticed) {
            connection.disconnect(now);
        }
    }

    fn follow_events(&mut self) {
        while let Some(event) = self.session.poll_event() {
            let players = &mut self.device.players;
            match event {
                Event::SecretsNeeded(query) => {
                    let new = Token(rand::random());
                    let token =
                        query.owner.clone().map_or(new, |name| *players.entry(name).or_insert(new));
                    let secrets = Secrets {
                        device: self.device.token,
                        client: self.client,
                        ..Secrets::new(token)
                    };
                    self.session.give_secrets(&query, secrets);
                }
                Event::SecretsAccepted(accepted) => {
                    players.retain(|name, _| Some(name) != accepted.former_name.as_ref());
                    players.extend(accepted.player.map(|player| (player.name, player.token)));
                }
                Event::TournamentChanged { .. } | Event::RoomChanged => {}
                event => self.events.push(event),
            }
        }
    }

    pub(super) fn act(&mut self, now: Time) {
        let session = &mut self.session;
        if self.shows_up
            && let Some(request) = session.answer_call()
        {
            session.request(Request::Enter(request));
        }
        let seat = session
            .room()
            .filter(|room| self.shows_up && room.is_booked() && session.game().is_none())
            .and_then(|it| it.my_seat());
        if seat.is_some_and(|seat| !seat.ready)
            && (now.as_nanos() / TICK.as_nanos()).is_multiple_of(10)
        {
            session.request(RoomRequest::Ready(Some(0)));
        }
        session.end_due_ticks(now);
        if let Some((player, ticks)) =
            session.player_mut().filter(|it| it.takes_keys()).zip(self.drops_every)
            && player.well().totals().pieces < player.well().tick() / ticks
        {
            player.act(Action::HardDrop);
        }
    }

    pub(super) fn exchange(&mut self, now: Time, server: &mut Server) {
        if let (None, Some(number)) = (&self.socket, self.session.socket()) {
            // What was meant for the last socket goes nowhere.
            self.session.take_messages(now);
            let outbox = server.state.new_outbox();
            self.socket = Some(Socket { number, outbox, connection: None, unanswered: Vec::new() });
            self.session.connected(now, server.key, server.state.introduction().1);
            self.follow_events();
        }
        let origin = Origin::new(self.device.address.into(), [10, 9, 9, 9].into());
        let messages = self.session.take_messages(now);
        if let Some(socket) = &mut self.socket {
            for message in messages {
                socket.send(now, server, origin, message);
            }
            if let Some(connection) = &mut socket.connection {
                connection.advance(now);
            }
        }
        if self.is_reading {
            self.read(now);
        }
        if self.socket.as_ref().is_some_and(|socket| self.session.socket() != Some(socket.number)) {
            self.cut(now, true);
        }
        self.follow_events();
    }

    /// It also checks that each request has exactly one answer.
    fn read(&mut self, now: Time) {
        let Some(Socket { outbox, connection, unanswered, .. }) = &mut self.socket else { return };
        while let Some(item) = outbox.try_next() {
            match item {
                Item::Message(bytes) => {
                    // Only an answer starts so, and the rest are not worth decoding twice.
                    if bytes[0] == 0
                        && let ServerMessage::Answer(id, answer) = codec::decode(&bytes).unwrap()
                    {
                        let asked = unanswered.iter().position(|&it| it == id);
                        unanswered
                            .remove(asked.expect("an answer has no request that waits for it"));
                        self.answers.insert(id, answer);
                    }
                    self.session.receive(now, &bytes);
                }
                Item::Overflowed => {
                    self.overflows += 1;
                    connection.as_mut().unwrap().refresh(now);
                }
                Item::Closed(why) => {
                    return self.session.receive(now, &codec::encode(&ServerMessage::Closed(why)));
                }
            }
        }
        assert_eq!(unanswered[..], [], "requests have no answer");
    }
}

impl Socket {
    fn send(&mut self, now: Time, server: &mut Server, origin: Origin, message: ClientMessage) {
        let (state, outbox) = (server.state.clone(), &self.outbox);
        if let ClientMessage::Request(id, _) = message {
            self.unanswered.push(id);
        }
        match (message, &mut self.connection) {
            (ClientMessage::Hello(hello), None) => {
                match server
                    .wait_for(now, Connection::open(now, state, origin, *hello, outbox.clone()))
                {
                    Ok(connection) => self.connection = Some(connection),
                    Err(why) => outbox.close(why),
                }
            }
            (message, Some(connection)) => match connection.handle(now, message) {
                Ok(Some(query)) => server.wait_for(now, query.answer(now, &state, outbox)),
                Ok(None) => {}
                Err(why) => outbox.close(why),
            },
            (_, None) => assert!(outbox.closed().is_some(), "hello comes first"),
        }
    }
}
