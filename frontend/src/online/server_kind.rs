//! Whose server a person is on, and how others get there.

use minoduel_shared::bot::Level;

#[derive(Clone, Debug)]
pub enum ServerKind {
    /// Someone else's, at this address.
    Remote { address: String },
    /// This program's, with the address that others reach it by and that of its page.
    Hosted { address: String, page_url: String },
    /// One that nobody else is told of, to play bots of this level on.
    Private { bot: Level },
    /// The one that served this page. It is waited for however long it is gone.
    Page,
}

impl ServerKind {
    /// What to call it until it has said its name.
    pub(super) fn address(&self) -> &str {
        match self {
            Self::Remote { address } | Self::Hosted { address, .. } => address,
            Self::Private { .. } => "this machine",
            Self::Page => "the server",
        }
    }

    pub(super) fn page_url(&self) -> Option<&str> {
        if let Self::Hosted { page_url, .. } = self { Some(page_url) } else { None }
    }

    /// The command line that takes someone to this server, and to `room` on it.
    pub(super) fn join_command(&self, room: Option<&str>) -> String {
        let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        match (self.address(), room) {
            (address, None) => format!("minoduel join {address}"),
            (address, Some(room)) if is_plain(room) => {
                format!("minoduel join {address} --room {room}")
            }
            (address, Some(room)) => format!("minoduel join {address} --room '{room}'"),
        }
    }
}
