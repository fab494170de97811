//! Tournaments. Their matches are ordinary duels, in rooms that they book.
//!
//! Their work can take milliseconds, so it is done by turns on a thread that may block. No match
//! waits for it: a room leaves its reports in an inbox, and a connection reads the [`TournamentFeed`].

pub mod bracket;

mod archive;
mod calls;
mod check_in;
mod entrants;
mod export;
mod feed;
mod inbox;
mod live_duel;
mod model;
mod organisers;
mod organising;
mod play;
mod preview;
mod registry;
mod retention;
mod revision;
mod roles;
mod season;
mod season_places;
mod services;
mod state;
mod stored;
mod terms;
mod turns;

pub use self::{
    entrants::Entrant,
    export::{File, MatchFigures},
    feed::{PICTURE_INTERVAL, TournamentFeed},
    inbox::Report,
    organising::typed_names,
    registry::Registry,
    services::Services,
    stored::EndedMatch,
    turns::Tournaments,
};
