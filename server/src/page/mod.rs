//! Serves the browser page. Once loaded, it is a client like any other.

mod about;
mod assets;

use std::sync::Arc;

use axum::{Router, routing::get};
use minoduel_web::{INDEX, MANIFEST, MANIFEST_PATH, SERVICE_WORKER, SERVICE_WORKER_PATH};

use crate::state::ServerState;

pub fn routes(server: Arc<ServerState>) -> Router {
    let file = |asset| get(move |request| assets::unversioned(asset, request));
    Router::new()
        .route("/", file(&INDEX))
        .route(&format!("/{MANIFEST_PATH}"), file(&MANIFEST))
        .route(&format!("/{SERVICE_WORKER_PATH}"), file(&SERVICE_WORKER))
        .route("/page/about", get(about::about))
        .route("/page/{version}/{*path}", get(assets::file))
        .fallback(async || assets::NOT_FOUND)
        .with_state(server)
}
