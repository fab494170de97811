//! Figures and results in words.

use std::time::Duration;

use minoduel_shared::{
    engine::{TICKS_PER_SECOND, Totals},
    protocol::{Name, RoomSummary},
    versus::{Reason, Verdict},
};

use super::canvas::width_of;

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

/// Pieces a second, attack a minute, and VS score: attack and garbage cleared per 100 seconds.
pub fn rates(totals: &Totals, ticks: u32) -> [(&'static str, String); 3] {
    let seconds = f64::from(ticks.max(TICKS_PER_SECOND)) / f64::from(TICKS_PER_SECOND);
    let four_columns = |value: f64, decimals: usize| match value {
        ..9.995 => format!("{value:.decimals$}"),
        ..99.95 => format!("{value:.1}"),
        _ => format!("{:.0}", value.min(9999.0)),
    };
    let (sent, dug) = (f64::from(totals.sent), f64::from(totals.garbage_cleared));
    [
        ("PPS", four_columns(f64::from(totals.pieces) / seconds, 2)),
        ("APM", four_columns(sent * 60.0 / seconds, 1)),
        ("VS", four_columns((sent + dug) * 100.0 / seconds, 1)),
    ]
}

pub fn attack_per_piece(totals: &Totals) -> String {
    format!("{:.2}", f64::from(totals.sent) / f64::from(totals.pieces.max(1)))
}

/// How a match ended, where the score does not say it.
pub fn reason(names: &[Name; 2], verdict: Verdict) -> Option<String> {
    let loser = verdict.winner.map_or("", |seat| &names[seat.other()]);
    Some(match verdict.reason {
        Reason::Forfeit => format!("{loser} gave up"),
        Reason::Timeout => format!("{loser} timed out"),
        Reason::Draw => "three rounds were drawn".to_owned(),
        Reason::Aborted => "nobody loses".to_owned(),
        _ => return None,
    })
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
        room.playing.then(|| "playing".to_owned()),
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
