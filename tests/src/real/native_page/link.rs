//! A tab's socket, opened as the page's script opens it.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use minoduel_shared::protocol::SUBPROTOCOL;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const UNREACHABLE: &str = "the server cannot be reached";

pub enum News {
    About(String),
    Opened,
    Received(Vec<u8>),
    Closed(String),
}

/// Takes the frames to send. The socket closes when it is dropped.
pub type Link = UnboundedSender<Vec<u8>>;

pub fn open(address: String, tell: impl Fn(News) + Send + 'static) -> Link {
    let (link, outgoing) = unbounded_channel();
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let outcome = about(&address).and_then(|text| {
            tell(News::About(text));
            runtime.block_on(relay(&address, outgoing, &tell))
        });
        tell(News::Closed(outcome.err().unwrap_or("the connection was lost".to_owned())));
    });
    link
}

fn about(address: &str) -> Result<String, String> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let agent: ureq::Agent = config.timeout_global(Some(CONNECT_TIMEOUT)).build().into();
    let mut response =
        agent.get(format!("http://{address}/page/about")).call().or(Err(UNREACHABLE))?;
    let text = response.body_mut().read_to_string().or(Err(UNREACHABLE))?;
    if response.status().is_success() { Ok(text) } else { Err(text.trim().to_owned()) }
}

async fn relay(
    address: &str,
    mut outgoing: UnboundedReceiver<Vec<u8>>,
    tell: &impl Fn(News),
) -> Result<(), String> {
    let request = ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap())
        .with_sub_protocol(SUBPROTOCOL);
    let opening = tokio::time::timeout(
        CONNECT_TIMEOUT,
        tokio_tungstenite::connect_async_with_config(request, None, true),
    );
    let Ok(Ok((mut socket, _))) = opening.await else { return Err(UNREACHABLE.to_owned()) };
    tell(News::Opened);
    loop {
        tokio::select! {
            frame = outgoing.recv() => match frame {
                Some(frame) => _ = socket.send(Message::binary(frame)).await,
                None => return socket.close(None).await.map_err(|why| why.to_string()),
            },
            message = socket.next() => match message {
                Some(Ok(Message::Binary(frame))) => tell(News::Received(frame.into())),
                Some(Ok(Message::Close(Some(frame)))) if !frame.reason.is_empty() => return Err(frame.reason.to_string()),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Ok(()),
            },
        }
    }
}
