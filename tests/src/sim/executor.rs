//! Runs the server's futures so that the pace of its other threads changes nothing.
//!
//! One future runs at a time, until it ends or waits for the store's writer or the tournaments' thread.
//! The simulation says when those two run. Tokio's timers are never driven, so nothing times out.

use std::{
    net::IpAddr,
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    task::{Context, Poll, Wake, Waker},
    thread::{self, Thread},
};

use minoduel_server::store::Store;
use minoduel_shared::protocol::{MatchId, Name};
use tokio::runtime::{Builder, Runtime};

/// No client has it, so its reads take their turn after theirs.
const OWN_ADDRESS: [u8; 4] = [203, 0, 113, 1];

/// Notes that a future can go on, and wakes the simulation's thread.
struct Signal {
    is_set: AtomicBool,
    thread: Thread,
}

impl Signal {
    fn set() -> Arc<Self> {
        Arc::new(Self { is_set: AtomicBool::new(true), thread: thread::current() })
    }

    fn is_set(&self) -> bool {
        self.is_set.load(Ordering::SeqCst)
    }

    fn poll<T>(self: &Arc<Self>, future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
        self.is_set.store(false, Ordering::SeqCst);
        future.poll(&mut Context::from_waker(&Waker::from(self.clone())))
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.is_set.store(true, Ordering::SeqCst);
        self.thread.unpark();
    }
}

pub(super) struct Task<T> {
    future: Pin<Box<dyn Future<Output = T>>>,
    signal: Arc<Signal>,
}

impl<T> Task<T> {
    pub fn new(future: impl Future<Output = T> + 'static) -> Self {
        Self { future: Box::pin(future), signal: Signal::set() }
    }

    pub fn can_go_on(&self) -> bool {
        self.signal.is_set()
    }
}

pub(super) struct Executor {
    /// The tournaments' thread is busy until this is dropped, which has to be before the runtime is.
    hold: Option<mpsc::Sender<()>>,
    runtime: Runtime,
    store: Arc<Store>,
}

impl Executor {
    pub fn new(store: Arc<Store>) -> Self {
        let runtime = Builder::new_current_thread().enable_time().max_blocking_threads(1).build();
        Self { hold: None, runtime: runtime.unwrap(), store }
    }

    /// Keeps the tournaments' thread busy, so that work for it has to wait.
    pub fn hold_tournaments(&mut self) {
        if self.hold.is_none() {
            let (hold, released) = mpsc::channel();
            self.runtime.spawn_blocking(move || released.recv());
            self.hold = Some(hold);
        }
    }

    /// It returns once the work that has waited is done.
    pub fn release_tournaments(&mut self) {
        if self.hold.take().is_some() {
            block_on(|| false, self.runtime.spawn_blocking(|| ()));
        }
    }

    /// Gives `None` if the task has to wait.
    pub fn run<T>(&self, task: &mut Task<T>) -> Option<T> {
        let _context = self.runtime.enter();
        while task.can_go_on() {
            if let Poll::Ready(output) = task.signal.poll(task.future.as_mut()) {
                return Some(output);
            }
            self.wait_for_threads(&task.signal);
        }
        None
    }

    /// Each thread does its jobs in order, so it has done the task's once it has done one of ours.
    /// Whether ours succeeds does not matter.
    fn wait_for_threads(&self, signal: &Signal) {
        let (from, is_woken) = (IpAddr::from(OWN_ADDRESS).into(), || signal.is_set());
        block_on(is_woken, self.store.owner_of(from, &Name::lossy("nobody")));
        if self.hold.is_none() {
            block_on(is_woken, async { self.runtime.spawn_blocking(|| ()).await });
        }
        block_on(is_woken, self.store.replay(from, MatchId(0), 0, 0));
    }
}

fn block_on(gives_up: impl Fn() -> bool, future: impl Future) {
    let (mut future, signal) = (pin!(future), Signal::set());
    while !gives_up() && signal.poll(future.as_mut()).is_pending() {
        thread::park();
    }
}
