//! A browser's WebSocket, under the same limits as any other.

use std::{convert::Infallible, sync::Arc};

use futures::{SinkExt, StreamExt};
use minoduel_platform::clock;
use serde_json::json;
use tokio::time::{timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use super::{
    browser::Browser,
    camera::{Cameras, Feed},
    invitation::invitation,
    requests::Request,
};
use crate::{
    net::{CLOSE_TIMEOUT, ClientInfo, Disconnect, SocketLimits, Stream},
    refusal::Refusal,
    room::RoomId,
    state::ServerState,
};

pub async fn serve(
    server: Arc<ServerState>,
    cameras: Arc<Cameras>,
    client: Arc<ClientInfo>,
    mut stream: Stream,
) {
    let mut browser = None;
    let Err(end) = run_connection(&server, &cameras, &client, &mut stream, &mut browser).await;
    if let Some(browser) = browser {
        browser.local.connection.disconnect(clock::now());
    }
    if let Some(why) = end.report(&server, &client) {
        let kind = if why.blames_the_link() { "notice" } else { "closed" };
        let last = json!({ "type": kind, "code": why.code(), "text": why.notice().text });
        // The client may not be listening.
        let _ = timeout(
            CLOSE_TIMEOUT,
            crate::net::close_with(&mut stream, Message::text(last.to_string())),
        )
        .await;
    }
}

async fn run_connection(
    server: &Arc<ServerState>,
    cameras: &Arc<Cameras>,
    client: &ClientInfo,
    stream: &mut Stream,
    browser: &mut Option<Box<Browser>>,
) -> Result<Infallible, Disconnect> {
    let (mut limits, mut feed) =
        (SocketLimits::new(client, &server.settings.timing), None::<(RoomId, Feed)>);
    loop {
        let (now, mut due, mut messages) = (clock::now(), limits.deadline(), Vec::new());
        if let Some(browser) = browser {
            messages.extend(
                browser.poll(now).await?.iter().map(|message| Message::text(message.to_string())),
            );
            let room =
                browser.local.connection.room().filter(|_| browser.local.session.room().is_some());
            if room.map(|room| room.id()) != feed.as_ref().map(|&(id, _)| id) {
                feed = room.map(|room| (room.id(), cameras.feed(server, room)));
            }
            due = due.min(browser.deadline(now));
        }
        send(stream, &limits, messages).await?;

        let listening = browser
            .as_ref()
            .filter(|browser| !browser.is_frozen(now))
            .map(|browser| browser.local.next());
        tokio::select! {
            frame = stream.next() => {
                let now = clock::now();
                limits.count(now)?;
                match (decode(frame.ok_or(Disconnect::Gone)??)?, &mut *browser) {
                    (Some(request), Some(browser)) => browser.request(now, request)?,
                    (Some(Request::Hello { name, token, name_token, url }), None) => {
                        *browser = Some(Box::new(Browser::new(now, server.clone(), &name, token, name_token)));
                        limits.greeted(now);
                        let invitation = invitation(url, client.permit.address, server.settings.listen);
                        send(stream, &limits, [Message::text(invitation.to_string())]).await?;
                    }
                    (Some(_), None) => return Err(Refusal::Unexpected("hello comes first").into()),
                    (None, _) => {}
                }
            }
            Some(item) = async { Some(listening?.await) } => {
                if let Some(browser) = browser {
                    browser.take(clock::now(), item)?;
                }
            }
            Some(view) = next_view(&mut feed) => send(stream, &limits, view).await?,
            () = clock::until(Some(due)) => limits.check(clock::now())?,
        }
    }
}

async fn next_view(feed: &mut Option<(RoomId, Feed)>) -> Option<Option<Message>> {
    let (_, feed) = feed.as_mut()?;
    feed.changed().await.ok()?;
    Some(Some(feed.borrow_and_update().clone()).filter(|view| !view.is_empty()).map(Message::Text))
}

/// A browser that takes nothing is not read either, and so runs into the limit on silence.
async fn send(
    stream: &mut Stream,
    limits: &SocketLimits,
    messages: impl IntoIterator<Item = Message>,
) -> Result<(), Disconnect> {
    let mut messages = futures::stream::iter(messages.into_iter().map(Ok));
    Ok(timeout_at(clock::instant(limits.deadline()), stream.send_all(&mut messages))
        .await
        .map_err(|_| Disconnect::Gone)??)
}

fn decode(frame: Message) -> Result<Option<Request>, Disconnect> {
    match frame {
        Message::Text(text) => Ok(Some(Request::decode(&text)?)),
        Message::Binary(_) => Err(Refusal::Unexpected("the page's messages are text").into()),
        Message::Close(_) => Err(Disconnect::Gone),
        _ => Ok(None),
    }
}
