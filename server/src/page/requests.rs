//! What the page says.

use minoduel_shared::{
    codec::{self, CodecError},
    engine::Action,
    protocol::{ClientMessage, Fields, Line, Name, Token},
};
use serde::Deserialize;

use crate::refusal::Refusal;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// With the name's token, if the person means to play.
    Hello {
        name: String,
        token: Token,
        name_token: Option<Token>,
        /// Where the page was opened.
        url: String,
    },
    Pong {
        stamp: u32,
    },
    Enter {
        room: Option<Name>,
        play: bool,
        password: Option<Line>,
    },
    Ready {
        revision: Option<u32>,
    },
    Queue {
        play: bool,
    },
    Resign,
    Leave,
    Chat {
        text: Line,
    },
    AddBot {
        level: u8,
    },
    Handling {
        fields: Fields,
    },
    /// The page numbers its keys, so that no more than 256 can be down.
    Press {
        key: u8,
        action: Action,
    },
    Release {
        key: u8,
    },
    Blur,
}

impl Request {
    pub fn decode(text: &str) -> Result<Self, Refusal> {
        serde_json::from_str(text)
            .map_err(|error| Refusal::Malformed(CodecError::Invalid(error.to_string())))
    }
}

/// Holds a message to the limits that it would meet on the wire.
pub fn checked(message: &ClientMessage) -> Result<Option<ClientMessage>, CodecError> {
    ClientMessage::decode(&codec::encode(message))
}
