//! The handshake and the frames, whole and after whatever can befall them on the way.

use proptest::prelude::*;

use crate::{
    codec::{self, CodecError},
    engine::tests::seeded,
    protocol::{
        ExportChunk, MAX_SERVER_BYTES, Reply, RequestId, SUBPROTOCOL, ServerId, ServerInfo,
        ServerMessage, Text,
        channel::{Channel, ChannelError, Handshake, PrivateKey},
    },
};

const KEY: PrivateKey = PrivateKey([7; 32]);
/// As the protocol has them, and not as the code does.
const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
const PART: usize = 65_535;
const TAG: usize = 16;
const PLAIN_PART: usize = PART - TAG;

fn info() -> ServerInfo {
    ServerInfo { id: Some(ServerId(8)), name: Text::lossy("the den"), has_password: true }
}

/// A client that waits for the server's answer, the server's end, and that answer.
fn answered() -> (Handshake, Channel, Vec<u8>) {
    let (handshake, frame) = Handshake::start();
    let (server, answer) = KEY.accept(&frame, &info()).unwrap();
    (handshake, server, answer)
}

/// The client's end and the server's.
fn pair() -> (Channel, Channel) {
    let (handshake, server, answer) = answered();
    (handshake.finish(&answer).unwrap().0, server)
}

fn message(length: usize) -> Vec<u8> {
    (0..length).map(|at| (at % 251) as u8).collect()
}

fn flipped(bytes: &[u8], at: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at] ^= 1;
    bytes
}

fn noise<'a>(pattern: &str, prologue: &'a str) -> snow::Builder<'a> {
    snow::Builder::new(pattern.parse().unwrap()).prologue(prologue.as_bytes()).unwrap()
}

/// What a client makes of the answer from a server that is built like this.
fn connect_to(server: snow::Builder, payload: &[u8]) -> Result<ServerInfo, ChannelError> {
    let mut server = server.local_private_key(&KEY.0).unwrap().build_responder().unwrap();
    let ((handshake, frame), mut answer) = (Handshake::start(), vec![0; PART]);
    server.read_message(&frame, &mut []).unwrap();
    let length = server.write_message(payload, &mut answer).unwrap();
    handshake.finish(&answer[..length]).map(|(_, _, info)| info)
}

#[track_caller]
fn check_refused(damage: impl FnOnce(Vec<u8>) -> Vec<u8>, length: usize) {
    let (mut client, mut server) = pair();
    let frame = damage(client.seal(&message(length)));
    assert_eq!(server.open(&frame).map(|it| it.len()), Err(ChannelError::Frame));
}

#[test]
fn the_handshake_gives_the_client_the_servers_key_and_info_and_shows_neither() {
    let (handshake, _, answer) = answered();
    let (_, key, shown) = handshake.finish(&answer).unwrap();
    assert_eq!((key, shown), (KEY.public(), info()));
    assert_ne!(key, PrivateKey([8; 32]).public());
    assert!(!answer.windows(32).any(|it| it == key.0));
    assert!(!answer.windows(7).any(|it| it == b"the den"));
}

#[test]
fn a_client_that_knows_only_the_specification_can_connect() {
    let mut client = noise(PATTERN, "minoduel.v3").build_initiator().unwrap();
    let mut buffer = vec![0; PART];
    let length = client.write_message(&[], &mut buffer).unwrap();
    let (mut server, answer) = KEY.accept(&buffer[..length], &info()).unwrap();
    let length = client.read_message(&answer, &mut buffer).unwrap();
    assert_eq!(codec::decode(&buffer[..length]), Ok(info()));
    assert_eq!(client.get_remote_static(), Some(&KEY.public().0[..]));

    let (mut client, long) = (client.into_transport_mode().unwrap(), message(100_000));
    let mut read = Vec::<u8>::new();
    for part in server.seal(&long).chunks(PART) {
        let length = client.read_message(part, &mut buffer).unwrap();
        read.extend(&buffer[..length]);
    }
    assert!(read == long);
    let length = client.write_message(b"gg", &mut buffer).unwrap();
    assert_eq!(server.open(&buffer[..length]).unwrap(), b"gg");
}

#[test]
fn messages_of_any_length_go_both_ways_with_a_tag_for_each_part() {
    let (mut client, mut server) = pair();
    let splits = [PLAIN_PART, PART, 2 * PLAIN_PART, 2 * PART, 3 * PLAIN_PART];
    let around = splits.into_iter().flat_map(|split| [split - 1, split, split + 1]);
    for length in [1, 2, TAG, TAG + 1, MAX_SERVER_BYTES].into_iter().chain(around) {
        let message = message(length);
        let (up, down) = (client.seal(&message), server.seal(&message));
        assert_eq!(up.len(), length + TAG * length.div_ceil(PLAIN_PART));
        assert!(server.open(&up).as_ref() == Ok(&message), "{length} bytes up");
        assert!(client.open(&down) == Ok(message), "{length} bytes down");
    }
}

#[test]
fn a_frame_shows_nothing_of_its_message_and_is_never_the_same_twice() {
    let (secret, (mut client, mut server)) = (b"open sesame", pair());
    let mut frames =
        vec![client.seal(secret), client.seal(secret), server.seal(secret), pair().0.seal(secret)];
    assert!(frames.iter().all(|frame| !frame.windows(6).any(|it| it == b"sesame")));
    frames.sort();
    frames.dedup();
    assert_eq!(frames.len(), 4);
}

#[test]
fn a_frame_with_any_byte_changed_is_refused() {
    (0..5 + TAG).for_each(|at| check_refused(|frame| flipped(&frame, at), 5));
    for at in [0, PART - 1, PART, PART + TAG] {
        check_refused(|frame| flipped(&frame, at), PLAIN_PART + 1);
    }
}

#[test]
fn a_frame_that_is_empty_cut_short_or_padded_is_refused() {
    (0..5 + TAG).for_each(|kept| check_refused(|frame| frame[..kept].to_vec(), 5));
    for kept in [PART - 1, PART + 1, PART + TAG] {
        check_refused(|frame| frame[..kept].to_vec(), PLAIN_PART + 1);
    }
    for (length, padding) in [(5, 1), (5, PART), (PLAIN_PART, 1), (PLAIN_PART, TAG)] {
        check_refused(|frame| [frame, vec![0; padding]].concat(), length);
    }
}

#[test]
fn a_frame_that_is_cut_between_its_parts_gives_no_message_and_nor_does_the_next() {
    let (mut client, mut server) = pair();
    let chunk = ExportChunk { digest: 1, total: 70_000, bytes: message(70_000) };
    let long = codec::encode(&ServerMessage::Answer(RequestId(1), Ok(Reply::Export(chunk))));
    let first_part = client.open(&server.seal(&long)[..PART]).unwrap();
    assert_eq!(ServerMessage::decode(&first_part), Err(CodecError::Truncated));
    assert_eq!(client.open(&server.seal(b"next")), Err(ChannelError::Frame));
}

#[test]
fn a_frame_is_refused_the_second_time_and_out_of_its_turn() {
    let (mut client, mut server) = pair();
    let frame = client.seal(b"one");
    server.open(&frame).unwrap();
    assert_eq!(server.open(&frame), Err(ChannelError::Frame));

    let (mut client, mut server) = pair();
    let [_, second] = [b"one", b"two"].map(|message| client.seal(message));
    assert_eq!(server.open(&second), Err(ChannelError::Frame));

    check_refused(|frame| [&frame[PART..], &frame[..PART]].concat(), 2 * PLAIN_PART);
}

#[test]
fn a_frame_is_refused_by_its_sender_and_on_another_connection() {
    let (mut client, _) = pair();
    let frame = client.seal(b"one");
    assert_eq!(client.open(&frame), Err(ChannelError::Frame));
    assert_eq!(pair().1.open(&frame), Err(ChannelError::Frame));
}

#[test]
fn a_recorded_connection_cannot_be_played_to_the_server_again() {
    let (handshake, first) = Handshake::start();
    let (_, answer) = KEY.accept(&first, &info()).unwrap();
    let hello = handshake.finish(&answer).unwrap().0.seal(b"hello");
    let (mut server, _) = KEY.accept(&first, &info()).unwrap();
    assert_eq!(server.open(&hello), Err(ChannelError::Frame));
}

#[test]
fn a_first_frame_of_any_other_length_than_a_key_is_refused() {
    for length in [0, 1, 31, 33, 48, PART, PART + 1] {
        assert_eq!(KEY.accept(&message(length), &info()).err(), Some(ChannelError::Handshake));
    }
}

#[test]
fn a_client_notices_that_its_first_frame_was_changed_on_the_way() {
    for at in 0..32 {
        let (handshake, frame) = Handshake::start();
        let (_, answer) = KEY.accept(&flipped(&frame, at), &info()).unwrap();
        assert_eq!(handshake.finish(&answer).err(), Some(ChannelError::Handshake));
    }
}

#[test]
fn an_answer_that_is_changed_cut_short_padded_or_meant_for_another_is_refused() {
    let check = |damage: &dyn Fn(Vec<u8>) -> Vec<u8>| {
        let (handshake, _, answer) = answered();
        assert_eq!(handshake.finish(&damage(answer)).err(), Some(ChannelError::Handshake));
    };
    for at in 0..answered().2.len() {
        check(&|answer| flipped(&answer, at));
        check(&|answer| answer[..at].to_vec());
    }
    for padding in [1, PART] {
        check(&|answer| [answer, vec![0; padding]].concat());
    }
    check(&|_| answered().2);
}

#[test]
fn a_server_of_another_version_or_kind_is_refused() {
    let payload = codec::encode(&info());
    assert_eq!(connect_to(noise(PATTERN, SUBPROTOCOL), &payload), Ok(info()));
    let others = [
        (noise(PATTERN, "minoduel.v4"), &payload[..]),
        (noise(PATTERN, ""), &payload),
        (noise("Noise_NN_25519_ChaChaPoly_SHA256", SUBPROTOCOL), &payload),
        (noise(PATTERN, SUBPROTOCOL), b""),
        (noise(PATTERN, SUBPROTOCOL), b"\x00\x02a\x1b\x00"),
    ];
    for (server, payload) in others {
        assert_eq!(connect_to(server, payload), Err(ChannelError::Handshake));
    }
}

#[test]
fn a_client_of_another_version_cannot_read_the_answer() {
    let mut client = noise(PATTERN, "minoduel.v4").build_initiator().unwrap();
    let mut buffer = vec![0; PART];
    let length = client.write_message(&[], &mut buffer).unwrap();
    let (_, answer) = KEY.accept(&buffer[..length], &info()).unwrap();
    assert_eq!(client.read_message(&answer, &mut buffer), Err(snow::Error::Decrypt));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_bytes_are_refused_as_an_answer_and_as_a_frame(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        let (handshake, mut server, _) = answered();
        prop_assert_eq!(handshake.finish(&bytes).err(), Some(ChannelError::Handshake));
        prop_assert_eq!(server.open(&bytes), Err(ChannelError::Frame));
    }
}
