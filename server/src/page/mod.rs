//! Serves the browser page. Once loaded, it is a client like any other.

mod about;
mod assets;

use std::sync::Arc;

use axum::{Router, routing::get};

use crate::state::ServerState;

pub fn routes(server: Arc<ServerState>) -> Router {
    Router::new()
        .route("/", get(assets::index))
        .route("/page/about", get(about::about))
        .route("/page/{version}/{*path}", get(assets::file))
        .fallback(async || assets::NOT_FOUND)
        .with_state(server)
}
