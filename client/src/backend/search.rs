//! Looks for servers while their list is in view.

use std::task::{Context, Poll, ready};

use futures::FutureExt;
use minoduel_frontend::app::{Event, FoundServer, Origin, ServerSearch, Unreachable};

use crate::{
    address::Address,
    disk::{Disk, Job},
    net::{Found, LinkError, Search},
    storage::recent_servers,
};

#[derive(Default)]
enum State {
    #[default]
    Resting,
    LoadingRecent(Job<Vec<Address>>),
    Searching(Search),
}

#[derive(Default)]
pub struct Searcher {
    state: State,
    found: Vec<Found>,
}

impl Searcher {
    pub fn set_searching(&mut self, disk: &Disk, is_on: bool) {
        self.state =
            if is_on { State::LoadingRecent(disk.run(recent_servers)) } else { State::Resting };
    }

    pub fn poll(&mut self, task: &mut Context<'_>) -> Poll<Event> {
        Poll::Ready(match &mut self.state {
            State::Resting => return Poll::Pending,
            State::LoadingRecent(job) => {
                let recent = ready!(job.poll_unpin(task));
                let failure =
                    recent.as_ref().err().map(|error| Event::Failed(format!("{error:#}")));
                self.state = State::Searching(Search::start(recent.unwrap_or_default()));
                failure.unwrap_or_else(|| self.list())
            }
            State::Searching(search) => {
                let found = ready!(search.poll_found(task));
                self.note(found)
            }
        })
    }

    /// Keeps one row for each address and each announced server, with the servers that answer first.
    pub fn note(&mut self, mut news: Found) -> Event {
        self.found
            .retain(|old| old.id.is_none() || old.id != news.id || old.address == news.address);
        if let Some(old) = self.found.iter().position(|found| found.address == news.address) {
            news.origin = news.origin.min(self.found.remove(old).origin);
        }
        if news.origin != Origin::ThisMachine || !matches!(news.status, Err(LinkError::Refused(_)))
        {
            self.found.push(news);
        }
        self.found.sort_by_key(|it| (it.status.is_err(), it.origin, it.address.to_string()));
        self.list()
    }

    fn list(&self) -> Event {
        let unreachable = |error: &LinkError| Unreachable {
            is_other_version: matches!(error, LinkError::Version { .. }),
            why: error.to_string(),
        };
        let found = self.found.iter().map(|it| FoundServer {
            address: it.address.to_string(),
            origin: it.origin,
            status: it.status.as_ref().cloned().map_err(unreachable),
        });
        let problem = if let State::Searching(search) = &self.state {
            search.lan_problem.clone()
        } else {
            None
        };
        Event::Servers(ServerSearch { found: found.collect(), problem })
    }
}
