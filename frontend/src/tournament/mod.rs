//! The parts of a tournament's views.

mod bracket;
mod schedule;
mod standings;
mod wording;

pub use self::{
    bracket::{BracketView, CardLine, MatchCard, RoundView, bracket, overview},
    schedule::{Listing, countdown, listings, prompt, questions},
    standings::{Table, TableRow, standings},
    wording::{details, file_name, match_line, progress, slot_name, terms, title_of},
};
