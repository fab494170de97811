//! The `/api` routes. Their JSON objects only ever gain members.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use minoduel_shared::protocol::{MatchRow, PlayerRow};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{refusal::Refusal, state::ServerState};

const MAX_ROWS: u32 = 100;

type ApiResult<T> = Result<T, (StatusCode, Json<Value>)>;

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    offset: u32,
    limit: Option<u32>,
}

impl Paging {
    fn limit(&self) -> u32 {
        self.limit.unwrap_or(50).min(MAX_ROWS)
    }
}

fn unavailable(refusal: Refusal) -> (StatusCode, Json<Value>) {
    (StatusCode::SERVICE_UNAVAILABLE, Json(json!({ "error": refusal.to_string() })))
}

pub(super) async fn rooms(State(server): State<Arc<ServerState>>) -> Json<Value> {
    let list = server.lobby.list(0, usize::MAX);
    Json(json!({ "server": server.welcome.name, "people": list.people, "rooms": list.rooms }))
}

pub(super) async fn leaderboard(
    State(server): State<Arc<ServerState>>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Value>> {
    let page = server.store.players(paging.offset, paging.limit()).await.map_err(unavailable)?;
    let players: Vec<_> = (u64::from(page.offset) + 1..).zip(&page.rows).map(player_json).collect();
    Ok(Json(json!({ "offset": page.offset, "total": page.total, "players": players })))
}

pub(super) async fn matches(
    State(server): State<Arc<ServerState>>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Value>> {
    let page = server.store.matches(paging.offset, paging.limit()).await.map_err(unavailable)?;
    let matches: Vec<_> = page.rows.iter().map(match_json).collect();
    Ok(Json(json!({ "offset": page.offset, "total": page.total, "matches": matches })))
}

pub(super) async fn replay(
    State(server): State<Arc<ServerState>>,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    let missing =
        || (StatusCode::NOT_FOUND, Json(json!({ "error": "no replay is kept for that id" })));
    let id = id.parse().map_err(|_| missing())?;
    let (bytes, _) = server.store.replay(id, 0, i32::MAX as u32).await.ok_or_else(missing)?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{id}.mdr\"")),
    ];
    Ok((headers, bytes).into_response())
}

fn player_json((rank, player): (u64, &PlayerRow)) -> Value {
    json!({
        "rank": rank,
        "name": player.name,
        "rating": player.rating.value,
        "deviation": player.rating.deviation,
        "wins": player.wins,
        "losses": player.losses,
        "draws": player.draws,
    })
}

fn match_json(row: &MatchRow) -> Value {
    json!({
        "id": row.id.to_string(),
        "ended": row.ended,
        "players": row.names,
        "score": row.score,
        "winner": row.verdict.winner.map(|seat| &row.names[seat as usize]),
        "reason": row.verdict.reason,
        "ticks": row.ticks,
        "rules": row.rules,
        "rated": row.rated,
        "replay": row.has_replay,
    })
}
