//! The browser page. It holds no rule: it sends key events and draws the views that it is sent.
//!
//! Its socket is private. It changes with the page, which comes from the same binary.

mod assets;
mod browser;
mod camera;
mod invitation;
mod requests;
mod socket;
mod view;

use std::sync::Arc;

use axum::{Extension, Router, extract::Request, routing::get};

use self::camera::Cameras;
use crate::{
    net::{self, ClientInfo},
    state::ServerState,
};

pub fn routes(server: Arc<ServerState>) -> Router {
    let cameras = Arc::new(Cameras::default());
    let page_socket = async move |Extension(client): Extension<Arc<ClientInfo>>,
                                  request: Request| {
        net::upgrade(server, client, request, |server, client, stream| {
            socket::serve(server, cameras, client, stream)
        })
    };
    Router::new().route("/page-socket", get(page_socket)).fallback(get(assets::asset))
}
