//! One battle of a hundred, each on a socket of their own.

use std::{
    sync::atomic::Ordering::Relaxed,
    thread::sleep,
    time::{Duration, Instant},
};

use minoduel_shared::engine::TICKS_PER_SECOND;
use minoduel_tests::{
    NO_GARBAGE, battle_request,
    real::{Crowd, Machine, eventually},
};

use super::cpu_time;

const SEATS: usize = 100;

pub fn of_a_hundred(length: Duration) {
    println!("\nA battle of {SEATS}, at three pieces a second, for {} s", length.as_secs());
    for (name, rules) in [("standard rules", ""), ("no garbage", NO_GARBAGE)] {
        let machine = Machine::with_real_waits();
        let (server, address) = machine.server("--log warn");
        let crowd = Crowd::start(&address, &battle_request(SEATS, rules), SEATS);
        let (first, players) = (&crowd.players[0], || crowd.players.iter());
        eventually(|| {
            (first.ticks.load(Relaxed) > u64::from(TICKS_PER_SECOND))
                .then_some(())
                .ok_or("it has not begun".to_owned())
        });
        let bytes_before: Vec<_> = players().map(|it| it.bytes_received.load(Relaxed)).collect();
        let (began, cpu_before) = (Instant::now(), cpu_time(server.id()));
        sleep(length);
        let seconds = began.elapsed().as_secs_f64();
        let bytes = players()
            .zip(bytes_before)
            .map(|(it, before)| it.bytes_received.load(Relaxed) - before);
        println!(
            "  {name}: {:.3} of a core, at most {:.1} kB/s to a player, who waited at most {} ms; {} are left",
            (cpu_time(server.id()) - cpu_before).as_secs_f64() / seconds,
            bytes.max().unwrap() as f64 / seconds / 1e3,
            players().map(|it| it.waited_ms.load(Relaxed)).max().unwrap(),
            first.survivors.load(Relaxed),
        );
    }
}
