//! Accepts connections, and serves HTTP on each until it becomes a WebSocket.

use std::{io::ErrorKind, net::IpAddr, sync::Arc, time::Duration};

use axum::{Router, http::StatusCode, response::IntoResponse};
use futures::future::{Either, ok};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use minoduel_platform::clock;
use minoduel_shared::protocol::Refusal;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};
use tracing::debug;

use super::{
    ClientInfo,
    client_info::{forwarded_for, is_trusted},
    connection_limiter::ConnectionLimiter,
};
use crate::{identity::Origin, state::ServerState};

/// The longest that a connection may stay plain HTTP.
const HTTP_LIFETIME: Duration = Duration::from_secs(30);
const MAX_HEADER_BYTES: usize = 16 * 1024;
/// Frames that the kernel holds cannot be swapped for a snapshot, so it is given few.
const SEND_BUFFER_BYTES: usize = 16 * 1024;
/// How long to leave new connections waiting when there is no descriptor for them.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// Connections being told that there is no room. Any more are just closed.
const MAX_REJECTING: usize = 64;

struct Acceptor {
    server: Arc<ServerState>,
    router: TowerToHyperService<Router>,
    limiter: Arc<ConnectionLimiter>,
}

pub async fn accept(listener: TcpListener, server: Arc<ServerState>, router: Router) {
    let (settings, open) = (&server.settings, server.metrics.connections.clone());
    let limiter = ConnectionLimiter::new(settings.max_connections, settings.max_per_address, open);
    let router = TowerToHyperService::new(router);
    let acceptor = Arc::new(Acceptor { server: server.clone(), router, limiter });
    let rejecting = Arc::new(Semaphore::new(MAX_REJECTING));
    loop {
        let accepted = listener.accept().await;
        if accepted.as_ref().is_err_and(|error| error.kind() == ErrorKind::ConnectionAborted) {
            continue;
        }
        server.accepting.note(clock::now(), accepted.as_ref().err().map(ToString::to_string));
        let Ok((stream, from)) = accepted else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let Ok(to) = stream.local_addr() else { continue };
        match acceptor.admit(from.ip(), to.ip()) {
            Ok(client) => {
                _ = tokio::spawn(serve(acceptor.clone(), stream, client, [from.ip(), to.ip()]))
            }
            Err(refusal) => {
                server.metrics.refused(clock::now(), from.ip().into(), &refusal);
                if let Ok(turn) = rejecting.clone().try_acquire_owned() {
                    let told = timeout(Duration::from_secs(1), reject(stream, refusal));
                    tokio::spawn(async move { drop((told.await, turn)) });
                }
            }
        }
    }
}

impl Acceptor {
    fn admit(&self, from: IpAddr, to: IpAddr) -> Result<ClientInfo, Refusal> {
        let client = ClientInfo {
            origin: Origin::new(from, to),
            hello_by: clock::now() + self.server.settings.timing.hello_timeout,
            permits: (self.limiter.admit()?.into(), None),
        };
        match is_trusted(from, &self.server.settings.trusted_proxies) {
            true => Ok(client),
            false => self.count_address(client),
        }
    }

    fn count_address(&self, mut client: ClientInfo) -> Result<ClientInfo, Refusal> {
        client.permits.1 = Some(self.limiter.admit_from(client.origin.address)?.into());
        Ok(client)
    }
}

async fn serve(
    acceptor: Arc<Acceptor>,
    stream: TcpStream,
    peer: ClientInfo,
    [from, to]: [IpAddr; 2],
) {
    let socket = socket2::SockRef::from(&stream);
    if let Err(error) =
        socket.set_tcp_nodelay(true).and(socket.set_send_buffer_size(SEND_BUFFER_BYTES))
    {
        return debug!("{from}: {error}");
    }
    let hello_timeout = acceptor.server.settings.timing.hello_timeout;
    let service = service_fn(move |mut request: hyper::Request<_>| {
        let ServerState { settings, metrics, access, exposure, people, .. } = &*acceptor.server;
        let sender = forwarded_for(from, request.headers(), &settings.trusted_proxies);
        if !access.has_password() {
            exposure.note(sender, to, people);
        }
        let mut client = Ok(peer.clone());
        if is_trusted(from, &settings.trusted_proxies) {
            let origin = Origin::new(sender, to);
            // A proxy may have kept its connection from an earlier request.
            let hello_by = clock::now() + hello_timeout;
            client = (acceptor.count_address(ClientInfo { origin, hello_by, ..peer.clone() }))
                .inspect_err(|why| metrics.refused(clock::now(), origin.address, why));
        }
        match client {
            Ok(client) => {
                request.extensions_mut().insert(client);
                Either::Left(acceptor.router.call(request))
            }
            Err(why) => Either::Right(ok(
                (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")).into_response()
            )),
        }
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
