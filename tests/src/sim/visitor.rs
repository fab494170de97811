//! Someone in a [`Hall`](super::Hall): a real session, what their device stores, and their socket.

use std::collections::HashMap;

use minoduel_server::{connection::Connection, identity::Origin, outbox::Item};
use minoduel_session::{Event, Secrets, Session};
use minoduel_shared::{
    Time, codec,
    engine::{Action, Controls, TICK},
    protocol::{Name, Refusal, Reply, Request, RequestId, RoomRequest, ServerMessage, Token},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{server::Server, socket::Socket, store::Disk};

/// What a machine or a browser stores, and where it is.
#[derive(Clone)]
pub struct Device {
    pub token: Token,
    pub players: HashMap<Name, Token>,
    pub address: [u8; 4],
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
    pub(super) offline_until: Time,
    client: Token,
    random: StdRng,
    socket: Option<Socket>,
}

impl Visitor {
    pub(super) fn new(session: Session, device: Device, seed: u64) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        Self {
            session,
            events: Vec::new(),
            shows_up: true,
            drops_every: None,
            device,
            is_reading: true,
            overflows: 0,
            answers: HashMap::new(),
            offline_until: Time::ZERO,
            client: Token(random.random()),
            random,
            socket: None,
        }
    }

    /// Ends the connection, and gives the server's end of it.
    pub(super) fn cut(&mut self, now: Time) -> Option<Connection> {
        let socket = self.socket.take()?;
        if self.session.socket() == Some(socket.number) {
            self.session.disconnected(now, "cut".to_owned());
        }
        socket.connection
    }

    fn follow_events(&mut self) {
        while let Some(event) = self.session.poll_event() {
            let players = &mut self.device.players;
            match event {
                Event::SecretsNeeded(query) => {
                    let new = Token(self.random.random());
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

    /// A `server` that is up but not running is frozen.
    pub(super) fn exchange(
        &mut self,
        now: Time,
        server: Option<&mut Server>,
        is_running: bool,
        disk: &Disk,
    ) {
        if let (None, Some(number)) = (&self.socket, self.session.socket()) {
            // What was meant for the last socket goes nowhere.
            self.session.take_messages(now);
            match &server {
                Some(server) if is_running && now >= self.offline_until => {
                    self.socket = Some(Socket::new(number, server.state.new_outbox()));
                    let (key, info) = server.introduction();
                    self.session.connected(now, key, info);
                }
                _ => self.session.disconnected(now, "no answer".to_owned()),
            }
            self.follow_events();
        }
        let messages = self.session.take_messages(now);
        if let (Some(socket), Some(server)) = (&mut self.socket, server) {
            let number = socket.number;
            socket.unread.extend(messages);
            if is_running {
                let origin = Origin::new(self.device.address.into(), [10, 9, 9, 9].into());
                socket.serve(now, server, disk, origin);
                if self.is_reading {
                    self.read(now, server.has_queries_waiting());
                }
            }
            if self.session.socket() != Some(number)
                && let Some(connection) = self.cut(now)
            {
                server.abandon(connection, now);
            }
        }
        self.follow_events();
    }

    /// It also checks that each request has exactly one answer, which only the server's threads `may_delay`.
    fn read(&mut self, now: Time, may_delay: bool) {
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
        assert!(may_delay || unanswered.is_empty(), "{unanswered:?} have no answer");
    }
}
