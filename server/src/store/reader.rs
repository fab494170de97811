//! A thread that reads the database through a connection of its own, and so never delays a write.

use std::{
    collections::{HashMap, VecDeque},
    path::{Path, PathBuf},
    sync::Arc,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use minoduel_platform::clock;
use minoduel_shared::protocol::StoreFault;
use parking_lot::{Condvar, Mutex};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{
    database,
    error::{self, OpenError},
};
use crate::{identity::Address, ops::trouble::Trouble};

/// More than one address has connections, and each asks one thing at a time.
const MAX_JOBS_PER_ADDRESS: usize = 4096;

const MAX_REST: Duration = Duration::from_millis(100);

type Job = Box<dyn FnOnce(&Database) + Send>;

/// Addresses take turns, so that a flood from one does not keep the others waiting.
#[derive(Default)]
struct Queue {
    jobs: HashMap<Address, VecDeque<Job>>,
    turns: VecDeque<Address>,
    is_closed: bool,
}

impl Queue {
    fn pop(&mut self) -> Option<Job> {
        let address = self.turns.pop_front()?;
        let mut jobs = self.jobs.remove(&address)?;
        let job = jobs.pop_front();
        if !jobs.is_empty() {
            self.jobs.insert(address, jobs);
            self.turns.push_back(address);
        }
        job
    }
}

struct Database {
    path: PathBuf,
    connection: Connection,
    trouble: Arc<Trouble<StoreFault>>,
}

impl Database {
    fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreFault> {
        let outcome = query(&self.connection).map_err(|error| error::fault(&self.path, &error));
        self.trouble.note(clock::now(), outcome.as_ref().err().cloned());
        outcome
    }
}

pub(super) struct Reader {
    shared: Arc<(Mutex<Queue>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

impl Reader {
    /// After each job it rests `rest` times as long, which bounds its share of a core.
    pub fn start(
        path: &Path,
        rest: u32,
        trouble: Arc<Trouble<StoreFault>>,
    ) -> Result<Self, OpenError> {
        let shared = Arc::new((Mutex::new(Queue::default()), Condvar::new()));
        let database =
            Database { path: path.to_owned(), connection: database::open_existing(path)?, trouble };
        let threads_own = shared.clone();
        let thread = std::thread::spawn(move || {
            let (queue, work) = &*threads_own;
            loop {
                let mut queue = queue.lock();
                work.wait_while(&mut queue, |queue| queue.turns.is_empty() && !queue.is_closed);
                let Some(job) = queue.pop() else { return };
                drop(queue);
                let began = Instant::now();
                job(&database);
                // A wait for a lock or a disk is no reason for a long rest.
                std::thread::sleep((began.elapsed() * rest).min(MAX_REST));
            }
        });
        Ok(Self { shared, thread: Some(thread) })
    }

    /// The query is not run if the answer is no longer awaited.
    pub async fn read<T: Send + 'static>(
        &self,
        from: Address,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreFault> {
        let (answer, answered) = oneshot::channel();
        self.push(
            from,
            Box::new(move |database| {
                if !answer.is_closed() {
                    // The asker may have gone meanwhile.
                    let _ = answer.send(database.read(query));
                }
            }),
        );
        answered.await.unwrap_or(Err(StoreFault::Busy))
    }

    fn push(&self, from: Address, job: Job) {
        let Queue { jobs, turns, .. } = &mut *self.shared.0.lock();
        let waiting = jobs.entry(from).or_default();
        if waiting.is_empty() {
            turns.push_back(from);
        }
        if waiting.len() < MAX_JOBS_PER_ADDRESS {
            waiting.push_back(job);
        }
        self.shared.1.notify_one();
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.shared.0.lock().is_closed = true;
        self.shared.1.notify_one();
        // Its connection has to be closed before the folder's lock is let go. A panic has been logged.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn one_address_with_many_queries_holds_another_up_by_only_one() {
        let reader = Reader { shared: Arc::default(), thread: None };
        let order = Arc::new(Mutex::new(Vec::new()));
        for host in [1, 1, 1, 2] {
            let order = order.clone();
            reader.push(
                IpAddr::from([192, 0, 2, host]).into(),
                Box::new(move |_| order.lock().push(host)),
            );
        }
        let trouble = Arc::new(Trouble::new("test"));
        let connection = Connection::open_in_memory().unwrap();
        let database = Database { path: PathBuf::new(), connection, trouble };
        std::iter::from_fn(|| reader.shared.0.lock().pop()).for_each(|job| job(&database));
        assert_eq!(*order.lock(), [1, 2, 1, 1]);
    }
}
