//! The secrets that the session asks for, and the server's password in links.

use minoduel_session::{SecretsQuery, name_code::PASSWORD_PARAMETER};

use super::App;
use crate::{address::Address, random, secrets, view::Request};

impl App {
    pub(super) fn give_secrets(&mut self, query: &SecretsQuery) {
        let was_elsewhere = self.tab.bind(&mut self.storage, query.key);
        // A tab that only watches can have the token of one that plays, and would take its place with it.
        self.connection.seat =
            if self.connection.is_anonymous() { None } else { Some(self.tab.token) };
        let seat = self.connection.seat.unwrap_or_else(random::token);
        let mut secrets = secrets::load(&mut self.storage, query, seat);
        secrets.is_new_key |= was_elsewhere;
        self.connection.online.session_mut().give_secrets(query, secrets);
    }

    /// Uses any password in the `hash` of a link, and takes it out of the address bar, where others could read it.
    pub(super) fn take_password(&mut self, hash: &str) {
        let mut pairs = form_urlencoded::parse(hash.trim_start_matches('#').as_bytes());
        let Some((_, password)) = pairs.find(|(key, _)| key == PASSWORD_PARAMETER) else { return };
        if let Ok(address) = hash.parse::<Address>() {
            self.requests.push(Request::ShowAddress { hash: address.to_string(), push: false });
        }
        let session = self.connection.online.session_mut();
        // A link that is wrong must not put out someone who is in.
        if !session.is_ready()
            && let Ok(password) = password.parse()
        {
            session.set_password(self.now, password);
        }
    }

    /// A link that lets someone in, and so has the server's password in it, if that may be shown.
    pub(super) fn invitation(&self, address: &Address) -> String {
        self.link(address, self.connection.online.shown_password())
    }

    /// The same for one that stays on the screen.
    pub(super) fn public_link(&self, address: &Address) -> String {
        self.link(address, self.connection.online.public_password())
    }

    fn link(&self, address: &Address, password: Option<&str>) -> String {
        let link = self.about.link(address);
        let Some(password) = password else { return link };
        let joint = if link.contains('#') { '&' } else { '#' };
        let mut pair = form_urlencoded::Serializer::new(String::new());
        format!("{link}{joint}{}", pair.append_pair(PASSWORD_PARAMETER, password).finish())
    }
}
