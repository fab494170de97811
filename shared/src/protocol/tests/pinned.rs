//! The files in `pinned` are the protocol. Each line has a variant's name and a whole message with
//! that variant in it. No line ever changes: a later release only adds some.

use std::{collections::BTreeSet, fmt::Debug};

use serde::{Serialize, de::DeserializeOwned};

use super::samples::{self, ID};
use crate::{
    codec::{self, CodecError},
    protocol::{
        ClientMessage, ExportSubject, Hello, Notice, Preview, Refusal, Reply, Request,
        SeasonRequest, ServerId, ServerInfo, ServerMessage, Text, Token, TournamentRequest,
    },
};

const CLIENT: &str = include_str!("../pinned/client.hex");
const REQUESTS: &str = include_str!("../pinned/requests.hex");
const SERVER: &str = include_str!("../pinned/server.hex");
const REPLIES: &str = include_str!("../pinned/replies.hex");
const REFUSALS: &str = include_str!("../pinned/refusals.hex");
const NOTICES: &str = include_str!("../pinned/notices.hex");

fn messages_in(file: &str) -> impl Iterator<Item = Vec<u8>> {
    file.lines().map(|line| {
        let (_, hex) = line.split_once(' ').unwrap();
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (0..hex.len()).step_by(2).map(byte).collect()
    })
}

pub fn from_client() -> impl Iterator<Item = Vec<u8>> {
    [CLIENT, REQUESTS].into_iter().flat_map(messages_in)
}

pub fn from_server() -> impl Iterator<Item = Vec<u8>> {
    [SERVER, REPLIES, REFUSALS, NOTICES].into_iter().flat_map(messages_in)
}

trait Message: Serialize + PartialEq + Debug + Sized {
    fn read(bytes: &[u8]) -> Self;
}

impl Message for ClientMessage {
    fn read(bytes: &[u8]) -> Self {
        Self::decode(bytes).unwrap()
    }
}

impl Message for ServerMessage {
    fn read(bytes: &[u8]) -> Self {
        Self::decode(bytes).unwrap().unwrap()
    }
}

/// The lines for samples of an enum, which must leave out none of its variants.
fn lines<T: Serialize + DeserializeOwned + Debug, M: Message>(
    samples: Vec<T>,
    into_message: impl Fn(T) -> M,
) -> String {
    let kind = std::any::type_name::<T>().rsplit("::").next().unwrap();
    // With only its number, a variant that exists is either whole or cut short.
    let exists =
        |&number: &u8| !matches!(codec::decode::<T>(&[number]), Err(CodecError::Invalid(_)));
    let sampled: BTreeSet<_> = samples.iter().map(|sample| codec::encode(sample)[0]).collect();
    assert_eq!(sampled, (0..).take_while(exists).collect(), "a variant of {kind} has no sample");

    let line = |sample: T| {
        let variant: String =
            format!("{sample:?}").chars().take_while(char::is_ascii_alphanumeric).collect();
        let message = into_message(sample);
        let bytes = codec::encode(&message);
        assert_eq!(M::read(&bytes), message);
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{kind}::{variant} {hex}\n")
    };
    samples.into_iter().map(line).collect()
}

#[track_caller]
fn check(pinned: &str, lines: &[String]) {
    let text = lines.concat();
    assert!(text == pinned, "the bytes are now:\n{text}");
}

fn request(request: impl Into<Request>) -> ClientMessage {
    ClientMessage::Request(ID, request.into())
}

fn reply(reply: Reply) -> ServerMessage {
    ServerMessage::Answer(ID, Ok(reply))
}

#[test]
fn client_messages_have_their_pinned_bytes() {
    let hello = |who| ClientMessage::Hello(Hello::new(who, Token([7; 16])).into());
    check(
        CLIENT,
        &[
            lines(samples::client_messages(), |message| message),
            lines(samples::whos(), hello),
            lines(samples::targetings(), ClientMessage::Target),
        ],
    );
}

#[test]
fn requests_have_their_pinned_bytes() {
    let organise = |action| request(TournamentRequest::organise(None, action, Some(4)));
    check(
        REQUESTS,
        &[
            lines(samples::requests(), request),
            lines(samples::room_requests(), request),
            lines(samples::tournament_requests(), request),
            lines(samples::organiser_actions(), organise),
            lines(samples::host_actions(), |action| request(Request::Host(action))),
            lines(samples::season_requests(), request),
            lines(samples::season_actions(), |action| {
                request(SeasonRequest::Organise(None, action))
            }),
            lines(samples::file_formats(), |format| {
                request(Request::Export(samples::export(ExportSubject::Season(None), format)))
            }),
        ],
    );
}

#[test]
fn server_messages_have_their_pinned_bytes() {
    check(
        SERVER,
        &[
            lines(samples::server_messages(), |message| message),
            lines(samples::guest_reasons(), |it| ServerMessage::Identity(samples::guest(it))),
            lines(samples::reasons(), |it| ServerMessage::End(samples::result(None, it))),
        ],
    );
}

#[test]
fn replies_have_their_pinned_bytes() {
    let preview = |change| reply(Reply::Preview(Preview { changes: vec![change], digest: 4 }));
    check(
        REPLIES,
        &[
            lines(samples::replies(), reply),
            lines(samples::dones(), |done| reply(Reply::Done(done, None))),
            lines(samples::changes(), preview),
        ],
    );
}

#[test]
fn refusals_have_their_pinned_bytes() {
    let refusal = |why| ServerMessage::Answer(ID, Err(why));
    let store = |fault| refusal(Refusal::Store(fault));
    check(REFUSALS, &[lines(samples::refusals(), refusal), lines(samples::store_faults(), store)]);
}

#[test]
fn notices_have_their_pinned_bytes() {
    let unrated = |why| ServerMessage::Notice(Notice::NotRated(why));
    check(
        NOTICES,
        &[lines(samples::notices(), ServerMessage::Notice), lines(samples::unrated(), unrated)],
    );
}

#[test]
fn what_the_handshake_carries_has_its_pinned_bytes() {
    let info = ServerInfo { id: Some(ServerId(8)), name: Text::lossy("den"), has_password: true };
    assert_eq!(codec::encode(&info), b"\x01\x08\x03den\x01");
}
