//! Whose server a person is on, and how others get there.

use minoduel_session::shell;
use minoduel_shared::{
    bot::Level,
    protocol::{Line, Welcome},
};
use minoduel_words::say;

use crate::route::Route;

#[derive(Clone, Debug)]
pub enum ServerKind {
    /// Someone else's, at this address, with that of its page.
    Remote { address: String, page_url: String },
    /// This program's, with the address that others reach it by and that of its page.
    Hosted { address: String, page_url: String },
    /// One that nobody else is told of, to play bots of this level on.
    Private { bot: Level },
    /// The one that served this page. It is waited for however long it is gone.
    Page { page_url: String },
}

/// What to type in a terminal, or to open in a browser, to take part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct WayIn {
    pub command: String,
    pub link: String,
}

impl ServerKind {
    /// What to call it until it has said its name.
    pub(super) fn address(&self) -> &str {
        match self {
            Self::Remote { address, .. } | Self::Hosted { address, .. } => address,
            Self::Private { .. } => say!(this_machine),
            Self::Page { .. } => say!(the_server),
        }
    }

    /// Takes the server's word for where to invite others to. The page has been told before it connects.
    pub(super) fn correct_address(&mut self, welcome: &Welcome) {
        if let Self::Remote { address, page_url } | Self::Hosted { address, page_url } = self
            && let Some(for_others) = welcome.address_for_others(address)
        {
            [*address, *page_url] = for_others.each_ref().map(Line::to_string);
        }
    }

    pub(super) fn is_hosted(&self) -> bool {
        matches!(self, Self::Hosted { .. })
    }

    pub(super) fn is_private(&self) -> bool {
        matches!(self, Self::Private { .. })
    }

    pub(super) fn is_page(&self) -> bool {
        matches!(self, Self::Page { .. })
    }

    /// A link to a place on its page, unless nobody else can reach it.
    pub(super) fn link(&self, route: &Route, password: Option<&str>) -> Option<String> {
        match self {
            Self::Hosted { page_url, .. }
            | Self::Remote { page_url, .. }
            | Self::Page { page_url } => Some(route.link(page_url, password)),
            Self::Private { .. } => None,
        }
    }

    /// The command line that takes someone to this server, and there to a room or a tournament.
    pub(super) fn join_command(&self, route: &Route) -> String {
        let command = format!("minoduel join {}", shell::quoted(self.address()));
        let (flag, name) = match route {
            Route::Room { name: Some(name), .. } => ("room", name),
            Route::Tournament { name, .. } => ("tournament", name),
            _ => return command,
        };
        // After a space, such a name would be taken for another flag.
        let joint = if name.starts_with('-') { '=' } else { ' ' };
        format!("{command} --{flag}{joint}{}", shell::quoted(name))
    }

    pub(super) fn way_in(&self, route: &Route, password: Option<&str>) -> Option<WayIn> {
        Some(WayIn { command: self.join_command(route), link: self.link(route, password)? })
    }
}

#[cfg(test)]
mod tests {
    use minoduel_shared::protocol::{Identity, PlayerId, Token, TvChoice};

    use super::*;

    fn welcome_with(address: [Line; 2]) -> Welcome {
        Welcome {
            identity: Identity { id: PlayerId(1), name: None, owns_name: false, guest: None },
            token: Token([0; 16]),
            greeting: None,
            is_host: false,
            address: Some(address),
            password: None,
            shows_password: false,
            tv: TvChoice::Auto,
        }
    }

    #[test]
    fn a_public_address_is_for_everyone_and_one_on_the_lan_only_replaces_loopback() {
        let (lan, public) = ("192.168.1.5", "https://example.org:8443/club");
        for (own, told, argument) in [
            ("127.0.0.1", lan, lan),
            ("wss://example.org", lan, "wss://example.org"),
            ("127.0.0.1", public, public),
            (lan, public, public),
            (lan, "http://[2001:db8::1]:7770", "'http://[2001:db8::1]:7770'"),
        ] {
            let mut server = ServerKind::Remote { address: own.into(), page_url: String::new() };
            server.correct_address(&welcome_with([told, told].map(Line::lossy)));
            assert_eq!(server.join_command(&Route::Lobby), format!("minoduel join {argument}"));
        }
    }

    #[test]
    fn a_name_stays_a_name_in_a_command_and_in_a_link() {
        let server = ServerKind::Remote { address: "den".into(), page_url: "http://den/".into() };
        for (name, argument, parameter) in [
            ("cup", " cup", "cup"),
            ("-x", "=-x", "-x"),
            ("a/b #?&", " 'a/b #?&'", "a%2Fb+%23%3F%26"),
            ("%41'$x", r" '%41'\''$x'", "%2541%27%24x"),
        ] {
            let command = format!("minoduel join den --tournament{argument}");
            let link = format!("http://den/#tournament={parameter}&join");
            let route = Route::Tournament {
                name: minoduel_shared::protocol::Name::lossy(name),
                signs_up: true,
            };
            assert_eq!(server.way_in(&route, None), Some(WayIn { command, link }));
        }
    }
}
