//! Anything that can happen to a room, crashes included. It must never spin, say only what can be
//! read, come back from any save, give each match one replay that verifies, and empty in the end.

#![no_main]

use std::{collections::HashSet, sync::Arc, time::Duration};

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use minoduel_server::{
    outbox::{ConnId, Item, Outbox},
    room::{
        Arrival, Broadcaster, Command, MemberKind, Output, Recorded, Room, RoomContext, SavedRoom,
    },
    store::{FoundResult, PlayerId},
};
use minoduel_shared::{
    Time,
    bot::Level,
    codec,
    protocol::{
        Anonymous, ClientMessage, Hello, Inputs, JoinRequest, MatchId, Name, Role, RoomSetup,
        ServerMessage, Token,
        v1::{Action, Seat},
    },
    replay::Replay,
    timing::Timing,
};

const PEOPLE: usize = 5;
const KINDS: [MemberKind; 5] = [
    MemberKind::Visitor,
    MemberKind::Follower,
    MemberKind::Bot(Level::DEFAULT),
    MemberKind::Anonymous(Anonymous::Viewer),
    MemberKind::Anonymous(Anonymous::Tv),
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
    running: u32,
}

fn context() -> Arc<RoomContext> {
    let context = RoomContext::new(Duration::from_secs(4), 3, Timing::DEFAULT);
    context.matches_running.set(1);
    Arc::new(RoomContext { busy_matches: 0, ..context })
}

impl Run {
    fn step(&mut self, input: &mut Unstructured) -> Result<()> {
        let who = input.choose_index(PEOPLE)?;
        let conn = self.people[who].0;
        let command = match input.int_in_range(0..=15)? {
            0 | 1 => return self.enter(who, input),
            2..=8 => match self.message(who, input)? {
                Some(message) => Command::Request(conn, message),
                None => return Ok(()),
            },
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
                    [Recorded::Yes(None), Recorded::Soon, Recorded::NotYet("locked".to_owned())];
                Command::Recorded(
                    self.room.match_id().unwrap_or(MatchId(0)),
                    input.choose(&news)?.clone(),
                )
            }
            13 => {
                let rare = [
                    Command::Refresh(conn),
                    Command::RecallBot(conn),
                    Command::CloseIfDeserted,
                    Command::Abort,
                    Command::Drain,
                    Command::TakeOver(conn),
                ];
                input.choose(&rare)?.clone()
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
        let is_named = !matches!(kind, MemberKind::Anonymous(_));
        let role = if is_named && input.ratio(3, 4)? { Role::Play } else { Role::Watch };
        // Nobody else knows the token of one of the server's bots.
        let token = Token([2 * who as u8 + u8::from(matches!(kind, MemberKind::Bot(_))); 16]);
        let hello = Hello { name: Name::lossy(["ann", "bo", "ANN"][who % 3]), token, bot: who > 2 };
        let (conn, outbox) = (ConnId(self.outboxes.len() as u64), Outbox::new(Default::default()));
        let arrival = Arrival::new(conn, hello, JoinRequest::new(None, role));
        let player = (kind == MemberKind::Visitor).then_some(PlayerId(who as i64 % 3));
        self.outboxes.push(outbox.clone());
        if self.room.enter(self.now, Arrival { kind, player, ..arrival }).is_ok() {
            self.broadcaster.add(conn, outbox);
            let (old, _) = std::mem::replace(&mut self.people[who], (conn, kind));
            self.room.handle(self.now, Command::Gone(old));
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
        let message = match (input.int_in_range(0..=13)?, duel.or(battle)) {
            (0..=3, Some((round, first_tick))) => {
                let mut tick = || {
                    let actions =
                        (0..input.int_in_range(0..=3)?).map(|_| input.choose(&ACTIONS).copied());
                    Ok(actions.collect::<Result<Vec<_>>>()?.try_into().unwrap())
                };
                let ticks = (0..6).map(|_| tick()).collect::<Result<_>>()?;
                ClientMessage::Inputs(Inputs { round, first_tick, ticks })
            }
            (0..=5, _) => ClientMessage::Ready(Some(input.int_in_range(0..=2)?)),
            (6, _) => ClientMessage::Resign(self.room.match_id().unwrap_or(MatchId(0))),
            (7, _) => ClientMessage::Remove(Name::lossy(input.choose(&["ann", "bo", "ANN-2"])?)),
            (8, _) => {
                let options = field(
                    input.choose(&["first_to", "seats", "teams"])?,
                    input.int_in_range(0..=5)?,
                );
                let rules = field("travel", input.arbitrary()?);
                ClientMessage::Configure(RoomSetup { options, rules: Some(rules) })
            }
            (9, _) => ClientMessage::SetHandicap {
                seat: Seat::Two,
                handicap: field("garbage_rows", input.arbitrary()?),
            },
            (10, Some((round, _))) => ClientMessage::EndRound(round),
            (11, _) => ClientMessage::PickTeam {
                name: Name::lossy(input.choose(&["ann", "bo"])?),
                team: Some(input.int_in_range(0..=2)?),
            },
            _ => match ClientMessage::decode(input.arbitrary()?) {
                Ok(Some(message)) => message,
                _ => return Ok(None),
            },
        };
        // Its connection keeps these from a room.
        let takes_name = matches!(message, ClientMessage::Chat(_) | ClientMessage::TakeRole(_));
        Ok((!takes_name || !matches!(self.people[who].1, MemberKind::Anonymous(_)))
            .then_some(message))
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
                    self.stored.push((record.row.id(), record.replay));
                }
                Output::AddBots { .. } | Output::Report { .. } => {}
            }
            assert!(self.running <= 1);
        }
        for outbox in self.people.iter().filter_map(|(conn, _)| self.outboxes.get(conn.0 as usize))
        {
            while let Some(Item::Message(bytes)) = outbox.try_next() {
                codec::decode::<ServerMessage>(&bytes).unwrap();
            }
        }
    }

    fn finish(mut self) {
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
        running: 0,
    };
    let mut input = Unstructured::new(bytes);
    while !input.is_empty() && run.step(&mut input).is_ok() {
        run.room.advance(run.now);
        run.check();
        assert!(run.room.deadline().is_none_or(|due| due > run.now));
    }
    run.finish();
});
