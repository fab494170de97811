//! Memory over many matches in the same rooms.

use std::time::Duration;

use minoduel_shared::{
    codec,
    protocol::{ClientMessage, Inputs, RoundId, ServerMessage, wire::Action},
};
use minoduel_tests::real::Machine;

use super::{client::Client, duels, resident_kib};

/// So many that a leak of a few bytes a match would show among the pages.
const ROOMS: u32 = 200;
const MATCHES: u32 = 100;

/// Takes five minutes, since each match has its countdown.
pub async fn in_a_row() {
    let machine = Machine::with_real_waits();
    let (server, address) = machine.server("--log warn");
    let mut pairs = Vec::new();
    for number in 0..ROOMS {
        pairs.push(duels::seat(&address, number, 1, 1).await);
    }
    println!("\nResident memory of {ROOMS} rooms:");
    for number in 1..=MATCHES {
        let all =
            futures::future::join_all(pairs.iter_mut().map(|pair| play(pair, RoundId(number))));
        tokio::time::timeout(Duration::from_secs(30), all).await.unwrap();
        if [10, 25, 50, 75, 100].contains(&number) {
            println!("after {number} matches in each, {} KiB", resident_kib(server.id()));
        }
    }
}

/// Both drop pieces until the faster has lost, and then start again.
async fn play(pair: &mut [Client; 2], round: RoundId) {
    for (client, drops) in pair.iter_mut().zip([1, 2]) {
        let ticks = vec![vec![Action::HardDrop; drops].try_into().unwrap(); 12];
        let inputs = ClientMessage::Inputs(Inputs { round, first_tick: 0, ticks });
        client.send(&codec::encode(&inputs)).await;
    }
    for client in &mut *pair {
        client.until(|message| matches!(message, ServerMessage::End(_)).then_some(())).await;
    }
    duels::begin(pair).await;
}
