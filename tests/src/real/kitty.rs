//! A program in a real kitty, whose keys are pressed through the X server.

use std::{
    io::{self, BufRead, BufReader, Write},
    os::unix::net::UnixStream,
    path::PathBuf,
    process::Command,
};

use serde_json::{Value, json};

use super::{Machine, Process, display::Display, emulator::Emulator, eventually, has_words, needs};

const OPTIONS: &str = "--config NONE -o allow_remote_control=yes -o remember_window_size=no \
    -o initial_window_width=80c -o initial_window_height=24c -o update_check_interval=0";

pub struct Kitty {
    process: Process,
    socket: PathBuf,
    display: Display,
}

impl Kitty {
    /// Runs a command line in an 80×24 window. Says that the test is skipped if a program is missing.
    pub fn start(machine: &Machine, line: &str) -> Option<Self> {
        needs("the test in kitty", &["kitty", "Xvfb", "xdotool"])?;
        let (display, socket) = (Display::start(), machine.home().join("kitty"));
        let process = machine.run(&format!(
            "DISPLAY={} HOME=. LIBGL_ALWAYS_SOFTWARE=1 kitty {OPTIONS} --listen-on unix:{} {line}",
            display.name,
            socket.display()
        ));
        let kitty = Self { process, socket, display };
        // Its window is there once it answers.
        kitty.until("a screen", |_| Some(()));
        kitty.keys("search --sync --onlyvisible --class kitty windowfocus --sync");
        Some(kitty)
    }

    /// Takes xdotool's commands, such as `keydown Left key x keyup Left`.
    pub fn keys(&self, commands: &str) -> &Self {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(commands.split(' ')).env("DISPLAY", &self.display.name);
        assert!(xdotool.status().unwrap().success(), "xdotool {commands}");
        self
    }

    fn text(&self) -> io::Result<String> {
        let mut socket = UnixStream::connect(&self.socket)?;
        let question =
            json!({"cmd": "get-text", "version": [0, 26, 0], "payload": {"extent": "screen"}});
        socket.write_all(format!("\x1bP@kitty-cmd{question}\x1b\\").as_bytes())?;
        let mut parts = BufReader::new(socket).split(0x1b).skip(1);
        let answer = parts.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        let answer: Value = serde_json::from_slice(&answer["P@kitty-cmd".len()..])?;
        Ok(answer["data"].as_str().ok_or_else(|| io::Error::other(answer.to_string()))?.to_owned())
    }

    /// Waits until `find` gives something for the screen, which has no colours.
    #[track_caller]
    pub fn until<T>(&self, what: &str, find: impl Fn(&vt100::Screen) -> Option<T>) -> T {
        eventually(|| {
            let text =
                self.text().map_err(|error| format!("{error}\n{}", self.process.stderr()))?;
            let mut emulator = Emulator::new(80, 24);
            emulator.take(text.trim_end().replace('\n', "\r\n").as_bytes());
            find(emulator.screen()).ok_or_else(|| format!("never saw {what}:\n{text}"))
        })
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        self.until(text, |screen| has_words(&screen.contents(), text).then_some(()));
        self
    }

    /// Waits for the window to close, as it does when its program ends.
    #[track_caller]
    pub fn closes(mut self) {
        assert_eq!(self.process.status(), Some(0));
    }
}
