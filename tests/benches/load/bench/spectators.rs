//! One duel between real bots, before a crowd of which some never read.

use std::time::Duration;

use minoduel_shared::protocol::{JoinRequest, Name, Role};
use minoduel_tests::real::{Machine, http_get};
use tokio::time::{Instant, interval, sleep};

use super::{
    client::{Client, ping},
    cpu_time, resident_kib,
};

const MATCH_TIMEOUT: Duration = Duration::from_secs(600);

/// A tenth of them never read.
pub async fn crowd(spectators: u32) {
    let machine = Machine::with_real_waits();
    let (server, address) = machine.server("--log warn");
    let idle_kib = resident_kib(server.id());
    let bot = |level| {
        machine.run(&format!("minoduel bot {address} --room den --first-to 3 --seed 1 --level {level} --json --matches 1"))
    };
    let mut bots = vec![bot(4)];
    bots[0].line_with("in room den");
    let mut crowd = tokio::task::JoinSet::new();
    for number in 0..spectators {
        let (request, never_reads) =
            (JoinRequest::new(Some(Name::lossy("den")), Role::Watch), number % 10 == 0);
        crowd.spawn(watch(Client::enter(&address, request, never_reads).await, never_reads));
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
        "\nOne match of {} s before {spectators} clients: {cpu:.0}% of a core",
        began.elapsed().as_secs()
    );
    for result in bots.iter().map(|bot| bot.result()) {
        println!("a player waited {} ms, with {} desyncs", result["waited_ms"], result["desyncs"]);
    }
    let thirds = memory
        .chunks(memory.len().div_ceil(3))
        .map(|third| format!("{:.1}", third.iter().copied().fold(0.0, f64::max)));
    println!("most KiB a spectator in each third of it: {}", thirds.collect::<Vec<_>>().join(", "));
    let metrics = http_get(&address, "/metrics", &[]);
    println!(
        "{}",
        metrics.lines().find(|line| line.starts_with("minoduel_queue_overflows_total")).unwrap()
    );
}

/// Those that never read ping twenty times as often, so that their answers pile up too.
async fn watch(mut client: Client, never_reads: bool) {
    let ping = ping();
    let mut pings = interval(Duration::from_millis(if never_reads { 50 } else { 1000 }));
    loop {
        tokio::select! {
            _ = pings.tick() => client.send(&ping).await,
            _ = client.receive(), if !never_reads => {}
        }
    }
}
