//! A thread on which hints, reviews or a bot's moves are worked out.

use std::{
    ops::ControlFlow,
    task::{Context, Poll, ready},
    thread,
};

use minoduel_frontend::analysis::{Answer, Task};
use minoduel_words::say;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// Dropping it, or giving it another task, stops the one in hand at its next percent.
#[derive(Default)]
pub struct Analyst(Option<UnboundedReceiver<Answer>>);

impl Analyst {
    pub fn start(&mut self, task: Task) {
        let (sender, answers) = unbounded_channel();
        let tell =
            move |answer| sender.send(answer).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        // A thread that cannot start closes the channel, which `poll` reports.
        let _ = thread::Builder::new().spawn(move || task.run(tell));
        self.0 = Some(answers);
    }

    /// With no task, it is never ready.
    pub fn poll(&mut self, task: &mut Context<'_>) -> Poll<Answer> {
        let Some(answers) = &mut self.0 else { return Poll::Pending };
        let stopped = || Answer::Failed(say!(analysis_thread_stopped).to_owned());
        let answer = ready!(answers.poll_recv(task)).unwrap_or_else(stopped);
        if answer.is_last() {
            self.0 = None;
        }
        Poll::Ready(answer)
    }
}
