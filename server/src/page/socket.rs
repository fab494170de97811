//! A browser's WebSocket, under the same limits as any other.

use std::{convert::Infallible, sync::Arc};

use futures::{SinkExt, StreamExt};
use serde_json::json;
use tokio::time::{timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use super::{browser::Browser, camera::Feed, invitation::invitation, requests::Request};
use crate::{
    clock,
    hub::Hub,
    net::{Caller, End, FAREWELL, Guard, Stream},
    refusal::Refusal,
};

pub async fn serve(hub: Arc<Hub>, caller: Arc<Caller>, mut stream: Stream) {
    let mut browser = None;
    let Err(end) = converse(&hub, &caller, &mut stream, &mut browser).await;
    if let Some(browser) = browser {
        browser.inside.peer.disconnect();
    }
    if let Some(why) = end.report(&hub, &caller) {
        let kind = if why.blames_the_link() { "notice" } else { "closed" };
        let last = json!({ "type": kind, "code": why.code(), "text": why.notice().text });
        let _or_not_listening =
            timeout(FAREWELL, crate::net::farewell(&mut stream, Message::text(last.to_string())))
                .await;
    }
}

async fn converse(
    hub: &Arc<Hub>,
    caller: &Caller,
    stream: &mut Stream,
    browser: &mut Option<Box<Browser>>,
) -> Result<Infallible, End> {
    let (mut guard, mut feed) = (Guard::new(caller), None::<(u64, Feed)>);
    loop {
        let (now, mut due, mut letters) = (clock::now(), guard.deadline(), Vec::new());
        if let Some(browser) = browser {
            letters.extend(
                browser.poll(now).await?.iter().map(|letter| Message::text(letter.to_string())),
            );
            let room =
                browser.inside.peer.room().filter(|_| browser.inside.session.room().is_some());
            if room.map(|room| room.id()) != feed.as_ref().map(|&(id, _)| id) {
                feed = room.map(|room| (room.id(), hub.cameras.feed(hub, room)));
            }
            due = due.min(browser.deadline(now));
        }
        send(stream, &guard, letters).await?;

        let listening = browser
            .as_ref()
            .filter(|browser| !browser.is_frozen(now))
            .map(|browser| browser.inside.next());
        tokio::select! {
            frame = stream.next() => {
                let now = clock::now();
                guard.count(now)?;
                match (decode(frame.ok_or(End::Gone)??)?, &mut *browser) {
                    (Some(request), Some(browser)) => browser.request(now, request)?,
                    (Some(Request::Hello { name, token, name_token, url }), None) => {
                        *browser = Some(Box::new(Browser::new(now, hub.clone(), &name, token, name_token)));
                        guard.greeted(now);
                        let invitation = invitation(url, caller.permit.address, hub.settings.listen);
                        send(stream, &guard, [Message::text(invitation.to_string())]).await?;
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
            Some(view) = next_view(&mut feed) => send(stream, &guard, view).await?,
            () = clock::until(Some(due)) => guard.check(clock::now())?,
        }
    }
}

async fn next_view(feed: &mut Option<(u64, Feed)>) -> Option<Option<Message>> {
    let (_, feed) = feed.as_mut()?;
    feed.changed().await.ok()?;
    Some(Some(feed.borrow_and_update().clone()).filter(|view| !view.is_empty()).map(Message::Text))
}

/// A browser that takes nothing is not read either, and so runs into the limit on silence.
async fn send(
    stream: &mut Stream,
    guard: &Guard,
    letters: impl IntoIterator<Item = Message>,
) -> Result<(), End> {
    let mut letters = futures::stream::iter(letters.into_iter().map(Ok));
    Ok(timeout_at(clock::instant(guard.deadline()), stream.send_all(&mut letters))
        .await
        .map_err(|_| End::Gone)??)
}

fn decode(frame: Message) -> Result<Option<Request>, End> {
    match frame {
        Message::Text(text) => Ok(Some(Request::decode(&text)?)),
        Message::Binary(_) => Err(Refusal::Unexpected("the page's messages are text").into()),
        Message::Close(_) => Err(End::Gone),
        _ => Ok(None),
    }
}
