//! A client's whole dealings with a server, across any number of connections.

use std::time::Duration;

use super::{Game, Player, Report, round_trip::RoundTrip};
use crate::{
    Time,
    engine::{Handicap, Rules},
    named::Named,
    protocol::{
        ClientMessage, Entry, Hello, MatchId, MatchResult, Millis, Name, Nonsense, Notice, Role,
        RoomOptions, RoomState, SeatState, ServerMessage, Snapshot, Welcome,
    },
    versus::Seat,
};

/// The room that a client is in.
#[derive(Clone, Debug)]
pub struct RoomView {
    pub name: Name,
    /// The client's name here.
    pub me: Name,
    pub state: RoomState,
    pub received_at: Time,
    pub options: RoomOptions,
    pub rules: Rules,
    pub handicaps: [Handicap; 2],
}

impl RoomView {
    fn new(now: Time, (name, me): (Name, Name), state: &RoomState) -> Result<Self, Nonsense> {
        let handicap = |seat: &Option<SeatState>| match seat {
            Some(seat) => Handicap::from_fields(&seat.handicap),
            None => Ok(Handicap::default()),
        };
        Ok(Self {
            name,
            me,
            state: state.clone(),
            received_at: now,
            options: RoomOptions::from_fields(&state.options)?,
            rules: Rules::from_fields(&state.rules)?,
            handicaps: [handicap(&state.seats[0])?, handicap(&state.seats[1])?],
        })
    }

    pub fn my_seat(&self) -> Option<(Seat, &SeatState)> {
        let mine = |seat: Seat| Some((seat, self.state.seats[seat].as_ref()?));
        Seat::BOTH.into_iter().filter_map(mine).find(|(_, seat)| seat.name == self.me)
    }

    /// The client's place in the queue, from 1.
    pub fn my_place(&self) -> Option<usize> {
        self.state.queue.iter().position(|name| *name == self.me).map(|index| index + 1)
    }

    pub fn my_role(&self) -> Role {
        if self.my_seat().is_some() || self.my_place().is_some() { Role::Play } else { Role::Watch }
    }

    pub fn is_mine(&self) -> bool {
        self.state.owner.as_ref() == Some(&self.me)
    }
}

#[derive(Debug)]
pub struct Session {
    hello: Hello,
    /// What to ask for again on each new connection.
    entry: Option<Entry>,
    /// Whether the entry has been asked for and not yet granted.
    knocking: bool,
    resigned: Option<MatchId>,
    /// Present while connected.
    round_trip: Option<RoundTrip>,
    welcome: Option<Welcome>,
    entered: Option<(Name, Name)>,
    room: Option<RoomView>,
    pings: [Option<Millis>; 2],
    game: Option<Game>,
    /// Whether `game` follows the server. If not, only a snapshot is of any use.
    in_step: bool,
    reported: Option<MatchId>,
    report: Option<Report>,
    outgoing: Vec<ClientMessage>,
}

impl Session {
    pub fn new(hello: Hello, entry: Option<Entry>) -> Self {
        Self {
            hello,
            entry,
            knocking: true,
            resigned: None,
            round_trip: None,
            welcome: None,
            entered: None,
            room: None,
            pings: [None; 2],
            game: None,
            in_step: false,
            reported: None,
            report: None,
            outgoing: Vec::new(),
        }
    }

    /// A connection is up. Asks for the place that the client had, or wants.
    pub fn connected(&mut self) {
        self.disconnected();
        self.round_trip = Some(RoundTrip::default());
        if let (Some(entry), Some(room)) = (&mut self.entry, &self.room)
            && (entry.room.is_some() || [entry.role, room.my_role()].contains(&Role::Play))
        {
            (entry.room, entry.role) = (Some(room.name.clone()), room.my_role());
        }
        self.outgoing.push(ClientMessage::Hello(self.hello.clone()));
        self.outgoing.extend(self.entry.clone().map(ClientMessage::Enter));
        self.outgoing.extend(self.resigned.map(ClientMessage::Resign));
    }

    /// The connection is gone. A player's well runs on to the end of its window.
    pub fn disconnected(&mut self) {
        self.round_trip = None;
        self.knocking = true;
        self.in_step = false;
        self.outgoing.clear();
    }

    /// Sends a request, if there is a connection. Entering, leaving and resigning outlast it.
    pub fn request(&mut self, message: ClientMessage) {
        match &message {
            ClientMessage::Enter(entry) => {
                self.forget_room();
                self.entry = Some(entry.clone());
            }
            ClientMessage::Leave => {
                self.forget_room();
                self.entry = None;
            }
            ClientMessage::Resign(id) => self.resigned = Some(*id),
            _ => {}
        }
        if self.is_connected() {
            self.outgoing.push(message);
        }
    }

    /// Takes in a message. Those that are only to be shown, such as chat, are left to the caller.
    pub fn handle(&mut self, now: Time, message: &ServerMessage) -> Result<(), Nonsense> {
        let delay = self.round_trip.as_ref().map_or(Duration::ZERO, RoundTrip::delay);
        let game =
            self.game.as_mut().filter(|game| self.in_step && game.watcher.result().is_none());
        match (message, game) {
            (ServerMessage::Welcome(welcome), _) => self.welcome = Some(welcome.clone()),
            (&ServerMessage::Pong { stamp }, _) => {
                self.round_trip.iter_mut().for_each(|trip| trip.pong(now, stamp));
            }
            (ServerMessage::Entered { room, name }, _) if self.entry.is_some() => {
                if self.entered.as_ref().is_some_and(|(was, _)| was != room) {
                    self.forget_room();
                }
                self.entered = Some((room.clone(), name.clone()));
                self.knocking = false;
            }
            (ServerMessage::Waiting, _) => self.forget_room(),
            (ServerMessage::Left(_), _) => {
                self.forget_room();
                self.entry = None;
            }
            (ServerMessage::Room(state), _) => self.update_room(now, state)?,
            (ServerMessage::Pings(pings), _) => self.pings = *pings,
            (ServerMessage::Snapshot(snapshot), _) => self.restore(now, delay, snapshot)?,
            (&ServerMessage::NextRound { round, seed }, Some(game)) => {
                game.next_round(now, round, seed);
            }
            (ServerMessage::Frames(frames), Some(game)) => {
                self.in_step = game.frames(now, delay, frames).is_ok();
                self.outgoing.extend((!self.in_step).then_some(ClientMessage::Resync));
            }
            (&ServerMessage::Halt(halt), Some(game)) => game.halt(now, delay, halt),
            (&ServerMessage::Result(result), Some(_)) => self.finish(now, result),
            _ => {}
        }
        Ok(())
    }

    fn update_room(&mut self, now: Time, state: &RoomState) -> Result<(), Nonsense> {
        if let Some(entered) = self.entered.clone() {
            self.room = Some(RoomView::new(now, entered, state)?);
            // A room that we come back to sends its match first. If none came, it is gone.
            self.game.take_if(|_| !self.in_step && !state.playing);
        }
        Ok(())
    }

    fn restore(&mut self, now: Time, delay: Duration, snapshot: &Snapshot) -> Result<(), Nonsense> {
        let before = self.game.take();
        let followed = before.as_ref().is_some_and(|game| game.watcher.id() == snapshot.id);
        let of_interest = snapshot.result.is_none() || followed || snapshot.seat.is_some();
        if self.entered.is_some() && of_interest {
            self.game = Some(Game::restore(now, delay, snapshot, before)?);
            self.in_step = true;
            snapshot.result.into_iter().for_each(|result| self.finish(now, result));
        }
        Ok(())
    }

    fn finish(&mut self, now: Time, result: MatchResult) {
        if let Some(game) = self.game.as_mut().filter(|game| game.watcher.id() == result.id) {
            let report = game.finish(now, result);
            self.resigned = None;
            if self.reported.replace(result.id) != Some(result.id) {
                self.report = Some(report);
            }
        }
    }

    fn forget_room(&mut self) {
        (self.entered, self.room, self.game, self.pings) = (None, None, None, [None; 2]);
        self.knocking = true;
    }

    /// Ends the player's ticks that are due. Call it before acting, so that a key lands in the
    /// tick that it came in.
    pub fn poll(&mut self, now: Time) {
        if let Some(Game { player: Some(player), watcher, .. }) = &mut self.game {
            player.poll(now, watcher.series().duel());
        }
    }

    /// What to send now.
    pub fn take_messages(&mut self, now: Time) -> Vec<ClientMessage> {
        self.poll(now);
        if let Some(Game { player: Some(player), watcher, .. }) = &mut self.game
            && self.in_step
        {
            self.outgoing.extend(player.take_inputs(watcher.round()).map(ClientMessage::Inputs));
        }
        self.outgoing.extend(self.round_trip.as_mut().and_then(|trip| trip.poll(now)));
        std::mem::take(&mut self.outgoing)
    }

    /// When to call [`Session::take_messages`] again.
    pub fn deadline(&self) -> Option<Time> {
        let ping = self.round_trip.as_ref().map(RoundTrip::deadline);
        ping.into_iter().chain(self.player().and_then(Player::deadline)).min()
    }

    /// The report of a match that has ended. Each is given once.
    pub fn take_report(&mut self) -> Option<Report> {
        self.report.take()
    }

    pub fn is_connected(&self) -> bool {
        self.round_trip.is_some()
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.as_ref()?.median()
    }

    pub fn pings(&self) -> [Option<Millis>; 2] {
        self.pings
    }

    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.entry.as_ref()
    }

    /// The entry that a refusal answers, if it answers one.
    pub fn refused_entry(&self, refusal: &Notice) -> Option<&Entry> {
        let about_the_link = ["silence", "no_hello"].contains(&&*refusal.code);
        self.entry.as_ref().filter(|_| self.knocking && !about_the_link)
    }

    pub fn room(&self) -> Option<&RoomView> {
        self.room.as_ref()
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.game.as_mut()
    }

    pub fn player(&self) -> Option<&Player> {
        self.game.as_ref()?.player.as_ref()
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.game.as_mut()?.player.as_mut()
    }
}
