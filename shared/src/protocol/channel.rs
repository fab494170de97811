//! The encryption of a connection: Noise NX, in which only the server has a lasting key.
//!
//! The client's first WebSocket frame and the server's first are the handshake. Each later frame is
//! one message, encrypted in as many Noise messages as it takes.

use minoduel_words::say;
use snow::{
    Builder, HandshakeState, TransportState,
    params::DHChoice,
    resolvers::{CryptoResolver, DefaultResolver},
};

use super::{SUBPROTOCOL, ServerInfo, ServerKey};
use crate::codec;

const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
const KEY_BYTES: usize = 32;
const TAG_BYTES: usize = 16;
/// The longest Noise message, and what it can carry.
const MAX_SEALED_BYTES: usize = 65_535;
const MAX_PLAIN_BYTES: usize = MAX_SEALED_BYTES - TAG_BYTES;
/// Two keys, one of them encrypted, and the tag of the payload.
const ANSWER_OVERHEAD: usize = 2 * KEY_BYTES + 2 * TAG_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChannelError {
    #[error("{}", say!(channel_handshake))]
    Handshake,
    #[error("{}", say!(channel_damaged))]
    Frame,
}

fn builder() -> Result<Builder<'static>, snow::Error> {
    #[cfg(feature = "ring")]
    let resolver = super::ring_cipher::Resolver;
    #[cfg(not(feature = "ring"))]
    let resolver = DefaultResolver;
    Builder::with_resolver(PATTERN.parse()?, Box::new(resolver)).prologue(SUBPROTOCOL.as_bytes())
}

/// The private half of a [`ServerKey`]: any 32 random bytes.
#[derive(Clone, Copy)]
pub struct PrivateKey(pub [u8; KEY_BYTES]);

impl PrivateKey {
    pub fn public(&self) -> ServerKey {
        let mut pair = DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("it is built in");
        pair.set(&self.0);
        ServerKey(pair.pubkey().try_into().expect("both halves are of one length"))
    }

    /// Takes a client's first frame, and gives the frame that answers it.
    pub fn accept(
        &self,
        frame: &[u8],
        info: &ServerInfo,
    ) -> Result<(Channel, Vec<u8>), ChannelError> {
        if frame.len() != KEY_BYTES {
            return Err(ChannelError::Handshake);
        }
        let accept = || {
            let mut state = builder()?.local_private_key(&self.0)?.build_responder()?;
            state.read_message(frame, &mut [])?;
            let payload = codec::encode(info);
            let mut answer = vec![0; ANSWER_OVERHEAD + payload.len()];
            state.write_message(&payload, &mut answer)?;
            Ok((Channel(state.into_transport_mode()?), answer))
        };
        accept().map_err(|_: snow::Error| ChannelError::Handshake)
    }
}

/// A client's side of the handshake, while it waits for the server's answer.
pub struct Handshake(Box<HandshakeState>);

impl Handshake {
    /// Also gives the first frame to send.
    pub fn start() -> (Self, Vec<u8>) {
        let start = || {
            let mut state = builder()?.build_initiator()?;
            // snow asks for room for a tag, though this frame has none.
            let mut frame = vec![0; KEY_BYTES + TAG_BYTES];
            let length = state.write_message(&[], &mut frame)?;
            frame.truncate(length);
            Ok::<_, snow::Error>((Self(Box::new(state)), frame))
        };
        start().expect("the pattern is built in, and the system gives random bytes")
    }

    /// Takes the server's first frame. It proves that the server has the key that it shows.
    pub fn finish(self, frame: &[u8]) -> Result<(Channel, ServerKey, ServerInfo), ChannelError> {
        let finish = |mut state: HandshakeState| {
            let mut payload = vec![0; frame.len().min(MAX_SEALED_BYTES)];
            let length = state.read_message(frame, &mut payload).ok()?;
            let info = codec::decode(&payload[..length]).ok()?;
            let key = ServerKey(state.get_remote_static()?.try_into().ok()?);
            Some((Channel(state.into_transport_mode().ok()?), key, info))
        };
        finish(*self.0).ok_or(ChannelError::Handshake)
    }
}

/// Either end of a connection, after the handshake. Nonces count up, so every frame that is sealed
/// must be sent, and in that order.
pub struct Channel(TransportState);

impl Channel {
    /// The frame for an encoded message.
    pub fn seal(&mut self, message: &[u8]) -> Vec<u8> {
        let parts = message.chunks(MAX_PLAIN_BYTES);
        let length = message.len() + parts.len() * TAG_BYTES;
        // Here and below, not `vec![0; …]`: glibc takes a lock for memory that it has to zero.
        let mut frame = vec![u8::MAX; length];
        for (part, sealed) in parts.zip(frame.chunks_mut(MAX_SEALED_BYTES)) {
            self.0.write_message(part, sealed).expect("it fits, and nonces do not run out");
        }
        frame
    }

    /// The encoded message in a frame. After an error the connection is of no more use.
    pub fn open(&mut self, frame: &[u8]) -> Result<Vec<u8>, ChannelError> {
        if frame.is_empty() {
            return Err(ChannelError::Frame);
        }
        let (mut message, mut length) = (vec![u8::MAX; frame.len()], 0);
        for sealed in frame.chunks(MAX_SEALED_BYTES) {
            let opened = self.0.read_message(sealed, &mut message[length..]);
            length += opened.or(Err(ChannelError::Frame))?;
        }
        message.truncate(length);
        Ok(message)
    }
}
