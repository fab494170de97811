//! The parts of a tournament's views.

mod bracket;
mod schedule;
mod standings;
mod wording;

pub use self::{
    bracket::{BracketView, CardLine, MatchCard, RoundView, Side, bracket, overview},
    schedule::{
        Listing, countdown, last_own_match, listings, placed, prompt, questions, runners_up,
    },
    standings::{Table, TableRow, pools, standings, tables},
    wording::{live_duel, match_line, progress, round_in, terms, terms_and_organisers, title_of},
};
