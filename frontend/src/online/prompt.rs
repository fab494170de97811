//! A question that is answered with one line.

use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{JoinRequest, Name};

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
}

impl Prompt {
    pub(super) const HAS_PASSWORD: &str = "This server has a password.";

    pub fn title(&self) -> &str {
        match self {
            Self::RoomPassword(request) => request.room.as_deref().unwrap_or("Room"),
            Self::ServerPassword { .. } => "Server",
            Self::Announcement => "Announce",
            Self::Entrant => "Add someone",
            Self::Organiser => "New organiser",
            Self::GivePlace(name) => name,
            Self::NoShowTime(_) => "Time to get ready",
            Self::Rename => "Rename",
            Self::SwitchPlayer => "Switch player",
            Self::Code(_) => "Enter a code",
            Self::Recover => "Recovery code",
        }
    }

    pub fn text(&self) -> Text {
        let text = match self {
            Self::RoomPassword(request) if request.password.is_none() => {
                "This room has a password."
            }
            Self::ServerPassword { has_tried: false } => Self::HAS_PASSWORD,
            Self::RoomPassword(_) | Self::ServerPassword { .. } => {
                return Text::new("That is not its password.", Tone::Bad);
            }
            Self::Announcement => "Everyone on the server sees it.",
            Self::Entrant => "Whoever has this name gets the place.",
            Self::Organiser => "To an entrant, or someone who is here.",
            Self::GivePlace(_) => "Who gets this place, with its results?",
            Self::NoShowTime(_) => "Whoever is called and is not ready by then forfeits.",
            Self::Rename => "You keep your rating, places and history.",
            Self::SwitchPlayer => {
                "Another player on this device, with their own rating. A name that this device has not had starts afresh."
            }
            Self::Code(_) => "From your other device, or from the host.",
            Self::Recover => "For someone who has lost the device with their name.",
        };
        Text::new(text, Tone::Plain)
    }

    /// The field's label, and what answering is called.
    pub fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::RoomPassword(_) | Self::ServerPassword { .. } => ("Password", "go in"),
            Self::Announcement => ("Text", "send it"),
            Self::Entrant => ("Name", "add them"),
            Self::Organiser => ("Name", "make them organiser"),
            Self::GivePlace(_) => ("Name", "give it"),
            Self::NoShowTime(_) => ("Seconds", "set it"),
            Self::Rename => ("New name", "rename"),
            Self::SwitchPlayer => ("Name", "switch"),
            Self::Code(_) => ("Code", "use it"),
            Self::Recover => ("Name", "make the code"),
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
