//! A WebSocket's first frames, which make it private.

use futures::{SinkExt, StreamExt};
use minoduel_platform::clock;
use minoduel_shared::protocol::{Refusal, channel::Channel};
use tokio_tungstenite::tungstenite::Message;

use super::limits::{Disconnect, SocketLimits, Stream, payload};
use crate::state::ServerState;

pub(super) async fn shake_hands(
    server: &ServerState,
    stream: &mut Stream,
    limits: &mut SocketLimits,
) -> Result<Channel, Disconnect> {
    loop {
        let frame = tokio::select! {
            biased;
            frame = stream.next() => frame.ok_or(Disconnect::Gone)??,
            () = clock::until(Some(limits.deadline())) => {
                limits.check(clock::now(), &server.pulse)?;
                continue;
            }
        };
        limits.count(clock::now(), frame.len())?;
        if let Some(bytes) = payload(frame)? {
            let (key, info) = server.introduction();
            let (channel, answer) = key.accept(&bytes, &info).map_err(Refusal::malformed)?;
            // If the client takes nothing, this must not wait. The connection's own task flushes it.
            stream.feed(Message::Binary(answer.into())).await?;
            return Ok(channel);
        }
    }
}
