//! Accepts connections, and serves HTTP on each until it becomes a WebSocket.

use std::{io::ErrorKind, sync::Arc, time::Duration};

use axum::Router;
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use minoduel_platform::clock;
use minoduel_shared::Time;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};
use tracing::{debug, warn};

use super::connection_limiter::{ConnectionLimiter, Permit};
use crate::{refusal::Refusal, state::ServerState};

/// The longest that a connection may stay plain HTTP.
const HTTP_LIFETIME: Duration = Duration::from_secs(30);
const MAX_HEADER_BYTES: usize = 16 * 1024;
/// Frames that the kernel holds cannot be swapped for a snapshot, so it is given few.
const SEND_BUFFER_BYTES: usize = 16 * 1024;
/// How long to leave new connections waiting when there is no descriptor for them.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// Connections being told that there is no room. Any more are just closed.
const MAX_REJECTING: usize = 64;

/// What a request knows of its connection.
#[derive(Debug)]
pub struct ClientInfo {
    pub permit: Permit,
    pub hello_by: Time,
}

pub async fn accept(listener: TcpListener, server: Arc<ServerState>, router: Router) {
    let (settings, hello_timeout) = (&server.settings, server.settings.timing.hello_timeout);
    let open = server.metrics.connections.clone();
    let limiter = ConnectionLimiter::new(settings.max_connections, settings.max_per_address, open);
    let rejecting = Arc::new(Semaphore::new(MAX_REJECTING));
    let mut paused = false;
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                if !std::mem::replace(&mut paused, true) {
                    warn!("not accepting connections for now: {error}");
                }
                tokio::time::sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        paused = false;
        match limiter.admit(from.ip()) {
            Ok(permit) => {
                let client = ClientInfo { permit, hello_by: clock::now() + hello_timeout };
                tokio::spawn(serve(stream, Arc::new(client), router.clone(), hello_timeout));
            }
            Err(refusal) => {
                debug!("{from}: {refusal}");
                server.metrics.refusals.get_or_create(&[("code", refusal.code())]).inc();
                if let Ok(turn) = rejecting.clone().try_acquire_owned() {
                    let told = timeout(Duration::from_secs(1), reject(stream, refusal));
                    tokio::spawn(async move { drop((told.await, turn)) });
                }
            }
        }
    }
}

async fn serve(
    stream: TcpStream,
    client: Arc<ClientInfo>,
    router: Router,
    hello_timeout: Duration,
) {
    let socket = socket2::SockRef::from(&stream);
    if let Err(error) =
        socket.set_tcp_nodelay(true).and(socket.set_send_buffer_size(SEND_BUFFER_BYTES))
    {
        return debug!("{}: {error}", client.permit.address);
    }
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(client.clone());
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(hello_timeout).max_buf_size(MAX_HEADER_BYTES);
    let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    // How a plain HTTP connection ends is of no interest.
    let _ = timeout(HTTP_LIFETIME, connection).await;
}

async fn reject(mut stream: TcpStream, refusal: Refusal) -> std::io::Result<()> {
    let body = format!("{refusal}\n");
    let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: text/plain";
    let response = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    stream.write_all(response.as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and the answer might be lost.
    while stream.read(&mut [0; 512]).await? > 0 {}
    Ok(())
}
