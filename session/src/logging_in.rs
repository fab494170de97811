//! From the handshake to the welcome, and the ways to become someone else.

use minoduel_shared::{
    Time,
    protocol::{
        ClientMessage, Identity, JoinRequest, Line, Name, Refusal, Request, ServerInfo, ServerKey,
        Token, Welcome, Who,
    },
};
use minoduel_words::say;

use super::{Event, Secrets, SecretsQuery, Session};
use crate::name_code::NameCode;

/// That of an unlisted room is drawn at random, and opens nothing else.
fn has_chosen_password(request: &JoinRequest) -> bool {
    request.password.is_some() && !request.is_unlisted
}

impl Session {
    /// The socket is open, and the server has shown its key.
    pub fn connected(&mut self, now: Time, key: ServerKey, info: ServerInfo) {
        if !self.wants_socket() {
            return;
        }
        self.cut_off();
        self.connection.opened(now);
        self.account.server_answered(key, info);
        self.refusal = None;
        match self.account.query() {
            Some(query) => self.events.push_back(Event::SecretsNeeded(query)),
            None => self.say_hello(),
        }
    }

    /// Answers [`Event::SecretsNeeded`]. An answer that is no longer wanted is ignored.
    pub fn give_secrets(&mut self, query: &SecretsQuery, secrets: Secrets) {
        if self.account.query().as_ref() == Some(query) {
            if let (Some(why), Some(_)) = (&secrets.unsaved, &query.owner) {
                self.events.push_back(Event::TokenUnsaved(why.clone()));
            }
            self.account.set_secrets(secrets);
            if self.connection.awaits_hello() {
                self.say_hello();
            }
        }
    }

    fn say_hello(&mut self) {
        match self.account.hello(self.join_request().is_some_and(has_chosen_password)) {
            Some(hello) => {
                self.connection.said_hello();
                self.outgoing.push(ClientMessage::Hello(Box::new(hello)));
            }
            None => self.ask_about_key(),
        }
    }

    /// Whether this would tell a password to a key that nobody has accepted.
    pub(super) fn would_leak(&self, request: &Request) -> bool {
        matches!(request, Request::Enter(join) if has_chosen_password(join))
            && !self.account.trusts_key()
    }

    pub(super) fn ask_about_key(&mut self) {
        self.fail(say!(key_changed_command).to_owned());
        self.events.push_back(Event::KeyChanged);
    }

    pub(super) fn welcomed(&mut self, welcome: Welcome) {
        let was_welcomed = self.account.welcome.is_some();
        self.events.push_back(if was_welcomed { Event::Reconnected } else { Event::Connected });
        self.connection.welcomed();
        self.account.welcomed(welcome, &mut self.events);
        if let Some(name) = self.account.new_name.clone() {
            self.send(Request::Rename(name));
        }
        self.resume();
    }

    pub(super) fn closed(&mut self, now: Time, why: Refusal) {
        // A match and a tournament go on when the server is back.
        let outlasts_restarts = self.outlasts_restarts
            || self.game().is_some_and(|game| !game.is_over())
            || self.tournament().is_some_and(|it| !it.state.summary.state.is_over());
        match why {
            Refusal::WrongCode if let Some(who) = self.account.before_code.take() => {
                self.reconnect_as(now, who);
                self.events.push_back(Event::CodeRefused);
            }
            Refusal::Stopped if outlasts_restarts => {
                self.disconnected(now, say!(server_has_stopped).to_owned());
            }
            Refusal::ServerPassword if !self.account.trusts_key() => self.ask_about_key(),
            Refusal::ServerPassword | Refusal::WrongServerPassword => {
                self.fail(why.to_string());
                self.events.push_back(Event::PasswordNeeded);
            }
            _ if why.is_passing() => self.disconnected(now, why.to_string()),
            _ => self.fail(why.to_string()),
        }
        self.refusal = Some(why);
    }

    /// Answers [`Event::KeyChanged`] with yes.
    pub fn accept_key(&mut self, now: Time) {
        self.account.trust_key();
        self.retry(now);
    }

    /// Connects again with it.
    pub fn set_password(&mut self, now: Time, password: Line) {
        self.account.login.password = Some(password);
        self.retry(now);
    }

    /// Connects again with it.
    pub fn set_host_key(&mut self, now: Time, key: Token) {
        self.account.login.host_key = Some(key);
        self.retry(now);
    }

    /// Connects again as someone else, in the same place.
    pub fn reconnect_as(&mut self, now: Time, who: Who) {
        self.account.change_to(who);
        self.retry(now);
    }

    /// Leaves the room, and connects again as another of this device's players.
    pub fn switch_player(&mut self, now: Time, name: Name) {
        if self.join_request().is_some() {
            self.request(Request::Leave);
        }
        self.attendance.forget_sign_up();
        self.reconnect_as(now, Who::Person(name));
    }

    /// The same for a player from another device. If the code is wrong, it connects as before.
    pub fn enter_code(&mut self, now: Time, code: NameCode) {
        let before = self.account.before_code.take().unwrap_or_else(|| self.who().clone());
        self.switch_player(now, code.name);
        (self.account.login.code, self.account.before_code) = (Some(code.token), Some(before));
    }

    /// Gives the player another name, now or after the next welcome.
    pub fn rename(&mut self, name: Name) {
        self.account.new_name = Some(name.clone());
        self.send(Request::Rename(name));
    }

    /// Whether a code has been given that the server has yet to take or refuse.
    pub fn is_trying_code(&self) -> bool {
        self.account.login.code.is_some()
    }

    /// Whom the next hello is from.
    pub fn who(&self) -> &Who {
        &self.account.login.who
    }

    /// What the server calls the person, or until it has said so what they ask for.
    pub fn name(&self) -> Option<&Name> {
        match self.identity() {
            Some(identity) if self.is_ready() => identity.name.as_ref(),
            _ => self.who().name(),
        }
    }

    pub fn identity(&self) -> Option<&Identity> {
        Some(&self.welcome()?.identity)
    }

    /// The last one, kept up to date.
    pub fn welcome(&self) -> Option<&Welcome> {
        self.account.welcome.as_ref()
    }

    pub fn greeting(&self) -> Option<&str> {
        self.welcome()?.greeting.as_deref()
    }

    /// The last server to answer.
    pub fn server(&self) -> Option<&(ServerKey, ServerInfo)> {
        self.account.server.as_ref()
    }

    /// What takes the person's name to another device, if they own it.
    pub fn name_code(&self) -> Option<NameCode> {
        self.account.name_code()
    }

    /// The server's, if it has one.
    pub fn password(&self) -> Option<&Line> {
        self.account.password()
    }

    /// If the server has taken it.
    pub fn host_key(&self) -> Option<Token> {
        self.account.host_key()
    }

    pub fn is_host(&self) -> bool {
        self.welcome().is_some_and(|welcome| welcome.is_host)
    }

    /// Why the server closed the last connection, if it did.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }
}
