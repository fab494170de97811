//! Everything that the first screen and a server's lobby lead to.

use minoduel_shared::protocol::Role;
use minoduel_words::say;
use strum::VariantArray;

use crate::{
    app::{
        command::{Command, ListId, Place, Purpose, Target},
        model::Model,
        view::{Button, Field, ListRow},
    },
    input::Key,
    online,
    route::Route,
    view::{Text, Tone},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    PlayNow,
    Bot,
    Battle,
    Versus,
    NewRoom,
    NextOpponent,
    HostGame,
    Join,
    Browser,
    More,
    Lesson,
    Practice,
    Solo,
    Course,
    Puzzles,
    Progress,
    Replays,
    NewTournament,
    Leaderboard,
    History,
    Past,
    Player,
    Host,
    Watch,
    WatchServer,
    Tv,
    TvServer,
}

impl Entry {
    /// Its label, a sentence about it, and what it does.
    fn parts(self, model: &Model) -> (&'static str, &'static str, Command) {
        use {
            Command::{Connect, Go, Online, Open, Show},
            online::Command as Asked,
        };
        let anywhere = |role| Open(Route::Room { name: None, role, password: None });

        match self {
            Self::PlayNow => (say!(play_now), say!(play_now_help), anywhere(Role::Play)),
            Self::Bot => (say!(play_bot), say!(play_bot_help), Open(Route::Bot)),
            Self::Versus => (say!(two_players), say!(two_players_help), Open(Route::Versus)),
            Self::Battle => (say!(battle_bots), say!(battle_bots_help), Open(Route::Battle)),
            Self::NewRoom => (say!(play_friend), say!(play_friend_help), Online(Asked::NewRoom)),
            Self::NextOpponent => {
                (say!(next_opponent), say!(next_opponent_help), Online(Asked::NextOpponent))
            }
            Self::HostGame => (say!(host_game), say!(host_game_help), Connect(Target::Hosted)),
            Self::Join => {
                (say!(join_game), say!(join_game_help), Show(ListId::Servers(Purpose::Play)))
            }
            Self::Browser => (
                say!(play_in_browser),
                say!(play_in_browser_help),
                Command::OpenBrowser(Route::Lobby),
            ),
            Self::More => (say!(more), say!(more_help), Show(ListId::More)),
            Self::Lesson => (
                say!(learn_to_play),
                say!(learn_to_play_help),
                Open(Route::Lesson(model.lesson_step)),
            ),
            Self::Practice => {
                (say!(practice), say!(practice_help), Open(Route::Practice(model.practice.clone())))
            }
            Self::Solo => {
                (say!(solo), say!(solo_help), Show(ListId::SoloModes(Default::default())))
            }
            Self::Course => (say!(course), say!(course_help), Open(Route::Course)),
            Self::Puzzles => (say!(puzzles), say!(puzzles_help), Open(Route::Puzzles)),
            Self::Progress => (say!(progress), say!(progress_help), Open(Route::Progress)),
            Self::Replays => (say!(replays), say!(replays_help), Open(Route::Replays)),
            Self::NewTournament => (
                say!(new_tournament),
                say!(new_tournament_help),
                Online(Asked::NewTournament(None)),
            ),
            Self::Leaderboard => {
                (say!(leaderboard), say!(leaderboard_help), Show(ListId::Leaderboard))
            }
            Self::History => (
                say!(match_history),
                say!(match_history_help),
                Show(ListId::History(Default::default())),
            ),
            Self::Past => {
                (say!(past_tournaments), say!(past_tournaments_help), Show(ListId::Tournaments))
            }
            Self::Player => (say!(your_name), say!(your_name_help), Online(Asked::ShowPlayerMenu)),
            Self::Host => (say!(host_tools), say!(host_tools_help), Online(Asked::ShowHostMenu)),
            Self::Watch => (say!(watch_match), say!(watch_match_help), anywhere(Role::Watch)),
            Self::WatchServer => {
                (say!(watch_match), say!(watch_server_help), Show(ListId::Servers(Purpose::Watch)))
            }
            Self::Tv => (say!(tv_mode), say!(tv_mode_help), Go(Route::Tv(None))),
            Self::TvServer => {
                (say!(tv_mode), say!(tv_mode_help), Show(ListId::Servers(Purpose::Tv)))
            }
        }
    }

    fn row(self, model: &Model, is_primary: bool) -> ListRow {
        let ((label, help, command), hosting) = (self.parts(model), model.device.hosting);
        let due = model.progress.summary().map_or(0, |it| it.deck.count_due(model.date));
        let details = match self {
            Self::HostGame if hosting.serves_network => Some(say!(running).to_owned()),
            Self::Browser if hosting.serves_browser => Some(say!(running).to_owned()),
            Self::Puzzles if due > 0 => Some(say!(puzzles_due, count = due)),
            _ => None,
        };
        let has_level = matches!(self, Self::Bot | Self::Battle);
        let button = Button { is_primary, ..Button::new(say!(open), command) };
        ListRow {
            key: Some(label.to_owned()),
            label: label.to_owned(),
            details: Vec::from_iter(details),
            help: Some(Text::new(help, Tone::Dim)),
            is_action: true,
            field: has_level.then(|| Field::bot_level(model.settings.bot.level())),
            buttons: vec![button.described(label).with_key(Key::Enter)],
            ..ListRow::default()
        }
    }
}

/// The first is the main action, if the screen `needs_main`.
pub(super) fn rows(model: &Model, entries: &[Entry], needs_main: bool) -> Vec<ListRow> {
    entries
        .iter()
        .enumerate()
        .map(|(place, entry)| entry.row(model, needs_main && place == 0))
        .collect()
}

/// Tab leads to the one after the present one.
pub(super) fn tabs(present: Place) -> Vec<Button> {
    let next = (present as usize + 1) % Place::VARIANTS.len();
    let tab = |&place: &Place| {
        let label = match place {
            Place::Play => say!(place_play),
            Place::Train => say!(place_train),
            Place::Club => say!(place_club),
            Place::Watch => say!(place_watch),
        };
        let key = (place as usize == next).then_some(Key::Tab);
        Button {
            is_primary: place == present,
            key,
            ..Button::new(label, Command::ShowPlace(place))
        }
    };
    Place::VARIANTS.iter().map(tab).collect()
}

/// They need no server, so the lobby and the first screen have the same.
pub(super) const TRAINING: [Entry; 6] =
    [Entry::Solo, Entry::Practice, Entry::Course, Entry::Puzzles, Entry::Progress, Entry::Replays];
