//! What a front end tells the app.

use std::time::Duration;

use minoduel_session::Session;
use minoduel_shared::{Time, bot::Level, engine::Rules, protocol::Name, replay::Replay};

use super::{command::Command, effect::Worker};
use crate::{
    analysis::Answer,
    input::{Key, KeyEvent},
    online::{self, ServerKind},
    practice::Start,
    progress,
    route::Route,
    settings::Settings,
    solo::Bests,
};

pub enum Event {
    Key(KeyEvent),
    /// A key counts from when it was pressed, however late the app hears of it.
    /// A gamepad's button comes with the number of that `gamepad`.
    KeyAt {
        at: Time,
        event: KeyEvent,
        gamepad: Option<usize>,
    },
    Unplugged(usize),
    /// The key in this place types this letter when it is pressed by itself.
    KeyTypes(Key, char),
    Command(Command),
    /// The person has followed a link, or gone back or forward.
    Navigate(Route),
    /// Whether nobody can see the app.
    Hidden(bool),

    /// From the command line.
    Practise(Box<Start>),
    Watch {
        replay: Box<Replay>,
        reviews: bool,
    },
    Versus {
        rules: Box<Rules>,
        first_to: u32,
    },
    /// The duel that has just been opened goes on from this replay of it.
    ResumeDuel {
        bot: Option<Level>,
        replay: Box<Replay>,
    },

    /// With a number of `matches`, the app quits after showing that many.
    Connecting {
        session: Box<Session>,
        server: ServerKind,
        matches: Option<u32>,
    },
    /// The address that others reach the page by.
    PageUrl(String),
    /// The command goes to the server as it is.
    Approved(online::Command),
    /// Another tab has the person's place, in this room.
    PlaceElsewhere(Option<Name>, online::Command),
    Servers(ServerSearch),
    /// A browser has been asked to open this address.
    BrowserOpened(String),

    /// Those who have played on this device.
    Players(Vec<Name>),
    /// The name that is in use now.
    Named(Name),
    /// Another tab has changed them.
    Settings(Box<Settings>),
    Bests(Result<Bests, String>),
    /// The names of those that are kept.
    Replays(Vec<String>),
    ReplayFile {
        name: String,
        contents: Result<Vec<u8>, String>,
    },
    /// There is no `file` if it cannot be read.
    ReplayPeeked {
        name: String,
        file: Option<Vec<u8>>,
    },
    Progress(Box<progress::Reply>),
    ProgressFile {
        name: String,
        contents: Result<String, String>,
    },
    SettingsFile {
        name: String,
        contents: Result<String, String>,
    },
    RosterFile {
        name: String,
        contents: Result<String, String>,
    },
    Analysed(Worker, Answer),

    /// An effect could not be carried out, for this reason.
    Failed(String),
    /// It stays in view until it is dismissed.
    Notice(String),
}

#[derive(Clone, Debug, Default)]
pub struct ServerSearch {
    pub found: Vec<FoundServer>,
    /// Why the network cannot be searched.
    pub problem: Option<String>,
}

#[derive(Clone, Debug)]
pub struct FoundServer {
    pub address: String,
    pub origin: Origin,
    pub status: Result<ServerStatus, Unreachable>,
}

/// How a server came to be known. The list has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    ThisMachine,
    Lan,
    Recent,
}

#[derive(Clone, Debug)]
pub struct ServerStatus {
    pub name: String,
    pub round_trip: Duration,
    pub has_password: bool,
    /// A server with a password does not say.
    pub people: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Unreachable {
    pub is_other_version: bool,
    pub why: String,
}
