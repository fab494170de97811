//! Many duels at once.

use std::{
    cell::RefCell, collections::VecDeque, mem::take, path::Path, process::Command, rc::Rc,
    time::Duration,
};

use hdrhistogram::Histogram;
use minoduel_shared::{
    codec,
    engine::TICK,
    lockstep::BATCH_TICKS,
    protocol::{ClientMessage, JoinRequest, Name, Role, RoomRequest, RoomSetup, ServerMessage},
    timing::Timing,
};
use minoduel_tests::real::{Machine, Process};
use tokio::{
    task::{LocalSet, spawn_local},
    time::{Instant, sleep, sleep_until},
};

use super::{
    Options,
    client::{Client, ping, request},
    cpu_time, relay, resident_kib,
    script::Script,
    untimed, written_bytes,
};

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
    saved: f64,
}

/// One program under one load, and what each of its turns gave.
struct Case<'a> {
    name: &'static str,
    target: Target,
    /// Where the server is. If empty, it is this workspace's build.
    folder: &'a Path,
    flags: &'static str,
    duels: u32,
    runs: Vec<Figures>,
}

impl Case<'_> {
    fn median(&self) -> Figures {
        let of = |figure: fn(&Figures) -> f64| {
            let mut values: Vec<_> = self.runs.iter().map(figure).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        Figures {
            cpu_percent: of(|run| run.cpu_percent),
            kib: of(|run| run.kib),
            p50_ms: of(|run| run.p50_ms),
            p99_ms: of(|run| run.p99_ms),
            sent: of(|run| run.sent),
            received: of(|run| run.received),
            saved: of(|run| run.saved),
        }
    }

    fn print(&self, figures: Figures) {
        let Self { name, duels, .. } = self;
        let Figures { cpu_percent, kib, p50_ms, p99_ms, sent, received, saved } = figures;
        println!(
            "| {name} | {duels} | {cpu_percent:.1} | {kib:.1} | {p50_ms:.2} | {p99_ms:.2} | {sent:.0} | {received:.0} | {saved:.1} |"
        );
    }
}

pub async fn compare(options: &Options) {
    let (duels, length) = (options.duels, Duration::from_secs(options.seconds as u64));
    let script = Rc::new(Script::lasting((length + 6 * WARM_UP).as_secs() as u32 * 60));
    let case = |name, target, folder, duels| Case {
        name,
        target,
        folder,
        flags: "",
        duels,
        runs: Vec::new(),
    };
    let own = Path::new("");
    let mut cases = vec![case("server", Target::Server, own, duels)];
    if !options.server_only {
        cases.extend([
            case("server", Target::Server, own, duels / 10),
            case("relay", Target::Relay, own, duels),
            Case {
                flags: "--busy-matches 1000000",
                ..case("server, never busy", Target::Server, own, duels)
            },
        ]);
    }
    let baseline = options.baseline.as_deref();
    cases.extend(baseline.map(|folder| case("baseline", Target::Server, folder, duels)));
    println!(
        "\n| | duels | CPU, % of a core | KiB a connection | p50 ms | p99 ms | B/s up | B/s down | kB/s to disk |"
    );
    for _ in 0..options.turns {
        for case in &mut cases {
            let run = LocalSet::new().run_until(measure(case, length, &script)).await;
            case.print(run);
            case.runs.push(run);
        }
    }
    println!("\nMedians:");
    cases.iter().for_each(|case| case.print(case.median()));
    let server = cases[0].median();
    for other in cases.iter().filter(|other| other.name != "server") {
        let (name, other) = (other.name, other.median());
        println!(
            "against the {name}: {:.2} times the CPU, {:.2} times the memory, p99 {:+.2} ms",
            server.cpu_percent / other.cpu_percent,
            server.kib / other.kib,
            server.p99_ms - other.p99_ms
        );
    }
    if !options.server_only {
        let tenth = cases[1].median();
        println!(
            "ten times the duels: {:.1} times the CPU, {:.1} times the memory",
            server.cpu_percent / tenth.cpu_percent,
            10.0 * server.kib / tenth.kib
        );
    }
}

async fn measure(case: &Case<'_>, length: Duration, script: &Rc<Script>) -> Figures {
    let (&Case { target, folder, flags, duels, .. }, machine) = (case, Machine::with_real_waits());
    let process = match target {
        Target::Server => {
            machine.run(&format!("{} --log warn {flags}", folder.join("minoduel-server").display()))
        }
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
    let mut pairs = Vec::new();
    for number in 0..duels {
        let pair = match target {
            Target::Relay => relay::pair(&address).await,
            Target::Server => seat(&address, number, script.seed, 2).await,
        };
        // Real duels are not in step with each other.
        let begins = Instant::now()
            + Timing::DEFAULT.countdown
            + (TICK * BATCH_TICKS).mul_f64(rand::random());
        pairs.push(if number % TIMED_ONE_IN == 0 {
            spawn_local(play(target, pair, begins, script.clone(), measured.clone()))
        } else {
            spawn_local(untimed::play(pair, begins, script.clone(), number))
        });
    }

    sleep(WARM_UP).await;
    measured.replace_with(|old| Measurements {
        latency: Histogram::new_from(&old.latency),
        sent: 0,
        received: 0,
    });
    let (began, cpu_before) = (Instant::now(), cpu_time(process.id()));
    let written_before = written_bytes(process.id());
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
        saved: (written_bytes(process.id()) - written_before) / 1000.0 / seconds,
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
        client.send(&request(RoomRequest::Ready(Some(0)))).await;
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
    for (number, [one, two]) in (1..).zip(&script.batches) {
        let mut due = std::pin::pin!(sleep_until(begins + TICK * BATCH_TICKS * number));
        loop {
            let (message, is_timed) = tokio::select! {
                biased;
                message = first.receive() => (message, true),
                message = second.receive() => (message, false),
                () = &mut due => break,
            };
            let mut measured = measured.borrow_mut();

            let confirmed = confirmed_ticks(target, &message).filter(|_| is_timed);
            while let Some((_, sent)) = on_their_way
                .pop_front_if(|&mut (ticks, _): &mut (u32, Instant)| Some(ticks) <= confirmed)
            {
                measured.latency.record(sent.elapsed().as_micros() as u64).unwrap();
            }
        }

        for client in
            [&mut first, &mut second].into_iter().filter(|_| number % BATCHES_PER_PING == 0)
        {
            client.send(&ping()).await;
        }
        first.send(one).await;
        on_their_way.push_back((BATCH_TICKS * number, Instant::now()));
        second.send(two).await;
        let mut measured = measured.borrow_mut();
        for Client(socket) in [&mut first, &mut second] {
            measured.sent += take(&mut socket.bytes_sent);
            measured.received += take(&mut socket.bytes_received);
        }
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
            ServerMessage::Answer(_, Err(why)) | ServerMessage::Closed(why) => panic!("{why}"),
            _ => None,
        },
    }
}
