//! The task around a [`Room`]: it gives the room its commands and the time, and carries out what
//! the room says.

use std::{collections::HashMap, panic::AssertUnwindSafe, pin::pin, sync::Arc};

use bytes::Bytes;
use futures::FutureExt;
use minoduel_shared::{
    bot::Level,
    codec,
    protocol::{ClientMessage, MatchResult, Name, ServerMessage},
};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tracing::{error, info};

use super::{Arrival, Command, ConnId, Finished, Output, Recorded, Room};
use crate::{clock, house_bot, hub::Hub, outbox::Outbox, refusal::Refusal};

/// A connection whose letter does not fit waits its turn, and reads nothing meanwhile.
const INBOX: usize = 256;
/// So that one room cannot take all of the server's.
const MOST_BOTS: usize = 2;

struct Admission {
    arrival: Arrival,
    outbox: Outbox,
    reservation: Option<Arc<()>>,
    answer: oneshot::Sender<Result<(), Refusal>>,
}

enum Letter {
    Command(Command),
    Enter(Box<Admission>),
    Leave(ConnId, oneshot::Sender<()>),
    Refresh(ConnId, Outbox),
    #[cfg(test)]
    Panic,
}

#[derive(Clone, Debug)]
pub struct RoomHandle {
    id: u64,
    letters: mpsc::Sender<Letter>,
}

impl RoomHandle {
    /// Runs a room until it is empty. It waits for its first member.
    pub fn spawn(hub: Arc<Hub>, id: u64, room: Room) -> Self {
        let (letters, inbox) = mpsc::channel(INBOX);
        let handle = Self { id, letters };
        let shell = Shell {
            hub,
            handle: handle.clone(),
            room,
            outboxes: HashMap::new(),
            on: false,
            bots: Arc::new(Semaphore::new(MOST_BOTS)),
        };
        tokio::spawn(Box::new(shell).run(inbox));
        handle
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub async fn enter(
        &self,
        arrival: Arrival,
        outbox: Outbox,
        reservation: Option<Arc<()>>,
    ) -> Result<(), Refusal> {
        let (answer, answered) = oneshot::channel();
        self.post(Letter::Enter(Box::new(Admission { arrival, outbox, reservation, answer })))
            .await;
        answered.await.unwrap_or(Err(Refusal::RoomClosed))
    }

    pub async fn leave(&self, conn: ConnId) {
        let (done, when_done) = oneshot::channel();
        self.post(Letter::Leave(conn, done)).await;
        let _or_closed = when_done.await;
    }

    /// Returns whether the room is still there to do it.
    pub async fn refresh(&self, conn: ConnId, outbox: Outbox) -> bool {
        self.post(Letter::Refresh(conn, outbox)).await
    }

    pub async fn tell(&self, command: Command) {
        self.post(Letter::Command(command)).await;
    }

    #[cfg(test)]
    pub async fn panic(&self) {
        self.post(Letter::Panic).await;
    }

    async fn post(&self, letter: Letter) -> bool {
        self.letters.send(letter).await.is_ok()
    }
}

struct Shell {
    hub: Arc<Hub>,
    handle: RoomHandle,
    room: Room,
    outboxes: HashMap<ConnId, Outbox>,
    /// Whether this room counts among the running matches.
    on: bool,
    bots: Arc<Semaphore>,
}

impl Shell {
    async fn run(mut self: Box<Self>, mut inbox: mpsc::Receiver<Letter>) {
        self.hub.metrics.rooms.inc();
        info!("room {}: opened", self.room.name());
        if AssertUnwindSafe(self.serve(&mut inbox)).catch_unwind().await.is_err() {
            error!("room {}: ended by a panic", self.room.name());
            self.hub.metrics.room_panics.inc();
            let failed = ServerMessage::Left(Refusal::RoomFailed.notice());
            self.outboxes.values().for_each(|outbox| outbox.send(&failed));
        }
        self.count_as_running(false);
        self.hub.lobby.remove(self.handle.id);
        self.hub.metrics.rooms.dec();
        info!("room {}: closed", self.room.name());
    }

    async fn serve(&mut self, inbox: &mut mpsc::Receiver<Letter>) {
        let mut alarm = pin!(tokio::time::sleep_until(clock::instant(clock::now())));
        let mut alarm_at = None;
        loop {
            tokio::select! {
                biased;
                Some(letter) = inbox.recv() => self.open(letter),
                () = &mut alarm, if alarm_at.is_some() => {
                    alarm_at = None;
                    self.room.advance(clock::now());
                    self.carry_out();
                }
            }
            if self.room.is_empty() && !self.on {
                return;
            }
            // Each input puts the deadline off. An early alarm is cheaper than moving it each time.
            if let Some(due) =
                self.room.deadline().filter(|&due| alarm_at.is_none_or(|at| due < at))
            {
                alarm_at = Some(due);
                alarm.as_mut().reset(clock::instant(due));
            }
        }
    }

    fn open(&mut self, letter: Letter) {
        let now = clock::now();
        match letter {
            Letter::Command(command) => self.room.handle(now, command),
            Letter::Enter(admission) => {
                let Admission { arrival, outbox, reservation, answer } = *admission;
                let conn = arrival.conn;
                let outcome = self.room.enter(now, arrival);
                self.outboxes.extend(outcome.is_ok().then_some((conn, outbox)));
                self.carry_out();
                drop(reservation);
                let _or_gone = answer.send(outcome);
            }
            Letter::Leave(conn, done) => {
                self.room.handle(now, Command::Request(conn, ClientMessage::Leave));
                self.carry_out();
                let _or_gone = done.send(());
            }
            Letter::Refresh(conn, outbox) => {
                // What is due now would come before the snapshot, and so after a gap.
                self.room.advance(now);
                self.carry_out();
                outbox.reopen();
                let is_stranger = self.outboxes.insert(conn, outbox).is_none();
                self.room.handle(now, Command::Refresh(conn));
                self.carry_out();
                self.outboxes.retain(|&each, _| !is_stranger || each != conn);
            }
            #[cfg(test)]
            Letter::Panic => panic!("planted by a test"),
        }
        self.carry_out();
    }

    fn carry_out(&mut self) {
        for output in self.room.take_outputs() {
            match output {
                Output::Send(conns, message) => {
                    let bytes = Bytes::from(codec::encode(&message));
                    let outboxes = conns.iter().filter_map(|conn| self.outboxes.get(conn));
                    outboxes.for_each(|outbox| outbox.push(bytes.clone()));
                }
                Output::Release(conn) => drop(self.outboxes.remove(&conn)),
                Output::Close(conn, why) => {
                    self.outboxes.remove(&conn).into_iter().for_each(|old| old.close(why.clone()));
                }
                Output::AddBot { level, asked_by } => self.add_bot(level, asked_by),
                Output::Started([one, two]) => {
                    info!("room {}: {one} against {two}", self.room.name());
                    self.count_as_running(true);
                }
                Output::Record(finished) => {
                    drop(tokio::spawn(record(self.hub.clone(), self.handle.clone(), finished)))
                }
                Output::Ended(names, result) => self.ended(&names, &result),
            }
        }
        if let Some(listing) = self.room.take_listing() {
            self.hub.lobby.publish(self.handle.id, listing);
        }
    }

    fn add_bot(&self, level: Level, asked_by: ConnId) {
        let Some(owner) = self.outboxes.get(&asked_by).cloned() else { return };
        let Ok(permit) = self.bots.clone().try_acquire_owned() else {
            return owner
                .send(&ServerMessage::Refused(Refusal::RoomFullOfBots(MOST_BOTS).notice()));
        };
        let bot = house_bot::run(self.hub.clone(), self.handle.clone(), level, owner);
        tokio::spawn(bot.map(|()| drop(permit)));
    }

    fn ended(&mut self, [one, two]: &[Name; 2], result: &MatchResult) {
        let (reason, [a, b]): (&str, _) = (result.verdict.reason.into(), result.score);
        let winner = result.verdict.winner.map_or("nobody", |seat| [one, two][seat]);
        info!("room {}: {one} {a}-{b} {two}, won by {winner} ({reason})", self.room.name());
        self.hub.metrics.matches.get_or_create(&[("reason", reason)]).inc();
        self.count_as_running(false);
    }

    fn count_as_running(&mut self, on: bool) {
        let was_on = std::mem::replace(&mut self.on, on);
        self.hub.metrics.matches_running.inc_by(i64::from(on) - i64::from(was_on));
    }
}

async fn record(hub: Arc<Hub>, room: RoomHandle, finished: Box<Finished>) {
    let record = finished.into_record(clock::unix_seconds());
    let id = record.row.id;
    let recorded = match hub.store.record(record).await {
        Ok(ratings) => Recorded::Yes(ratings.map(Box::new)),
        Err(why) if hub.store.is_wanted() => {
            error!("match {id} is not recorded: {why}");
            Recorded::No(Some(Box::new(why)))
        }
        Err(_) => Recorded::No(None),
    };
    room.tell(Command::Recorded(recorded)).await;
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use clap::Parser;
    use minoduel_shared::protocol::{Entry, Hello, Line, Role, Token};

    use super::*;
    use crate::{outbox::Item, peer::Peer, settings::Settings};

    async fn hear(outbox: &Outbox, wanted: impl Fn(&ServerMessage) -> bool) {
        while let Item::Message(bytes) = poll_fn(|cx| outbox.poll_next(cx)).await {
            if wanted(&codec::decode(&bytes).unwrap()) {
                return;
            }
        }
        panic!("the connection ended");
    }

    #[tokio::test]
    async fn a_panic_in_one_room_ends_only_that_room() {
        let hub = Hub::new(Settings::parse_from(["test"]), crate::store::Store::none());
        let hello = Hello { name: Name::lossy("ann"), token: Token([0; 16]), bot: false };
        let entry = |room| Entry::new(Some(Name::lossy(room)), Role::Play);
        let outboxes = [hub.new_outbox(), hub.new_outbox()];
        let mut peers =
            outboxes.clone().map(|outbox| Peer::new(hub.clone(), hello.clone(), outbox));
        for (peer, room) in peers.iter_mut().zip(["doomed", "next door"]) {
            peer.handle(clock::now(), ClientMessage::Enter(entry(room))).await.unwrap();
        }

        hub.lobby.route(&hub, &hello, &entry("doomed")).unwrap().unwrap().room.panic().await;
        hear(&outboxes[0], |message| *message == ServerMessage::Left(Refusal::RoomFailed.notice()))
            .await;
        assert_eq!((hub.lobby.page(0).total, hub.metrics.room_panics.get()), (1, 1));

        peers[0].handle(clock::now(), ClientMessage::Enter(entry("next door"))).await.unwrap();
        peers[0].handle(clock::now(), ClientMessage::Chat(Line::lossy("hi"))).await.unwrap();
        hear(&outboxes[0], |message| matches!(message, ServerMessage::Chat { .. })).await;
    }
}
