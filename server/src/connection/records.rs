//! A client's dealings with the store: its name, and its queries.

use std::sync::Arc;

use minoduel_shared::protocol::{Identity, MatchId, Name, ReplayChunk, ServerMessage, Token};

use crate::{
    outbox::Outbox,
    refusal::{Refusal, notice},
    state::ServerState,
    store::{Claim, PlayerId, Store},
};

const PAGE_ROWS: u32 = 50;
/// Half of what an outbox holds.
const CHUNK_BYTES: u32 = 32 * 1024;

/// Settles what a client that said hello as `name` is called, and whether it is a known player.
/// Someone who makes no `claim` and whose name is free has nothing to be told.
pub async fn identify(
    store: &Store,
    name: &Name,
    claim: Option<Token>,
) -> (Option<Identity>, Option<PlayerId>) {
    let guest = |name, why| (Some(Identity { name, guest: Some(why) }), None);
    match store.identify(name.clone(), claim).await {
        Ok(Claim::Owner(player)) => {
            (Some(Identity { name: name.clone(), guest: None }), Some(player))
        }
        Ok(Claim::Taken(variant)) => {
            let why = format!(
                "someone else owns the name {name} here, so you are {variant}, a guest, and unrated; choose another name, or ask the host to free it"
            );
            guest(variant, notice("name_taken", &why))
        }
        _ if claim.is_none() => (None, None),
        Ok(Claim::Free) => guest(
            name.clone(),
            notice(
                "guest",
                "too many new names at once, so you are a guest, and unrated; connect again later",
            ),
        ),
        Err(refusal) => guest(name.clone(), refusal.notice()),
    }
}

/// A client's request that only the store can answer.
#[derive(Clone, Copy, Debug)]
pub enum Query {
    Players { offset: u32 },
    Matches { offset: u32 },
    Replay { id: MatchId, offset: u32 },
}

impl Query {
    /// Answers it in a task of its own.
    pub(crate) fn spawn(self, server: Arc<ServerState>, outbox: Outbox) {
        tokio::spawn(async move {
            match self.answer(&server.store).await {
                Ok(answer) => outbox.send(&answer),
                Err(why) => outbox.refuse(&why),
            }
        });
    }

    async fn answer(self, store: &Store) -> Result<ServerMessage, Refusal> {
        Ok(match self {
            Self::Players { offset } => {
                ServerMessage::Players(store.players(offset, PAGE_ROWS).await?)
            }
            Self::Matches { offset } => {
                ServerMessage::Matches(store.matches(offset, PAGE_ROWS).await?)
            }
            Self::Replay { id, offset } => {
                let (bytes, total) =
                    store.replay(id, offset, CHUNK_BYTES).await.unwrap_or_default();
                ServerMessage::ReplayChunk(ReplayChunk { id, offset, total, bytes: bytes.into() })
            }
        })
    }
}
