//! What the app asks a front end to do. Its messages for the server are taken from its session.

use minoduel_session::{Accepted, SecretsQuery, Session};
use minoduel_shared::protocol::Name;

use super::command::{FileKind, Target};
use crate::{
    analysis::Task,
    online::{self, Cue, Naming},
    progress,
    route::Route,
    settings::Settings,
    solo::Bests,
};

/// Where one is answered, it is with the event that is named.
#[derive(Debug)]
pub enum Effect {
    /// `Connecting`.
    Connect(Target),
    /// Send what the session still has to say, and close its socket.
    Disconnect {
        session: Box<Session>,
        keeps_place: bool,
    },
    /// `Servers`, whenever they change. With `false`, stop looking.
    SearchServers(bool),
    RememberServer,
    /// At this place on the page. `BrowserOpened`.
    OpenBrowser(Route),

    /// Connect as whoever the command needs, and then answer with `Approved` or `PlaceElsewhere`.
    /// A terminal is always its player. A browser's tabs share one, and only watch until they need it.
    Identify(Need, online::Command),
    /// The person has left any place that they had.
    LeftPlace,
    MovePlaceHere,
    /// Answer with [`Session::give_secrets`].
    LoadSecrets(SecretsQuery),
    SaveSecrets(Box<Accepted>),
    /// `Players`.
    ListPlayers,
    /// `Named`.
    SaveName(Name, Naming),

    /// All but the name.
    SaveSettings(Box<Settings>),
    /// `Bests`.
    LoadBests,
    /// Store each that beats what is stored by now. `Bests`.
    SaveBests(Bests),
    /// Have it [answered](progress::Request::answer), after those before it. `Progress`.
    Progress(progress::Request),
    /// Keep it under the local time at which it `ended`, as `2026-12-31_235959`, then `_` and its `stem`.
    SaveReplay {
        ended: u64,
        stem: String,
        bytes: Vec<u8>,
    },
    /// `Replays`.
    ListReplays,
    /// `ReplayFile`.
    LoadReplay(String),
    /// `ReplayPeeked`.
    PeekReplay(String),
    /// With the device's own chooser. `ReplayFile`, `ProgressFile`, `SettingsFile` or `RosterFile`.
    ChooseFile,
    /// The same by a path.
    ReadFile(FileKind, String),
    /// Give the person a file.
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// It takes the place of any task that the worker has. `Analysed`.
    Analyse(Worker, Option<Task>),

    OpenChat,
    /// Something has come over the chat, and takes the keys from it. What has been typed is kept.
    CloseChat,
    /// A line that was not sent goes back in its field, in front of what is there.
    RestoreChat(String),
    Copy(String),
    /// Get the person's attention, wherever it is.
    Alert(Cue),
    /// Play something at the volume that has just been set.
    SampleSound,
    Log(String),
    /// A link has not been followed, so the place that the person is at is a new step in their history.
    Stayed,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Anyone can watch.
    Nothing,
    /// The person's name, but no place, so another tab may have one.
    Name,
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worker {
    Practice,
    Review,
    Bot,
}

impl Worker {
    /// Each is at its own number.
    pub const ALL: [Self; 3] = [Self::Practice, Self::Review, Self::Bot];
}
