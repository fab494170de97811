//! A question that is answered with one line.

use minoduel_shared::protocol::{HostAction, JoinRequest, OrganiserAction, TextError};

use super::Command;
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
}

impl Prompt {
    pub fn title(&self) -> &str {
        match self {
            Self::RoomPassword(request) => request.room.as_deref().unwrap_or("Room"),
            Self::ServerPassword { .. } => "Server",
            Self::Announcement => "Announce",
            Self::Entrant => "Add someone",
            Self::Organiser => "Hand the role on",
        }
    }

    pub fn text(&self) -> Text {
        let text = match self {
            Self::RoomPassword(request) if request.password.is_none() => {
                "This room has a password."
            }
            Self::ServerPassword { has_tried: false } => "This server has a password.",
            Self::RoomPassword(_) | Self::ServerPassword { .. } => {
                return Text::new("That is not its password.", Tone::Bad);
            }
            Self::Announcement => "Everyone on the server sees it.",
            Self::Entrant => "Whoever has this name gets the place.",
            Self::Organiser => "To an entrant, or someone who is here.",
        };
        Text::new(text, Tone::Plain)
    }

    /// The field's label, and what answering is called.
    pub fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::RoomPassword(_) | Self::ServerPassword { .. } => ("Password", "go in"),
            Self::Announcement => ("Text", "send it"),
            Self::Entrant => ("Name", "add them"),
            Self::Organiser => ("Name", "hand it on"),
        }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self, Self::RoomPassword(_) | Self::ServerPassword { .. })
    }

    pub fn answer(&self, text: &str) -> Result<Command, TextError> {
        Ok(match self {
            Self::RoomPassword(request) => {
                Command::Enter(JoinRequest { password: text.parse().ok(), ..(**request).clone() })
            }
            Self::ServerPassword { .. } => Command::GivePassword(text.parse()?),
            Self::Announcement => Command::Host(HostAction::Announce(text.parse()?)),
            Self::Entrant => Command::Organise(OrganiserAction::Add(text.parse()?), None),
            Self::Organiser => Command::Organise(OrganiserAction::HandOver(text.parse()?), None),
        })
    }
}
