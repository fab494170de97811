//! A question that is answered with one line.

use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{JoinRequest, Name};
use minoduel_words::say;

use crate::view::{Text, Tone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The room has refused this request for want of its password.
    RoomPassword(Box<JoinRequest>),
    ServerPassword {
        has_tried: bool,
    },
    Announcement,
    /// Whom to add to the tournament, or to hand it to.
    Entrant,
    Organiser,
    /// Whom to give this entrant's place to.
    GivePlace(Name),
    /// With the seconds that it is now.
    NoShowTime(u32),
    Rename,
    SwitchPlayer,
    /// With the last one, if the server has refused it, so that a slip can be mended.
    Code(Option<NameCode>),
    /// Whom the host makes a recovery code for.
    Recover,
    /// Many players for the tournament.
    Roster,
    /// Another organiser of this season, or else of the tournament.
    CoOrganiser(Option<Name>),
    /// A tournament that is to count in this season.
    SeasonTournament(Name),
    FindPlayer,
}

impl Prompt {
    pub fn title(&self) -> &str {
        match self {
            Self::RoomPassword(request) => request.room.as_deref().unwrap_or(say!(room)),
            Self::ServerPassword { .. } => say!(server),
            Self::Announcement => say!(announce),
            Self::Entrant => say!(add_player),
            Self::Organiser => say!(new_organiser),
            Self::GivePlace(name) => name,
            Self::NoShowTime(_) => say!(time_to_get_ready),
            Self::Rename => say!(rename),
            Self::SwitchPlayer => say!(switch_player),
            Self::Code(_) => say!(enter_code),
            Self::Recover => say!(recovery_code),
            Self::Roster => say!(paste_roster),
            Self::CoOrganiser(_) => say!(add_organiser),
            Self::SeasonTournament(_) => say!(add_to_season),
            Self::FindPlayer => say!(find_player),
        }
    }

    pub fn text(&self) -> Text {
        let text = match self {
            Self::RoomPassword(request) if request.password.is_none() => {
                say!(room_has_password)
            }
            Self::ServerPassword { has_tried: false } => say!(server_has_password),
            Self::RoomPassword(_) | Self::ServerPassword { .. } => {
                return Text::new(say!(wrong_password), Tone::Bad);
            }
            Self::Announcement => say!(announce_help),
            Self::Entrant => say!(add_player_help),
            Self::Organiser => say!(new_organiser_help),
            Self::GivePlace(_) => say!(give_place_help),
            Self::NoShowTime(_) => say!(time_to_get_ready_help),
            Self::Rename => say!(rename_help),
            Self::SwitchPlayer => {
                say!(switch_player_help)
            }
            Self::Code(_) => say!(enter_code_help),
            Self::Recover => say!(recovery_help),
            Self::Roster => say!(roster_help),
            Self::CoOrganiser(_) => say!(add_organiser_help),
            Self::SeasonTournament(_) => say!(add_to_season_help),
            Self::FindPlayer => say!(find_player_help),
        };
        Text::new(text, Tone::Plain)
    }

    /// The field's label, and what answering is called.
    pub fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::RoomPassword(_) | Self::ServerPassword { .. } => (say!(password), say!(enter)),
            Self::Announcement => (say!(message), say!(send)),
            Self::Entrant | Self::CoOrganiser(_) | Self::SeasonTournament(_) => {
                (say!(name), say!(add))
            }
            Self::Roster => (say!(entrants), say!(add)),
            Self::FindPlayer => (say!(name), say!(search)),
            Self::Organiser => (say!(name), say!(make_organiser)),
            Self::GivePlace(_) => (say!(name), say!(give)),
            Self::NoShowTime(_) => (say!(seconds), say!(apply)),
            Self::Rename => (say!(new_name), say!(rename)),
            Self::SwitchPlayer => (say!(name), say!(switch)),
            Self::Code(_) => (say!(code), say!(take_name_yes)),
            Self::Recover => (say!(name), say!(make_code)),
        }
    }

    /// What the field has in it at first.
    pub fn initial_text(&self) -> String {
        match self {
            Self::Code(Some(code)) => code.to_string(),
            Self::NoShowTime(seconds) => seconds.to_string(),
            _ => String::new(),
        }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self, Self::RoomPassword(_) | Self::ServerPassword { .. })
    }
}
