//! Who a client is on its server: what it says in a hello, to which key, and whom it is taken for.

use std::collections::VecDeque;

use minoduel_shared::protocol::{
    Hello, Identity, Line, Name, ServerInfo, ServerKey, Token, Welcome, Who,
};

use super::{Accepted, Event, Login, Secrets, SecretsQuery};
use crate::name_code::NameCode;

#[derive(Debug)]
pub(super) struct Account {
    pub login: Login,
    /// Whether its secrets go to any key, and nothing is stored.
    is_fixed: bool,
    /// The last to answer.
    pub server: Option<(ServerKey, ServerInfo)>,
    /// What is stored for that server and for `login.who`.
    secrets: Option<Secrets>,
    /// The key that the login's secrets are meant for.
    trusted_key: Option<ServerKey>,
    pub welcome: Option<Welcome>,
    /// A rename that the server has yet to grant or refuse.
    pub new_name: Option<Name>,
    /// Whom to go back to if the login's code is wrong.
    pub before_code: Option<Who>,
    /// The last that was given to be stored.
    accepted: Option<Accepted>,
}

impl Account {
    pub fn new(login: Login) -> Self {
        Self {
            login,
            is_fixed: false,
            server: None,
            secrets: None,
            trusted_key: None,
            welcome: None,
            new_name: None,
            before_code: None,
            accepted: None,
        }
    }

    pub fn fixed(Hello { who, token, device, client, code, password, host_key }: Hello) -> Self {
        Self {
            is_fixed: true,
            secrets: Some(Secrets { device, client, ..Secrets::new(token) }),
            ..Self::new(Login { who, password, host_key, code, accepts_new_key: false })
        }
    }

    pub fn change_to(&mut self, who: Who) {
        (self.login.who, self.login.code) = (who, None);
        (self.new_name, self.before_code) = (None, None);
        self.forget_secrets();
    }

    pub fn server_answered(&mut self, key: ServerKey, info: ServerInfo) {
        if self.key() != Some(key) {
            self.forget_secrets();
        }
        self.server = Some((key, info));
    }

    fn forget_secrets(&mut self) {
        if !self.is_fixed {
            self.secrets = None;
        }
    }

    fn key(&self) -> Option<ServerKey> {
        Some(self.server.as_ref()?.0)
    }

    /// What has to be answered before a hello.
    pub fn query(&self) -> Option<SecretsQuery> {
        let (Some((key, info)), None) = (&self.server, &self.secrets) else { return None };
        let owner = match (&self.login.who, self.login.code) {
            (Who::Person(name), None) => Some(name.clone()),
            _ => None,
        };
        Some(SecretsQuery { key: *key, id: info.id, owner })
    }

    pub fn set_secrets(&mut self, mut secrets: Secrets) {
        match &self.login.who {
            Who::Person(name) if secrets.unsaved.is_none() => {
                if secrets.former_name.is_some() && self.new_name.is_none() {
                    self.new_name = Some(name.clone());
                }
            }
            _ => secrets.token = secrets.client,
        }
        self.secrets = Some(secrets);
    }

    pub fn trust_key(&mut self) {
        self.trusted_key = self.key();
    }

    /// Whether passwords may go to the server that has answered. To have been let in by it is no
    /// reason: an impostor would do that first, and ask for a password afterwards.
    pub fn trusts_key(&self) -> bool {
        self.trusted_key == self.key()
    }

    /// `None` if a secret would go to a key that it was not meant for.
    pub fn hello(&mut self, has_room_password: bool) -> Option<Hello> {
        let (key, secrets, login) = (self.key()?, self.secrets.as_ref()?, &mut self.login);
        let has_changed = self.trusted_key.map_or(secrets.is_new_key, |trusted| trusted != key);
        let has_secret = login.password.is_some() || login.host_key.or(login.code).is_some();
        if std::mem::take(&mut login.accepts_new_key) || self.is_fixed || !has_changed {
            self.trusted_key = Some(key);
        } else if has_secret || has_room_password {
            return None;
        }
        Some(Hello {
            who: match &login.who {
                Who::Person(name) if secrets.unsaved.is_some() => Who::Guest(name.clone()),
                who => who.clone(),
            },
            token: secrets.token,
            device: secrets.device,
            client: secrets.client,
            code: login.code,
            password: login.password.as_ref().or(secrets.password.as_ref()).cloned(),
            host_key: login.host_key.or(secrets.host_key),
        })
    }

    pub fn welcomed(&mut self, welcome: Welcome, events: &mut VecDeque<Event>) {
        if let Some(secrets) = &mut self.secrets {
            secrets.token = welcome.token;
            if !welcome.is_host && self.login.host_key.take().or(secrets.host_key).is_some() {
                events.push_back(Event::WrongHostKey);
            }
        }
        let (identity, has_given_code) = (welcome.identity.clone(), self.login.code.is_some());
        if has_given_code && let Some(name) = &identity.name {
            self.login.who = Who::Person(name.clone());
        }
        (self.welcome, self.login.code, self.before_code) = (Some(welcome), None, None);
        self.identified(identity, events);
        if has_given_code {
            events.push_back(Event::CodeAccepted);
        }
    }

    pub fn identified(&mut self, identity: Identity, events: &mut VecDeque<Event>) {
        let Some(welcome) = &mut self.welcome else { return };
        let is_granted = identity.owns_name && identity.name == self.new_name;
        welcome.identity = identity;
        events.push_back(Event::Identified);
        if is_granted {
            self.rename_answered(true, events);
        } else {
            self.follow_name(None, events);
        }
    }

    pub fn rename_answered(&mut self, is_granted: bool, events: &mut VecDeque<Event>) {
        let (Some(name), Some(secrets)) = (self.new_name.take(), &mut self.secrets) else { return };
        let mut former_name = None;
        if is_granted
            && let Who::Person(own) | Who::Guest(own) | Who::Bot(own) = &mut self.login.who
        {
            let asked_before = std::mem::replace(own, name.clone());
            former_name = Some(secrets.former_name.take().unwrap_or(asked_before));
            events.push_back(Event::Renamed(name));
        }
        self.follow_name(former_name, events);
    }

    /// Goes by the name that the player owns from now on, and has its token stored.
    fn follow_name(&mut self, former_name: Option<Name>, events: &mut VecDeque<Event>) {
        let player = self.name_code();
        if let (Some(NameCode { name, .. }), None) = (&player, &self.new_name) {
            if self.login.who.name() != Some(name) {
                events.push_back(Event::KnownAs(name.clone()));
            }
            self.login.who = Who::Person(name.clone());
        }
        let (&Some((key, ServerInfo { id: Some(_), .. })), false) = (&self.server, self.is_fixed)
        else {
            return;
        };
        let (password, host_key) = (self.password().cloned(), self.host_key());
        let is_trusted = self.trusts_key();
        let accepted = Accepted { key, is_trusted, player, former_name, password, host_key };
        let is_news = self.accepted.as_ref() != Some(&accepted);
        self.accepted = Some(Accepted { former_name: None, ..accepted.clone() });
        if is_news {
            events.push_back(Event::SecretsAccepted(Box::new(accepted)));
        }
    }

    pub fn name_code(&self) -> Option<NameCode> {
        match self.welcome.as_ref()? {
            Welcome {
                identity: Identity { name: Some(name), owns_name: true, .. }, token, ..
            } => Some(NameCode { name: name.clone(), token: *token }),
            _ => None,
        }
    }

    pub fn password(&self) -> Option<&Line> {
        if !self.server.as_ref()?.1.has_password {
            return None;
        }
        let told = self.welcome.as_ref().and_then(|welcome| welcome.password.as_ref());
        told.or(self.login.password.as_ref()).or(self.secrets.as_ref()?.password.as_ref())
    }

    pub fn host_key(&self) -> Option<Token> {
        if !self.welcome.as_ref()?.is_host {
            return None;
        }
        self.login.host_key.or(self.secrets.as_ref()?.host_key)
    }
}
