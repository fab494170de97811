//! The server's password and its host's key.

use std::sync::{Arc, OnceLock};

use minoduel_shared::{
    Time,
    protocol::{Hello, Line, Refusal, Token},
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    identity::{Address, SecretHash},
    limits::{Guesses, Pass, Passes},
    store::Store,
    versioned,
};

const VERSION: u8 = 1;
const MAX_PASSES: usize = 4096;

/// They are stored, since everyone gives the password again after a restart.
#[derive(Serialize, Deserialize)]
struct StoredPasses {
    version: u8,
    passes: Vec<Pass>,
}

pub struct Access {
    /// Until it is set, nobody is the host.
    pub host_key: OnceLock<Token>,
    password: Option<SecretHash>,
    guesses: Mutex<Guesses<Address>>,
    passes: Mutex<Passes<MAX_PASSES>>,
    store: Arc<Store>,
}

/// Hashes are compared, so the time that it takes tells nothing of the password.
fn hash(password: &Line) -> SecretHash {
    SecretHash::of(&[password.as_bytes()])
}

impl Access {
    pub const KEY: &str = "passes";

    pub fn new(password: Option<&Line>, store: Arc<Store>) -> Self {
        let (guesses, passes) = (Mutex::new(Guesses::new()), Mutex::default());
        Self { host_key: OnceLock::new(), password: password.map(hash), guesses, passes, store }
    }

    pub fn restore(&self, json: &str) -> anyhow::Result<()> {
        let StoredPasses { passes, .. } = match versioned::of_document(json)? {
            VERSION => serde_json::from_str(json)?,
            newer => return Err(versioned::Newer(newer).into()),
        };
        let mut known = self.passes.lock();
        passes.into_iter().for_each(|pass| known.add(pass));
        Ok(())
    }

    pub fn is_host_key(&self, key: Token) -> bool {
        self.host_key.get().is_some_and(|&own| SecretHash::from(own) == key.into())
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    pub fn check_password(&self, now: Time, from: Address, hello: &Hello) -> Result<(), Refusal> {
        let Some(own) = self.password else { return Ok(()) };
        let given = hello.password.as_ref().ok_or(Refusal::ServerPassword)?;
        // The device's token is stored nowhere, so a pass gives no way to try passwords.
        let pass = SecretHash::of(&[&hello.device.0, given.as_bytes()]).short();
        let (is_right, mut known) = (hash(given) == own, self.passes.lock());
        if is_right && known.has(pass) {
            return Ok(());
        }
        self.guesses.lock().count(now, from, is_right)?;
        if !is_right {
            return Err(Refusal::WrongServerPassword);
        }
        known.add(pass);
        let passes = known.0.iter().copied().collect();
        self.store.keep(Self::KEY.to_owned(), Some(&StoredPasses { version: VERSION, passes }));
        Ok(())
    }
}
