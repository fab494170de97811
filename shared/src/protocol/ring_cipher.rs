//! The channel's cipher from ring, which is several times as fast on short messages.
//!
//! snow has such an adapter too. It keeps ring's keys, which have room for an AES schedule and come to
//! 1 KiB a connection. For this cipher, making one from its 32 bytes is only a copy.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, MAX_TAG_LEN, Nonce, Tag, UnboundKey};
use snow::{
    Error,
    params::{CipherChoice, DHChoice, HashChoice},
    resolvers::{CryptoResolver, DefaultResolver},
    types::{Cipher, Dh, Hash, Random},
};

type Key = [u8; 32];

pub(super) struct Resolver;

impl CryptoResolver for Resolver {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        DefaultResolver.resolve_rng()
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        match choice {
            CipherChoice::ChaChaPoly => Some(Box::new(ChaChaPoly(Key::default()))),
            _ => None,
        }
    }
}

struct ChaChaPoly(Key);

impl ChaChaPoly {
    fn key(&self) -> LessSafeKey {
        LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &self.0).expect("it has that length"))
    }
}

/// As Noise lays it out: four zero bytes, and then the counter with its lowest byte first.
fn nonce(counter: u64) -> Nonce {
    let mut bytes = [0; 12];
    bytes[4..].copy_from_slice(&counter.to_le_bytes());
    Nonce::assume_unique_for_key(bytes)
}

impl Cipher for ChaChaPoly {
    fn name(&self) -> &'static str {
        "ChaChaPoly"
    }

    fn set(&mut self, key: &Key) {
        self.0 = *key;
    }

    fn encrypt(&self, counter: u64, context: &[u8], plain: &[u8], out: &mut [u8]) -> usize {
        let (text, rest) = out.split_at_mut(plain.len());
        text.copy_from_slice(plain);
        let tag = self.key().seal_in_place_separate_tag(nonce(counter), Aad::from(context), text);
        rest[..MAX_TAG_LEN].copy_from_slice(tag.expect("a Noise message is short").as_ref());
        plain.len() + MAX_TAG_LEN
    }

    fn decrypt(
        &self,
        counter: u64,
        context: &[u8],
        sealed: &[u8],
        out: &mut [u8],
    ) -> Result<usize, Error> {
        let (sealed, &tag) = sealed.split_last_chunk::<MAX_TAG_LEN>().ok_or(Error::Decrypt)?;
        let text = out.get_mut(..sealed.len()).ok_or(Error::Decrypt)?;
        text.copy_from_slice(sealed);
        let (nonce, context, tag) = (nonce(counter), Aad::from(context), Tag::from(tag));
        let opened = self.key().open_in_place_separate_tag(nonce, context, tag, text, 0..);
        opened.map(|plain| plain.len()).or(Err(Error::Decrypt))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_cipher_that_browsers_have_and_refuses_any_change() {
        let [ours, theirs] = [&Resolver as &dyn CryptoResolver, &DefaultResolver].map(|resolver| {
            let mut cipher = resolver.resolve_cipher(&CipherChoice::ChaChaPoly).unwrap();
            cipher.set(&std::array::from_fn(|at| at as u8));
            cipher
        });
        for (counter, length) in [(0, 0), (1, 1), (0x0102_0304_0506, 40), (u64::MAX - 1, 1000)] {
            let plain: Vec<_> = (0..length).map(|at| at as u8).collect();
            let [sealed, expected] = [&ours, &theirs].map(|cipher| {
                let mut sealed = vec![0; length + MAX_TAG_LEN];
                assert_eq!(cipher.encrypt(counter, b"context", &plain, &mut sealed), sealed.len());
                sealed
            });
            assert_eq!(sealed, expected);

            let mut out = vec![0; length];
            assert_eq!(ours.decrypt(counter, b"context", &sealed, &mut out), Ok(length));
            assert_eq!(out, plain);
            assert!(ours.decrypt(counter + 1, b"context", &sealed, &mut out).is_err());
            assert!(ours.decrypt(counter, b"another", &sealed, &mut out).is_err());
            for at in 0..sealed.len() {
                let mut changed = sealed.clone();
                changed[at] ^= 1;
                assert!(ours.decrypt(counter, b"context", &changed, &mut out).is_err());
                assert!(ours.decrypt(counter, b"context", &sealed[..at], &mut out).is_err());
            }
        }
    }
}
