//! One duel between real bots, before a crowd of which some never read.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::SinkExt;
use serde_json::{Value, json};

use minoduel_shared::protocol::{JoinRequest, Name, Role};
use minoduel_tests::real::{Machine, http_get, page_hello};
use tokio::time::{Instant, interval, sleep};

use super::{Client, cpu_time, ping, resident_kib};

const MATCH_TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A tenth of them never read.
    Clients,
    /// They speak to the page's socket as the page does.
    Browsers,
}

pub async fn crowd(kind: Kind, spectators: u32) {
    let machine = Machine::with_real_waits();
    let (server, address) = machine.server("--log warn");
    let idle_kib = resident_kib(server.id());
    let bot = |level| {
        machine.run(&format!("minoduel bot {address} --room den --first-to 3 --seed 1 --level {level} --json --matches 1"))
    };
    let mut bots = vec![bot(4)];
    bots[0].line_with("in room den");
    let (mut crowd, received) = (tokio::task::JoinSet::new(), Arc::new(AtomicUsize::new(0)));
    for number in 0..spectators {
        let (request, never_reads) =
            (JoinRequest::new(Some(Name::lossy("den")), Role::Watch), number % 10 == 0);
        match kind {
            Kind::Clients => {
                crowd.spawn(watch(Client::enter(&address, request, never_reads).await, never_reads))
            }
            Kind::Browsers => crowd.spawn(browse(
                Client::open(&address, "/page-socket", false).await,
                received.clone(),
            )),
        };
    }
    bots.push(bot(7));

    let (began, cpu_before, mut memory) = (Instant::now(), cpu_time(server.id()), Vec::new());
    while !bots.iter_mut().all(|bot| bot.has_ended()) {
        assert!(
            began.elapsed() < MATCH_TIMEOUT && crowd.try_join_next().is_none(),
            "the match or a spectator failed"
        );
        memory.push((resident_kib(server.id()) - idle_kib) / f64::from(spectators));
        sleep(Duration::from_secs(1)).await;
    }
    let cpu =
        100.0 * (cpu_time(server.id()) - cpu_before).as_secs_f64() / began.elapsed().as_secs_f64();
    println!(
        "\nOne match of {} s before {spectators} {kind:?}: {cpu:.0}% of a core",
        began.elapsed().as_secs()
    );
    for result in bots.iter().map(|bot| bot.result()) {
        println!("a player waited {} ms, with {} desyncs", result["waited_ms"], result["desyncs"]);
    }
    let thirds = memory
        .chunks(memory.len().div_ceil(3))
        .map(|third| format!("{:.1}", third.iter().copied().fold(0.0, f64::max)));
    println!("most KiB a spectator in each third of it: {}", thirds.collect::<Vec<_>>().join(", "));
    if kind == Kind::Browsers {
        let bytes =
            received.load(Relaxed) as f64 / f64::from(spectators) / began.elapsed().as_secs_f64();
        return println!("{bytes:.0} B/s to each");
    }
    let metrics = http_get(&address, "/metrics", &[]);
    println!(
        "{}",
        metrics.lines().find(|line| line.starts_with("minoduel_queue_overflows_total")).unwrap()
    );
}

/// Those that never read ping twenty times as often, so that their answers pile up too.
async fn watch(mut client: Client, never_reads: bool) {
    let mut pings = interval(Duration::from_millis(if never_reads { 50 } else { 1000 }));
    loop {
        tokio::select! {
            _ = pings.tick() => client.send(ping()).await,
            _ = client.receive(), if !never_reads => {}
        }
    }
}

async fn browse(mut client: Client, received: Arc<AtomicUsize>) {
    let mut to_say = vec![page_hello(), json!({"type": "enter", "room": "den", "play": false})];
    loop {
        for request in to_say.drain(..) {
            client.0.send(request.to_string().into()).await.unwrap();
        }
        let message = client.receive().await;
        received.fetch_add(message.len(), Relaxed);
        if message.starts_with(br#"{"type":"ping""#) {
            to_say.push(json!({"type": "pong", "stamp": serde_json::from_slice::<Value>(&message).unwrap()["stamp"]}));
        }
    }
}
