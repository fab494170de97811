//! A client's dealings with the store: its name, and the questions that it can ask.

use minoduel_shared::protocol::{ClientMessage, Identity, Name, ReplayChunk, ServerMessage, Token};

use crate::{
    refusal::{Refusal, notice},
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

pub async fn answer(store: &Store, question: ClientMessage) -> Result<ServerMessage, Refusal> {
    match question {
        ClientMessage::ListPlayers { offset } => {
            store.players(offset, PAGE_ROWS).await.map(ServerMessage::Players)
        }
        ClientMessage::ListMatches { offset } => {
            store.matches(offset, PAGE_ROWS).await.map(ServerMessage::Matches)
        }
        ClientMessage::FetchReplay { id, offset } => {
            let (bytes, total) = store.replay(id, offset, CHUNK_BYTES).await.unwrap_or_default();
            Ok(ServerMessage::ReplayChunk(ReplayChunk { id, offset, total, bytes: bytes.into() }))
        }
        _ => Err(Refusal::Unexpected("it is not a question for the store")),
    }
}
