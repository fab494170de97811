//! What a front end is asked to do, besides drawing the view and sending the messages.

use minoduel_shared::{
    lockstep::Report,
    protocol::{Line, Name, ServerId},
    replay::Replay,
};

use super::{Command, Form, Menu, Prompt};
use crate::replay::Timeline;

#[derive(Debug)]
pub enum Output {
    /// Show it over the view, and give it the keys.
    Open(Panel),
    /// Close the menu, form or text field that is open.
    CloseDialog,
    Cue(Cue),
    /// The person is called to a match. Put aside what covers the server, and give this command.
    Called(Command),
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
    Menu(Menu),
    Chat,
    Prompt(Prompt),
    Form(Box<Form>),
    /// With an address of the server's page.
    Invitation(String),
    /// With whom to follow.
    Replay(Box<Replay>, Option<Name>),
    Review(Box<Replay>, Option<Name>),
    Lesson,
    Charts(Box<Timeline>),
    Settings,
    Help,
}
