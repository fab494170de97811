//! The forms that can be open on a server.

mod bot;
mod prompt;
mod room;
mod score;
mod search;
mod season;
mod tournament;

pub use self::prompt::{PromptForm, roster_command};
pub(super) use self::{
    bot::BotForm, room::RoomForm, score::ScoreForm, search::SearchForm, season::SeasonForm,
    tournament::TournamentForm,
};
