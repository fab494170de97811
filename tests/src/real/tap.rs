//! A link between two loopback ports that records what a listener on the network would see.

use std::{io::Cursor, time::Duration};

use tokio_tungstenite::tungstenite::{Message, protocol::frame::FrameHeader};

use super::{Proxy, eventually, websocket};

pub struct Tap {
    pub address: String,
    link: Proxy,
}

/// What it is, and its bytes.
pub type Secret<'a> = (&'a str, &'a [u8]);

impl Tap {
    pub fn start(target: &str) -> Self {
        let link = Proxy::start(target, Duration::ZERO);
        Self { address: link.address.clone(), link }
    }

    /// All that has passed in each direction of each connection, with its HTTP.
    pub fn raw(&self) -> Vec<Vec<u8>> {
        self.link.traffic()
    }

    /// The payload of every WebSocket frame. A client's are masked, with a key that is sent along.
    pub fn payloads(&self) -> Vec<Vec<u8>> {
        self.raw().iter().flat_map(|stream| payloads(stream)).collect()
    }

    /// Those of the secrets that have passed in clear.
    pub fn readable<'a>(&self, secrets: &[Secret<'a>]) -> Vec<&'a str> {
        let seen = [self.raw(), self.payloads()].concat();
        let found = secrets
            .iter()
            .filter(|(_, secret)| seen.iter().any(|bytes| find(bytes, secret).is_some()));
        found.map(|(what, _)| *what).collect()
    }

    /// Checks that messages have passed, and none of the secrets in clear. To show that it would
    /// have seen them, it then sends them to the server itself, unencrypted, and finds them all.
    #[track_caller]
    pub fn assert_hides(&self, secrets: &[Secret]) {
        assert!(self.payloads().len() > 2, "nothing has followed a handshake");
        assert_eq!(self.readable(secrets), [""; 0], "these could be read");

        let mut clear = websocket(&self.address, None).unwrap();
        let all: Vec<_> = secrets.iter().flat_map(|(_, secret)| secret.iter().copied()).collect();
        clear.send(Message::binary(all)).unwrap();
        eventually(|| match self.readable(secrets) {
            seen if seen.len() == secrets.len() => Ok(()),
            seen => Err(format!("of what was sent in clear, it saw only {seen:?}")),
        });
    }
}

fn find(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).position(|window| window == part)
}

/// Of the whole frames in one direction of a connection, if it has become a WebSocket.
fn payloads(stream: &[u8]) -> Vec<Vec<u8>> {
    let Some(upgrade) = find(&stream.to_ascii_lowercase(), b"\r\nupgrade: websocket") else {
        return Vec::new();
    };
    let Some(end) = find(&stream[upgrade..], b"\r\n\r\n") else { return Vec::new() };
    let (mut rest, mut payloads) = (&stream[upgrade + end + 4..], Vec::new());
    loop {
        let mut cursor = Cursor::new(rest);
        let Some((header, length)) = FrameHeader::parse(&mut cursor).unwrap() else { break };
        assert!(!header.rsv1, "a compressed frame would hide what it has");
        let after_header = &rest[cursor.position() as usize..];
        let Some((payload, after)) = after_header.split_at_checked(length as usize) else { break };
        let mask = header.mask.unwrap_or_default().into_iter().cycle();
        payloads.push(payload.iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect());
        rest = after;
    }
    payloads
}
