//! Numbers, results and rules in words.

use std::time::Duration;

use minoduel_shared::{
    engine::{Rules, TICKS_PER_SECOND},
    fields::{Choice, Fields, HasFields, Slot},
    protocol::{
        Done, MatchResult, Name, RoomOptions, RoomSummary, Sentence, TextError, wire::Reason,
    },
    solo::Mode,
};

pub const MATCH_GONE: &str = "the match is gone from the server";

pub const REPLAY_NOT_SAVED: &str = "the replay is not saved";

/// The players' words for the fields whose names in files and on the wire are something else.
const PLAYERS_WORDS: [(&str, &str); 9] = [
    ("das", "DAS"),
    ("arr", "ARR"),
    ("soft_drop", "SDF"),
    ("das_cut", "DCD"),
    ("irs", "IRS"),
    ("ihs", "IHS"),
    ("travel", "garbage delay"),
    ("half_turn", "rotate 180"),
    ("no_show", "time to get ready"),
];

/// What the server has done, with why a restart would undo it.
pub fn done(done: &Done, unstored: Option<&Sentence>) -> String {
    match unstored {
        Some(why) => format!("{done}, but a restart would undo it: {why}"),
        None => done.to_string(),
    }
}

/// Minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Minutes, seconds and hundredths.
pub fn stopwatch(ticks: u32) -> String {
    format!("{}.{:02}", clock(ticks), ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

/// A time that is running out, rounded up.
pub fn seconds_left(left: Duration) -> u32 {
    left.as_millis().div_ceil(1000) as u32
}

pub fn count(number: impl Into<u64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

/// What a clear of one to four lines is called.
pub fn clear(lines: u32) -> &'static str {
    ["single", "double", "triple", "quad"][lines.clamp(1, 4) as usize - 1]
}

pub fn ordinal(number: u32) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
    };
    format!("{number}{suffix}")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn field_name(name: &str) -> String {
    let usual = PLAYERS_WORDS.iter().find(|words| words.0 == name);
    usual.map_or_else(|| name.replace('_', " "), |words| words.1.to_owned())
}

/// A field's name as a label.
pub fn label(name: &str) -> String {
    capitalised(&field_name(name))
}

/// The name that has been typed, or why it is none.
pub fn typed_name(typed: &str) -> Result<Name, String> {
    typed.parse().map_err(|why| match why {
        TextError::Empty => "type a name first".to_owned(),
        TextError::TooWide(limit) => {
            format!("a name has at most {limit} letters, and fewer if they are wide")
        }
        why => why.to_string(),
    })
}

/// A solo mode's name, with a space before any number.
pub fn mode(mode: Mode) -> String {
    let name = mode.name();
    let (word, number) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    capitalised(format!("{word} {number}").trim_end())
}

/// A field's value, and for a time the same in frames.
pub fn value(slot: &Slot) -> String {
    [slot.label()].into_iter().chain(slot.in_frames()).collect::<Vec<_>>().join(", ")
}

/// Changed rules or a handicap, as a list.
pub fn fields(fields: &Fields) -> String {
    let words = |(name, value): &(String, String)| {
        format!("{} {value}{}", field_name(name), if name == "attack" { "%" } else { "" })
    };
    fields.iter().map(words).collect::<Vec<_>>().join(", ")
}

/// What matches are played by, and a list, perhaps empty, of how that differs from its preset.
pub fn room_settings(rules: &Rules, options: &RoomOptions) -> (String, String) {
    let preset = rules.nearest_preset();
    let mut changes = rules.changes_from(&preset.into());
    changes.extend(options.seed.map(|seed| ("seed".to_owned(), seed.to_string())));
    (format!("{preset:?} rules, first to {}", options.first_to), fields(&changes))
}

pub fn headline(result: &MatchResult) -> String {
    match &result.winner {
        Some(winner) => format!("{winner} wins"),
        None if result.reason == Reason::Draw => "A draw".to_owned(),
        None => "Called off".to_owned(),
    }
}

/// How a match ended, where the score does not say it.
pub fn reason(result: &MatchResult) -> Option<String> {
    let loser = match result.players.iter().find(|player| player.place > 1) {
        Some(loser) if !result.is_battle => &loser.name,
        _ => "the last rival",
    };
    Some(match result.reason {
        Reason::TopOut => return None,
        Reason::Forfeit => format!("{loser} forfeited"),
        Reason::Timeout => format!("{loser} timed out"),
        Reason::Draw => "three rounds were drawn".to_owned(),
        Reason::Aborted => "nobody loses".to_owned(),
    })
}

/// A whole result in one line.
pub fn result(result: &MatchResult) -> String {
    let (is_drawn, count) = (result.reason == Reason::Draw, result.player_count);
    let outcome = match (&result.players[..], &result.winner) {
        ([one, two], winner) if !result.is_battle => {
            let [one, two] = if two.place < one.place { [two, one] } else { [one, two] };
            match winner {
                Some(_) => format!("{} beat {} {}-{}", one.name, two.name, one.score, two.score),
                None if is_drawn => format!("{} and {} drew", one.name, two.name),
                None => format!("the match of {} and {} was called off", one.name, two.name),
            }
        }
        (_, Some(winner)) => format!("{winner} won a battle of {count}"),
        (_, None) if is_drawn => format!("a battle of {count} was drawn"),
        (_, None) => format!("a battle of {count} was called off"),
    };
    outcome + &reason(result).map(|why| format!(": {why}")).unwrap_or_default()
}

/// Who has a room's seats.
pub fn pairing(room: &RoomSummary) -> String {
    match &room.players[..] {
        players if room.is_for_battles() => {
            format!("battle, {} of {}", players.len(), room.seats)
        }
        [] => "both seats free".to_owned(),
        [one] => format!("{one} is waiting"),
        [one, two, ..] => format!("{one} v {two}"),
    }
}

pub fn room_details(room: &RoomSummary) -> String {
    let watching = room.spectators.saturating_sub(room.queue);
    let details = [
        room.locked.then(|| "locked".to_owned()),
        (room.teams > 0).then(|| format!("{} teams", room.teams)),
        (room.playing && (room.players.len() == 2 || room.is_for_battles()))
            .then(|| "playing".to_owned()),
        (room.queue > 0).then(|| format!("{} queued", room.queue)),
        (watching > 0).then(|| format!("{watching} watching")),
        Some(format!("{}, first to {}", room.rules, room.first_to)),
    ];
    details.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
