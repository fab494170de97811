//! A client's requests that have to wait: for the store, or for the tournaments' turn.

use std::sync::Arc;

use minoduel_platform::clock;
use minoduel_shared::Time;
use minoduel_shared::protocol::{MatchId, ReplayChunk, Sentence, ServerMessage, TournamentRequest};
use tokio::{sync::mpsc, task::AbortHandle};

use super::REQUEST_BURST;
use crate::{
    origin::Address, outbox::Outbox, profile::Profile, refusal::Refusal, state::ServerState,
    store::Store, tournament::Tournaments,
};

/// How far back "tonight" goes.
const NIGHT_SECONDS: u64 = 12 * 60 * 60;
const WINNERS_LISTED: u32 = 20;
const PAGE_ROWS: u32 = 50;
/// Of each battle in a page.
const PLAYERS_LISTED: u32 = 3;
/// Half of what an outbox holds.
const CHUNK_BYTES: u32 = 32 * 1024;

#[derive(Clone, Debug)]
pub enum Query {
    Players {
        offset: u32,
    },
    Duels {
        offset: u32,
    },
    History {
        offset: u32,
    },
    Replay {
        id: MatchId,
        offset: u32,
    },
    Wins,
    Tournament(Box<(Profile, TournamentRequest)>),
    /// An answer that is ready, but for what it tells of being stored.
    Stored(Box<ServerMessage>),
}

impl Query {
    pub async fn answer(
        self,
        now: Time,
        server: &ServerState,
        from: Address,
    ) -> Result<ServerMessage, Refusal> {
        let store = &server.store;
        Ok(match self {
            Self::Wins => {
                let since = clock::unix_seconds().saturating_sub(NIGHT_SECONDS);
                ServerMessage::Wins(store.wins(from, since, WINNERS_LISTED).await?)
            }
            Self::Tournament(asked) => match *asked {
                (who, TournamentRequest::List { offset }) => {
                    server.tournaments.noticeboard.page(&who, offset)
                }
                (who, request) => {
                    let work = move |all: &Tournaments| {
                        let answer =
                            all.registry.lock().request(now, clock::unix_seconds(), &who, request);
                        all.wake();
                        answer
                    };
                    once_stored(store, server.tournaments.in_turn(work).await??).await
                }
            },
            Self::Stored(answer) => once_stored(store, *answer).await,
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

async fn once_stored(store: &Store, answer: ServerMessage) -> ServerMessage {
    match answer {
        ServerMessage::Done(done) if let Err(why) = store.written().await => ServerMessage::Done(
            Sentence::lossy(&format!("{done}, but a restart would undo it: {why}")),
        ),
        answer => answer,
    }
}

/// Answers one connection's queries in turn, while its inputs go on. Dropping it drops those that
/// are left, so nobody can queue up work and hang up.
pub(crate) struct QueryTask {
    queries: mpsc::Sender<Query>,
    task: AbortHandle,
}

impl QueryTask {
    pub fn spawn(server: Arc<ServerState>, from: Address, outbox: Outbox) -> Self {
        let (queries, mut waiting) = mpsc::channel::<Query>(2 * REQUEST_BURST as usize);
        let task = tokio::spawn(async move {
            while let Some(query) = waiting.recv().await {
                match query.answer(clock::now(), &server, from).await {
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
