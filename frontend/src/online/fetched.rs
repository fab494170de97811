//! The answer to one request, kept up to date for as long as it is wanted.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{Refusal, Reply, Request},
};

#[derive(Debug, Default)]
pub(super) struct Fetched {
    asked: Option<Request>,
    refresh_at: Time,
    /// It stays until the next has come.
    pub last: Option<(Request, Result<Reply, Refusal>)>,
}

impl Fetched {
    /// Gives `wanted` back if it is time to send it.
    pub fn poll(&mut self, now: Time, wanted: Request, interval: Duration) -> Option<Request> {
        if self.asked.as_ref() == Some(&wanted) && now < self.refresh_at {
            return None;
        }
        self.refresh_at = now + interval;
        Some(self.asked.insert(wanted).clone())
    }

    /// Has it asked for again as soon as it is wanted.
    pub fn expire(&mut self) {
        self.refresh_at = Time::ZERO;
    }

    /// Takes any answer, and keeps its own. A passing refusal does not take the place of a reply.
    pub fn receive(&mut self, request: &Request, answer: &Result<Reply, Refusal>) {
        let is_passing = answer
            .as_ref()
            .is_err_and(|why| why.is_passing() || matches!(why, Refusal::TooManyRequests(_)));
        if self.asked.as_ref() == Some(request)
            && !(is_passing && self.answer_to(request).is_some())
        {
            self.last = Some((request.clone(), answer.clone()));
        }
    }

    pub fn answer_to(&self, request: &Request) -> Option<&Result<Reply, Refusal>> {
        let (answered, answer) = self.last.as_ref()?;
        (answered == request).then_some(answer)
    }
}
