//! The server's password, the host's key and this browser's token, in storage and in links.

use minoduel_frontend::online::PASSWORD_PARAMETER;
use minoduel_shared::protocol::{Credentials, Token};

use super::App;
use crate::{address::Address, random, storage::Scope};

impl App {
    /// Those that are stored, and any password in the `hash` of a link.
    pub(super) fn load_credentials(&mut self, hash: &str) {
        let mut pairs = form_urlencoded::parse(hash.trim_start_matches('#').as_bytes());
        let linked = pairs
            .find(|(key, _)| key == PASSWORD_PARAMETER)
            .and_then(|(_, password)| password.parse().ok());
        let device = self.storage.load(Scope::Browser, "device").unwrap_or_else(random::token);
        self.storage.save(Scope::Browser, "device", &device);
        let credentials = Credentials {
            password: linked.or_else(|| self.storage.load(Scope::Browser, "password")),
            host_key: self.storage.load(Scope::Browser, "host_key"),
            device: Some(device),
        };
        self.connection.online.session_mut().set_credentials(credentials);
    }

    pub(super) fn try_host_key(&mut self, key: Token) {
        let session = self.connection.online.session_mut();
        session
            .set_credentials(Credentials { host_key: Some(key), ..session.credentials().clone() });
    }

    /// Only what the server has taken is stored, so a wrong one replaces no right one.
    pub(super) fn keep_credentials(&mut self) {
        let session = self.connection.session();
        let Credentials { password, host_key, .. } = session.credentials();
        let taken = (
            password.clone().filter(|_| session.is_admitted()),
            host_key.filter(|_| session.is_host()),
        );
        if taken != self.taken_credentials {
            if let Some(password) = &taken.0 {
                self.storage.save(Scope::Browser, "password", password);
            }
            if let Some(key) = &taken.1 {
                self.storage.save(Scope::Browser, "host_key", key);
            }
            self.taken_credentials = taken;
        }
    }

    fn password_pair(&self, key: &str) -> Option<String> {
        let password = self.connection.session().credentials().password.as_ref()?;
        Some(form_urlencoded::Serializer::new(String::new()).append_pair(key, password).finish())
    }

    /// A link that lets someone in, and so has the server's password in it.
    pub(super) fn invitation(&self, address: &Address) -> String {
        let link = self.about.link(address);
        let joint = if link.contains('#') { '&' } else { '#' };
        self.password_pair(PASSWORD_PARAMETER)
            .map_or(link.clone(), |password| format!("{link}{joint}{password}"))
    }

    pub(super) fn api_path(&self, path: &str) -> String {
        format!(
            "api/{path}{}",
            self.password_pair("password").map(|pair| format!("?{pair}")).unwrap_or_default()
        )
    }
}
