//! What a client shows a server to be let in, and to be known as its host or as an organiser.

use minoduel_shared::protocol::{ClientMessage, Credentials};

use super::Session;

impl Session {
    /// They hold from now on, and on every later connection.
    pub fn set_credentials(&mut self, credentials: Credentials) {
        (self.credentials, self.admitted_as_host) = (credentials, None);
        if self.is_ready() {
            self.present_credentials();
        }
    }

    pub fn credentials(&self) -> &Credentials {
        &self.credentials
    }

    pub(super) fn present_credentials(&mut self) {
        if self.server_has_tournaments() && self.credentials != Credentials::default() {
            self.outgoing.push(ClientMessage::Credentials(self.credentials.clone()));
        }
    }

    /// Whether the server has taken its credentials.
    pub fn is_admitted(&self) -> bool {
        self.admitted_as_host.is_some()
    }

    pub fn is_host(&self) -> bool {
        self.admitted_as_host == Some(true)
    }
}
