//! The `/api` routes. Their JSON objects only ever gain members.

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Body,
    extract::{Path, Query, Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use minoduel_platform::clock;
use minoduel_session::name_code::HostKey;
use minoduel_shared::protocol::{MatchRow, Name, PlayerRow, Refusal, RoomSummary, StoreFault};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ClientInfo;
use crate::{identity::SecretHash, state::ServerState, store::Viewer};

const MAX_ROWS: u32 = 100;
/// A download holds no more of its replay in memory than this.
const PART_BYTES: u32 = 64 * 1024;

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

fn error(status: StatusCode, why: impl ToString) -> (StatusCode, Json<Value>) {
    (status, Json(json!({ "error": why.to_string() })))
}

fn unavailable(refusal: Refusal) -> (StatusCode, Json<Value>) {
    error(StatusCode::SERVICE_UNAVAILABLE, refusal)
}

/// The server's password would cross the network as it is, so `/api` has a key that only reads.
pub(super) async fn require_key(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    const ADVICE: &str =
        "send `Authorization: Bearer KEY`, with the key that `minoduel-server api-key` prints";
    if server.access.has_password() {
        let refuse = |cause| error(StatusCode::FORBIDDEN, format!("{cause}; {ADVICE}"));
        let header = request.headers().get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
        let given = header
            .and_then(|it| it.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (_, given) = given.ok_or_else(|| refuse("this server has a password"))?;
        let given = given.parse().map(|HostKey(key)| SecretHash::from(key));
        let own = server.store.api_key(client.origin.address).await.map_err(unavailable)?;
        if given != Ok(own.into()) {
            return Err(refuse("that is not this server's API key"));
        }
    }
    Ok(next.run(request).await)
}

pub(super) async fn tournaments(
    State(server): State<Arc<ServerState>>,
    Query(paging): Query<Paging>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    if let Some(name) = &query.name {
        return export(&server, name, query.format).await;
    }
    let all = server.tournaments.feed.listed_for(None);
    let page = all.iter().skip(paging.offset as usize).take(paging.limit() as usize);
    let page: Vec<_> = page.map(|posting| &posting.summary).collect();
    let list = json!({ "offset": paging.offset, "total": all.len(), "tournaments": page });
    Ok(Json(list).into_response())
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum FileFormat {
    #[default]
    Json,
    Csv,
}

#[derive(Deserialize)]
pub(super) struct ExportQuery {
    #[serde(default)]
    format: FileFormat,
    /// Browsers and curl take a name such as `..` out of a path, however it is escaped.
    name: Option<String>,
}

pub(super) async fn tournament(
    State(server): State<Arc<ServerState>>,
    Path(name): Path<String>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    export(&server, &name, query.format).await
}

async fn export(server: &ServerState, name: &str, format: FileFormat) -> ApiResult<Response> {
    let name: Name = name.parse().map_err(|why| error(StatusCode::NOT_FOUND, why))?;
    let is_csv = format == FileFormat::Csv;
    let export = server
        .tournaments
        .in_turn(move |all| all.registry.lock().export(clock::now(), Some(&name), is_csv));
    let file =
        export.await.map_err(unavailable)?.map_err(|why| error(StatusCode::NOT_FOUND, why))?;
    let kind = if is_csv { "text/csv; charset=utf-8" } else { "application/json" };
    Ok(([(header::CONTENT_TYPE, kind), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], file.bytes)
        .into_response())
}

#[derive(Serialize)]
struct Rooms<'a> {
    server: &'a str,
    people: u32,
    rooms: Vec<&'a RoomSummary>,
}

pub(super) async fn rooms(State(server): State<Arc<ServerState>>) -> Result<Response, StatusCode> {
    let list = server.lobby.list(clock::now());
    let build = async || {
        let rooms = list.rooms.iter().map(|room| &**room).collect();
        serde_json::to_vec(&Rooms { server: &server.name, people: list.people, rooms })
            .map(Into::into)
    };
    let json = list.json.get_or_try_init(build).await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json.clone()).into_response())
}

pub(super) async fn leaderboard(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Value>> {
    let page = server
        .store
        .players(client.origin.address, paging.offset, paging.limit())
        .await
        .map_err(unavailable)?;
    let players: Vec<_> = (u64::from(page.offset) + 1..).zip(&page.rows).map(player_json).collect();
    Ok(Json(json!({ "offset": page.offset, "total": page.total, "players": players })))
}

pub(super) async fn matches(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Value>> {
    let page = server
        .store
        .history(client.origin.address, Viewer::Anyone, paging.offset, paging.limit(), u32::MAX)
        .await
        .map_err(unavailable)?;
    let matches: Vec<_> = page.rows.iter().map(match_json).collect();
    Ok(Json(json!({ "offset": page.offset, "total": page.total, "matches": matches })))
}

pub(super) async fn replay(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Path(id): Path<String>,
) -> ApiResult<Response> {
    let missing = || error(StatusCode::NOT_FOUND, "no replay is kept for that id");
    let id = id.parse().map_err(|_| missing())?;
    let read = move |offset| {
        let (store, from) = (server.store.clone(), client.origin.address);
        async move { store.replay(from, id, offset, PART_BYTES).await }
    };
    let (first, total) = read(0).await.map_err(unavailable)?.ok_or_else(missing)?;
    let rest =
        stream::iter((PART_BYTES..total).step_by(PART_BYTES as usize)).then(read).map(|part| {
            Ok::<_, Refusal>(
                part?.ok_or(Refusal::Store(StoreFault::system("the replay has just gone")))?.0,
            )
        });
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_LENGTH, total.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{id}.mdr\"")),
    ];
    Ok((headers, Body::from_stream(stream::iter([Ok(first)]).chain(rest))).into_response())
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

/// A duel's lists are by seat. A battle's have the best first, and it has standings too.
fn match_json(row: &MatchRow) -> Value {
    let result = &row.result;
    let players = || result.players.iter();
    let mut object = json!({
        "id": row.id.to_string(),
        "ended": row.ended,
        "players": players().map(|player| &player.name).collect::<Vec<_>>(),
        "score": players().map(|player| player.score).collect::<Vec<_>>(),
        "winner": result.winner,
        "reason": result.reason,
        "ticks": result.ticks,
        "rules": row.rules,
        "rated": row.rated,
        "replay": row.has_replay,
    });
    if result.is_battle {
        object["standings"] = json!(result.players);
    }
    object
}
