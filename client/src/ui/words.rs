//! Figures and results in words.

use minoduel_shared::{
    engine::{TICKS_PER_SECOND, Totals},
    protocol::{Name, RoomSummary},
    versus::{Reason, Verdict},
};

pub use minoduel_shared::commentary::{clock, rates, reason, seconds_left};

use super::canvas::width_of;

/// Minutes, seconds and hundredths.
pub fn stopwatch(ticks: u32) -> String {
    format!("{}.{:02}", clock(ticks), ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

pub fn count(number: impl Into<u64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A field's name as a label.
pub fn label(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

pub fn padded(text: &str, width: i32) -> String {
    format!("{text}{}", " ".repeat((width - width_of(text)).max(0) as usize))
}

pub fn attack_per_piece(totals: &Totals) -> String {
    format!("{:.2}", f64::from(totals.sent) / f64::from(totals.pieces.max(1)))
}

pub fn result(names: &[Name; 2], verdict: Verdict, score: [u32; 2]) -> String {
    let outcome = match verdict.winner {
        Some(seat) => format!(
            "{} beat {} {}-{}",
            names[seat],
            names[seat.other()],
            score[seat],
            score[seat.other()]
        ),
        None if verdict.reason == Reason::Draw => format!("{} and {} drew", names[0], names[1]),
        None => format!("the match of {} and {} was called off", names[0], names[1]),
    };
    outcome + &reason(names, verdict).map(|why| format!(": {why}")).unwrap_or_default()
}

/// Who has a room's seats.
pub fn pairing(room: &RoomSummary) -> String {
    match &room.players[..] {
        [] => "both seats free".to_owned(),
        [one] => format!("{one} is waiting"),
        [one, two, ..] => format!("{one} v {two}"),
    }
}

pub fn room_details(room: &RoomSummary) -> String {
    let watching = room.spectators.saturating_sub(room.queue);
    let details = [
        room.locked.then(|| "password".to_owned()),
        (room.playing && room.players.len() == 2).then(|| "playing".to_owned()),
        (room.queue > 0).then(|| format!("{} queued", room.queue)),
        (watching > 0).then(|| format!("{watching} watching")),
        Some(format!("{}, first to {}", room.rules, room.first_to)),
    ];
    details.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn room_line(room: &RoomSummary) -> String {
    format!("{}  {}  {}", padded(&room.name, 16), padded(&pairing(room), 20), room_details(room))
}

/// A time in seconds since 1970, in this machine's zone, by a `strftime` pattern.
pub fn date(seconds: u64, pattern: &str) -> String {
    let moment =
        i64::try_from(seconds).ok().and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    moment
        .unwrap_or_default()
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime(pattern)
        .to_string()
}
