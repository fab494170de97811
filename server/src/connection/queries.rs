//! A client's requests that only the store can answer.

use std::sync::Arc;

use minoduel_shared::protocol::{MatchId, ReplayChunk, ServerMessage};
use tokio::{sync::mpsc, task::AbortHandle};

use super::REQUEST_BURST;
use crate::{origin::Address, outbox::Outbox, refusal::Refusal, store::Store};

const PAGE_ROWS: u32 = 50;
/// Of each battle in a page.
const PLAYERS_LISTED: u32 = 3;
/// Half of what an outbox holds.
const CHUNK_BYTES: u32 = 32 * 1024;

#[derive(Clone, Copy, Debug)]
pub enum Query {
    Players { offset: u32 },
    Duels { offset: u32 },
    History { offset: u32 },
    Replay { id: MatchId, offset: u32 },
}

impl Query {
    pub async fn answer(self, store: &Store, from: Address) -> Result<ServerMessage, Refusal> {
        Ok(match self {
            Self::Players { offset } => {
                ServerMessage::Players(store.players(from, offset, PAGE_ROWS).await?)
            }
            Self::Duels { offset } => {
                ServerMessage::Matches(store.duels(from, offset, PAGE_ROWS).await?)
            }
            Self::History { offset } => ServerMessage::History(
                store.history(from, offset, PAGE_ROWS, PLAYERS_LISTED).await?,
            ),
            Self::Replay { id, offset } => {
                let (bytes, total) =
                    store.replay(from, id, offset, CHUNK_BYTES).await?.unwrap_or_default();
                ServerMessage::ReplayChunk(ReplayChunk { id, offset, total, bytes: bytes.into() })
            }
        })
    }
}

/// Answers one connection's queries in turn, while its inputs go on. Dropping it drops those that
/// are left, so nobody can queue up work and hang up.
pub(crate) struct QueryTask {
    queries: mpsc::Sender<Query>,
    task: AbortHandle,
}

impl QueryTask {
    pub fn spawn(store: Arc<Store>, from: Address, outbox: Outbox) -> Self {
        let (queries, mut waiting) = mpsc::channel::<Query>(2 * REQUEST_BURST as usize);
        let task = tokio::spawn(async move {
            while let Some(query) = waiting.recv().await {
                match query.answer(&store, from).await {
                    Ok(answer) => outbox.send(&answer),
                    Err(why) => outbox.refuse(&why),
                }
            }
        });
        Self { queries, task: task.abort_handle() }
    }

    pub fn add(&self, query: Query) -> Result<(), Refusal> {
        self.queries.try_send(query).map_err(|_| Refusal::Store("it is too busy".to_owned()))
    }
}

impl Drop for QueryTask {
    fn drop(&mut self) {
        self.task.abort();
    }
}
