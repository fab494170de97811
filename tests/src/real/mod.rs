//! The real binaries, over real sockets and ptys. Everything stays on loopback.

mod async_socket;
mod browser;
mod browser_pool;
mod caddy;
mod crowd;
mod display;
mod emulator;
mod http;
mod impostor;
mod kitty;
#[cfg(target_os = "linux")]
mod lan;
mod native_page;
mod process;
mod proxy;
mod pty;
mod socket;
mod tap;
pub mod usage;
mod web_host;
mod web_page;
mod webdriver;

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
    time::{Duration, Instant},
};

pub use self::{native_page::NativePage, web_page::WebPage};
pub use async_socket::AsyncSocket;
pub use browser::{Browser, driver_key};
pub use caddy::Caddy;
pub use crowd::Crowd;
pub use http::{http_get, metric};
pub use impostor::{AcceptVersion, Impostor};
pub use kitty::Kitty;
#[cfg(target_os = "linux")]
pub use lan::Lan;
pub use process::Process;
pub use proxy::Proxy;
pub use pty::Pty;
pub use rustix::process::Signal;
pub use socket::{Socket, guest, person, websocket};
pub use tap::{Secret, Tap};
pub use web_host::WebHost;
pub use webdriver::Engine;

/// Far longer than anything takes, even on a crowded machine. It only ends a test that has failed.
/// `MINODUEL_TEST_SECONDS` shortens it, for a run in which failures are expected.
static TEST_TIMEOUT: LazyLock<Duration> = LazyLock::new(|| {
    Duration::from_secs(
        std::env::var("MINODUEL_TEST_SECONDS").map_or(120, |it| it.parse().unwrap()),
    )
});

/// Between two looks at a condition.
const MIN_PAUSE: Duration = Duration::from_millis(15);
const MAX_PAUSE: Duration = Duration::from_millis(80);

/// No test is about how long these are.
const SHORT_WAITS: &str = "countdown=300,intermission=200,follow_delay=500,solo_countdown=300";

/// The folder of the programs. `MINODUEL_BINARIES` names one with programs that are built already.
static BINARIES: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("MINODUEL_BINARIES").map_or_else(build_binaries, Into::into));

/// Cargo builds no other package's binaries for a test.
fn build_binaries() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--workspace", "--message-format=json-render-diagnostics"]);
    build.args(["--bin=minoduel", "--bin=minoduel-server", "--bin=sample-bot"]);
    // Naming a test turns on the features that tests have, so what is built already is used.
    // Benchmarks get the programs as they are published.
    build.arg(if cfg!(debug_assertions) { "--test=simulated" } else { "--profile=bench" });
    // What Cargo sets for a test would look to build scripts like a change.
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PKG_"))
    {
        build.env_remove(name);
    }
    build.env_remove("CARGO_MANIFEST_DIR");
    let built = build.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let binary = messages
        .flatten()
        .filter(|message| message["target"]["name"] == "minoduel")
        .find_map(|message| Some(PathBuf::from(message["executable"].as_str()?)));
    binary.unwrap().parent().unwrap().to_owned()
}

/// Tries until `attempt` gives something or the time is up, and gives its last answer.
pub fn within<T>(
    time: Duration,
    mut attempt: impl FnMut() -> Result<T, String>,
) -> Result<T, String> {
    let began = Instant::now();
    loop {
        match attempt() {
            // Looking takes CPU from what is waited for, so a long wait looks less often.
            Err(_) if began.elapsed() < time => {
                std::thread::sleep((began.elapsed() / 8).clamp(MIN_PAUSE, MAX_PAUSE))
            }
            answer => return answer,
        }
    }
}

/// Tries until `attempt` gives something. If it never does, panics with its last complaint.
#[track_caller]
pub fn eventually<T>(attempt: impl FnMut() -> Result<T, String>) -> T {
    match within(*TEST_TIMEOUT, attempt) {
        Ok(value) => value,
        Err(complaint) => panic!("{complaint}"),
    }
}

/// Says that a test is skipped, or with `CI=true` fails it. It writes to the descriptor, because
/// the test runner hides what a passing test prints.
pub fn skip<T>(why: &str) -> Option<T> {
    assert!(!crate::is_ci(), "nothing is skipped in CI: {why}");
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("SKIPPED {test}: {why}\n").as_bytes(),
    )
    .unwrap();
    None
}

fn find_program(name: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|it| it.exists())
}

/// Says that `what` is skipped unless all these programs are installed.
pub fn needs(what: &str, programs: &[&str]) -> Option<()> {
    match programs.iter().all(|program| find_program(program).is_some()) {
        true => Some(()),
        false => skip(&format!("{what} needs {}", programs.join(" and "))),
    }
}

/// Whether `text` has these words, and not as part of longer ones: `bo` is not in `keyboard`.
fn has_words(text: &str, words: &str) -> bool {
    assert!(!words.trim().is_empty(), "any text has no words in it");
    let joins = |before: &str, after: &str| {
        before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic)
    };
    text.match_indices(words)
        .any(|(at, _)| !joins(&text[..at], words) && !joins(words, &text[at + words.len()..]))
}

/// One `MINODUEL_HOME`, and the programs that run with it.
pub struct Machine {
    home: tempfile::TempDir,
    /// The value of `MINODUEL_TIMING`.
    timing: Option<&'static str>,
}

impl Default for Machine {
    fn default() -> Self {
        Self { timing: Some(SHORT_WAITS), ..Self::with_real_waits() }
    }
}

impl Machine {
    /// For benchmarks: countdowns and timeouts are as long as people get them.
    pub fn with_real_waits() -> Self {
        Self { home: tempfile::tempdir().unwrap(), timing: None }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn configure(&self, config: &str) {
        std::fs::write(self.home().join("config.toml"), config).unwrap();
    }

    /// Adds rated players to its server's database.
    pub fn fill_ladder(&self, players: u32) {
        let fill = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?) \
                    INSERT INTO players (name, owned, token_hash, rating, deviation, volatility, wins) \
                    SELECT 'p' || n, 'p' || n, x'00', 1000 + abs(random() % 1000), 90, 0.06, 1 FROM numbers";
        let database =
            rusqlite::Connection::open(minoduel_server::store::path(self.home())).unwrap();
        database.execute(fill, [players]).unwrap();
    }

    /// A command line such as `LANG=C minoduel join ADDRESS`, with none of this process's variables.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new("env");
        // The programs leave a signal ignored if the tests were started so, as under `nohup`.
        command.args(cfg!(target_os = "linux").then_some("--default-signal=HUP,INT"));
        let path = format!("{}:{}", BINARIES.display(), std::env::var("PATH").unwrap());
        command
            .env_clear()
            .env("PATH", path)
            .env("MINODUEL_HOME", self.home())
            .current_dir(self.home());
        command
            .envs([
                ("MINODUEL_DISCOVERY", "off"),
                ("MINODUEL_LISTEN", "127.0.0.1:0"),
                ("MINODUEL_WEB_PORT", "0"),
            ])
            .envs(self.timing.map(|timing| ("MINODUEL_TIMING", timing)));
        command
            .envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")])
            .args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Process {
        Process::start(self.command(line))
    }

    /// Runs a command line in an 80×24 terminal.
    pub fn terminal(&self, line: &str) -> Pty {
        Pty::start(&self.command(line))
    }

    /// Starts a server with these flags, and gives its address.
    pub fn server(&self, flags: &str) -> (Process, String) {
        let server = self.run(&format!("minoduel-server {flags}"));
        let address = server.address();
        (server, address)
    }
}
