//! The Windows programs under Wine, whose console cannot show a screen.

use std::{path::Path, process::Command};

use minoduel_tests::real::{Machine, Process, eventually, http_get};

use crate::{api, look, machine_with_rules};

/// Wine 8 lacks the library from which Rust's standard library gets random numbers.
const RANDOM_DLL: &str = "int SystemFunction036(void *, unsigned);
    __declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) { return SystemFunction036(to, size); }";

/// Ends whatever still runs under it when it is dropped.
struct Wine<'a>(&'a Machine);

impl<'a> Wine<'a> {
    fn start(machine: &'a Machine, programs: &Path) -> Self {
        let home = machine.home();
        for program in ["minoduel.exe", "minoduel-server.exe"] {
            std::fs::copy(programs.join(program), home.join(program)).unwrap();
        }
        std::fs::write(home.join("random.c"), RANDOM_DLL).unwrap();
        let build = "x86_64-w64-mingw32-gcc -shared random.c -ladvapi32 -o bcryptprimitives.dll";
        assert_eq!(machine.run(build).status(), Some(0));
        let wine = Self(machine);
        // The first program to start sets Wine up, and its helpers keep that one's output open.
        assert!(wine.command("wine wineboot --init").status().unwrap().success());
        wine
    }

    /// Windows has a home of its own, so that it is another machine to the Linux client.
    fn command(&self, line: &str) -> Command {
        let prefix = self.0.home().join("wine");
        self.0.command(&format!(
            "WINEPREFIX={} WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= MINODUEL_HOME=windows {line}",
            prefix.display()
        ))
    }

    fn run(&self, line: &str) -> Process {
        Process::start(self.command(&format!("wine {line}")))
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        // Nothing may be left to end.
        let _ = self.command("wineserver -k").status();
    }
}

#[test]
#[ignore = "needs Wine, MinGW and MINODUEL_WINDOWS, the folder of the Windows programs"]
fn the_windows_server_and_bot_play_a_linux_client_store_the_match_and_verify_the_fixtures() {
    let (machine, programs) = (machine_with_rules(), std::env::var_os("MINODUEL_WINDOWS").unwrap());
    let wine = Wine::start(&machine, programs.as_ref());
    let server = wine.run("minoduel-server.exe");
    let address = server.address();
    let bot = wine.run(&format!(
        "minoduel.exe bot {address} --rules quick.toml --first-to 1 --json --matches 1"
    ));
    bot.line_with("in room");
    let watcher = machine.run(&format!("minoduel watch {address} --json --matches 1"));
    let ann = machine.terminal(&format!("minoduel join {address} --name ann"));
    ann.sees("Press Enter").send("\r");
    look::round_has_begun(&ann);
    ann.until("the bot placing pieces", |screen| {
        (look::cells(screen, look::RIGHT, look::BLOCK).len() > 12).then_some(())
    });
    ann.send(&"v ".repeat(30));
    ann.sees("bot wins");
    let [theirs, ours] = [&bot, &watcher].map(Process::result);
    assert_eq!((&theirs["checksum"], &theirs["desyncs"]), (&ours["checksum"], &0.into()));

    // What a second server finds has been stored, and is not only remembered.
    eventually(|| {
        Some(http_get(&address, "/api/matches", &[]))
            .filter(|all| all.contains("ann"))
            .ok_or(server.stderr())
    });
    drop((ann, server));
    let server = wine.run("minoduel-server.exe");
    let stored = api(&server.address(), "/api/matches");
    assert_eq!(stored["matches"].as_array().map(Vec::len), Some(1), "{stored}");

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/src/replay/fixtures");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let fixtures: Vec<_> = paths.filter(|path| path.extension().unwrap() == "mdr").collect();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        std::fs::copy(&fixture, machine.home().join("game.mdr")).unwrap();
        let line = "replay game.mdr --verify --json";
        let theirs = wine.run(&format!("minoduel.exe {line}")).line_with("checksum");
        assert_eq!(
            theirs,
            machine.run(&format!("minoduel {line}")).line_with("checksum"),
            "{fixture:?}"
        );
    }
}
