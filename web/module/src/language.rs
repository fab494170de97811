//! The page's language. The module has no words of its own, so the scripts fetch those that it asks for.

use minoduel_frontend::settings::Settings;
use minoduel_words::{Language, say};
use serde::Serialize;
use tsify::Tsify;

/// The one in the settings, or else the first that there is of the browser's, which has commas between them.
pub fn wanted(settings: &Settings, of_browser: &str) -> Language {
    settings.look.language.0.unwrap_or_else(|| Language::preferred(of_browser.split(',')))
}

macro_rules! labels {
    ($($field:ident = $message:expr,)*) => {
        /// The words that the scripts need besides those in the views.
        #[derive(Serialize, Tsify)]
        #[serde(rename_all = "camelCase")]
        pub struct Labels {
            $($field: &'static str,)*
        }

        impl Labels {
            pub fn in_use() -> Self {
                Self { $($field: $message,)* }
            }
        }
    };
}

labels! {
    lobby = say!(lobby),
    this_screen = say!(this_screen),
    side_panel = say!(side_panel),
    room = say!(room),
    board = say!(board),
    chat = say!(chat),
    say_something = say!(say_something),
    typing = say!(typing),
    file_to_open = say!(file_to_open),
    seats = say!(seats),
    you = say!(you_marker),
    free_seat = say!(free_seat),
    next_to_play = say!(next_to_play),
    keys = say!(keys),
    position = say!(position),
    speed = say!(speed),
    review = say!(review),
    views = say!(views),
    champion = say!(champion),
    called = say!(called),
    to_play = say!(to_play_open),
    come_and_play = say!(come_and_play),
    qr_code = say!(qr_code),
    link = say!(link),
    copy = say!(copy),
    hold_box = say!(hold_box),
    next_box = say!(next_box),
    go = say!(go),
    pad_hold = say!(pad_hold),
    pad_drop = say!(pad_drop),
    pad_aim = say!(pad_aim),
    hold = say!(action_hold),
    soft_drop = say!(action_soft_drop),
    left = say!(action_left),
    right = say!(action_right),
    hard_drop = say!(action_hard_drop),
    half_turn = say!(action_half_turn),

    turn_left = say!(action_anticlockwise),
    turn_right = say!(action_clockwise),
    game_is_on = say!(game_is_on),

    unreachable = say!(server_unreachable),
    connection_lost = say!(connection_lost),
    replay_not_saved = say!(replay_not_saved),
    replays_unreadable = say!(replays_unreadable),
    replay_not_kept = say!(replay_not_kept),
    language_not_loaded = say!(language_not_loaded),
}
