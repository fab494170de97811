//! One browser's person: a client's session and key handling, run on their behalf.

use std::{sync::Arc, time::Duration};

use minoduel_frontend::{
    input::{Handling, handling::Handler},
    session::{Event, Session},
    view::BoardView,
};
use minoduel_shared::{
    Time,
    engine::Controls,
    fields::HasFields,
    lockstep::Phase,
    protocol::{ClientMessage, Hello, JoinRequest, Millis, Name, Notice, Role, Token},
};
use serde_json::{Value, json};

use super::{
    requests::{self, Request},
    view,
};
use crate::{
    connection::local::LocalClient,
    outbox::Item,
    refusal::{self, Refusal},
    state::ServerState,
};

/// A player is asked often, so that a closed tab is soon noticed.
const PLAYER_PING_INTERVAL: Duration = Duration::from_millis(200);
const PING_INTERVAL: Duration = Duration::from_secs(1);
/// After this a player's ticks stop, as those of a frozen client would.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(600);

pub struct Browser {
    pub local: LocalClient,
    name_token: Option<Token>,
    handler: Handler<u8>,
    handling: Handling,
    heard_at: Time,
    ping_at: Time,
    /// What the page was last told of the room, and of its own board.
    shown: [Value; 2],
    /// Whether the room may have changed since.
    stale: bool,
    /// How often the page has asked to enter or leave. It skips a room's view from before its last.
    moves: u64,
    outgoing: Vec<Value>,
}

fn notice(kind: &str, notice: &Notice) -> Value {
    json!({ "type": kind, "code": notice.code, "text": notice.text })
}

impl Browser {
    pub fn new(
        now: Time,
        server: Arc<ServerState>,
        name: &str,
        token: Token,
        name_token: Option<Token>,
    ) -> Self {
        let hello = Hello { name: Name::lossy(name), token, bot: false };
        let session = Session::new(now, hello.clone(), None).claiming_name();
        Self {
            local: LocalClient::new(now, server, hello, session),
            name_token,
            handler: Handler::default(),
            handling: Handling::default(),
            heard_at: now,
            ping_at: now,
            shown: Default::default(),
            stale: true,
            moves: 0,
            outgoing: Vec::new(),
        }
    }

    fn is_playing(&self) -> bool {
        self.local.session.own_match().is_some()
    }

    /// Whether the session must stand still, because nobody may be there to play its ticks.
    pub fn is_frozen(&self, now: Time) -> bool {
        self.is_playing() && now >= self.heard_at + SILENCE_TIMEOUT
    }

    pub fn request(&mut self, now: Time, request: Request) -> Result<(), Refusal> {
        if self.is_frozen(now) {
            self.handler.release_all();
        }
        self.heard_at = now;
        self.moves += u64::from(matches!(request, Request::Enter { .. } | Request::Leave));
        let role = |play| if play { Role::Play } else { Role::Watch };
        let message = match request {
            Request::Hello { .. } => return Err(Refusal::Unexpected("hello comes only once")),
            Request::Enter { room, play, password } => Some(ClientMessage::Enter(JoinRequest {
                password,
                ..JoinRequest::new(room, role(play))
            })),
            Request::Ready { revision } => Some(ClientMessage::Ready(revision)),
            Request::Queue { play } => Some(ClientMessage::TakeRole(role(play))),
            Request::Resign => {
                self.local.session.game().map(|game| ClientMessage::Resign(game.confirmed.id()))
            }
            Request::Leave => Some(ClientMessage::Leave),
            Request::Chat { text } => Some(ClientMessage::Chat(text)),
            Request::AddBot { level } => Some(ClientMessage::AddBot { level }),
            other => {
                self.own_request(now, other);
                return Ok(());
            }
        };
        self.stale = true;
        match message.as_ref().map(requests::checked).transpose() {
            Ok(Some(Some(message))) => self.local.session.send(message),
            Ok(_) => {}
            // The page cannot measure columns, so this is no fault of the person's.
            Err(why) => {
                let (kind, what) = match message {
                    Some(ClientMessage::Enter(_)) => {
                        self.local.session.send(ClientMessage::Leave);
                        ("left", "no room has that name or password")
                    }
                    _ => ("notice", "that was not sent"),
                };
                let why = refusal::notice("malformed", &format!("{what}: {why}"));
                self.outgoing.push(notice(kind, &why));
            }
        }
        Ok(())
    }

    /// What goes no further than this client.
    fn own_request(&mut self, now: Time, request: Request) {
        self.local.session.end_due_ticks(now);
        match (request, self.local.session.player_mut()) {
            (Request::Pong { stamp }, _) => {
                let sample = (now.as_millis() as u32).wrapping_sub(stamp).min(9999);
                let smoothed = self.local.round_trip.map_or(sample, |old| (3 * old.0 + sample) / 4);
                self.local.round_trip = Some(Millis(smoothed));
            }
            (Request::Handling { mut fields }, _) => {
                fields.truncate(self.handling.fields().len());
                match Handling::from_fields(&fields) {
                    Ok(handling) => self.handling = handling,
                    Err(error) => {
                        self.outgoing.push(notice("notice", &Refusal::from(error).notice()))
                    }
                }
            }
            (Request::Press { key, action }, Some(player)) => {
                self.handler.press(now, &self.handling, player, key, action)
            }
            (Request::Release { key }, Some(player)) => {
                self.handler.release(now, &self.handling, player, &key)
            }
            _ => self.handler.release_all(),
        }
    }

    pub fn take(&mut self, now: Time, item: Item) -> Result<(), Refusal> {
        let was_playing = self.is_playing();
        self.local.take(now, item)?;
        if self.is_playing() && !was_playing {
            // Until now it was asked only once a second, so its silence means nothing yet.
            (self.heard_at, self.ping_at) = (now, now);
        }
        while let Some(event) = self.local.session.poll_event() {
            self.stale = true;
            self.outgoing.extend(match event {
                Event::NameTokenNeeded(server) => {
                    self.local.session.claim(server, self.name_token);
                    None
                }
                Event::Connected => self.local.session.welcome().map(view::welcome),
                Event::Identified { guest } => Some(json!({ "type": "identity", "guest": guest })),
                Event::Chat { from, text } => {
                    Some(json!({ "type": "chat", "from": from, "text": text }))
                }
                Event::EntryRefused { why, .. } | Event::Removed(why) => Some(notice("left", &why)),
                Event::Notice(why) | Event::Refused(why) => Some(notice("notice", &why)),
                _ => None,
            });
        }
        Ok(())
    }

    /// Does what is due, and gives what the page is to be told.
    pub async fn poll(&mut self, now: Time) -> Result<Vec<Value>, Refusal> {
        if now >= self.ping_at {
            // The time left to say ready moves on.
            self.stale = true;
            self.ping_at =
                now + if self.is_playing() { PLAYER_PING_INTERVAL } else { PING_INTERVAL };
            self.outgoing.push(json!({ "type": "ping", "stamp": now.as_millis() as u32, "roundTrip": self.local.round_trip }));
        }
        if !self.is_frozen(now) {
            self.local.session.end_due_ticks(now);
            if let Some(player) = self.local.session.player_mut() {
                self.handler.poll(now, &self.handling, player);
            }
            self.local.flush(now).await?;
            self.show(now);
        }
        Ok(std::mem::take(&mut self.outgoing))
    }

    fn show(&mut self, now: Time) {
        let session = &self.local.session;
        let room = std::mem::take(&mut self.stale).then(|| {
            let room = session.room().map(|room| view::room(now, room));
            let mut view = room.unwrap_or(json!({ "type": "nowhere" }));
            view["moves"] = self.moves.into();
            view
        });
        let own = session.game().and_then(|game| {
            let (player, phase) = (game.player.as_ref()?, game.confirmed.phase(now));
            let board = matches!(
                phase,
                Phase::Countdown { .. } | Phase::Playing | Phase::Paused(_)
            )
            .then(|| {
                view::board(&BoardView::new(player.well(), player.in_flight(), player.takes_keys()))
            });
            Some(json!({ "type": "own", "seat": player.seat() as u8, "board": board }))
        });
        for (shown, view) in self
            .shown
            .iter_mut()
            .zip([room, own.or(Some(json!({ "type": "own", "seat": null, "board": null })))])
        {
            if let Some(view) = view.filter(|view| view != shown) {
                self.outgoing.push(view.clone());
                *shown = view;
            }
        }
    }

    pub fn deadline(&self, now: Time) -> Time {
        let running = [self.local.deadline(), self.handler.deadline()]
            .into_iter()
            .flatten()
            .filter(|_| !self.is_frozen(now));
        running.fold(self.ping_at, Time::min)
    }
}
