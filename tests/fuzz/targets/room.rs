//! Anything that can happen to a room, crashes included. It must never spin, say only what can be
//! read, show no two members as one, come back from any save, give each match one replay that
//! verifies, and empty in the end.

#![no_main]

use std::{collections::HashSet, sync::Arc, time::Duration};

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use minoduel_server::{
    identity::{Claim, Label, Profile},
    outbox::{ConnId, Item, Outbox},
    room::{
        Arrival, Booking, Broadcaster, Command, MemberKind, Output, Recorded, Room, RoomContext,
        SavedRoom,
    },
    store::FoundResult,
};
use minoduel_shared::{
    Time,
    bot::Level,
    codec,
    protocol::{
        ClientMessage, Hello, Inputs, JoinRequest, MatchId, Name, PlayerId, Refusal, Request,
        RequestId, Role, RoomRequest, RoomSetup, RoomState, RoundId, ServerMessage, StoreFault,
        Token, Who, wire::Action,
    },
    replay::Replay,
    timing::Timing,
};

const PEOPLE: usize = 5;
/// Fewer than the people, so that some are one player.
const PLAYERS: [PlayerId; 3] = [PlayerId(1), PlayerId(2), PlayerId(3)];
const NAMES: [&str; 4] = ["ann", "bo", "ANN", "ann-2"];
const KINDS: [MemberKind; 5] = [
    MemberKind::Visitor,
    MemberKind::Follower,
    MemberKind::Bot(Level::DEFAULT),
    MemberKind::Viewer,
    MemberKind::Tv,
];
const ACTIONS: [Action; 6] = [
    Action::HardDrop,
    Action::Left,
    Action::RightWall,
    Action::Clockwise,
    Action::Hold,
    Action::Floor,
];

struct Run {
    now: Time,
    room: Room,
    broadcaster: Broadcaster,
    /// Each person's latest connection, and how they came.
    people: [(ConnId, MemberKind); PEOPLE],
    outboxes: Vec<Outbox>,
    saved: Option<SavedRoom>,
    stored: Vec<(MatchId, Option<Vec<u8>>)>,
    /// The players, and whoever else was in the latest state that was sent.
    members: Vec<PlayerId>,
    running: u32,
}

fn context() -> Arc<RoomContext> {
    Arc::new(RoomContext::new(Duration::from_secs(4), 3, Timing::DEFAULT))
}

/// For two of the players, either of whom may be yet to come.
fn booking(input: &mut Unstructured) -> Result<Booking> {
    let [one, two, three] = PLAYERS.map(Some);
    let pairs = [[one, two], [one, None], [None, two], [one, three], [three, two]];
    Ok(Booking { tournament: 1, call: 1, entrants: [0, 1], players: *input.choose(&pairs)? })
}

fn client_token(who: usize) -> Token {
    Token([who as u8; 16])
}

/// Gives their ids.
fn check_members(state: RoomState) -> Vec<PlayerId> {
    let seated = state.seats.into_iter().flatten().map(|seat| (seat.id, seat.name));
    let others = state.queue.into_iter().chain(state.watchers).map(|it| (it.id, it.name));
    let (ids, names): (Vec<_>, Vec<_>) = seated.chain(others).unzip();
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "two have one id");
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), ids.len(), "two have one name");
    assert!(state.owner.is_none_or(|owner| ids.contains(&owner)), "its owner is not there");
    ids
}

impl Run {
    fn step(&mut self, input: &mut Unstructured) -> Result<()> {
        let who = input.choose_index(PEOPLE)?;
        let conn = self.people[who].0;
        let command = match input.int_in_range(0..=16)? {
            0 | 1 => return self.enter(who, input),
            2..=8 => return self.say(who, input),
            9 | 10 => {
                self.now +=
                    Duration::from_millis(*input.choose(&[50, 500, 1900, 3000, 31_000, 601_000])?);
                Command::Ping(
                    conn,
                    input
                        .arbitrary::<Option<u8>>()?
                        .map(|ms| Duration::from_millis(ms.into()).into()),
                )
            }
            11 => Command::Gone(conn),
            12 => {
                let news =
                    [Recorded::Yes(None), Recorded::Soon, Recorded::NotYet(StoreFault::Busy)];
                Command::Recorded(
                    self.room.match_id().unwrap_or(MatchId(0)),
                    input.choose(&news)?.clone(),
                )
            }
            13 => {
                let player = *input.choose(&PLAYERS)?;
                let commands = [
                    Command::Leave(conn),
                    Command::Resync(conn),
                    Command::GiveUpPlace(client_token(who).into()),
                    Command::Rename(player, Name::lossy(input.choose(&NAMES)?)),
                    Command::Expel(player),
                    Command::Refresh(conn),
                    Command::RecallBot(conn),
                    Command::CloseIfDeserted,
                    Command::Drain,
                ];
                input.choose(&commands)?.clone()
            }
            15 if self.room.booking().is_some() => Command::Rebook(booking(input)?, None),
            15 => {
                _ = self.room.take_over(self.now, conn);
                return Ok(());
            }
            14 => return input.arbitrary().map(|whole| self.save(whole)),
            _ if input.arbitrary()? => return input.arbitrary().map(|entropy| self.crash(entropy)),
            _ => {
                self.room.forgive_stall(self.now);
                Command::Ping(conn, None)
            }
        };
        self.room.handle(self.now, command);
        Ok(())
    }

    fn enter(&mut self, who: usize, input: &mut Unstructured) -> Result<()> {
        let kind = if who < 2 { MemberKind::Visitor } else { *input.choose(&KINDS)? };
        let role = if kind.is_named() && input.ratio(3, 4)? { Role::Play } else { Role::Watch };
        let (conn, outbox) = (ConnId(self.outboxes.len() as u64), Outbox::new(Default::default()));
        // A client may come back as another player, and each player has two devices.
        let player = (who + usize::from(input.ratio(1, 8)?)) % PLAYERS.len();
        let name = Name::lossy(NAMES[player]);
        let hello = match kind {
            MemberKind::Viewer => Hello::new(Who::Viewer, client_token(who)),
            MemberKind::Tv => Hello::new(Who::Tv, client_token(who)),
            // Nobody else knows the token of one of the server's bots.
            MemberKind::Bot(_) => {
                Hello::new(Who::Bot(name), Token((!u128::from(conn.0)).to_le_bytes()))
            }
            MemberKind::Visitor | MemberKind::Follower => Hello {
                device: client_token(input.choose_index(2)?),
                ..Hello::new(Who::Person(name), client_token(who))
            },
        };
        let mut arrival =
            Arrival { kind, ..Arrival::new(conn, &hello, JoinRequest::new(None, role)) };
        if let Who::Person(name) = hello.who {
            let label = Some(Label::new(name, Claim::Owner { former_owners: Vec::new() }));
            let profile = Profile::clone(&arrival.profile);
            arrival.profile =
                Arc::new(Profile { id: PLAYERS[player], label, is_bot: who > 3, ..profile });
        }
        self.outboxes.push(outbox.clone());
        if self.room.enter(self.now, arrival).is_ok() {
            self.broadcaster.add(conn, outbox);
            let (old, _) = std::mem::replace(&mut self.people[who], (conn, kind));
            self.room.handle(self.now, Command::Gone(old));
        }
        Ok(())
    }

    fn say(&mut self, who: usize, input: &mut Unstructured) -> Result<()> {
        let (conn, kind) = self.people[who];
        match self.message(who, input)? {
            Some(ClientMessage::Inputs(inputs)) => {
                self.room.handle(self.now, Command::Inputs(conn, inputs))
            }
            Some(ClientMessage::Target(target)) => {
                self.room.handle(self.now, Command::Target(conn, target))
            }
            Some(ClientMessage::Request(_, Request::Room(request))) => {
                // Its connection keeps these from a room.
                let takes_name = matches!(request, RoomRequest::Chat(_) | RoomRequest::TakeRole(_));
                if kind.is_named() || !takes_name {
                    _ = self.room.request(self.now, conn, request);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn message(&self, who: usize, input: &mut Unstructured) -> Result<Option<ClientMessage>> {
        let field = |name: &str, value: u8| vec![(name.to_owned(), value.to_string())];
        let duel = self.room.referee().map(|it| (it.round(), it.series().duel().tick()));
        let battle = self.room.battle_referee().map(|referee| {
            let wells = referee.series().battle().wells();
            (referee.round(), wells[who % wells.len()].tick())
        });
        let (round, first_tick) = duel.or(battle).unwrap_or((RoundId(0), 0));
        let request = match input.int_in_range(0..=14)? {
            0..=3 if self.room.is_playing() => {
                let mut tick = || {
                    let actions =
                        (0..input.int_in_range(0..=3)?).map(|_| input.choose(&ACTIONS).copied());
                    Ok(actions.collect::<Result<Vec<_>>>()?.try_into().unwrap())
                };
                let ticks = (0..6).map(|_| tick()).collect::<Result<_>>()?;
                return Ok(Some(ClientMessage::Inputs(Inputs { round, first_tick, ticks })));
            }
            0..=5 => RoomRequest::Ready(Some(input.int_in_range(0..=2)?)),
            6 => {
                let id = self.room.match_id().unwrap_or(MatchId(0));
                RoomRequest::Resign(id, *input.choose(&[None, Some(round)])?)
            }
            7 => RoomRequest::Kick(*input.choose(&self.members)?),
            8 => {
                let options = field(
                    input.choose(&["first_to", "seats", "teams"])?,
                    input.int_in_range(0..=5)?,
                );
                let rules = field("travel", input.arbitrary()?);
                RoomRequest::Configure(RoomSetup { options, rules: Some(rules) })
            }
            9 => RoomRequest::SetHandicap(
                *input.choose(&self.members)?,
                field("garbage_rows", input.arbitrary()?),
            ),
            10 => RoomRequest::EndRound(round),
            11 => RoomRequest::PickTeam(
                *input.choose(&self.members)?,
                Some(input.int_in_range(0..=2)?),
            ),
            12 => RoomRequest::HandOver(*input.choose(&self.members)?),
            13 => RoomRequest::TakeRole(*input.choose(&[Role::Play, Role::Watch])?),
            _ => return Ok(ClientMessage::decode(input.arbitrary()?).ok()),
        };
        Ok(Some(ClientMessage::Request(RequestId(0), request.into())))
    }

    fn save(&mut self, whole: bool) {
        self.saved.take_if(|_| whole);
        if let Some(changes) = self.room.take_changes(self.saved.is_none()) {
            let changes = codec::decode(&codec::encode(&changes)).unwrap();
            match &mut self.saved {
                Some(saved) => saved.append(changes),
                None => self.saved = Some(changes),
            }
        }
    }

    fn crash(&mut self, entropy: u8) {
        let Some(saved) = self.saved.take() else { return };
        let stored = self.stored.iter().find(|(id, _)| Some(*id) == saved.match_id());
        let entropy = (self.outboxes.len() as u64) << 8 | u64::from(entropy);
        let replay =
            stored.map(|(_, replay)| FoundResult { replay: replay.clone(), is_recorded: true });
        self.room = Room::restore(self.now, saved, replay, context(), !entropy).unwrap();
        (self.broadcaster, self.running) = (Broadcaster::default(), 0);
        self.room.advance(self.now);
    }

    fn check(&mut self) {
        for output in self.room.take_outputs() {
            match output {
                Output::Delivery(delivery) => self.broadcaster.deliver(delivery),
                Output::Started(_) => self.running += 1,
                Output::Ended { .. } => self.running -= 1,
                Output::Record(finished) => {
                    let record = finished.into_record(0);
                    Replay::from_bytes(record.replay.as_ref().unwrap()).unwrap().verify().unwrap();
                    self.stored.push((record.row.id, record.replay));
                }
                Output::AddBots { .. } | Output::Report { .. } => {}
            }
            assert!(self.running <= 1);
        }
        for outbox in self.people.iter().filter_map(|(conn, _)| self.outboxes.get(conn.0 as usize))
        {
            while let Some(Item::Message(bytes)) = outbox.try_next() {
                if let ServerMessage::Room(state) = codec::decode(&bytes).unwrap() {
                    self.members = [PLAYERS.into(), check_members(*state)].concat();
                }
            }
        }
    }

    fn finish(mut self) {
        if self.room.booking().is_some() {
            self.room.handle(self.now, Command::Close(Refusal::MatchOver));
        }
        for (conn, _) in self.people {
            self.room.handle(self.now, Command::Gone(conn));
        }
        while let Some(due) = self.room.deadline() {
            self.now = due;
            self.room.advance(due);
            assert!(self.room.deadline().is_none_or(|next| next > due));
        }
        if let Some(id) = self.room.match_id() {
            self.room.handle(self.now, Command::Recorded(id, Recorded::No));
        }
        self.check();
        assert!(self.room.is_empty() && self.running == 0);
        let ids: HashSet<_> = self.stored.iter().map(|(id, _)| id).collect();
        assert_eq!(ids.len(), self.stored.len(), "a match is stored twice");
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = vec![("seats".to_owned(), (2 + bytes.len() % 3).to_string())];
    let setup = RoomSetup { options, rules: None };
    let mut run = Run {
        now: Time::ZERO,
        room: Room::new(Name::lossy("den"), None, &setup, context(), 1).unwrap(),
        broadcaster: Broadcaster::default(),
        people: [(ConnId(u64::MAX), MemberKind::Visitor); PEOPLE],
        outboxes: Vec::new(),
        saved: None,
        stored: Vec::new(),
        members: PLAYERS.into(),
        running: 0,
    };
    let mut input = Unstructured::new(bytes);
    if bytes.len().is_multiple_of(6)
        && let Ok(booking) = booking(&mut input)
    {
        run.room.book(Time::ZERO, booking, ["ann", "bo"].map(Name::lossy));
    }
    while !input.is_empty() && run.step(&mut input).is_ok() {
        run.room.advance(run.now);
        run.check();
        assert!(run.room.deadline().is_none_or(|due| due > run.now));
    }
    run.finish();
});
