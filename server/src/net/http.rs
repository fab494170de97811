//! The HTTP routes, apart from the page's.

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    middleware,
    response::IntoResponse,
    routing::get,
};
use minoduel_platform::clock;
use prometheus_client::{encoding::text, registry::Registry};

use super::{api, upgrade};
use crate::state::ServerState;

pub fn routes(server: Arc<ServerState>) -> Router {
    Router::new()
        .route("/api/rooms", get(api::rooms))
        .route("/api/leaderboard", get(api::leaderboard))
        .route("/api/matches", get(api::matches))
        .route("/api/matches/{id}/replay", get(api::replay))
        .route("/api/tournaments", get(api::tournaments))
        .route("/api/tournaments/{name}", get(api::tournament))
        .route("/api/seasons", get(api::seasons))
        .route("/api/seasons/{name}", get(api::season))
        .route("/api/players", get(api::player_by_query))
        .route("/api/players/{name}", get(api::player))
        .route_layer(middleware::from_fn_with_state(server.clone(), api::require_key))
        .route("/ws", get(upgrade::game))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .with_state(server)
}

/// What is over by now is only a warning.
async fn health(State(server): State<Arc<ServerState>>) -> (StatusCode, String) {
    let complaints = server.store.complaints().chain(server.accepting.complaint());
    let complaints: String = complaints.map(|line| line + "\n").collect();
    let incident = server.metrics.recent_incident(clock::now());
    let warning = incident.map_or(String::new(), |line| format!("warning: {line}\n"));
    match complaints.is_empty() {
        true => (StatusCode::OK, format!("ok\n{warning}")),
        false => (StatusCode::SERVICE_UNAVAILABLE, complaints + &warning),
    }
}

async fn metrics(State(server): State<Arc<ServerState>>) -> impl IntoResponse {
    let (mut all, mut body) = (Registry::with_prefix("minoduel"), String::new());
    server.metrics.register(&mut all);
    server.store.register_metrics(&mut all);
    all.register("accept_failures", "Times it could not accept", server.accepting.failures.clone());
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let encoded = text::encode(&mut body, &all).or(Err(StatusCode::INTERNAL_SERVER_ERROR));
    encoded.map(|()| ([(header::CONTENT_TYPE, format)], body))
}
