//! Numbers, results and rules in words.

mod fields;
mod moves;
mod results;

use std::time::Duration;

use minoduel_shared::{
    engine::TICKS_PER_SECOND,
    protocol::{Done, Name, Rating, StoreFault, TextError, TournamentPlace, WinsAndLosses},
};
use minoduel_words::say;

pub use self::{
    fields::{choice, fields, help, label, preset, room_settings, typed, value},
    moves::{action, clear_of, keys, sequel},
    results::{ending, headline, pairing, reason, result, room_details},
};

/// What the server has done, with why a restart would undo it.
pub fn done(done: &Done, unstored: Option<&StoreFault>) -> String {
    unstored.map_or(done.to_string(), |why| say!(done_unstored, done, why))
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

/// A count of tenths or of hundredths, with its point.
pub fn decimal(count: u32, places: usize) -> String {
    let one = 10u32.pow(places as u32);
    format!("{}.{:0places$}", count / one, count % one)
}

/// A time that is running out, rounded up.
pub fn seconds_left(left: Duration) -> u32 {
    left.as_millis().div_ceil(1000) as u32
}

/// What a clear of one to four lines is called.
pub fn clear(lines: u32) -> &'static str {
    [say!(clear_single), say!(clear_double), say!(clear_triple), say!(clear_quad)]
        [lines.clamp(1, 4) as usize - 1]
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(say!(comma))
}

pub fn rating(rating: Rating) -> String {
    say!(rating, value = rating.value, is_provisional = rating.is_provisional())
}

pub fn placing(it: &TournamentPlace) -> String {
    say!(placing, place = say!(ordinal, place = it.place), count = it.entrants)
}

pub fn record(WinsAndLosses { wins, losses }: WinsAndLosses) -> String {
    list([say!(wins, count = wins), say!(losses, count = losses)])
}

pub fn head_to_head(
    [one, two]: [&Name; 2],
    WinsAndLosses { wins, losses }: WinsAndLosses,
) -> String {
    say!(head_to_head, one, two, wins, losses)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The name that has been typed, or why it is none.
pub fn typed_name(typed: &str) -> Result<Name, String> {
    typed.parse().map_err(|why| match why {
        TextError::Empty => say!(name_empty).to_owned(),
        TextError::TooManyCharacters(limit) => say!(name_too_long, limit),
        why => why.to_string(),
    })
}
