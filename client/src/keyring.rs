//! Gets a session its secrets from the disk, and files those that a server accepts.

use std::{
    sync::Arc,
    task::{Context, Poll, ready},
};

use futures::FutureExt;
use minoduel_session::{Accepted, Secrets, SecretsQuery, Session};
use minoduel_shared::protocol::{Name, Token};
use parking_lot::Mutex;

use crate::{
    address::Address,
    disk::{Disk, Job, Jobs},
    storage::{SeatOwner, SeatToken, load_secrets, save_secrets, unsaved_secrets},
};

/// Where the token that names this running program comes from.
#[derive(Clone)]
pub enum ClientToken {
    Random,
    /// A seat file, so that the same command run again gets its seat back. `name` is for a client
    /// that owns none.
    Seat {
        name: Name,
        room: Option<Name>,
    },
    /// The server that runs in this program, which knows its own client by it.
    Given(Token),
}

pub enum News {
    None,
    /// Another device has given the player this name.
    Renamed(Name),
    Trouble(anyhow::Error),
}

pub struct Keyring {
    address: Address,
    client: ClientToken,
    /// Only work on the disk uses it.
    seat: Arc<Mutex<Option<SeatToken>>>,
    loading: Option<(SecretsQuery, Job<(Secrets, News)>)>,
    saving: Jobs<News>,
}

impl Keyring {
    pub fn new(address: Address, client: ClientToken) -> Self {
        Self { address, client, seat: Arc::default(), loading: None, saving: Jobs::default() }
    }

    pub fn load(&mut self, disk: &Disk, query: SecretsQuery) {
        let (address, client, seat) =
            (self.address.clone(), self.client.clone(), self.seat.clone());
        let asked = query.clone();
        let job = disk.run(move |folders| {
            let (mut secrets, mut news) = (load_secrets(folders, &address, &query), News::None);
            match client {
                ClientToken::Random => {}
                ClientToken::Given(token) => secrets.client = token,
                ClientToken::Seat { name, room } => {
                    // The seat that is held so far may be the one that is wanted again.
                    *seat.lock() = None;
                    let owner =
                        SeatOwner { key: query.key, name: query.owner.unwrap_or(name), room };
                    // No seat outlasts the upgrade of a server that keeps no records.
                    match SeatToken::claim(folders, owner, query.id.and(Some(&address))) {
                        Ok(claimed) => secrets.client = seat.lock().insert(claimed).token,
                        Err(error) => news = News::Trouble(error),
                    }
                }
            }
            if query.id.is_none() {
                // With no token filed, only this one leads back to the same player.
                secrets.token = secrets.client;
            }
            Ok((secrets, news))
        });
        self.loading = Some((asked, job));
    }

    pub fn save(&mut self, disk: &Disk, accepted: Box<Accepted>) {
        let address = self.address.clone();
        self.saving.push(disk.run(move |folders| {
            Ok(save_secrets(folders, &address, &accepted)?.map_or(News::None, News::Renamed))
        }));
    }

    pub fn rename_seat(&mut self, disk: &Disk, name: Name) {
        let seat = self.seat.clone();
        self.saving.push(disk.run(move |folders| {
            if let Some(seat) = &mut *seat.lock() {
                seat.rename(folders, name)?;
            }
            Ok(News::None)
        }));
    }

    /// The seat has been given up, so there is nothing to come back to.
    pub fn discard_seat(&mut self, disk: &Disk) {
        let seat = self.seat.clone();
        self.saving.push(disk.run(move |_| {
            if let Some(seat) = seat.lock().take() {
                seat.discard();
            }
            Ok(News::None)
        }));
    }

    /// Takes the outcome of the next work on the disk. Secrets go to the session.
    pub fn poll(&mut self, task: &mut Context<'_>, session: &mut Session) -> Poll<News> {
        if let Some((query, job)) = &mut self.loading
            && let Poll::Ready(loaded) = job.poll_unpin(task)
        {
            let (secrets, news) = loaded
                .unwrap_or_else(|error| (unsaved_secrets(query, &error), News::Trouble(error)));
            session.give_secrets(query, secrets);
            self.loading = None;
            return Poll::Ready(news);
        }
        Poll::Ready(ready!(self.saving.poll(task)).unwrap_or_else(News::Trouble))
    }
}
