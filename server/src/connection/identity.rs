//! Settles what a client is called, and whether it is a known player.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{Identity, ServerMessage},
};

use super::Connection;
use crate::{
    refusal::{Refusal, notice},
    store::Claim,
};

/// How long someone who has a place waits for the store. The place is theirs whatever it says.
const RETURN_TIMEOUT: Duration = Duration::from_millis(100);
/// A new name beyond its address's limit is given all the same, since it may be a newcomer's. But it
/// is kept only if its connection lasts this long.
pub(super) const TRIAL_TIME: Duration = Duration::from_secs(60);

impl Connection {
    /// An error ends the connection.
    pub(super) async fn identify(&mut self, now: Time) -> Result<(), Refusal> {
        self.settle_name(now).await;
        self.check_profile(now)
    }

    async fn settle_name(&mut self, now: Time) {
        let (server, client) = (&self.server, &mut self.finder.client);
        let (address, asked) = (client.origin.address, client.hello.name.clone());
        let answer = server.store.identify(address, &asked, self.claim);
        let answer = match server.lobby.holds_place(client.token) {
            true => tokio::time::timeout(RETURN_TIMEOUT, answer).await,
            false => Ok(answer.await),
        };
        let Ok(answer) = answer else { return };
        (self.is_identified, self.is_name_settled) = (true, answer.is_ok());
        if let Ok(Claim::NewOwner(player)) = answer
            && !server.new_names.lock().of(now, address).spend(now)
        {
            self.on_trial = Some((player, now + TRIAL_TIME));
        }
        let identity = match answer {
            Ok(Claim::Owner(player) | Claim::NewOwner(player)) => {
                client.player = Some(player);
                Identity { name: asked, guest: None }
            }
            Ok(Claim::Taken(name)) => {
                let why = format!(
                    "someone else owns the name {asked} here, so you are {name}, a guest, and unrated; choose another name, or ask the host to free it"
                );
                Identity { name, guest: Some(notice("name_taken", &why)) }
            }
            Err(refusal) if self.claim.is_some() => {
                Identity { name: asked, guest: Some(refusal.notice()) }
            }
            // Someone who makes no claim to a name that is not taken has nothing to be told.
            Ok(Claim::Free) | Err(_) => return,
        };
        client.hello.name = identity.name.clone();
        client.outbox.send(&ServerMessage::Identity(identity));
    }
}
