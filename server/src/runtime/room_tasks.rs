//! Does in real time what rooms ask for.

use std::sync::Arc;

use futures::FutureExt;
use minoduel_platform::clock;
use tokio::sync::mpsc::UnboundedReceiver;
use tracing::error;

use crate::{
    bots,
    room::{Command, FinishedMatch, Recorded, RoomHandle, RoomTask, Timer},
    state::ServerState,
};

pub async fn run(server: Arc<ServerState>, mut tasks: UnboundedReceiver<RoomTask>) {
    while let Some(task) = tasks.recv().await {
        match task {
            RoomTask::KeepTime(room) => tokio::spawn(keep_time(room)),
            RoomTask::AddBot { room, level, owner, permit } => {
                tokio::spawn(bots::run(server.clone(), room, level, owner).map(|()| drop(permit)))
            }
            RoomTask::Record(room, finished) => {
                tokio::spawn(record(server.clone(), room, finished))
            }
        };
    }
}

async fn keep_time(room: RoomHandle) {
    loop {
        let due = match room.timer() {
            Timer::At(due) => Some(due),
            Timer::Off => None,
            Timer::RoomClosed => return,
        };
        tokio::select! {
            biased;
            () = room.timer_moved() => {}
            () = clock::until(due) => room.wake(clock::now()),
        }
    }
}

async fn record(server: Arc<ServerState>, room: RoomHandle, finished: Box<FinishedMatch>) {
    let record = finished.into_record(clock::unix_seconds());
    let id = record.row.id;
    let recorded = match server.store.record(record).await {
        Ok(ratings) => Recorded::Yes(ratings.map(Box::new)),
        Err(why) if server.store.is_wanted() => {
            error!("match {id} is not recorded: {why}");
            Recorded::No(Some(Box::new(why)))
        }
        Err(_) => Recorded::No(None),
    };
    room.tell(clock::now(), Command::Recorded(recorded));
}
