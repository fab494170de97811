//! Who owns which name. There is no sign-up: a name goes to the first token that claims it.

use minoduel_shared::protocol::{Name, Token};
use rusqlite::{OptionalExtension, params};
use sha2::{Digest, Sha256};
use skillratings::glicko2::Glicko2Rating;

use super::Database;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerId(pub(super) i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Owner(PlayerId),
    /// The name is someone else's. This variant of it is nobody's.
    Taken(Name),
    Free,
}

/// A token is 128 random bits, so its hash needs no salt and no slowness.
fn hash(token: Token) -> Vec<u8> {
    Sha256::digest(token.0).to_vec()
}

impl Database {
    pub fn identify(
        &mut self,
        name: &Name,
        token: Option<Token>,
        may_register: bool,
    ) -> rusqlite::Result<Claim> {
        match (self.owner(name)?, token.map(hash)) {
            (Some((id, stored)), Some(offered)) if stored == offered => Ok(Claim::Owner(id)),
            (Some(_), _) => {
                let mut number = 2;
                while self.owner(&name.numbered(number))?.is_some() {
                    number += 1;
                }
                Ok(Claim::Taken(name.numbered(number)))
            }
            (None, Some(offered)) if may_register => {
                let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
                self.connection.execute(
                    "INSERT INTO players (name, owned, token_hash, rating, deviation, volatility) VALUES (?, ?, ?, ?, ?, ?)",
                    params![&**name, name.to_lowercase(), offered, rating, deviation, volatility],
                )?;
                Ok(Claim::Owner(PlayerId(self.connection.last_insert_rowid())))
            }
            (None, _) => Ok(Claim::Free),
        }
    }

    fn owner(&self, name: &Name) -> rusqlite::Result<Option<(PlayerId, Vec<u8>)>> {
        let mut query =
            self.connection.prepare_cached("SELECT id, token_hash FROM players WHERE owned = ?")?;
        query
            .query_row([name.to_lowercase()], |row| Ok((PlayerId(row.get(0)?), row.get(1)?)))
            .optional()
    }

    /// Its matches stay in the history, and its next owner starts with a new rating.
    pub fn free(&self, name: &Name) -> rusqlite::Result<bool> {
        Ok(self
            .connection
            .execute("UPDATE players SET owned = NULL WHERE owned = ?", [name.to_lowercase()])?
            > 0)
    }
}
