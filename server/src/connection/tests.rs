use std::time::Duration;

use clap::Parser;
use minoduel_shared::{codec, protocol::Name};
use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{ops::settings::Settings, outbox::Item, room::RoomTask, store::StoreParts};

struct TestServer {
    state: Arc<ServerState>,
    tasks: tokio::sync::mpsc::UnboundedReceiver<RoomTask>,
}

impl TestServer {
    fn new() -> Self {
        let settings = Settings::parse_from(["test"]);
        let (state, tasks) =
            ServerState::new(settings, StoreParts::none().store, StdRng::seed_from_u64(1));
        Self { state, tasks }
    }

    async fn connect(
        &self,
        token: u8,
        messages: impl IntoIterator<Item = ClientMessage>,
    ) -> Connection {
        let hello = Hello { name: Name::lossy("ann"), token: Token([token; 16]), bot: false };
        let mut connection = Connection::new(
            self.state.clone(),
            Origin::SAME_PROGRAM,
            hello,
            self.state.new_outbox(),
        );
        for message in messages {
            connection.handle(Time::ZERO, message).await.unwrap();
        }
        connection
    }
}

fn enter(role: Role) -> ClientMessage {
    ClientMessage::Enter(JoinRequest::new(Some(Name::lossy("den")), role))
}

fn count(connection: &Connection, is_wanted: fn(&ServerMessage) -> bool) -> usize {
    let items = std::iter::from_fn(|| connection.finder.client.outbox.try_next());
    items.filter(|item| matches!(item, Item::Message(bytes) if is_wanted(&codec::decode(bytes).unwrap()))).count()
}

#[tokio::test]
async fn a_panic_in_a_connection_gives_up_its_seat() {
    let mut server = TestServer::new();
    let ended = supervise(&server.state, async |slot| {
        *slot = Some(server.connect(1, [enter(Role::Play)]).await);
        panic!("planted by a test")
    });
    assert!(ended.await.is_none() && server.state.metrics.recent_incident(clock::now()).is_some());
    let Ok(RoomTask::KeepTime(room)) = server.tasks.try_recv() else { panic!() };
    room.wake(clock::now() + Duration::from_secs(30));
    assert!(server.state.lobby.list(clock::now()).rooms.is_empty());
}

#[tokio::test]
async fn a_flood_of_requests_for_snapshots_is_put_off_and_never_refused() {
    let server = TestServer::new();
    for token in [1, 2] {
        server.connect(token, [enter(Role::Play), ClientMessage::Ready(Some(0))]).await;
    }
    let flood = [enter(Role::Watch)].into_iter().chain(vec![ClientMessage::Resync; 100]);
    let mut spectator = server.connect(3, flood).await;
    let is_snapshot = |message: &_| matches!(message, ServerMessage::Snapshot(_));
    assert_eq!(
        (count(&spectator, is_snapshot), spectator.deadline()),
        (1 + 5, Some(Time::from_secs(1)))
    );
    spectator.advance(Time::from_secs(1));
    assert_eq!((count(&spectator, is_snapshot), spectator.deadline()), (1, None));
}

#[tokio::test]
async fn an_enter_whose_token_holds_a_place_is_let_in_whatever_came_before() {
    let server = TestServer::new();
    server.connect(1, [enter(Role::Play)]).await.disconnect(Time::ZERO);
    for (token, entries) in [(2, 0), (1, 1)] {
        let flood =
            vec![ClientMessage::ListRooms { offset: 0 }; 60].into_iter().chain([enter(Role::Play)]);
        let connection = server.connect(token, flood).await;
        assert_eq!(
            count(&connection, |message| matches!(message, ServerMessage::Entered { .. })),
            entries
        );
    }
}
