//! The HTTP routes, apart from the page's.

use std::sync::Arc;

use axum::{Router, extract::State, http::header, response::IntoResponse, routing::get};

use super::{api, upgrade};
use crate::state::ServerState;

pub fn routes(server: Arc<ServerState>) -> Router {
    Router::new()
        .route("/ws", get(upgrade::game))
        .route("/healthz", get(async || "ok\n"))
        .route("/metrics", get(metrics))
        .route("/api/rooms", get(api::rooms))
        .route("/api/leaderboard", get(api::leaderboard))
        .route("/api/matches", get(api::matches))
        .route("/api/matches/{id}/replay", get(api::replay))
        .with_state(server)
}

async fn metrics(State(server): State<Arc<ServerState>>) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], server.metrics.text())
}
