//! Everything that happens on a server: its room list, a room, and the duel.

mod connect;
mod dialog;
mod draw_duel;
mod draw_notice;
mod draw_room;
mod keys;
mod log;
mod messages;
mod records;
mod result;
mod room_form;
mod room_list;

use std::{
    task::{self, Poll},
    time::Duration,
};

use minoduel_shared::{
    Time,
    bot::Level,
    engine::Rules,
    lockstep::{ClientMatch, Phase, Player, Session},
    protocol::{ClientMessage, MatchId, Rating, RoomSummary, ServerMessage},
    replay::Replay,
};

use self::{
    dialog::Dialog, draw_duel::Glance, log::Log, records::Records, room_list::RoomListView,
};
use crate::{
    host::Host,
    net::{Address, Link, LinkError, LinkEvent},
    saved::SeatToken,
    ui::{
        canvas::Canvas,
        game_keys::{GameKeys, Practice},
        screen::{Context, Event, Next, Screen},
        widgets::page,
        words,
    },
};

/// How often to draw while something on the screen counts down.
const COUNTING: Duration = Duration::from_millis(100);
/// How long a result stays before the screen moves on by itself, where it does.
const LINGER: Duration = Duration::from_secs(4);

pub enum Venue {
    Remote,
    /// The server that this program hosts.
    Hosted,
    /// A server that lives as long as this screen, and the bot still to be asked of it.
    Private {
        _host: Box<Host>,
        bot: Option<Level>,
    },
}

/// What is on the screen, beneath any dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Failure,
    Waiting,
    RoomList,
    Records,
    Room,
    Duel,
}

/// The match that was last put on the screen.
#[derive(Clone, Copy, Debug)]
struct Showing {
    id: MatchId,
    /// Of the room's terms as it began.
    revision: Option<u32>,
    ended_at: Option<Time>,
    /// Whether the person has turned to the room instead.
    set_aside: bool,
}

pub struct Online {
    link: Link,
    address: Address,
    venue: Venue,
    seat_token: Option<SeatToken>,
    /// Why the link is down for now.
    trouble: Option<LinkError>,
    /// Why it is down for good.
    failure: Option<String>,
    rooms: RoomListView,
    records: Option<Records>,
    /// The match of the history that is to be played when its replay has come.
    wanted_replay: Option<MatchId>,
    /// Of the last match here: its replay, and each seat's rating before and after.
    replay: Option<(MatchId, Replay)>,
    ratings: Option<(MatchId, [[Rating; 2]; 2])>,
    showing: Option<Showing>,
    offer: Option<RoomSummary>,
    log: Log,
    dialog: Option<Dialog>,
    keys: GameKeys,
    warm_up: Practice,
    matches_left: Option<u32>,
    /// The time of the last event, from which the next redraw is counted.
    updated_at: Time,
    /// The duel as it looked then.
    glance: Option<Glance>,
}

impl Online {
    pub fn over(cx: &Context, link: Link, address: Address, venue: Venue) -> Self {
        Self {
            link,
            address,
            venue,
            seat_token: None,
            trouble: None,
            failure: None,
            rooms: RoomListView::default(),
            records: None,
            wanted_replay: None,
            replay: None,
            ratings: None,
            showing: None,
            offer: None,
            log: Log::default(),
            dialog: None,
            keys: GameKeys::default(),
            warm_up: Practice::new(Rules::default(), cx),
            matches_left: None,
            updated_at: cx.now,
            glance: None,
        }
    }

    fn session(&self) -> &Session {
        &self.link.session
    }

    fn request(&mut self, message: ClientMessage) {
        self.link.session.request(message);
    }

    fn view(&self) -> View {
        let session = self.session();
        match (session.room(), session.game()) {
            (_, game)
                if self.failure.is_some() && game.is_none_or(|game| !self.shows_result(game)) =>
            {
                View::Failure
            }
            (Some(_), Some(_)) if self.showing.is_some_and(|showing| !showing.set_aside) => {
                View::Duel
            }
            (Some(_), _) => View::Room,
            (None, _) if self.records.is_some() => View::Records,
            (None, _) if session.entry().is_none() && session.welcome().is_some() => View::RoomList,
            (None, _) => View::Waiting,
        }
    }

    /// A result stays on the screen even if the server goes.
    fn shows_result(&self, game: &ClientMatch) -> bool {
        game.confirmed.result().is_some() && self.showing.is_some_and(|showing| !showing.set_aside)
    }

    /// The match that this client is playing now.
    fn own_match(&self) -> Option<&ClientMatch> {
        self.session()
            .game()
            .filter(|game| game.player.is_some() && game.confirmed.result().is_none())
    }

    /// Brings the screen's own state into line with the session's. Returns whether something has
    /// begun that the person must see.
    fn follow_session(&mut self, cx: &Context) -> bool {
        let session = &mut self.link.session;
        if let Some(report) = session.take_report() {
            self.log.note(words::result(&report.names, report.verdict, report.score));
            self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
        }
        if let Some(room) = session.room().filter(|room| room.rules != *self.warm_up.well.rules()) {
            self.warm_up = Practice::new(room.rules, cx);
        }
        let revision =
            session.room().filter(|room| room.state.playing).map(|room| room.state.revision);
        let Some(game) = session.game_mut() else {
            self.showing = None;
            return false;
        };
        game.confirmed.animate(cx.now);
        let (id, plays) = (game.confirmed.id(), game.player.is_some());
        let is_new = self.showing.is_none_or(|showing| showing.id != id);
        let fresh = Showing {
            id,
            revision,
            ended_at: None,
            set_aside: !plays && self.warm_up.is_running(),
        };
        let showing = self.showing.insert(self.showing.filter(|_| !is_new).unwrap_or(fresh));
        showing.revision = showing.revision.or(revision);
        if game.confirmed.result().is_some() {
            let ended_at = *showing.ended_at.get_or_insert(cx.now);
            // Someone whose turn has come needs the room, to read its rules and say ready.
            let called = !plays && session.room().is_some_and(|room| room.my_seat().is_some());
            showing.set_aside |= called && cx.now >= ended_at + LINGER;
        }
        if is_new && plays {
            self.dialog = None;
            self.warm_up = Practice::new(*self.warm_up.well.rules(), cx);
        }
        is_new && plays
    }

    /// Gives an event to whichever well has the keys.
    fn play(&mut self, event: &Event, cx: &Context) {
        match (self.view(), self.link.session.player_mut()) {
            (View::Duel, Some(player)) => self.keys.update(event, cx, player),
            (View::Room, _) => self.warm_up.update(event, cx),
            _ => {}
        }
    }

    /// Stops both wells from hearing the keys that are down.
    fn release_keys(&mut self, cx: &Context) {
        self.keys.release_all();
        self.warm_up.update(&Event::FocusLost, cx);
    }

    fn is_ticking(&self) -> bool {
        self.own_match().and_then(|game| game.player.as_ref()).is_some_and(Player::is_ticking)
    }
}

impl Screen for Online {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        let is_routine = matches!(
            event,
            Event::Tick
                | Event::Link(LinkEvent::Message(
                    ServerMessage::Frames(_) | ServerMessage::Pong { .. }
                ))
        );
        let view = self.view();
        self.updated_at = cx.now;
        if !matches!(event, Event::Link(_)) {
            self.link.session.poll(cx.now);
        }
        let mut next = match event {
            Event::Link(event) => self.link_event(event, cx),
            Event::Key { code, repeat } => self.key(code, repeat, cx),
            Event::Close { on_purpose } => {
                // A seat is kept for someone to come back to, which a host cannot.
                if on_purpose || self.is_hosts_own_client() {
                    self.request(ClientMessage::Leave);
                    self.seat_token.take().into_iter().for_each(SeatToken::discard);
                }
                Next::Stay
            }
            event => {
                self.play(&event, cx);
                Next::Stay
            }
        };
        if self.follow_session(cx) {
            next = Next::Raise;
        }
        if self.view() != view {
            self.release_keys(cx);
        }
        if self.view() == View::RoomList {
            self.rooms.poll(cx.now).into_iter().for_each(|request| self.request(request));
        }
        self.records
            .as_mut()
            .and_then(Records::poll)
            .into_iter()
            .for_each(|request| self.request(request));
        self.link.flush(cx.now);

        let glance = self.glance(cx);
        let looks_the_same = glance.is_some() && glance == self.glance;
        self.glance = glance;
        let ended_at = self.showing.map_or(Some(Time::ZERO), |showing| showing.ended_at);
        match next {
            _ if self.matches_left == Some(0)
                && ended_at.is_none_or(|at| cx.now >= at + LINGER) =>
            {
                Next::QuitAnyway
            }
            Next::Stay if is_routine && looks_the_same => Next::Unchanged,
            next => next,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let mut middle = None;
        match (self.view(), self.session().room(), self.session().game()) {
            (View::Duel, Some(room), Some(game)) => middle = self.draw_duel(canvas, cx, room, game),
            (View::Room, Some(room), _) => self.draw_room(canvas, cx, room),
            (View::RoomList, ..) => {
                self.rooms.draw(canvas, &self.server_name(), self.greeting(), self.status(cx))
            }
            (View::Records, ..) => self
                .records
                .iter()
                .for_each(|records| records.draw(canvas, &self.server_name(), self.status(cx))),
            _ => self.draw_notice(canvas, cx),
        }
        self.dialog.iter().for_each(|dialog| dialog.draw(canvas, middle));
        if matches!(self.dialog, Some(Dialog::Form(_))) && self.is_being_timed() {
            page::toast(
                &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
                "Someone is waiting: say ready soon",
                cx.theme.warn,
            );
        }
    }

    fn deadline(&self, _: &Context) -> Option<Time> {
        let (session, now) = (self.session(), self.updated_at);
        let game = session.game().filter(|_| self.view() == View::Duel);
        let halted = game.is_some_and(|game| {
            matches!(game.confirmed.phase(now), Phase::Countdown { .. } | Phase::Paused(_))
        });
        let mut seats =
            session.room().into_iter().flat_map(|room| room.state.seats.iter().flatten());
        let lingering =
            self.showing.and_then(|showing| showing.ended_at).is_some_and(|at| now <= at + LINGER);
        if self.failure.is_some() {
            return lingering.then_some(now + COUNTING);
        }
        let counting = halted || lingering || seats.any(|seat| seat.ready_within.is_some());
        let deadlines = [
            session.deadline(),
            self.keys.deadline(),
            self.warm_up.deadline(),
            // A player's own ticks move the opponent's well too.
            game.filter(|_| !self.is_ticking()).and_then(|game| game.confirmed.next_animation()),
            self.log.toast_until().filter(|&until| until > now),
            counting.then_some(now + COUNTING),
        ];
        deadlines.into_iter().flatten().min()
    }

    fn poll_news(&mut self, task: &mut task::Context<'_>) -> Poll<Event> {
        self.link.poll_event(task).map(Event::Link)
    }

    fn takes_text(&self) -> bool {
        self.dialog.as_ref().is_some_and(Dialog::takes_text)
    }

    fn is_hosts_own_client(&self) -> bool {
        matches!(self.venue, Venue::Hosted)
    }
}
