//! The HTTP routes.

use std::sync::Arc;

use axum::{Json, Router, extract::State, http::header, response::IntoResponse, routing::get};
use minoduel_shared::protocol::RoomSummary;
use serde_json::{Value, json};

use super::upgrade;
use crate::hub::Hub;

pub(super) fn router(hub: Arc<Hub>) -> Router {
    Router::new()
        .route("/ws", get(upgrade::websocket))
        .route("/healthz", get(async || "ok\n"))
        .route("/metrics", get(metrics))
        .route("/api/rooms", get(rooms))
        .with_state(hub)
}

async fn metrics(State(hub): State<Arc<Hub>>) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], hub.metrics.text())
}

async fn rooms(State(hub): State<Arc<Hub>>) -> Json<Value> {
    let list = hub.lobby.list(0, usize::MAX);
    let rooms: Vec<_> = list.rooms.iter().map(room_json).collect();
    Json(json!({ "server": hub.welcome.name, "people": list.people, "rooms": rooms }))
}

/// A room as `/api/rooms` and `minoduel rooms --json` give it. Fields are only ever added.
pub fn room_json(room: &RoomSummary) -> Value {
    json!({
        "name": room.name,
        "players": room.players,
        "playing": room.playing,
        "queue": room.queue,
        "spectators": room.spectators,
        "rules": room.rules,
        "first_to": room.first_to,
        "locked": room.locked,
    })
}
