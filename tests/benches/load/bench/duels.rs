//! Many duels at once, on the server and on a relay.

use std::{cell::RefCell, path::Path, process::Command, rc::Rc, time::Duration};

use minoduel_shared::{
    lockstep::BATCH_TICKS,
    protocol::{JoinRequest, Name, Role, RoomRequest, RoomSetup, ServerMessage},
    timing::Timing,
};
use minoduel_tests::real::{Machine, Process};
use tokio::{
    task::{JoinHandle, LocalSet, spawn_local},
    time::{Instant, sleep_until},
};

use super::{
    Options,
    client::{Client, request},
    cpu_time, relay, resident_data_kib,
    script::Script,
    timed::{self, Traffic},
    turns::{BATCH, BATCHES_PER_TURN, TURN, Turns},
    untimed, written_bytes,
};

/// From the last pair connecting to the start of measuring: its countdown, and a little play.
const WARM_UP: Duration = Duration::from_secs(7);
/// More turns than the first duel can have before measuring starts.
const EARLY_TURNS: u32 = 60;
/// Reading every message as it comes would take the generator a whole core, and its own queue would
/// be what is timed. The other duels send the same, and are read in bulk.
const TIMED_ONE_IN: u32 = 10;
/// The ratio is also given for so many parts of the run, to show how steady it is.
const PARTS: usize = 4;

#[derive(Clone, Copy)]
enum Program<'a> {
    Relay,
    /// The one in this folder. If that is empty, this workspace's build.
    Server(&'a Path),
}

/// One program under one load.
struct Case {
    name: &'static str,
    process: Process,
    _machine: Machine,
    turns: Turns,
    duels: Vec<JoinHandle<()>>,
    traffic: Rc<RefCell<Traffic>>,
    idle_kib: f64,
    /// In each of its turns.
    cpu: Vec<Duration>,
    written_bytes: f64,
}

pub async fn compare(options: &Options) {
    let (duels, own) = (options.duels, Program::Server(Path::new("")));
    let mut loads = vec![("server", own, duels)];
    if !options.server_only {
        loads.extend([("relay", Program::Relay, duels), ("server", own, duels / 10)]);
    }
    loads.extend(options.baseline.as_deref().map(|it| ("baseline", Program::Server(it), duels)));
    let turns = Duration::from_secs(options.seconds as u64).div_duration_f64(TURN).round() as u32;
    LocalSet::new().run_until(async { report(&measure(&loads, turns).await) }).await;
}

async fn measure(loads: &[(&'static str, Program<'_>, u32)], turns: u32) -> Vec<Case> {
    let script = Rc::new(Script::lasting((EARLY_TURNS + turns) * BATCHES_PER_TURN * BATCH_TICKS));
    let mut cases = Vec::new();
    for (&(name, program, duels), turns) in loads.iter().zip(Turns::of(loads.len() as u32)) {
        cases.push(Case::start(name, program, duels, turns, &script).await);
    }
    let begins = cases[0].turns.after(Instant::now() + WARM_UP).start(0);
    sleep_until(begins).await;
    cases.iter().for_each(|case| _ = case.traffic.take());
    let mut ends = begins;
    for _ in 0..turns {
        for case in &mut cases {
            ends += TURN;
            case.measure_until(ends).await;
        }
    }
    cases
}

fn report(cases: &[Case]) {
    println!(
        "\n| | duels | CPU, % of a core | KiB a connection | p50 ms | p99 ms | B/s up | B/s down |"
    );
    cases.iter().for_each(Case::print);
    let server = &cases[0];
    // Among others' turns, too much depends on whose turn a large save falls into.
    if cases.len() == 1 {
        let seconds = (TURN * server.cpu.len() as u32).as_secs_f64();
        println!("written to disk: {:.0} kB/s", server.written_bytes / 1000.0 / seconds);
    }
    let ratio = |ours: &[Duration], theirs: &[Duration]| {
        ours.iter().sum::<Duration>().div_duration_f64(theirs.iter().sum())
    };
    for other in cases[1..].iter().filter(|other| other.duels.len() == server.duels.len()) {
        let length = server.cpu.len().div_ceil(PARTS);
        let parts = server.cpu.chunks(length).zip(other.cpu.chunks(length));
        let parts: Vec<_> = parts.map(|(ours, theirs)| ratio(ours, theirs)).collect();
        let (name, whole) = (other.name, ratio(&server.cpu, &other.cpu));
        println!("against the {name}: {whole:.2} times the CPU; in parts of the run {parts:.2?}");
    }
}

impl Case {
    async fn start(
        name: &'static str,
        program: Program<'_>,
        count: u32,
        turns: Turns,
        script: &Rc<Script>,
    ) -> Self {
        let machine = Machine::with_real_waits();
        let process = match program {
            // Its players are charged for the other programs' turns.
            Program::Server(folder) => machine.run(&format!(
                "{} --log warn --lag-allowance 3600",
                folder.join("minoduel-server").display()
            )),
            Program::Relay => {
                let mut relay = Command::new(std::env::current_exe().unwrap());
                relay.arg("--relay");
                Process::start(relay)
            }
        };
        let (address, idle_kib) = (process.address(), resident_data_kib(process.id()));
        let (traffic, mut duels) = (Rc::<RefCell<Traffic>>::default(), Vec::new());
        for number in 0..count {
            let (pair, confirmed): (_, fn(&[u8]) -> _) = match program {
                Program::Relay => (relay::pair(&address).await, timed::relayed_ticks),
                Program::Server(_) => {
                    (seat(&address, number, script.seed, 2).await, timed::confirmed_ticks)
                }
            };
            // Real duels are not in step with each other.
            let turns = turns.after(Instant::now() + Timing::DEFAULT.countdown + BATCH);
            let (turns, script) = (turns.delayed(BATCH.mul_f64(rand::random())), script.clone());
            duels.push(if number % TIMED_ONE_IN == 0 {
                spawn_local(timed::play(pair, turns, script, confirmed, traffic.clone()))
            } else {
                spawn_local(untimed::play(pair, turns, script, number))
            });
        }
        let (cpu, written_bytes) = Default::default();
        Self {
            name,
            process,
            _machine: machine,
            turns,
            duels,
            traffic,
            idle_kib,
            cpu,
            written_bytes,
        }
    }

    async fn measure_until(&mut self, end: Instant) {
        let id = self.process.id();
        let (cpu, written) = (cpu_time(id), written_bytes(id));
        sleep_until(end).await;
        self.cpu.push(cpu_time(id) - cpu);
        self.written_bytes += written_bytes(id) - written;
    }

    fn print(&self) {
        let (name, duels, turns) = (self.name, self.duels.len() as u32, self.cpu.len() as u32);
        let Traffic { delays, sent, received } = &*self.traffic.borrow();
        let (timed, seconds) = (duels.div_ceil(TIMED_ONE_IN), (TURN * turns).as_secs_f64());
        assert!(self.duels.iter().all(|duel| !duel.is_finished()), "a duel ended early");
        assert!(
            delays.len() as f64 > 0.97 * f64::from(timed * turns * BATCHES_PER_TURN),
            "the generator or its target fell behind"
        );
        let cpu = 100.0 * self.cpu.iter().sum::<Duration>().as_secs_f64() / seconds;
        let kib = (resident_data_kib(self.process.id()) - self.idle_kib) / f64::from(2 * duels);
        let [p50, p99] = [0.5, 0.99].map(|it| delays.value_at_quantile(it) as f64 / 1000.0);
        let [up, down] = [sent, received].map(|&it| it as f64 / f64::from(2 * timed) / seconds);
        println!(
            "| {name} | {duels} | {cpu:.1} | {kib:.1} | {p50:.2} | {p99:.2} | {up:.0} | {down:.0} |"
        );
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
