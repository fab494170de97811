use std::{
    ops::Range,
    path::{Path, PathBuf},
    thread::sleep,
    time::{Duration, Instant},
};

use clap::Parser;
use minoduel_shared::engine::Pcg32;
use minoduel_tests::real::{
    Crowd, Machine, Process, Proxy, Pty, eventually,
    usage::{cpu_time, resident_kib},
};
use minoduel_tests::{NO_GARBAGE, battle_request};

/// Each game gets a key about this often.
const KEY_INTERVAL: Duration = Duration::from_millis(100);
const IDLE_TIME: Duration = Duration::from_secs(20);

#[derive(Parser)]
struct Options {
    /// How many keys each game gets
    #[arg(long, default_value_t = 300, value_parser = 10..=600)]
    keys: i64,
    /// Also measure a battle of 100. Its bots keep the machine busier, for all the games alike
    #[arg(long)]
    battle: bool,
    /// Also measure the minoduel and minoduel-server in this folder
    #[arg(long, value_name = "FOLDER")]
    baseline: Option<PathBuf>,
    /// Where vitetris is
    #[arg(long, value_name = "FILE", default_value = "/usr/games/vitetris")]
    vitetris: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// A game with a piece in play.
struct Game {
    name: &'static str,
    terminal: Pty,
    /// The columns in which only the player's own board is drawn.
    columns: Range<u16>,
    keys_sent: Vec<Instant>,
    _others: Vec<Process>,
    _crowd: Option<Crowd>,
    _machine: Machine,
}

impl Game {
    fn vitetris(program: &Path) -> Self {
        let machine = Machine::with_real_waits();
        let terminal = machine.terminal(&format!("HOME=. {}", program.display()));
        terminal.sees("1-Player Game");
        eventually(|| {
            terminal.send("\r");
            sleep(KEY_INTERVAL * 3);
            terminal.text().contains("Lines").then_some(()).ok_or(terminal.text())
        });
        Self {
            name: "vitetris",
            terminal,
            columns: 0..80,
            keys_sent: Vec::new(),
            _others: Vec::new(),
            _crowd: None,
            _machine: machine,
        }
    }

    /// A duel against a bot, whose clears set off effects and send nothing. With an empty `folder` it is this workspace's build.
    fn minoduel(name: &'static str, folder: &Path, round_trip: Option<Duration>) -> Self {
        let (machine, client) = (Machine::with_real_waits(), folder.join("minoduel"));
        let server = machine.run(&folder.join("minoduel-server").to_string_lossy());
        let direct = server.address();
        let own = round_trip.map_or(direct.clone(), |delay| Proxy::start(&direct, delay).address);
        std::fs::write(machine.home().join("calm.toml"), NO_GARBAGE).unwrap();
        let client = client.display();
        let opponent = machine.run(&format!(
            "{client} bot {direct} --room den --rules calm.toml --seed 1 --level 5 --pps 2"
        ));
        opponent.line_with("in room");
        Self::join(name, machine, &format!("{client} join {own}"), vec![server, opponent], None)
    }

    /// The same among 99 bots.
    fn battle() -> Self {
        let machine = Machine::with_real_waits();
        let (server, address) = machine.server("");
        let crowd = Crowd::start(&address, &battle_request(100, NO_GARBAGE), 99);
        server.line_with("room den");
        Self::join(
            "a battle of 100",
            machine,
            &format!("minoduel join {address}"),
            vec![server],
            Some(crowd),
        )
    }

    fn join(
        name: &'static str,
        machine: Machine,
        command: &str,
        others: Vec<Process>,
        crowd: Option<Crowd>,
    ) -> Self {
        let terminal = machine.terminal(&format!("{command} --room den --name ann"));
        if crowd.is_some() {
            terminal.sees("99 ready");
        }
        terminal.sees("Press Enter").send("\r");
        terminal.sees("0:01");
        Self {
            name,
            terminal,
            columns: 10..30,
            keys_sent: Vec::new(),
            _others: others,
            _crowd: crowd,
            _machine: machine,
        }
    }

    /// Presses left and right in turn.
    fn press(&mut self) {
        let key = ["\x1b[D", "\x1b[C"][self.keys_sent.len() % 2];
        self.keys_sent.push(Instant::now());
        self.terminal.send(key);
    }

    /// The delay of each key that moved the piece, shortest first, and the bytes written meanwhile.
    fn delays_and_bytes(&self, ended: Instant) -> (Vec<Duration>, usize) {
        let (mut moves, mut before, mut bytes) = (Vec::new(), Vec::new(), 0);
        self.terminal.replay(|came, size, screen| {
            // A piece that falls keeps to its columns, so this changes only when it moves sideways.
            let columns: Vec<_> =
                self.columns.clone().map(|column| cells_in_any_order(screen, column)).collect();
            if columns != before {
                moves.push(came);
            }
            before = columns;
            bytes += if (self.keys_sent[0]..ended).contains(&came) { size } else { 0 };
        });
        let delay = |sent: &Instant| Some(*moves.iter().find(|&came| came > sent)? - *sent);
        let mut delays: Vec<_> = self
            .keys_sent
            .iter()
            .filter_map(delay)
            .filter(|&delay| delay < KEY_INTERVAL / 2)
            .collect();
        delays.sort_unstable();
        (delays, bytes)
    }
}

fn cells_in_any_order(screen: &vt100::Screen, column: u16) -> Vec<String> {
    let cells = (1..screen.size().0.get()).filter_map(|row| screen.cell(row, column));
    let mut cells: Vec<_> =
        cells.map(|cell| format!("{}{:?}", cell.contents().trim(), cell.bgcolor())).collect();
    cells.sort_unstable();
    cells
}

pub fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let mut games = vec![
        Game::minoduel("minoduel", Path::new(""), None),
        Game::minoduel("minoduel, 200 ms link", Path::new(""), Some(Duration::from_millis(200))),
    ];
    games.extend(options.battle.then(Game::battle));
    games.extend(options.baseline.map(|folder| Game::minoduel("baseline", &folder, None)));
    match options.vitetris.exists() {
        true => games.push(Game::vitetris(&options.vitetris)),
        false => println!("There is no {} to compare with.", options.vitetris.display()),
    }

    // The games take turns key by key, so that the machine's noise falls on all alike.
    let cpu_before: Vec<_> = games.iter().map(|game| cpu_time(game.terminal.id())).collect();
    let (began, turn, mut random) =
        (Instant::now(), KEY_INTERVAL / games.len() as u32, Pcg32::new(1, 1));
    for index in (0..options.keys).flat_map(|_| 0..cpu_before.len()) {
        games[index].press();
        sleep(turn * (75 + random.below(51)) / 100);
    }
    let ended = Instant::now();
    let seconds = (ended - began).as_secs_f64();
    let cpu: Vec<_> = games
        .iter()
        .zip(cpu_before)
        .map(|(game, before)| cpu_time(game.terminal.id()) - before)
        .collect();
    let kib: Vec<_> = games.iter().map(|game| resident_kib(game.terminal.id())).collect();

    println!(
        "{:<22}{:>8}{:>10}{:>8}{:>8}{:>7}{:>6}{:>8}",
        "", "median", "to last", "p99", "kB/s", "CPU", "MiB", "missed"
    );
    let median = |game: &Game| {
        let delays = game.delays_and_bytes(ended).0;
        delays[delays.len().div_ceil(2) - 1].as_secs_f64() * 1e3
    };
    let last_median = games.last().map_or(f64::NAN, median);
    for ((game, cpu), kib) in games.iter().zip(cpu).zip(kib) {
        let (delays, bytes) = game.delays_and_bytes(ended);
        let ms =
            |percent: usize| delays[(delays.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
        println!(
            "{:<22}{:>6.2}ms{:>10.2}{:>6.2}ms{:>8.1}{:>6.2}%{:>6.1}{:>8}",
            game.name,
            ms(50),
            ms(50) / last_median,
            ms(99),
            bytes as f64 / seconds / 1e3,
            cpu.as_secs_f64() / seconds * 100.0,
            kib / 1024.0,
            game.keys_sent.len() - delays.len(),
        );
    }
    drop(games);
    idle();
}

/// What a client uses while nobody touches it.
fn idle() {
    let machine = Machine::with_real_waits();
    let (_server, address) = machine.server("");
    let [menu, lobby] = ["minoduel"; 2].map(|command| machine.terminal(command));
    menu.sees("Play a bot");
    lobby.choose("Join a game").send(&format!("{address}\r"));
    lobby.sees("Play now");
    let clients = [("the menu", menu), ("a lobby", lobby)];
    sleep(IDLE_TIME / 10);
    let before = clients.each_ref().map(|(_, terminal)| cpu_time(terminal.id()));
    sleep(IDLE_TIME);
    for ((name, terminal), before) in clients.iter().zip(before) {
        let share = (cpu_time(terminal.id()) - before).div_duration_f64(IDLE_TIME);
        println!("idle in {name}: {:.3}% of a core", 100.0 * share);
    }
}
