//! Everything that the first screen and a server's lobby lead to.

use minoduel_shared::protocol::Role;

use crate::{
    app::{
        command::{Command, ListId, Target},
        model::Model,
        view::{Button, Field, ListRow, ListView},
    },
    input::Key,
    online::{self, RecordsTab},
    practice::{LESSON_SUMMARY, LESSON_TITLE, PRACTICE_SUMMARY},
    route::Route,
    view::{Text, Tone},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Bot,
    Battle,
    HostGame,
    Join,
    WatchServer,
    Solo,
    Practice,
    Lesson,
    Browser,
    Replays,
    Settings,
    Quit,
    PlayNow,
    NewRoom,
    Watch,
    Records(RecordsTab),
    NextOpponent,
    NewTournament,
    Tv,
    Player,
    More,
    Host,
}

pub(super) fn records_title(tab: RecordsTab) -> &'static str {
    match tab {
        RecordsTab::Leaderboard => "Leaderboard",
        RecordsTab::History => "Match history",
        RecordsTab::Tournaments => "Past tournaments",
    }
}

impl Entry {
    /// Its label, a sentence about it, and what it does.
    fn parts(self) -> (&'static str, &'static str, Command) {
        use Command::{Connect, Online, Open, Show};
        let anywhere = |role| Open(Route::Room { name: None, role, password: None });
        match self {
            Self::Bot => {
                ("Play a bot", "A duel, right now.", Open(Route::Bots { is_battle: false }))
            }
            Self::Battle => (
                "Battle against bots",
                "Eight seats, and the last one standing wins.",
                Open(Route::Bots { is_battle: true }),
            ),
            Self::HostGame => (
                "Host a game",
                "Start a server that your network can join.",
                Connect(Target::Hosted),
            ),
            Self::Join => (
                "Join a game",
                "Find a server, and take a seat or a place in the queue.",
                Show(ListId::Servers(Role::Play)),
            ),
            Self::WatchServer => {
                ("Watch", "Follow whichever match is on.", Show(ListId::Servers(Role::Watch)))
            }
            Self::Solo => (
                "Solo",
                "Marathon, sprint, dig and more, with personal bests.",
                Show(ListId::SoloModes(Default::default())),
            ),
            Self::Practice => {
                ("Practice", PRACTICE_SUMMARY, Open(Route::Practice(Default::default())))
            }
            Self::Lesson => (LESSON_TITLE, LESSON_SUMMARY, Open(Route::Lesson)),
            Self::Browser => (
                "Play in a browser",
                "Bots and solo on this machine, with sound and a gamepad.",
                Command::OpenBrowser,
            ),
            Self::Replays => {
                ("Replays", "Watch a game again, and review its mistakes.", Open(Route::Replays))
            }
            Self::Settings => {
                ("Settings", "Your name, keys, handling and theme.", Command::ShowSettings)
            }
            Self::Quit => ("Quit", "", Command::Quit),
            Self::PlayNow => ("Play now", "Take any free seat.", anywhere(Role::Play)),
            Self::NewRoom => {
                ("New room", "Make a room, and choose its rules.", Online(online::Command::NewRoom))
            }
            Self::Watch => {
                ("Watch a match", "Follow whichever match is on.", anywhere(Role::Watch))
            }
            Self::Records(tab) => {
                let help = match tab {
                    RecordsTab::Leaderboard => "The ratings on this server.",
                    RecordsTab::History => "Every match, with its replay.",
                    RecordsTab::Tournaments => "Their brackets and standings.",
                };
                (records_title(tab), help, Show(ListId::Records(tab)))
            }
            Self::NextOpponent => (
                "Next opponent",
                "Play someone near your rating.",
                Online(online::Command::NextOpponent),
            ),
            Self::NewTournament => (
                "New tournament",
                "Make a tournament, and run it.",
                Online(online::Command::NewTournament),
            ),
            Self::Tv => (
                "TV mode",
                "Show the evening's matches on a big screen.",
                Command::Go(Route::Tv(None)),
            ),
            Self::Player => (
                "Player",
                "Rename, switch player, or use your name on another device.",
                Online(online::Command::ShowPlayerMenu),
            ),
            Self::More => {
                ("More", "Bots, solo games, practice, replays and settings.", Show(ListId::More))
            }
            Self::Host => {
                ("Host", "People, rooms and announcements.", Online(online::Command::ShowHostMenu))
            }
        }
    }

    pub fn button(self) -> Button {
        let (label, _, command) = self.parts();
        Button::new(label, command)
    }

    pub fn row(self, model: &Model) -> ListRow {
        let ((label, help, command), hosting) = (self.parts(), model.device.hosting);
        let details = match self {
            Self::HostGame if hosting.serves_network => Some("running"),
            Self::Browser if hosting.serves_browser => Some("running"),
            Self::Lesson => Some("new here?"),
            Self::Settings | Self::Player => model.settings.name.as_deref(),
            _ => None,
        };
        let has_level = matches!(self, Self::Bot | Self::Battle);
        ListRow {
            label: label.to_owned(),
            details: Vec::from_iter(details.map(str::to_owned)),
            help: Some(Text::new(help, Tone::Dim)),
            field: has_level.then(|| Field::bot_level(model.settings.bot.level())),
            buttons: vec![Button::new("Go", command).described(label).with_key(Key::Enter)],
            ..ListRow::default()
        }
    }
}

pub(super) fn list(title: &str, model: &Model, entries: &[Entry]) -> ListView {
    ListView {
        title: title.to_owned(),
        rows: entries.iter().map(|entry| entry.row(model)).collect(),
        ..ListView::default()
    }
}
