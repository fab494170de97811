//! Finding servers without being told where they are.

use std::{
    collections::HashMap,
    net::{Ipv4Addr, SocketAddr},
    task::{Context, Poll},
    time::Duration,
};

use anyhow::bail;
use futures::{Stream, StreamExt, stream};
use minoduel_frontend::app::{Origin, ServerStatus};
use minoduel_platform::{
    addresses::{from_this_machine, listen_address},
    discovery::{Announced, LanSearch},
};
use minoduel_shared::protocol::DEFAULT_PORT;
use minoduel_words::say;
use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{sleep, timeout},
};

use super::{LinkError, Query, Socket};
use crate::address::Address;

/// Long enough for mDNS to ask three times.
const LAN_SEARCH: Duration = Duration::from_secs(4);
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
/// Anyone on the LAN can announce servers and addresses without end.
const MAX_ANNOUNCED: usize = 32;
const MAX_ADDRESSES: u32 = 32;

/// The latest word on one server.
#[derive(Clone, Debug)]
pub struct Found {
    pub address: Address,
    pub origin: Origin,
    /// What it announces itself as. Its address changes if a better one is heard of.
    pub id: Option<String>,
    pub status: Result<ServerStatus, LinkError>,
}

/// Where a server started on this machine would be.
fn this_machine() -> Address {
    let listen = std::env::var("MINODUEL_LISTEN").ok().and_then(|text| listen_address(&text).ok());
    let usual = SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT));
    from_this_machine(listen.filter(|listen| listen.port() != 0).unwrap_or(usual)).into()
}

/// Connects to `address`, or else to a server on this machine, or else to one on the LAN.
pub async fn find(address: Option<Address>) -> anyhow::Result<Socket> {
    if let Some(address) = address {
        return Ok(Socket::open(&address).await?);
    }
    let here = this_machine();
    match Socket::open(&here).await {
        Err(LinkError::Refused(_) | LinkError::Stranger(..) | LinkError::BehindProxy(..)) => {}
        answer => return Ok(answer?),
    }
    let search = match LanSearch::start() {
        Some(Ok(search)) => search,
        Some(Err(error)) => bail!(say!(search_failed, here, error)),
        None => bail!(say!(search_off, here)),
    };
    let (sender, mut found) = mpsc::channel(1);
    let mut browsing = JoinSet::new();
    browsing.spawn(browse(announcements(search), sender));
    let on_the_lan = async {
        loop {
            let Found { address, status, .. } = found.recv().await?;
            if status.is_ok()
                && let Ok(socket) = Socket::open(&address).await
            {
                return Some(socket);
            }
        }
    };
    match timeout(LAN_SEARCH, on_the_lan).await {
        Ok(Some(socket)) => Ok(socket),
        _ => bail!(say!(search_found_none, port = DEFAULT_PORT)),
    }
}

/// A server announces every address that it has, and not all can be reached from here.
async fn first_to_answer(addresses: &[SocketAddr]) -> Result<Socket, LinkError> {
    // The likelier addresses get a head start.
    const STAGGER: Duration = Duration::from_millis(100);
    let mut attempts = JoinSet::new();
    for (place, &address) in (0..MAX_ADDRESSES).zip(addresses) {
        attempts.spawn(async move {
            sleep(STAGGER * place).await;
            Socket::open(&address.into()).await
        });
    }
    let mut outcome = Err(LinkError::Lost);
    while let Some(Ok(attempt)) = attempts.join_next().await {
        outcome = attempt;
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

/// Keeps asking after every server that it knows or hears of, until it is dropped.
pub struct Search {
    found: mpsc::Receiver<Found>,
    _tasks: JoinSet<()>,
    /// Why the LAN is not searched, if it is not.
    pub lan_problem: Option<String>,
}

impl Search {
    pub fn start(recent: Vec<Address>) -> Self {
        let (sender, found) = mpsc::channel(16);
        let (mut tasks, here) = (JoinSet::new(), this_machine());
        for address in recent.into_iter().filter(|address| *address != here) {
            tasks.spawn(keep_probing(address, Origin::Recent, None, sender.clone()));
        }
        tasks.spawn(keep_probing(here, Origin::ThisMachine, None, sender.clone()));
        let lan_problem = match LanSearch::start() {
            Some(Ok(search)) => {
                tasks.spawn(browse(announcements(search), sender));
                None
            }
            Some(Err(error)) => Some(say!(lan_failed, error)),
            None => Some(say!(lan_off).to_owned()),
        };
        Self { found, _tasks: tasks, lan_problem }
    }

    pub fn poll_found(&mut self, task: &mut Context<'_>) -> Poll<Found> {
        match self.found.poll_recv(task) {
            Poll::Ready(Some(found)) => Poll::Ready(found),
            Poll::Ready(None) | Poll::Pending => Poll::Pending,
        }
    }
}

fn announcements(search: LanSearch) -> impl Stream<Item = Announced> {
    stream::unfold(search, |mut search| async { Some((search.next().await?, search)) })
}

async fn browse(announcements: impl Stream<Item = Announced>, sender: mpsc::Sender<Found>) {
    let (mut known, mut servers) = (HashMap::<_, watch::Sender<_>>::new(), JoinSet::new());
    let mut announcements = std::pin::pin!(announcements);
    while let Some(Announced { id, addresses }) = announcements.next().await {
        if let Some(latest) = known.get(&id) {
            latest.send_if_modified(|old| std::mem::replace(old, addresses) != *old);
        } else if known.len() < MAX_ANNOUNCED {
            let (latest, addresses) = watch::channel(addresses);
            servers.spawn(follow(id.clone(), addresses, sender.clone()));
            known.insert(id, latest);
        }
    }
}

/// Keeps asking after one server, and tries all its addresses until one answers, and when they change.
async fn follow(
    id: String,
    mut latest: watch::Receiver<Vec<SocketAddr>>,
    sender: mpsc::Sender<Found>,
) {
    loop {
        let addresses = latest.borrow_and_update().clone();
        let probing = async {
            let Some(&best) = addresses.first() else { return std::future::pending().await };
            let reached = loop {
                match first_to_answer(&addresses).await {
                    Ok(socket) => break socket.address().clone(),
                    Err(error) => {
                        let (address, id) = (best.into(), Some(id.clone()));
                        // If nobody listens, this task is about to be dropped.
                        let _ = sender
                            .send(Found { address, origin: Origin::Lan, id, status: Err(error) })
                            .await;
                        sleep(PROBE_INTERVAL).await;
                    }
                }
            };
            keep_probing(reached, Origin::Lan, Some(id.clone()), sender.clone()).await;
        };
        tokio::select! {
            Ok(()) = latest.changed() => {}
            () = probing => return,
        }
    }
}

async fn keep_probing(
    address: Address,
    origin: Origin,
    id: Option<String>,
    sender: mpsc::Sender<Found>,
) {
    loop {
        let status = probe(&address).await;
        if sender
            .send(Found { address: address.clone(), origin, id: id.clone(), status })
            .await
            .is_err()
        {
            return;
        }
        sleep(PROBE_INTERVAL).await;
    }
}

async fn probe(address: &Address) -> Result<ServerStatus, LinkError> {
    let socket = Socket::open(address).await?;
    let (name, has_password) = (socket.info.name.to_string(), socket.info.has_password);
    let mut status =
        ServerStatus { name, round_trip: socket.round_trip, has_password, people: None };
    if has_password {
        socket.close().await;
    } else if let Ok(mut query) = Query::start_anonymous(socket).await {
        // This connection is counted too.
        status.people = query.rooms(u32::MAX).await.ok().map(|list| list.people.saturating_sub(1));
        query.close().await;
    }
    Ok(status)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Host;

    #[tokio::test]
    async fn an_address_that_is_announced_later_is_tried_too() {
        let host = Host::private().unwrap();
        let served: SocketAddr = host.address_for_others().parse().unwrap();
        let unserved = SocketAddr::new(std::net::Ipv6Addr::LOCALHOST.into(), served.port());
        let ((announce, mut announced), (sender, mut found)) = (mpsc::channel(1), mpsc::channel(1));
        tokio::spawn(browse(stream::poll_fn(move |task| announced.poll_recv(task)), sender));
        let attic = |addresses| Announced { id: "attic".to_owned(), addresses };

        announce.send(attic(vec![unserved])).await.unwrap();
        assert!(found.recv().await.unwrap().status.is_err());
        announce.send(attic([vec![unserved; 9], vec![served]].concat())).await.unwrap();
        let found = loop {
            match found.recv().await.unwrap() {
                found if found.status.is_ok() => break found,
                _ => {}
            }
        };
        assert_eq!((found.address, found.id), (served.into(), Some("attic".to_owned())));
    }
}
