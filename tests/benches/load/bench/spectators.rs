//! One duel between real bots, before a crowd of which some never read.

use std::time::Duration;

use minoduel_shared::protocol::{Entry, Name, Role};
use minoduel_tests::real::{Machine, http_get};
use tokio::time::{Instant, interval, sleep};

use super::{Client, cpu_time, ping, resident_kib};

const SPECTATORS: u32 = 1000;
const LONGEST: Duration = Duration::from_secs(600);

pub async fn crowd() {
    let machine = Machine::default();
    let (server, address) = machine.server("--log warn");
    let idle_kib = resident_kib(&server);
    let bot = |level| {
        machine.run(&format!("minoduel bot {address} --room den --first-to 4 --seed 1 --level {level} --json --matches 1"))
    };
    let mut bots = vec![bot(4)];
    bots[0].line_with("in room den");
    let mut crowd = tokio::task::JoinSet::new();
    for number in 0..SPECTATORS {
        let deaf = number % 10 == 0;
        crowd.spawn(watch(
            Client::enter(&address, Entry::new(Some(Name::lossy("den")), Role::Watch), deaf).await,
            deaf,
        ));
    }
    bots.push(bot(7));

    let (began, cpu_before, mut memory) = (Instant::now(), cpu_time(&server), Vec::new());
    while !bots.iter_mut().all(|bot| bot.has_ended()) {
        assert!(
            began.elapsed() < LONGEST && crowd.try_join_next().is_none(),
            "the match or a spectator failed"
        );
        memory.push((resident_kib(&server) - idle_kib) / f64::from(SPECTATORS));
        sleep(Duration::from_secs(1)).await;
    }
    let cpu =
        100.0 * (cpu_time(&server) - cpu_before).as_secs_f64() / began.elapsed().as_secs_f64();
    println!(
        "\nOne match of {} s before {SPECTATORS} spectators: {cpu:.0}% of a core",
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

/// The deaf ping twenty times as often, so that their answers pile up too.
async fn watch(mut client: Client, deaf: bool) {
    let mut pings = interval(Duration::from_millis(if deaf { 50 } else { 1000 }));
    loop {
        tokio::select! {
            _ = pings.tick() => client.send(ping()).await,
            _ = client.receive(), if !deaf => {}
        }
    }
}
