//! The forms that can be open on a server.

mod bot;
mod prompt;
mod room;
mod score;
mod tournament;

pub use self::prompt::PromptForm;
pub(super) use self::{bot::BotForm, room::RoomForm, score::ScoreForm, tournament::TournamentForm};
