//! Everything that happens on a server: its room list, a room, and the duel.

mod dialog;
mod draw_duel;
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
    lockstep::{Game, Phase, Player, Session},
    protocol::{
        ClientMessage, Entry, Hello, MatchId, Rating, Role, RoomSummary, ServerMessage, Token,
    },
    replay::Replay,
};

use self::{dialog::Dialog, log::Log, records::Records, room_list::RoomListView};
use crate::{
    host::Host,
    net::{Address, Connection, Link, LinkError, LinkEvent},
    saved::{SeatToken, name_tokens},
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
}

impl Online {
    pub fn remote(
        cx: &mut Context,
        address: Address,
        open: Option<Connection>,
        entry: Option<Entry>,
    ) -> Self {
        Self::connect(cx, Venue::Remote, address, open, entry)
    }

    /// Takes a seat on this program's server, which is started if it is not running.
    pub fn hosted(cx: &mut Context, entry: Entry) -> anyhow::Result<Self> {
        let host = cx.host.take().map_or_else(|| Host::open(None), Ok)?;
        let address = cx.host.insert(host).address();
        Ok(Self::connect(cx, Venue::Hosted, address, None, Some(entry)))
    }

    pub fn against_bot(cx: &mut Context, level: Level) -> anyhow::Result<Self> {
        let host = Host::private()?;
        let (address, entry) = (host.address(), Entry::new(None, Role::Play));
        Ok(Self::connect(
            cx,
            Venue::Private { _host: Box::new(host), bot: Some(level) },
            address,
            None,
            Some(entry),
        ))
    }

    pub fn quit_after(self, matches: Option<u32>) -> Self {
        Self { matches_left: matches, ..self }
    }

    fn connect(
        cx: &mut Context,
        venue: Venue,
        address: Address,
        open: Option<Connection>,
        entry: Option<Entry>,
    ) -> Self {
        let name = cx.player_name();
        // A server inside this program dies with it, and leaves no seat to come back to.
        let plays_afar = matches!(venue, Venue::Remote)
            && entry.as_ref().is_none_or(|entry| entry.role == Role::Play);
        let room = entry.as_ref().and_then(|entry| entry.room.as_ref());
        let claimed =
            plays_afar.then(|| SeatToken::claim(&cx.home, &address, &name, room)).transpose();
        let token = claimed
            .iter()
            .flatten()
            .next()
            .map_or_else(|| Token(rand::random()), |seat| seat.token);

        let name_tokens = name_tokens(&cx.home, &name);
        let mut session = Session::new(Hello { name, token, bot: false }, entry);
        // A name is not claimed if its token could not be kept.
        if let Ok(tokens) = &name_tokens {
            session = session.claiming(tokens.clone());
        }
        let (link, task) = Link::start(session, address.clone(), open);
        cx.links.retain(|task| !task.is_finished());
        cx.links.push(task);
        let mut online = Self::over(cx, link, address, venue);
        match claimed {
            Ok(seat_token) => online.seat_token = seat_token,
            Err(error) => {
                online.log.warn(cx.now, format!("a restart would lose your seat: {error:#}"))
            }
        }
        if let Err(error) = name_tokens {
            online.log.warn(cx.now, format!("you play as a guest: {error:#}"));
        }
        online
    }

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
            _ if self.failure.is_some() => View::Failure,
            (Some(_), Some(_)) if self.showing.is_some_and(|showing| !showing.set_aside) => {
                View::Duel
            }
            (Some(_), _) => View::Room,
            (None, _) if self.records.is_some() => View::Records,
            (None, _) if session.entry().is_none() && session.welcome().is_some() => View::RoomList,
            (None, _) => View::Waiting,
        }
    }

    /// The match that this client is playing now.
    fn own_match(&self) -> Option<&Game> {
        self.session()
            .game()
            .filter(|game| game.player.is_some() && game.watcher.result().is_none())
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
        game.watcher.animate(cx.now);
        let (id, plays) = (game.watcher.id(), game.player.is_some());
        let is_new = self.showing.is_none_or(|showing| showing.id != id);
        let fresh = Showing {
            id,
            revision,
            ended_at: None,
            set_aside: !plays && self.warm_up.is_running(),
        };
        let showing = self.showing.insert(self.showing.filter(|_| !is_new).unwrap_or(fresh));
        showing.revision = showing.revision.or(revision);
        if game.watcher.result().is_some() {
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

    fn draw_notice(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, entry) = (&cx.theme, self.session().entry());
        let (text, style) = match (&self.failure, &self.trouble, entry) {
            (Some(failure), ..) => (words::capitalised(failure), theme.bad),
            (_, Some(trouble), _) => {
                (format!("{}. Trying again…", words::capitalised(&trouble.to_string())), theme.warn)
            }
            (.., Some(Entry { role: Role::Watch, room, .. }))
                if self.session().welcome().is_some() =>
            {
                match room {
                    Some(room) => (format!("Waiting for players in room {room}…"), theme.text),
                    None => ("Waiting for a match…".to_owned(), theme.text),
                }
            }
            _ => ("Connecting…".to_owned(), theme.text),
        };
        let mut body = page::frame(canvas, &self.server_name(), "", &[("Esc", "back")]);
        let y = body.verse(body.height / 3, &text, style);
        if self.failure.is_none() && self.trouble.is_none() && self.session().welcome().is_some() {
            let y = body.verse(
                y + 1,
                &format!(
                    "To play: minoduel join {}{}",
                    self.invitation(cx),
                    room_flag(entry.and_then(|entry| entry.room.as_deref()))
                ),
                theme.dim,
            );
            body.verse(y + 1, self.greeting().unwrap_or_default(), theme.accent);
        }
    }

    fn server_name(&self) -> String {
        self.session()
            .welcome()
            .map_or(self.address.to_string(), |welcome| welcome.name.to_string())
    }

    fn greeting(&self) -> Option<&str> {
        self.session().welcome()?.greeting.as_deref()
    }

    /// The address of the page, if this program hosts it.
    fn page_url(&self, cx: &Context) -> Option<String> {
        matches!(self.venue, Venue::Hosted)
            .then(|| minoduel_server::discovery::page_url(&self.invitation(cx)))
    }

    /// The address by which others reach this server.
    fn invitation(&self, cx: &Context) -> String {
        let hosted = cx.host.as_ref().filter(|_| matches!(self.venue, Venue::Hosted));
        hosted.and_then(|host| host.invitation.clone()).unwrap_or(self.address.to_string())
    }
}

/// How a command line names a room, if it has to.
fn room_flag(room: Option<&str>) -> String {
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    room.map_or(String::new(), |name| {
        if is_plain(name) { format!(" --room {name}") } else { format!(" --room '{name}'") }
    })
}

impl Screen for Online {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        // A player's own ticks draw the opponent too, so the usual traffic needs no drawing.
        let is_routine = self.is_ticking()
            && matches!(
                event,
                Event::Link(LinkEvent::Message(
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
                if on_purpose {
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

        let ended_at = self.showing.map_or(Some(Time::ZERO), |showing| showing.ended_at);
        match next {
            _ if self.matches_left == Some(0)
                && ended_at.is_none_or(|at| cx.now >= at + LINGER) =>
            {
                Next::QuitAnyway
            }
            Next::Stay if is_routine && self.is_ticking() => Next::Unchanged,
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
            matches!(game.watcher.phase(now), Phase::Countdown { .. } | Phase::Paused(_))
        });
        let mut seats =
            session.room().into_iter().flat_map(|room| room.state.seats.iter().flatten());
        let lingering =
            self.showing.and_then(|showing| showing.ended_at).is_some_and(|at| now <= at + LINGER);
        let counting = halted || lingering || seats.any(|seat| seat.ready_within.is_some());
        let deadlines = [
            session.deadline(),
            self.keys.deadline(),
            self.warm_up.deadline(),
            game.filter(|_| !self.is_ticking()).and_then(|game| game.watcher.next_animation()),
            self.log.toast_until().filter(|&until| until > now),
            counting.then_some(now + COUNTING),
        ];
        deadlines.into_iter().flatten().min().filter(|_| self.failure.is_none())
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
