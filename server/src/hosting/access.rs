//! The server's password and its host's key.

use std::sync::OnceLock;

use minoduel_shared::{
    Time,
    protocol::{Line, Token},
};
use parking_lot::Mutex;

use crate::{
    origin::Address,
    rate_limiter::KeyedLimiter,
    refusal::Refusal,
    secret::{GUESS_BURST, GUESSES_PER_SECOND, SecretHash},
};

pub struct Access {
    /// Until it is set, nobody is the host.
    pub host_key: OnceLock<Token>,
    password: Option<SecretHash>,
    guesses: Mutex<KeyedLimiter<Address>>,
}

impl Access {
    pub fn new(password: Option<&Line>) -> Self {
        let guesses = Mutex::new(KeyedLimiter::new(GUESSES_PER_SECOND, GUESS_BURST));
        Self { host_key: OnceLock::new(), password: password.map(Into::into), guesses }
    }

    /// Hashes are compared, so the time that it takes tells nothing of the key.
    pub fn is_host_key(&self, key: Token) -> bool {
        self.host_key.get().is_some_and(|&own| SecretHash::from(own) == key.into())
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    pub fn is_password(&self, given: &Line) -> bool {
        self.password == Some(given.into())
    }

    pub fn check_password(
        &self,
        now: Time,
        from: Address,
        given: Option<&Line>,
    ) -> Result<(), Refusal> {
        match given {
            _ if !self.has_password() => Ok(()),
            None => Err(Refusal::ServerPassword),
            Some(given) => {
                let is_right = self.is_password(given);
                match self.guesses.lock().of(now, from).allows_guess(now, is_right) {
                    true => is_right.then_some(()).ok_or(Refusal::WrongServerPassword),
                    false => Err(Refusal::TooManyGuesses(GUESSES_PER_SECOND)),
                }
            }
        }
    }
}
