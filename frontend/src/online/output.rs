//! What a front end is asked to do, besides drawing the view and sending the messages.

use minoduel_shared::{
    lockstep::Report,
    protocol::{JoinRequest, Line, Name, ServerId},
    replay::Replay,
};

use super::{
    command::{Command, MenuItem},
    room_form::RoomForm,
};
use crate::{
    replay::Timeline,
    view::{Text, Tone},
};

#[derive(Debug)]
pub enum Output {
    /// Show it over the view, and give it the keys.
    Open(Panel),
    /// Close the menu, form or text field that is open.
    CloseDialog,
    Cue(Cue),
    /// Answer with [`Online::name_token_loaded`](super::Online::name_token_loaded).
    LoadNameToken(ServerId),
    /// How a match went by this client's own copy of it, for a log.
    Report(Box<Report>),
    SaveReplay(Vec<u8>),
    /// This line has not reached the room, and goes in front of any draft. The person has been told.
    ChatUnsent(Line),
    /// Whether the server has taken the name as the person's own.
    Identified {
        is_owner: bool,
    },
    /// The server has answered, and is worth listing among the recent ones.
    RememberServer,
    /// The person leaves this server.
    Back,
    /// The matches that were asked for have been shown.
    Finished,
}

/// Something that the person must not miss, whatever they are looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    YourTurn,
    MatchStarted,
}

#[derive(Debug)]
pub enum Panel {
    Menu(Vec<MenuItem>),
    Chat,
    Password(PasswordPrompt),
    RoomForm(Box<RoomForm>),
    /// With the address of the server's page.
    Invitation(String),
    /// With whom to follow in a battle.
    Replay(Box<Replay>, Option<Name>),
    Charts(Box<Timeline>),
    Settings,
    Help,
}

/// A room has refused a request for want of its password.
#[derive(Clone, Debug)]
pub struct PasswordPrompt(pub(super) JoinRequest);

impl PasswordPrompt {
    pub fn title(&self) -> &str {
        self.0.room.as_deref().unwrap_or("Room")
    }

    pub fn text(&self) -> Text {
        match self.0.password {
            Some(_) => Text::new("That is not its password.", Tone::Bad),
            None => Text::new("This room has a password.", Tone::Plain),
        }
    }

    pub fn answer(&self, password: &str) -> Command {
        Command::Enter(JoinRequest { password: password.parse().ok(), ..self.0.clone() })
    }
}
