//! The thread on which a screen's hints and reviews are worked out.

use std::{
    ops::ControlFlow,
    task::{Context, Poll},
    thread,
};

use minoduel_frontend::analysis::{Answer, Task};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// Dropping it, or giving it another task, stops a review at its next percent.
#[derive(Default)]
pub struct Analyst(Option<UnboundedReceiver<Answer>>);

impl Analyst {
    pub fn start(&mut self, task: Task) {
        let (sender, answers) = unbounded_channel();
        let on_failure = sender.clone();
        let tell =
            move |answer| sender.send(answer).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        if let Err(error) = thread::Builder::new().spawn(move || task.run(tell)) {
            // It cannot fail, since the receiver is here.
            let _ = on_failure.send(Answer::Failed(format!("cannot start a thread: {error}")));
        }
        self.0 = Some(answers);
    }

    /// With no task, it is never ready.
    pub fn poll(&mut self, task: &mut Context<'_>) -> Poll<Answer> {
        match self.0.as_mut().map(|answers| answers.poll_recv(task)) {
            Some(Poll::Ready(Some(answer))) => Poll::Ready(answer),
            _ => Poll::Pending,
        }
    }
}
