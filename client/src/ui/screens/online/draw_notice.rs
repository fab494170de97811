//! What is shown while there is no room, and how the server is named and reached.

use minoduel_shared::protocol::{JoinRequest, Role};

use super::{Online, Venue};
use crate::ui::{canvas::Canvas, screen::Context, widgets::page, words};

impl Online {
    pub(super) fn draw_notice(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, entry) = (&cx.theme, self.session().entry());
        let (text, style) = match (&self.failure, &self.trouble, entry) {
            (Some(failure), ..) => (words::capitalised(failure), theme.bad),
            (_, Some(trouble), _) => {
                (format!("{}. Trying again…", words::capitalised(&trouble.to_string())), theme.warn)
            }
            (.., Some(JoinRequest { role: Role::Watch, room, .. }))
                if self.session().welcome().is_some() =>
            {
                match room {
                    Some(room) => (format!("Waiting for players in room {room}…"), theme.text),
                    None => ("Waiting for a match…".to_owned(), theme.text),
                }
            }
            _ => ("Connecting…".to_owned(), theme.text),
        };
        let mut body = page::frame(canvas, &self.server_name(), "", &[("Esc", "back")]);
        let y = body.centred_paragraph(body.height / 3, &text, style);
        if self.failure.is_none() && self.trouble.is_none() && self.session().welcome().is_some() {
            let y = body.centred_paragraph(
                y + 1,
                &format!(
                    "To play: minoduel join {}{}",
                    self.invitation(cx),
                    room_flag(entry.and_then(|entry| entry.room.as_deref()))
                ),
                theme.dim,
            );
            body.centred_paragraph(y + 1, self.greeting().unwrap_or_default(), theme.accent);
        }
    }

    pub(super) fn server_name(&self) -> String {
        self.session()
            .welcome()
            .map_or(self.address.to_string(), |welcome| welcome.name.to_string())
    }

    pub(super) fn greeting(&self) -> Option<&str> {
        self.session().welcome()?.greeting.as_deref()
    }

    /// The address of the page, if this program hosts it.
    pub(super) fn page_url(&self, cx: &Context) -> Option<String> {
        matches!(self.venue, Venue::Hosted)
            .then(|| minoduel_platform::addresses::page_url(&self.invitation(cx)))
    }

    /// The address by which others reach this server.
    pub(super) fn invitation(&self, cx: &Context) -> String {
        let hosted = cx.host.as_ref().filter(|_| matches!(self.venue, Venue::Hosted));
        hosted.and_then(|host| host.invitation.clone()).unwrap_or(self.address.to_string())
    }
}

/// How a command line names a room, if it has to.
pub(super) fn room_flag(room: Option<&str>) -> String {
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    room.map_or(String::new(), |name| {
        if is_plain(name) { format!(" --room {name}") } else { format!(" --room '{name}'") }
    })
}
