//! What the command line gives for getting into a server.

use minoduel_session::Login;
use minoduel_shared::protocol::{Line, Token, Who};

#[derive(Clone, Default)]
pub struct Access {
    pub password: Option<Line>,
    pub host_key: Option<Token>,
    pub accepts_new_key: bool,
}

impl Access {
    pub fn login(&self, who: Who) -> Login {
        let Self { password, host_key, accepts_new_key } = self.clone();
        Login { password, host_key, accepts_new_key, ..Login::new(who) }
    }
}
