//! What a server asks of its store about players.

use minoduel_platform::clock;
use minoduel_shared::protocol::{Name, PlayerId, Refusal, StoreFault};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Found, Owner, Store, batch::Change, players, queue::Request};
use crate::identity::{Address, SecretHash};

const RECOVERY_SECONDS: u64 = 24 * 60 * 60;

impl Store {
    /// `asked` is the name that the token's holder has come under.
    pub async fn find_player(
        &self,
        from: Address,
        token: SecretHash,
        asked: &Name,
    ) -> Result<Found, Refusal> {
        let asked = asked.clone();
        self.look_up(from, move |database| players::find(database, token, &asked)).await
    }

    pub async fn owner_of(&self, from: Address, name: &Name) -> Result<Option<Owner>, Refusal> {
        let name = name.clone();
        self.look_up(from, move |database| players::owner_of(database, &name)).await
    }

    /// Gives a player their first name, or another. Returns false if it is someone else's.
    pub async fn take_name(
        &self,
        player: PlayerId,
        token: SecretHash,
        name: &Name,
    ) -> Result<bool, Refusal> {
        let name = name.clone();
        self.request(move |database| players::take_name(database, player, token, &name)).await
    }

    /// Notes an owner's device and address if they are new, without waiting for that to be written.
    pub async fn note_visit(&self, player: PlayerId, device: SecretHash, from: Address) {
        let is_known = move |database: &_| players::knows_visit(database, player, device, from);
        if self.look_up(from, is_known).await == Ok(false) {
            self.change([Change::Visit { player, device, address: from }]);
        }
    }

    pub async fn set_recovery(&self, player: PlayerId, code: SecretHash) -> Result<(), Refusal> {
        let until = clock::unix_seconds() + RECOVERY_SECONDS;
        self.request(move |database| players::set_recovery(database, player, code, until))
            .await
            .map(drop)
    }

    /// The player whose recovery code this is.
    pub async fn player_to_recover(
        &self,
        from: Address,
        code: SecretHash,
    ) -> Result<Option<PlayerId>, Refusal> {
        let find =
            move |database: &_| players::with_recovery(database, code, clock::unix_seconds());
        self.look_up(from, find).await
    }

    /// Uses the code up, and has `token` prove its player from now on. Returns false if someone was quicker.
    pub async fn recover(&self, code: SecretHash, token: SecretHash) -> Result<bool, Refusal> {
        self.request(move |database| players::recover(database, code, token)).await
    }

    /// Frees a player's name, unless they have played a rated match.
    pub fn forget(&self, player: PlayerId) {
        self.change([Change::Forget(player)]);
    }

    /// Makes a change that the database has to agree to. One that is not answered in time is not made.
    pub(super) async fn request(
        &self,
        work: impl Fn(&Connection) -> rusqlite::Result<bool> + Send + 'static,
    ) -> Result<bool, Refusal> {
        self.readers()?;
        let (answer, answered) = oneshot::channel();
        self.queue.add_request(Request { work: Box::new(work), answer });
        self.in_time(async { answered.await.or(Err(StoreFault::Stopping)) })
            .await
            .map_err(Refusal::Store)
    }
}
