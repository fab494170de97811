//! Many duels at once.

use std::{cell::RefCell, collections::VecDeque, process::Command, rc::Rc, time::Duration};

use hdrhistogram::Histogram;
use minoduel_shared::{
    codec,
    engine::TICK,
    lockstep::BATCH_TICKS,
    protocol::{ClientMessage, JoinRequest, Name, Role, RoomSetup, ServerMessage},
    timing::Timing,
};
use minoduel_tests::real::{Machine, Process};
use tokio::{
    task::{LocalSet, spawn_local},
    time::{Instant, sleep, sleep_until},
};

use super::{Client, bytes, cpu_time, ping, resident_kib, script::Script, untimed::UntimedDuel};

/// From the last pair connecting to the start of measuring: its countdown, and a little play.
const WARM_UP: Duration = Duration::from_secs(5);
pub const BATCHES_PER_PING: u32 = 20;
/// Reading every message as it comes would take the generator a whole core, and its own queue would
/// be what is timed. The other duels send the same, and are read in bulk.
const TIMED_ONE_IN: u32 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Relay,
    Server,
}

struct Measurements {
    /// In microseconds.
    latency: Histogram<u64>,
    sent: usize,
    received: usize,
}

#[derive(Clone, Copy)]
struct Figures {
    cpu_percent: f64,
    kib: f64,
    p50_ms: f64,
    p99_ms: f64,
    sent: f64,
    received: f64,
}

pub async fn compare(duels: u32, length: Duration, turns: i64) {
    let script = Rc::new(Script::lasting((length + 6 * WARM_UP).as_secs() as u32 * 60));
    let cases = [(Target::Relay, duels), (Target::Server, duels), (Target::Server, duels / 10)];
    let mut runs = [const { Vec::new() }; 3];
    println!(
        "\n| | duels | CPU, % of a core | KiB a connection | p50 ms | p99 ms | B/s up | B/s down |"
    );
    for _ in 0..turns {
        for ((target, duels), runs) in cases.into_iter().zip(&mut runs) {
            let run = LocalSet::new().run_until(measure(target, duels, length, &script)).await;
            let Figures { cpu_percent, kib, p50_ms, p99_ms, sent, received } = run;
            let name = if target == Target::Relay { "relay" } else { "server" };
            println!(
                "| {name} | {duels} | {cpu_percent:.1} | {kib:.1} | {p50_ms:.2} | {p99_ms:.2} | {sent:.0} | {received:.0} |"
            );
            runs.push(run);
        }
    }
    let median = |case: usize, figure: fn(&Figures) -> f64| {
        let mut values: Vec<_> = runs[case].iter().map(figure).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let [cpu, kib, p99] =
        [|run: &Figures| run.cpu_percent, |run: &Figures| run.kib, |run: &Figures| run.p99_ms]
            .map(|figure| [0, 1, 2].map(|case| median(case, figure)));
    println!(
        "\nMedians: CPU {:.1}% against the relay's {:.1}%, {:.2} times",
        cpu[1],
        cpu[0],
        cpu[1] / cpu[0]
    );
    println!("memory {:.1} KiB a connection against {:.1}", kib[1], kib[0]);
    println!("p99 {:.2} ms against {:.2} ms, {:+.2} ms", p99[1], p99[0], p99[1] - p99[0]);
    println!(
        "ten times the duels: {:.1} times the CPU, {:.1} times the memory",
        cpu[1] / cpu[2],
        10.0 * kib[1] / kib[2]
    );
}

async fn measure(target: Target, duels: u32, length: Duration, script: &Rc<Script>) -> Figures {
    let machine = Machine::default();
    let process = match target {
        Target::Server => machine.run("minoduel-server --log warn"),
        Target::Relay => {
            let mut relay = Command::new(std::env::current_exe().unwrap());
            relay.arg("--relay");
            Process::start(relay)
        }
    };
    let (address, idle_kib) = (process.address(), resident_kib(process.id()));
    let measured = Rc::new(RefCell::new(Measurements {
        latency: Histogram::new(3).unwrap(),
        sent: 0,
        received: 0,
    }));
    let (mut pairs, untimed) = (Vec::new(), Rc::new(UntimedDuel::new(script)));
    for number in 0..duels {
        let pair = match target {
            Target::Relay => [
                Client::open(&address, "/ws", false).await,
                Client::open(&address, "/ws", false).await,
            ],
            Target::Server => seat(&address, number, script.seed, 2).await,
        };
        // Real duels are not in step with each other.
        let begins = Instant::now()
            + Timing::DEFAULT.countdown
            + (TICK * BATCH_TICKS).mul_f64(rand::random());
        pairs.push(if number % TIMED_ONE_IN == 0 {
            spawn_local(play(target, pair, begins, script.clone(), measured.clone()))
        } else {
            spawn_local(untimed.clone().play(pair, begins, number))
        });
    }

    sleep(WARM_UP).await;
    measured.replace_with(|old| Measurements {
        latency: Histogram::new_from(&old.latency),
        sent: 0,
        received: 0,
    });
    let (began, cpu_before) = (Instant::now(), cpu_time(process.id()));
    sleep(length).await;
    let (seconds, cpu) = (began.elapsed().as_secs_f64(), cpu_time(process.id()) - cpu_before);

    let (measured, connections) = (measured.borrow(), f64::from(2 * duels));
    let timed = f64::from(duels.div_ceil(TIMED_ONE_IN));
    let expected = timed * seconds / (TICK * BATCH_TICKS).as_secs_f64();
    assert!(pairs.iter().all(|pair| !pair.is_finished()), "a duel ended early");
    assert!(
        measured.latency.len() as f64 > 0.97 * expected,
        "the generator or its target fell behind"
    );
    Figures {
        cpu_percent: 100.0 * cpu.as_secs_f64() / seconds,
        kib: (resident_kib(process.id()) - idle_kib) / connections,
        p50_ms: measured.latency.value_at_quantile(0.5) as f64 / 1000.0,
        p99_ms: measured.latency.value_at_quantile(0.99) as f64 / 1000.0,
        sent: measured.sent as f64 / (2.0 * timed) / seconds,
        received: measured.received as f64 / (2.0 * timed) / seconds,
    }
}

/// Two players in a room of their own, at the start of its countdown.
pub async fn seat(address: &str, number: u32, seed: u64, first_to: u64) -> [Client; 2] {
    let options = [("seed", seed), ("first_to", first_to)]
        .map(|(name, value)| (name.to_owned(), value.to_string()));
    let setup = RoomSetup { options: options.into(), rules: None };
    let request = JoinRequest {
        setup,
        ..JoinRequest::new(Some(Name::lossy("load").numbered(number.into())), Role::Play)
    };
    let mut pair = [
        Client::enter(address, request.clone(), false).await,
        Client::enter(address, request, false).await,
    ];
    begin(&mut pair).await;
    pair
}

pub async fn begin(pair: &mut [Client; 2]) {
    for client in &mut *pair {
        client.send(bytes(&ClientMessage::Ready(Some(0)))).await;
    }
    pair[0].until(|message| matches!(message, ServerMessage::Snapshot(_)).then_some(())).await;
}

/// Sends each batch for both players, the second one later, and times its way to the first.
async fn play(
    target: Target,
    [mut first, mut second]: [Client; 2],
    begins: Instant,
    script: Rc<Script>,
    measured: Rc<RefCell<Measurements>>,
) {
    let mut on_their_way = VecDeque::new();
    for (number, [one, two]) in (1..).zip(script.batches.iter().cloned()) {
        let mut due = std::pin::pin!(sleep_until(begins + TICK * BATCH_TICKS * number));
        loop {
            let (message, is_timed) = tokio::select! {
                biased;
                message = first.receive() => (message, true),
                message = second.receive() => (message, false),
                () = &mut due => break,
            };
            let mut measured = measured.borrow_mut();
            measured.received += message.len();
            let confirmed = confirmed_ticks(target, &message).filter(|_| is_timed);
            while let Some((_, sent)) = on_their_way
                .pop_front_if(|&mut (ticks, _): &mut (u32, Instant)| Some(ticks) <= confirmed)
            {
                measured.latency.record(sent.elapsed().as_micros() as u64).unwrap();
            }
        }
        let mut sent = one.len() + two.len();
        for client in
            [&mut first, &mut second].into_iter().filter(|_| number % BATCHES_PER_PING == 0)
        {
            sent += ping().len();
            client.send(ping()).await;
        }
        first.send(one).await;
        on_their_way.push_back((BATCH_TICKS * number, Instant::now()));
        second.send(two).await;
        measured.borrow_mut().sent += sent;
    }
}

/// How many ticks of the opponent's a message brings the receiver up to.
fn confirmed_ticks(target: Target, message: &[u8]) -> Option<u32> {
    match target {
        Target::Relay => match codec::decode(message).unwrap() {
            ClientMessage::Inputs(inputs) => Some(inputs.first_tick + inputs.ticks.len() as u32),
            _ => None,
        },
        Target::Server => match codec::decode(message).unwrap() {
            ServerMessage::Frames(frames) => Some(frames.first_tick + frames.frames.len() as u32),
            ServerMessage::Refused(why) | ServerMessage::Closed(why) => panic!("{}", why.text),
            _ => None,
        },
    }
}
