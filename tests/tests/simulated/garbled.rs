//! Real traffic, reordered and damaged, against the room and the client's state machines.
//! Messages that are almost right reach much further in than random ones.

use std::{sync::LazyLock, time::Duration};

use minoduel_server::{
    outbox::ConnId,
    room::{Arrival, Command, Delivery, Output, Recorded, Room, RoomContext},
};
use minoduel_session::{Event, Session, Status};
use minoduel_shared::{
    Time, codec,
    engine::{Action, Controls},
    lockstep::Format,
    protocol::{
        ClientMessage, Hello, JoinRequest, MAX_SERVER_BYTES, MatchState, Name, Request, RequestId,
        Role, RoomRequest, RoomSetup, ServerInfo, ServerKey, ServerMessage, Snapshot, Text, Token,
        Who,
    },
    timing::Timing,
};
use minoduel_tests::sim::{self, ClientLog, Fault, LinkProfile, Outcome, Scenario};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

static TRAFFIC: LazyLock<Outcome> = LazyLock::new(|| {
    let mut scenario = Scenario::calm(1, LinkProfile::default()).first_to(2);
    let cut = |seconds| Fault::Cut { noticed: true, back_after: Duration::from_secs(seconds) };
    scenario.people[0].faults = [(4, 0), (5, 3), (13, 0), (14, 0)]
        .map(|(at, off)| (Duration::from_secs(at), cut(off)))
        .into();
    sim::run(&scenario)
});

static BATTLE_TRAFFIC: LazyLock<Vec<ClientLog>> = LazyLock::new(|| {
    let mut scenario = Scenario::battle(1, 3, LinkProfile::default()).first_to(2);
    let cut = Fault::Cut { noticed: true, back_after: Duration::from_secs(1) };
    scenario.people[0].faults = [4, 6, 8, 10].map(|at| (Duration::from_secs(at), cut)).into();
    sim::run_battles(&scenario).into_logs()
});

#[derive(Clone, Debug)]
struct Step {
    /// Carry on with the recording from here, instead of with the next message.
    jump: Option<Index>,
    damage: Vec<(Index, u8)>,
    wait: Duration,
    chance: u8,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let byte = prop_oneof![0..12u8, any::<u8>()];
    let damage = prop_oneof![6 => Just(Vec::new()), 1 => prop::collection::vec((any::<Index>(), byte), 1..4)];
    let wait = prop_oneof![30 => 0..60u64, 3 => 0..4000u64, 1 => 0..70_000u64]
        .prop_map(Duration::from_millis);
    let step = (prop::option::weighted(0.05, any::<Index>()), damage, wait, any::<u8>());
    prop::collection::vec(
        step.prop_map(|(jump, damage, wait, chance)| Step { jump, damage, wait, chance }),
        0..200,
    )
}

impl Step {
    fn pick(&self, recording: &[Vec<u8>], place: &mut usize) -> Vec<u8> {
        // The rare messages are the long ones, so a jump goes on to the next of those.
        let long = |from: usize| {
            (from..recording.len()).find(|&at| recording[at].len() > 60).unwrap_or(from)
        };
        *place = self.jump.map_or(*place, |jump| long(jump.index(recording.len())));
        let mut bytes = recording[*place % recording.len()].clone();
        *place += 1;
        self.damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        bytes
    }
}

fn hello(who: u8) -> Hello {
    Hello::new(Who::Guest(Name::lossy("ann")), Token([who; 16]))
}

fn session(now: Time, who: u8, role: Role) -> Session {
    Session::with_hello(now, hello(who), Some(JoinRequest::new(None, role)))
}

fn connect(session: &mut Session, now: Time) {
    let info = ServerInfo { id: None, name: Text::lossy("s"), has_password: false };
    session.connected(now, ServerKey([0; 32]), info);
}

fn requests(session: &mut Session, now: Time) -> Vec<Request> {
    let request = |message| {
        if let ClientMessage::Request(_, request) = message { Some(request) } else { None }
    };
    session.take_messages(now).into_iter().filter_map(request).collect()
}

/// What the recording lacks.
fn request(chance: u8) -> Option<ClientMessage> {
    use RoomRequest::*;
    let second = Arrival::new(ConnId(1), &hello(1), JoinRequest::new(None, Role::Play)).profile.id;
    let of_the_room = [
        Ready(None),
        Ready(Some(0)),
        Ready(Some(1)),
        TakeRole(Role::Play),
        TakeRole(Role::Watch),
        Kick(second),
        Configure(RoomSetup::default()),
        SetHandicap(second, vec![("garbage_rows".into(), "9".into())]),
    ];
    let others = [
        Request::Leave,
        Request::Resync,
        Request::GiveUpPlace(Name::lossy("den")),
        Request::Rename(Name::lossy("bo")),
    ];
    let request =
        others.into_iter().chain(of_the_room.map(Request::Room)).nth(usize::from(chance / 4))?;
    Some(ClientMessage::Request(RequestId(0), request))
}

/// Gives the room what a connection would.
fn pass_on(room: &mut Room, now: Time, who: u8, message: ClientMessage) {
    let conn = ConnId(who.into());
    let arrival = |request| Arrival::new(conn, &hello(who), request);
    let profile = arrival(JoinRequest::new(None, Role::Play)).profile;
    let command = match message {
        // A refusal is a fine answer.
        ClientMessage::Request(_, Request::Enter(request)) => {
            return drop(room.enter(now, arrival(request)));
        }
        ClientMessage::Request(_, Request::Room(request)) => {
            return drop(room.request(now, conn, request));
        }
        ClientMessage::Request(_, Request::Leave) => Command::Leave(conn),
        ClientMessage::Request(_, Request::Resync) => Command::Resync(conn),
        ClientMessage::Request(_, Request::GiveUpPlace(_)) => Command::GiveUpPlace(profile.client),
        ClientMessage::Request(_, Request::Rename(name)) => Command::Rename(profile.id, name),
        ClientMessage::Inputs(inputs) => Command::Inputs(conn, inputs),
        ClientMessage::Target(target) => Command::Target(conn, target),
        ClientMessage::Ping { round_trip, .. } => Command::Ping(conn, round_trip),
        ClientMessage::Request(..) | ClientMessage::Hello(_) => Command::Ping(conn, None),
    };
    room.handle(now, command);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 800, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_room_gives_each_match_one_result_and_empties_whatever_it_is_told(steps in steps(), is_for_battles: bool) {
        let (logs, seats) = if is_for_battles { (&*BATTLE_TRAFFIC, "3") } else { (&TRAFFIC.logs, "2") };
        let setup = RoomSetup { options: vec![("seats".into(), seats.into())], rules: None };
        let context = RoomContext::new(Duration::from_secs(9), 1, Timing::DEFAULT);
        let mut room = Room::new(Name::lossy("den"), None, &setup, context.into(), 1).unwrap();
        let (mut now, mut places, mut outputs) = (Time::ZERO, [0; 4], Vec::new());
        for step in steps {
            now += step.wait;
            let who = if step.chance < 64 { step.chance % 4 } else { step.chance % 2 };
            let (conn, recorded) = (ConnId(who.into()), &logs[usize::from(who % 2)].said);
            match request(step.chance).map_or_else(|| codec::decode(&step.pick(recorded, &mut places[usize::from(who)])), Ok) {
                Ok(message) => pass_on(&mut room, now, who, message),
                Err(_) => {
                    room.handle(now, Command::Gone(conn));
                    places[usize::from(who)] = 0;
                }
            }
            prop_assert!(room.deadline().is_none_or(|due| due > now));
            if let Some(id) = room.match_id().filter(|_| step.chance % 8 == 0) { room.handle(now, Command::Recorded(id, Recorded::No)); }
            outputs.extend(room.take_outputs());
        }
        (0..4).for_each(|conn| room.handle(now, Command::Gone(ConnId(conn))));
        let end = now + Duration::from_secs(3600);
        while let Some(due) = room.deadline().filter(|&due| due < end) {
            now = due;
            room.advance(now);
        }
        if let Some(id) = room.match_id() { room.handle(now, Command::Recorded(id, Recorded::No)); }
        prop_assert!(room.is_empty());

        let mut running = 0;
        for output in outputs.into_iter().chain(room.take_outputs()) {
            match output {
                Output::Started(_) => running += 1,
                Output::Ended { .. } => running -= 1,
                Output::Delivery(Delivery::Send(_, bytes) | Delivery::Broadcast(_, bytes)) => prop_assert!(bytes.len() <= MAX_SERVER_BYTES),
                _ => {}
            }
            prop_assert!((0..=1).contains(&running));
        }
        prop_assert_eq!(running, 0);
    }

    #[test]
    fn a_session_stays_in_its_window_and_never_spins_whatever_it_is_told(steps in steps(), who in 0..6usize) {
        let heard = if who < 3 { &TRAFFIC.logs[who].heard } else { &BATTLE_TRAFFIC[who - 3].heard };
        let mut session = session(Time::ZERO, 0, Role::Play);
        let (mut now, mut place) = (Time::ZERO, 0);
        connect(&mut session, Time::ZERO);
        for step in steps {
            now += step.wait;
            let bytes = step.pick(heard, &mut place);
            // What cannot be read would only end the session.
            if ServerMessage::decode(&bytes).is_ok() {
                session.receive(now, &bytes);
            }
            if let Some(player) = session.player_mut().filter(|_| step.chance < 16) {
                player.act([Action::HardDrop, Action::Hold, Action::Clockwise, Action::LeftWall][usize::from(step.chance % 4)]);
            }
            session.take_messages(now);
            while session.poll_event().is_some() {}
            // It may have failed, and be of no more use, or have given up on a silent server.
            if matches!(session.status(), Status::Failed(_)) {
                session = self::session(now, 0, Role::Play);
                place = 0;
            }
            if session.wants_socket() && session.deadline().is_none() {
                connect(&mut session, now);
                session.take_messages(now);
            }
            prop_assert!(session.deadline().is_some_and(|due| due > now));
            let confirmed = session.game_mut().map_or(0, |game| {
                game.animate(now);
                match game.format() {
                    Format::Duel(duel) => duel.series().duel().tick(),
                    Format::Battle(battle) => game.seat().map_or(0, |seat| battle.series().battle().wells()[seat].tick()),
                }
            });
            prop_assert!(session.player().is_none_or(|it| it.well().tick() <= confirmed + it.well().rules().travel()));
        }
    }
}

#[test]
fn a_spectator_whose_last_checksum_differs_asks_for_a_snapshot_and_reports_the_desync() {
    let mut heard: Vec<_> =
        TRAFFIC.logs[2].heard.iter().map(|bytes| codec::decode(bytes).unwrap()).collect();
    let Some(ServerMessage::Frames(last)) =
        heard.iter_mut().rfind(|message| matches!(message, ServerMessage::Frames(_)))
    else {
        panic!()
    };
    *last.frames.last_mut().unwrap().checksum.as_mut().unwrap() ^= 1;
    let mut session = session(Time::ZERO, 2, Role::Watch);
    connect(&mut session, Time::ZERO);
    heard.iter().for_each(|message| session.receive(Time::ZERO, &codec::encode(message)));
    let report = |session: &mut Session| {
        std::iter::from_fn(|| session.poll_event()).find_map(|event| match event {
            Event::MatchEnded { report, .. } => Some(report),
            _ => None,
        })
    };
    assert!(
        report(&mut session).is_none()
            && requests(&mut session, Time::ZERO).contains(&Request::Resync)
    );

    let game = session.game().unwrap();
    let duel = game.duel().unwrap();
    let snapshot = Snapshot {
        id: game.id(),
        players: game.players().to_vec(),
        round: game.round(),
        state: MatchState::Duel(duel.names().clone(), Box::new(duel.series().into())),
        halt: None,
        end: Some(TRAFFIC.result),
        seat: None,
    };
    session.receive(Time::ZERO, &codec::encode(&ServerMessage::Snapshot(Box::new(snapshot))));
    assert_eq!(report(&mut session).unwrap().desyncs, 1);
}

#[test]
fn leaving_with_no_connection_is_said_on_the_next_one() {
    let heard = &TRAFFIC.logs[1].heard[..20];
    let mut session = session(Time::ZERO, 1, Role::Play);
    connect(&mut session, Time::ZERO);
    heard.iter().for_each(|bytes| session.receive(Time::ZERO, bytes));
    session.disconnected(Time::ZERO, "cut".to_owned());
    session.request(Request::Leave);
    let retry = Duration::from_secs(1);
    assert_eq!(session.take_messages(retry), []);
    connect(&mut session, retry);
    session.receive(retry, &heard[0]);
    assert!(matches!(requests(&mut session, retry)[..], [Request::GiveUpPlace(_)]));
}
