//! The thread that reads and writes the client's files, so that no tick waits for a disk.

use std::{
    collections::VecDeque,
    pin::Pin,
    sync::mpsc,
    task::{Context, Poll, ready},
    thread,
};

use anyhow::{Context as _, anyhow};
use futures::FutureExt;
use minoduel_platform::folders::Folders;
use minoduel_words::{Catalog, say};
use tokio::sync::oneshot;

use crate::terminal;

type Work = Box<dyn FnOnce(&anyhow::Result<Folders>) + Send>;

/// Work is done in the order in which it is asked for, so a read sees the writes before it.
pub struct Disk(mpsc::Sender<Work>);

/// The outcome of some work. If nobody waits for it, the work is still done, and a failure is
/// reported on standard error.
pub struct Job<T>(oneshot::Receiver<anyhow::Result<T>>);

impl Disk {
    /// With no folders to use, every job fails for that reason.
    pub fn start(folders: anyhow::Result<Folders>) -> anyhow::Result<Self> {
        let (sender, queue) = mpsc::channel::<Work>();
        let run = move || queue.into_iter().for_each(|work| work(&folders));
        thread::Builder::new().spawn(run).context(say!(cannot_start_threads))?;
        Ok(Self(sender))
    }

    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Folders) -> anyhow::Result<T> + Send + 'static,
    ) -> Job<T> {
        let ((answer, job), words) = (oneshot::channel(), Catalog::in_use());
        // If the thread has gone, the job says so.
        let _ = self.0.send(Box::new(move |folders| {
            words.install();
            let outcome = folders.as_ref().map_err(|error| anyhow!("{error:#}")).and_then(work);
            if let Err(Err(error)) = answer.send(outcome) {
                terminal::report(&format!("{error:#}"));
            }
        }));
        Job(job)
    }

    /// Waits for all the work asked for so far.
    pub async fn finish(&self) {
        // Only the waiting matters.
        let _ = self.run(|_| Ok(())).await;
    }
}

impl<T> Future for Job<T> {
    type Output = anyhow::Result<T>;

    fn poll(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Self::Output> {
        self.0.poll_unpin(task).map(|outcome| outcome.context(say!(file_thread_stopped))?)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.close();
        if let Ok(Err(error)) = self.0.try_recv() {
            terminal::report(&format!("{error:#}"));
        }
    }
}

/// The jobs that one owner waits for.
pub struct Jobs<T>(VecDeque<Job<T>>);

impl<T> Default for Jobs<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> From<Job<T>> for Jobs<T> {
    fn from(job: Job<T>) -> Self {
        Self([job].into())
    }
}

impl<T> Jobs<T> {
    pub fn push(&mut self, job: Job<T>) {
        self.0.push_back(job);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The outcome of the oldest. With none, it is never ready.
    pub fn poll(&mut self, task: &mut Context<'_>) -> Poll<anyhow::Result<T>> {
        let Some(oldest) = self.0.front_mut() else { return Poll::Pending };
        let outcome = ready!(oldest.poll_unpin(task));
        self.0.pop_front();
        Poll::Ready(outcome)
    }
}
