//! These bytes are the protocol. They never change: a later release only adds rows.

use proptest::prelude::*;
use strum::VariantArray;

use super::{
    v1::{Action, Input, Reason, Seat, Verdict},
    *,
};
use crate::{
    battle::{
        BattleSeries,
        tests::{lineup, settings},
    },
    codec::{self, CodecError},
    engine::{Handicap, Preset, Rules, tests::seeded},
    versus::{MatchSettings, Series},
};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn fields() -> Fields {
    vec![("k".to_owned(), "v".to_owned())]
}

fn input(actions: &[Action]) -> Input {
    actions.to_vec().try_into().unwrap()
}

fn client_messages() -> Vec<ClientMessage> {
    use ClientMessage as M;
    let (name, setup) =
        (Name::lossy("ann"), RoomSetup { options: fields(), rules: Some(Vec::new()) });
    vec![
        M::Hello(Hello { name: name.clone(), token: Token([7; 16]), bot: true }),
        M::Ping { stamp: 70_000, round_trip: Some(Millis(300)) },
        M::ListRooms { offset: 100 },
        M::Enter(JoinRequest {
            room: Some(name.clone()),
            role: Role::Watch,
            password: Some(Line::lossy("pw")),
            setup: setup.clone(),
        }),
        M::Leave,
        M::Ready(Some(2)),
        M::Inputs(Inputs {
            round: RoundId(1),
            first_tick: 300,
            ticks: vec![input(&[]), input(&Action::VARIANTS[..11])],
        }),
        M::Resign(MatchId(1 << 40)),
        M::Resync,
        M::Chat(Line::lossy("gg")),
        M::TakeRole(Role::Play),
        M::Configure(setup),
        M::SetHandicap { seat: Seat::Two, handicap: fields() },
        M::AddBot { level: 5 },
        M::Remove(name),
        M::Claim(Token([1; 16])),
        M::ListPlayers { offset: 1 },
        M::ListMatches { offset: 2 },
        M::FetchReplay { id: MatchId(6), offset: 300 },
    ]
}

fn server_messages() -> Vec<ServerMessage> {
    use ServerMessage as M;
    let [ann, bo] = ["ann", "bo"].map(Name::lossy);
    let notice = Notice { code: Text::lossy("c"), text: Text::lossy("t") };
    let players = vec![ann.clone()];
    let room = DuelRoomSummary {
        name: bo.clone(),
        players,
        playing: true,
        queue: 2,
        spectators: 3,
        rules: Name::lossy("r"),
        first_to: 4,
        locked: false,
    };
    let seat = SeatState {
        name: ann.clone(),
        bot: false,
        connected: true,
        ready: false,
        ready_within: Some(Millis(9)),
        wins: 3,
        handicap: fields(),
    };
    let halt = Halt {
        round: RoundId(1),
        cause: HaltCause::Pause([false, true]),
        allowance: [Millis(60_000), Millis(5)],
    };
    let result = |winner, reason| MatchResult {
        id: MatchId(6),
        verdict: Verdict { winner, reason },
        score: [1, 2],
        checksum: 3,
        recorded: true,
    };

    let handicaps = [Handicap::default(), Handicap { attack: 50, garbage_rows: 2 }];
    let mut series =
        Series::new(MatchSettings { rules: Preset::League.into(), handicaps, first_to: 3 }, 42);
    series.step(
        &[input(&[Action::Hold, Action::Clockwise, Action::HardDrop]), input(&[Action::Floor])]
            .each_ref()
            .map(Into::into),
    );
    series.duel.wells[0].receive(3);
    series.duel.exchange.flights.push(crate::versus::Flight {
        due: 9,
        lines: 2,
        to: Seat::Two.into(),
    });
    let frame = Frame {
        inputs: [input(&[Action::Hold]), input(&[])],
        relayed: Some([0, 4]),
        checksum: Some(series.duel().checksum()),
    };
    let mut messages = vec![
        M::Welcome(Welcome {
            id: Some(ServerId(8)),
            name: Text::lossy("den"),
            greeting: Some(Line::lossy("hi")),
        }),
        M::Pong { stamp: 5 },
        M::Notice(notice.clone()),
        M::Refused(notice.clone()),
        M::Closed(notice.clone()),
        M::Rooms(RoomList { total: 1, people: 5, rooms: vec![room.clone()] }),
        M::Entered { room: bo.clone(), name: ann.clone() },
        M::Waiting,
        M::Left(notice),
        M::Room(Box::new(DuelRoomState {
            revision: 1,
            options: fields(),
            rules: Vec::new(),
            locked: true,
            owner: Some(ann.clone()),
            playing: false,
            seats: [None, Some(seat)],
            queue: vec![bo.clone()],
            watchers: Vec::new(),
            spectators: 7,
        })),
        M::QueueOffer(room),
        M::Pings([None, Some(Millis(12))]),
        M::Chat { from: bo.clone(), text: Line::lossy("é") },
        M::Snapshot(Box::new(Snapshot {
            id: MatchId(6),
            names: [ann, bo],
            round: RoundId(1),
            series: (&series).into(),
            halt: Some(Halt { cause: HaltCause::Countdown(Millis(3000)), ..halt }),
            result: None,
            seat: Some((Seat::One, vec![input(&[Action::Left])])),
        })),
        M::NextRound { round: RoundId(2), seed: u64::MAX },
        M::Frames(Frames {
            round: RoundId(1),
            first_tick: 59,
            clock: Millis(1010),
            frames: vec![frame],
        }),
        M::Halt(halt),
    ];
    messages.extend(
        [Reason::TopOut, Reason::Forfeit, Reason::Timeout]
            .map(|reason| M::Result(result(Some(Seat::Two), reason))),
    );
    messages.extend([Reason::Draw, Reason::Aborted].map(|reason| M::Result(result(None, reason))));
    let (name, rating) = (Name::lossy("cy"), Rating { value: 1500, deviation: 350 });
    let played = MatchRow {
        id: MatchId(6),
        ended: 1 << 31,
        names: [name.clone(), name.clone()],
        verdict: result(None, Reason::Draw).verdict,
        score: [1, 2],
        ticks: 3,
        rules: name.clone(),
        rated: true,
        has_replay: false,
    };
    messages.extend([
        M::Identity(Identity {
            name: name.clone(),
            guest: Some(Notice { code: Text::lossy("c"), text: Text::lossy("t") }),
        }),
        M::Rated { id: MatchId(6), ratings: [[rating; 2]; 2] },
        M::Players(Page {
            offset: 1,
            total: 2,
            rows: vec![PlayerRow { name, rating, wins: 3, losses: 4, draws: 5 }],
        }),
        M::Matches(Page { offset: 1, total: 2, rows: vec![played] }),
        M::ReplayChunk(ReplayChunk { id: MatchId(6), offset: 1, total: 3, bytes: vec![255, 0] }),
    ]);
    messages
}

#[track_caller]
fn check<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(
    messages: &[T],
    pinned: &str,
) {
    let encoded: Vec<_> = messages.iter().map(codec::encode).collect();
    let text: String = encoded.iter().map(|bytes| hex(bytes) + "\n").collect();
    assert!(text == pinned.replace('\r', ""), "the bytes are now:\n{text}");
    for (message, bytes) in messages.iter().zip(encoded) {
        assert_eq!(codec::decode::<T>(&bytes).as_ref(), Ok(message));
    }
}

#[test]
fn client_messages_have_their_pinned_bytes() {
    check(&client_messages(), include_str!("v1/client.hex"));
}

#[test]
fn server_messages_have_their_pinned_bytes() {
    check(&server_messages(), include_str!("v1/server.hex"));
}

#[test]
fn the_messages_of_version_2_have_their_pinned_bytes() {
    use ClientMessage as C;
    let name = Name::lossy("ann");
    let asked = [
        C::Target(v2::Targeting::Seat(3)),
        C::GiveUp(MatchId(6), RoundId(2)),
        C::PickTeam { name: name.clone(), team: Some(1) },
        C::SetHandicapOf { name: name.clone(), handicap: fields() },
        C::FillWithBots { level: 4 },
        C::EndRound(RoundId(2)),
    ];
    check(&[asked.into(), tournament_requests()].concat(), include_str!("v2/client.hex"));
    check(&[battle_messages(), tournament_messages()].concat(), include_str!("v2/server.hex"));
}

fn tournament_requests() -> Vec<ClientMessage> {
    use ClientMessage as M;
    use OrganiserAction as A;
    use TournamentRequest as R;
    let (ann, line) = (|| Name::lossy("ann"), Line::lossy("pw"));
    let actions = [
        A::Start,
        A::Pause,
        A::Resume,
        A::Add(ann()),
        A::Withdraw(ann()),
        A::Seed(vec![ann()]),
        A::SetResult { number: 3, winner: ann(), score: Some([2, 1]) },
        A::Replay(3),
        A::Extend(3),
        A::HandOver(ann()),
        A::Close,
        A::TakeOver,
    ];
    let requests = [
        R::List { offset: 1 },
        R::Create { name: ann(), setup: RoomSetup { options: fields(), rules: None } },
        R::Follow(Some(Following { name: None, wants_boards: true })),
        R::SignUp(ann()),
        R::Withdraw(ann()),
        R::Export { name: Some(ann()), is_csv: true, offset: 2 },
    ];
    let requests = requests.into_iter().chain(actions.map(|action| R::Organise {
        name: None,
        action,
        agreed: Some(4),
    }));
    let powers = [
        HostAction::Impose(Sanction::Ban, ann()),
        HostAction::Lift(Sanction::Mute, ann()),
        HostAction::TakeRoom,
        HostAction::CloseRoom(ann()),
        HostAction::Announce(line.clone()),
        HostAction::ListPeople,
    ];
    let credentials =
        Credentials { password: Some(line), host_key: None, device: Some(Token([7; 16])) };
    let messages = [M::Credentials(credentials)]
        .into_iter()
        .chain(requests.map(M::Tournament))
        .chain(powers.map(M::Host));
    messages.chain([M::HandOver(ann()), M::NextOpponent, M::ListWins]).collect()
}

fn tournament_messages() -> Vec<ServerMessage> {
    use ServerMessage as M;
    let (ann, text) = (|| Name::lossy("ann"), Sentence::lossy("ok"));
    let summary = TournamentSummary {
        name: ann(),
        format: Format::Swiss,
        state: Stage::Paused,
        entrants: 2,
        organiser: ann(),
        champion: None,
        created: 9,
    };
    let role =
        TournamentRole { entrant: Some(ann()), is_in: true, is_called: false, is_organiser: true };
    let result =
        SlotResult { has_first_won: false, score: [1, 2], decision: Decision::Played(MatchId(6)) };
    let matches = vec![
        TournamentMatch {
            number: 1,
            slots: [MatchSlot::Player(0), MatchSlot::Nobody],
            result: Some(result),
        },
        TournamentMatch {
            number: 2,
            slots: [MatchSlot::WinnerOf(1), MatchSlot::LoserOf(1)],
            result: None,
        },
    ];
    let standing = Standing {
        name: ann(),
        place: 1,
        seed: 2,
        wins: 3,
        losses: 4,
        byes: 5,
        tie_breaks: [6, -7],
        status: EntrantStatus::Out,
        is_here: true,
    };
    let state = TournamentState {
        summary: summary.clone(),
        setup: RoomSetup::default(),
        standings: vec![standing],
        applicants: vec![ann()],
        rounds: vec![TournamentRound { part: Part::Reset, number: 1, matches }],
        calls: vec![Call {
            id: 8,
            number: 2,
            players: [0, 1],
            room: ann(),
            ready: [true, false],
            phase: CallPhase::Called(Millis(300)),
        }],
    };
    let player =
        LivePlayer { name: ann(), score: 1, cells: b"T#.".into(), threat: 2, is_in_danger: true };
    vec![
        M::Admitted { is_host: true, address: Some(["a", "b"].map(Line::lossy)), password: None },
        M::Tournaments(Page { offset: 1, total: 2, rows: vec![(summary, role.clone())] }),
        M::TournamentRole { followed: None, role, age: Millis(5) },
        M::Tournament(Some(Box::new(state))),
        M::LiveDuels(vec![LiveDuel { room: ann(), players: [player.clone(), player] }]),
        M::Preview(Preview { changes: vec![text.clone()], digest: 4 }),
        M::Done(text),
        M::Export(ExportChunk { digest: 4, total: 3, bytes: vec![255] }),
        M::People(vec![Person { name: ann(), is_here: false, sanctions: vec![Sanction::Kick] }]),
        M::Wins(vec![(ann(), 3)]),
    ]
}

fn battle_messages() -> Vec<ServerMessage> {
    use ServerMessage as M;
    let (id, round, name) = (MatchId(6), RoundId(2), Name::lossy("ann"));
    let earlier = server_messages();
    let (M::Rooms(rooms), M::Room(room)) = (earlier[5].clone(), earlier[9].clone()) else {
        panic!()
    };
    let teams = vec![None, Some(TeamPlace { team: 1, is_picked: true })];
    let mut frame = v2::BattleFrame {
        events: vec![
            (0, v2::SeatEvent::Target(v2::Targeting::Payback)),
            (1, v2::SeatEvent::Lost(4)),
            (2, v2::SeatEvent::Left),
        ],
        ..Default::default()
    };
    frame.moves.add_seat([input(&[]), input(&[Action::Left, Action::HardDrop]), input(&[])]);
    let mut series = BattleSeries::new(settings("rbb", 3), 42, &lineup("rbb"));
    series.play(&frame, |_, _, _| {}).unwrap();
    let (halt, checksum) =
        (BattleHalt { round, countdown: Some(Millis(3000)) }, series.battle().checksum());
    let verdict = v2::BattleVerdict { winner: Some(v2::Side::Team(1)), reason: Reason::TopOut };
    let player =
        BattlePlayerRow { name: name.clone(), team: None, place: 1, score: 2, knockouts: 3 };
    let row = BattleRow {
        id,
        ended: 9,
        winner: Some(name.clone()),
        reason: Reason::Forfeit,
        teams: 0,
        player_count: 4,
        players: vec![player],
        ticks: 5,
        rules: name,
        has_replay: true,
    };
    let snapshot = BattleSnapshot {
        id,
        round,
        series: (&series).into(),
        halt: Some(halt),
        result: None,
        seat: Some((1, vec![input(&[Action::Hold])])),
    };
    vec![
        M::AllRooms(rooms.convert()),
        M::History(Page { offset: 1, total: 2, rows: vec![HistoryRow::Battle(row)] }),
        M::BattleRoom(Box::new(RoomState { starts_in: Some(Millis(7)), teams, ..(*room).into() })),
        M::BattlePings(vec![None, Some(Millis(12)), None]),
        M::BattleSnapshot(Box::new(snapshot)),
        M::BattleFrame(v2::ConfirmedFrame {
            round,
            number: 0,
            clock: Millis(66),
            frame,
            checksum: Some(checksum),
        }),
        M::BattleHalt(halt),
        M::BattleResult(BattleResult { id, verdict, checksum: 3, recorded: true }),
    ]
}

#[test]
fn a_client_skips_a_message_from_a_later_release_but_not_a_broken_one() {
    assert_eq!(ServerMessage::decode(&[200, 1, 2, 3]), Ok(None));
    assert_eq!(ServerMessage::decode(&[1]), Err(CodecError::Truncated));
    assert_eq!(ServerMessage::decode(&[1, 5, 0]), Err(CodecError::Trailing(1)));
}

#[test]
fn a_false_length_or_an_overfull_tick_is_an_error() {
    let huge_chat = [9, 253, 255, 255, 255, 255, 255, 255, 255, 127];
    assert!(codec::decode::<ClientMessage>(&huge_chat).is_err());
    let overfull = [&[6, 1, 0, 1, 65][..], &[0; 65]].concat();
    let error = codec::decode::<ClientMessage>(&overfull).unwrap_err().to_string();
    assert!(error.contains("limit of 64 actions"), "{error}");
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
    assert!(with("wind", "3").ends_with("upgrade minoduel"));
    assert!(with("travel", "0").contains("it takes 12 to 120 ticks"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn moves_read_back_as_they_were_written(seats in prop::collection::vec(prop::collection::vec(0..40usize, 0..50), 0..4)) {
        let ticks = |seat: &Vec<usize>| seat.iter().map(|&it| input(Action::VARIANTS.get(..it).unwrap_or(&[]))).collect::<Vec<_>>();
        let (mut moves, mut read) = (v2::Moves::default(), vec![Vec::new(); seats.len()]);
        seats.iter().for_each(|seat| moves.add_seat(ticks(seat)));
        moves.trim();
        let outcome = moves.read(|seat, input| read.get_mut(seat).map(|ticks| ticks.push(input.clone())));
        prop_assert_eq!((outcome, read), (Some(()), seats.iter().map(ticks).collect::<Vec<_>>()));
    }

    #[test]
    fn any_bytes_give_an_error_or_a_message_that_survives_a_round_trip(variant in 0..42u8, rest: Vec<u8>) {
        // Small numbers get furthest, since most bytes are lengths and tags.
        let bytes: Vec<_> = [variant].into_iter().chain(rest.iter().map(|&byte| if byte < 200 { byte % 3 } else { byte })).collect();
        for length in 0..=bytes.len() {
            if let Ok(message) = codec::decode::<ClientMessage>(&bytes[..length]) {
                prop_assert_eq!(codec::decode(&codec::encode(&message)), Ok(message));
            }
            if let Ok(Some(message)) = ServerMessage::decode(&bytes[..length]) {
                prop_assert_eq!(ServerMessage::decode(&codec::encode(&message)), Ok(Some(message)));
            }
        }
    }
}
