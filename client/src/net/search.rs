//! Finding servers without being told where they are.

use std::{
    collections::HashSet,
    net::{Ipv4Addr, SocketAddr},
    task::{Context, Poll},
    time::{Duration, Instant},
};

use anyhow::bail;
use minoduel_platform::{
    addresses::from_this_machine, addresses::listen_address, discovery::LanSearch,
};
use minoduel_shared::protocol::DEFAULT_PORT;
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{sleep, timeout},
};

use super::{Address, LinkError, Query, Socket};

/// Long enough for mDNS to ask three times.
const LAN_SEARCH: Duration = Duration::from_secs(4);
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
/// Anyone on the LAN can announce servers without end.
const MAX_ANNOUNCED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    ThisMachine,
    Lan,
    Recent,
}

/// The latest word on one server.
#[derive(Clone, Debug)]
pub struct Found {
    pub address: Address,
    pub source: Source,
    /// Its name, its round trip and the people on it.
    pub status: Result<(String, Duration, u32), LinkError>,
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
        Err(LinkError::Refused(_) | LinkError::Stranger(..)) => {}
        answer => return Ok(answer?),
    }
    let mut search = match LanSearch::start() {
        Some(Ok(search)) => search,
        Some(Err(error)) => bail!(
            "no server at {here}, and the LAN cannot be searched ({error}); give the server's address"
        ),
        None => bail!(
            "no server at {here}, and discovery is off; give the server's address, or start one with `minoduel host`"
        ),
    };
    let on_the_lan = async {
        loop {
            if let Ok(socket) = first_to_answer(&search.next().await?).await {
                return Some(socket);
            }
        }
    };
    match timeout(LAN_SEARCH, on_the_lan).await {
        Ok(Some(socket)) => Ok(socket),
        _ => bail!(
            "no server on this machine or the LAN; check the host's firewall (TCP {DEFAULT_PORT}, UDP 5353), \
             macOS's local network permission and that you share a subnet, or give its address"
        ),
    }
}

/// A server announces every address that it has, and not all can be reached from here.
async fn first_to_answer(addresses: &[SocketAddr]) -> Result<Socket, LinkError> {
    // The likelier addresses get a head start.
    const STAGGER: Duration = Duration::from_millis(200);
    let mut attempts = JoinSet::new();
    for (place, &address) in (0..8).zip(addresses) {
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
            tasks.spawn(keep_probing(address, Source::Recent, sender.clone()));
        }
        tasks.spawn(keep_probing(here, Source::ThisMachine, sender.clone()));
        let lan_problem = match LanSearch::start() {
            Some(Ok(search)) => {
                tasks.spawn(browse(search, sender));
                None
            }
            Some(Err(error)) => Some(format!("The LAN cannot be searched: {error}")),
            None => Some("The LAN is not searched, because MINODUEL_DISCOVERY is off.".to_owned()),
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

async fn browse(mut search: LanSearch, sender: mpsc::Sender<Found>) {
    let (mut known, mut probes) = (HashSet::<SocketAddr>::new(), JoinSet::new());
    while let Some(addresses) = search.next().await {
        let is_new = !addresses.iter().any(|address| known.contains(address));
        if let Some(&best) = addresses.first().filter(|_| is_new && probes.len() < MAX_ANNOUNCED) {
            known.extend(&addresses);
            let sender = sender.clone();
            probes.spawn(async move {
                let reached = first_to_answer(&addresses).await;
                let address = reached.map_or(best.into(), |socket| socket.address().clone());
                keep_probing(address, Source::Lan, sender).await;
            });
        }
    }
}

async fn keep_probing(address: Address, source: Source, sender: mpsc::Sender<Found>) {
    loop {
        let status = probe(&address).await;
        if sender.send(Found { address: address.clone(), source, status }).await.is_err() {
            return;
        }
        sleep(PROBE_INTERVAL).await;
    }
}

async fn probe(address: &Address) -> Result<(String, Duration, u32), LinkError> {
    let mut query = Query::start(Socket::open(address).await?).await?;
    let asked = Instant::now();
    let people = query.rooms(u32::MAX).await?.people;
    let status = (query.server_name().to_owned(), asked.elapsed(), people);
    query.close().await;
    Ok(status)
}
