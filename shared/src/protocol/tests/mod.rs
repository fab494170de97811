//! What each end makes of the bytes that it is sent.

mod channel;
mod pinned;
mod samples;

use proptest::prelude::*;
use strum::{EnumCount, VariantArray};

use self::samples::{ID, fields, input, name};
use super::{wire::Action, *};
use crate::{
    battle::Moves,
    codec::{self, CodecError},
    engine::{self, Rules, tests::seeded},
    versus::{MatchSettings, Series},
};

/// A variant that this release does not have, with fields that it cannot know.
fn later(known: usize) -> (u32, &'static str, u64) {
    (known as u32, "from a later release", u64::MAX)
}

fn decode_request(request: impl Into<Request>) -> Result<ClientMessage, CodecError> {
    ClientMessage::decode(&codec::encode(&ClientMessage::Request(ID, request.into())))
}

#[test]
fn a_client_skips_a_message_from_a_later_release_but_not_a_broken_one() {
    assert_eq!(ServerMessage::decode(&codec::encode(&later(ServerMessage::COUNT))), Ok(None));
    assert_eq!(ServerMessage::decode(&[200, 1, 2, 3]), Ok(None));
    assert_eq!(ServerMessage::decode(&[]), Err(CodecError::Truncated));
    assert_eq!(ServerMessage::decode(&[4]), Err(CodecError::Truncated));
    assert_eq!(ServerMessage::decode(&[4, 5, 0]), Err(CodecError::Trailing(1)));
}

#[test]
fn a_refusal_from_a_later_release_still_answers_its_request_or_closes_the_connection() {
    for kind in [Refusal::COUNT, 70_000] {
        let answer = codec::encode(&(0u32, ID, Err::<(), _>(later(kind))));
        let expected = ServerMessage::Answer(ID, Err(Refusal::Unknown));
        assert_eq!(ServerMessage::decode(&answer), Ok(Some(expected)));
        let closed = codec::encode(&(1u32, later(kind)));
        let expected = ServerMessage::Closed(Refusal::Unknown);
        assert_eq!(ServerMessage::decode(&closed), Ok(Some(expected)));
    }
}

#[test]
fn a_notice_from_a_later_release_is_skipped() {
    for kind in [Notice::COUNT, 70_000] {
        assert_eq!(ServerMessage::decode(&codec::encode(&(2u32, later(kind)))), Ok(None));
    }
}

#[test]
fn a_request_from_a_later_release_keeps_its_id_so_that_it_can_be_refused() {
    for kind in [samples::requests().len(), 70_000] {
        let bytes = codec::encode(&(0u32, ID, later(kind)));
        assert_eq!(ClientMessage::decode(&bytes), Ok(ClientMessage::Request(ID, Request::Unknown)));
    }
    let message = codec::encode(&later(samples::client_messages().len()));
    assert!(ClientMessage::decode(&message).is_err(), "with no id it cannot be answered");
}

#[test]
fn a_known_message_that_is_cut_short_or_too_long_is_not_taken_for_a_later_one() {
    fn check<T: std::fmt::Debug>(bytes: &[u8], decode: fn(&[u8]) -> Result<T, CodecError>) {
        for length in 0..bytes.len() {
            assert_eq!(decode(&bytes[..length]).unwrap_err(), CodecError::Truncated, "{bytes:?}");
        }
        assert_eq!(decode(&[bytes, &[0]].concat()).unwrap_err(), CodecError::Trailing(1));
    }
    pinned::from_client().for_each(|bytes| check(&bytes, ClientMessage::decode));
    pinned::from_server().for_each(|bytes| check(&bytes, ServerMessage::decode));
}

#[test]
fn a_false_length_or_an_overfull_tick_is_an_error() {
    let huge_chat = [0, 1, 4, 0, 253, 255, 255, 255, 255, 255, 255, 255, 127];
    assert_eq!(ClientMessage::decode(&huge_chat), Err(CodecError::Oversized));
    let overfull = [&[3, 1, 0, 1, 65][..], &[0; 65]].concat();
    let error = ClientMessage::decode(&overfull).unwrap_err().to_string();
    assert!(error.contains("limit of 64 actions"), "{error}");
}

#[test]
fn text_that_others_will_see_is_held_to_its_length() {
    let wide = || Name::try_from("w".repeat(17)).unwrap();
    let long = || Line::try_from("w".repeat(201)).unwrap();
    let organise = |action| TournamentRequest::organise(None, action, None).into();
    let requests: [Request; 9] = [
        Request::Enter(JoinRequest::new(Some(wide()), Role::Play)),
        Request::Enter(JoinRequest {
            password: Some(long()),
            ..JoinRequest::new(None, Role::Play)
        }),
        RoomRequest::Chat(long()).into(),
        Request::Rename(wide()),
        Request::Host(HostAction::Announce(long())),
        Request::Host(HostAction::Impose(Sanction::Ban, wide())),
        TournamentRequest::create(wide(), RoomSetup::default()).into(),
        organise(OrganiserAction::Add(wide())),
        organise(OrganiserAction::GivePlace { from: name("ann"), to: wide() }),
    ];
    let hello = |who| Hello::new(who, Token([1; 16]));
    let hellos = [
        hello(Who::Person(wide())),
        hello(Who::Guest(wide())),
        hello(Who::Bot(wide())),
        Hello { password: Some(long()), ..hello(Who::Viewer) },
    ];
    let requests = requests.map(|request| ClientMessage::Request(ID, request));
    for message in requests.into_iter().chain(hellos.map(|it| ClientMessage::Hello(it.into()))) {
        let error = ClientMessage::decode(&codec::encode(&message)).unwrap_err().to_string();
        assert!(error.contains("it can have up to"), "{message:?}: {error}");
    }
    let padded = Request::Rename(Name::try_from(" ann ".to_owned()).unwrap());
    assert_eq!(
        decode_request(padded),
        Ok(ClientMessage::Request(ID, Request::Rename(name("ann"))))
    );
}

#[test]
fn a_request_has_at_most_64_settings() {
    let requests = |count: usize| -> [Request; 4] {
        let some = |count| vec![fields().remove(0); count];
        let setup = RoomSetup { options: some(count - 30), rules: Some(some(30)) };
        [
            Request::Enter(JoinRequest {
                setup: setup.clone(),
                ..JoinRequest::new(None, Role::Play)
            }),
            RoomRequest::Configure(setup.clone()).into(),
            TournamentRequest::create(name("cup"), setup).into(),
            RoomRequest::SetHandicap(PlayerId(1), some(count)).into(),
        ]
    };
    assert!(requests(64).into_iter().all(|request| decode_request(request).is_ok()));
    for request in requests(65) {
        assert!(decode_request(request).unwrap_err().to_string().contains("limit of 64 settings"));
    }
}

#[test]
fn a_rule_that_is_not_known_means_upgrade_and_an_impossible_one_is_named() {
    let series = Series::new(
        MatchSettings { rules: Rules::default(), handicaps: Default::default(), first_to: 1 },
        1,
    );
    let with = |name: &str, value: &str| {
        let state = SeriesState { rules: vec![(name.into(), value.into())], ..(&series).into() };
        Series::try_from(&state).unwrap_err().to_string()
    };
    assert!(with("wind", "3").ends_with("Upgrade minoduel"));
    assert!(with("travel", "0").contains("it takes 12 to 120F"));
}

#[test]
fn versions_are_read_from_a_list_of_subprotocols() {
    assert_eq!(versions_in(SUBPROTOCOL).collect::<Vec<_>>(), [VERSION]);
    let list = "minoduel.v2, chat,minoduel.v10 , minoduel.vx,";
    assert_eq!(versions_in(list).collect::<Vec<_>>(), [2, 10]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn moves_read_back_as_they_were_written(seats in prop::collection::vec(prop::collection::vec(0..40usize, 0..50), 0..4)) {
        let tick = |&count: &usize| engine::Input::from(&input(Action::VARIANTS.get(..count).unwrap_or(&[])));
        let ticks = |seat: &Vec<usize>| seat.iter().map(tick).collect::<Vec<_>>();
        let (mut moves, mut read) = (Moves::default(), vec![Vec::new(); seats.len()]);
        seats.iter().for_each(|seat| moves.add_seat(ticks(seat)));
        moves.trim();
        let outcome = moves.read(|seat, input| read.get_mut(seat).map(|ticks| ticks.push(input.clone())));
        prop_assert_eq!((outcome, read), (Some(()), seats.iter().map(ticks).collect::<Vec<_>>()));
    }

    #[test]
    fn any_bytes_give_an_error_or_a_message_that_survives_a_round_trip(variant in 0..=ServerMessage::COUNT as u8, rest: Vec<u8>) {
        // Small numbers get furthest, since most bytes are lengths and tags.
        let bytes: Vec<_> = [variant].into_iter().chain(rest.iter().map(|&byte| if byte < 200 { byte % 3 } else { byte })).collect();
        for length in 0..=bytes.len() {
            match ClientMessage::decode(&bytes[..length]) {
                Ok(ClientMessage::Request(_, Request::Unknown)) | Err(_) => {}
                Ok(message) => prop_assert_eq!(ClientMessage::decode(&codec::encode(&message)), Ok(message)),
            }
            if let Ok(Some(message)) = ServerMessage::decode(&bytes[..length]) {
                prop_assert_eq!(ServerMessage::decode(&codec::encode(&message)), Ok(Some(message)));
            }
        }
    }
}
