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
use minoduel_shared::protocol::{
    ExportRequest, ExportSubject, FileFormat, MatchFilter, MatchRow, Name, Refusal, RoomSummary,
    StoreFault,
};
use minoduel_words::Language;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ClientInfo;
use crate::{identity::SecretHash, records::Records, state::ServerState, store::Viewer};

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

fn refused(refusal: Refusal) -> (StatusCode, Json<Value>) {
    let is_fault = matches!(refusal, Refusal::Store(_) | Refusal::TournamentFault);
    error(if is_fault { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::NOT_FOUND }, refusal)
}

fn name(text: &str) -> ApiResult<Name> {
    text.parse().map_err(|why| error(StatusCode::NOT_FOUND, why))
}

fn records<'a>(server: &'a ServerState, client: &ClientInfo) -> Records<'a> {
    Records { server, from: client.origin.address, viewer: Viewer::Anyone }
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
        let own = server.store.api_key(client.origin.address).await.map_err(refused)?;
        if given != Ok(own.into()) {
            return Err(refuse("that is not this server's API key"));
        }
    }
    Ok(next.run(request).await)
}

pub(super) async fn tournaments(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Query(paging): Query<Paging>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    if let Some(text) = &query.name {
        return export(
            records(&server, &client),
            ExportSubject::Tournament(Some(name(text)?)),
            query,
        )
        .await;
    }
    let all = server.tournaments.feed.listed_for(None);
    let page = all.iter().skip(paging.offset as usize).take(paging.limit() as usize);
    let page: Vec<_> = page.map(|posting| &posting.summary).collect();
    let list = json!({ "offset": paging.offset, "total": all.len(), "tournaments": page });
    Ok(Json(list).into_response())
}

#[derive(Deserialize)]
pub(super) struct ExportQuery {
    #[serde(default)]
    format: FileFormat,
    language: Option<String>,
    /// Browsers and curl take a name such as `..` out of a path, however it is escaped.
    name: Option<String>,
}

pub(super) async fn tournament(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Path(text): Path<String>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    export(records(&server, &client), ExportSubject::Tournament(Some(name(&text)?)), query).await
}

pub(super) async fn seasons(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Query(paging): Query<Paging>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    if let Some(text) = &query.name {
        return export(records(&server, &client), ExportSubject::Season(Some(name(text)?)), query)
            .await;
    }
    let list = server
        .tournaments
        .in_turn(move |all| all.registry.lock().season_list(paging.offset, Some(paging.limit())));
    let page = list.await.map_err(refused)?;
    Ok(Json(json!({ "offset": page.offset, "total": page.total, "seasons": page.rows }))
        .into_response())
}

pub(super) async fn season(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Path(text): Path<String>,
    Query(query): Query<ExportQuery>,
) -> ApiResult<Response> {
    export(records(&server, &client), ExportSubject::Season(Some(name(&text)?)), query).await
}

async fn export(
    records: Records<'_>,
    subject: ExportSubject,
    query: ExportQuery,
) -> ApiResult<Response> {
    let language = query.language.as_deref().map_or(Ok(Language::ENGLISH), str::parse);
    let language = language.map_err(|why| error(StatusCode::BAD_REQUEST, why))?;
    let request =
        ExportRequest { subject, format: query.format, language: Name::lossy(language.code()) };
    let file = records.export(clock::now(), request).await.map_err(refused)?;
    let kind = match query.format {
        FileFormat::Json => "application/json",
        FileFormat::Csv => "text/csv; charset=utf-8",
        FileFormat::Html => "text/html; charset=utf-8",
        FileFormat::Svg => "image/svg+xml",
        FileFormat::Text => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // It has users' names, and is on the origin whose storage has their tokens.
        (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'; style-src 'unsafe-inline'"),
    ];
    Ok((headers, file.bytes).into_response())
}

pub(super) async fn player(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Path(text): Path<String>,
) -> ApiResult<Json<Value>> {
    Ok(Json(records(&server, &client).profile(name(&text)?).await.map_err(refused)?.to_json()))
}

#[derive(Deserialize)]
pub(super) struct PlayerQuery {
    name: String,
}

pub(super) async fn player_by_query(
    server: State<Arc<ServerState>>,
    client: Extension<ClientInfo>,
    Query(query): Query<PlayerQuery>,
) -> ApiResult<Json<Value>> {
    player(server, client, Path(query.name)).await
}

#[derive(Deserialize)]
pub(super) struct MatchQuery {
    player: Option<String>,
    against: Option<String>,
    tournament: Option<String>,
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
        .leaderboard(client.origin.address, clock::unix_seconds(), paging.offset, paging.limit())
        .await
        .map_err(refused)?;
    let players: Vec<_> = (u64::from(page.offset) + 1..)
        .zip(&page.rows)
        .map(|(rank, row)| row.to_json(rank))
        .collect();
    Ok(Json(json!({ "offset": page.offset, "total": page.total, "players": players })))
}

pub(super) async fn matches(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Query(paging): Query<Paging>,
    Query(query): Query<MatchQuery>,
) -> ApiResult<Json<Value>> {
    let [player, against, tournament] = [query.player, query.against, query.tournament]
        .map(|text| text.as_deref().map(name).transpose());
    let filter = MatchFilter { player: player?, against: against?, tournament: tournament? };
    let page = records(&server, &client)
        .history(clock::now(), filter, paging.offset, paging.limit(), u32::MAX)
        .await
        .map_err(refused)?;
    let matches: Vec<_> = page.rows.iter().map(MatchRow::to_json).collect();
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
    let (first, total) = read(0).await.map_err(refused)?.ok_or_else(missing)?;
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
