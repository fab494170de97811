//! The parts of a tournament's views.

mod bracket;
mod schedule;
mod standings;
mod wording;

pub use self::{
    bracket::{BracketView, CardLine, MatchCard, RoundView, bracket, overview},
    schedule::{Listing, countdown, last_own_match, listings, prompt, questions, runners_up},
    standings::{Table, TableRow, standings},
    wording::{
        details, file_name, live_duel, match_line, progress, round_in, slot_name, terms, title_of,
    },
};
