//! A program in a terminal whose screen can be read.

use std::{
    io::{Read, Write},
    process::Command,
    sync::{Arc, Mutex},
    time::Instant,
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::Signal;

use super::{emulator::Emulator, eventually, has_words, process::signal};

struct Shared {
    emulator: Emulator,
    keyboard: Box<dyn Write + Send>,
    /// When each read came, and how much output there was after it.
    reads: Vec<(Instant, usize)>,
    closed: bool,
}

/// Killed when it is dropped.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    shared: Arc<Mutex<Shared>>,
    modes_at_start: String,
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

/// How far below a menu's selected row this label is.
fn rows_to(screen: &vt100::Screen, label: &str) -> Option<i32> {
    let [rows, columns] = <[_; 2]>::from(screen.size()).map(u16::from);
    let starts = (0..columns).flat_map(|column| {
        let texts = (0..rows).zip(screen.rows(column, label.len() as u16));
        texts.filter(|(_, text)| text.starts_with(label)).map(move |(row, _)| (row, column))
    });
    let distances = starts.flat_map(|(row, column)| {
        let lit = (0..rows)
            .filter(move |&lit| screen.cell(lit, column).is_some_and(vt100::Cell::inverse));
        lit.map(move |lit| i32::from(row) - i32::from(lit))
    });
    distances.min_by_key(|distance| distance.abs())
}

fn builder(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new("/usr/bin/env");
    builder.args(command.get_args());
    builder.env_clear();
    command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap()));
    builder.cwd(command.get_current_dir().unwrap());
    builder
}

impl Pty {
    /// Runs a program until it has written `text`, and then closes its terminal.
    pub fn hang_up_after(command: &Command, text: &str) {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut child = pair.slave.spawn_command(builder(command)).unwrap();
        let (mut output, mut seen) = (pair.master.try_clone_reader().unwrap(), Vec::new());
        while !String::from_utf8_lossy(&seen).contains(text) {
            let mut buffer = [0; 65536];
            let count = output.read(&mut buffer).unwrap();
            seen.extend(&buffer[..count]);
        }
        drop((output, pair));
        child.wait().unwrap();
    }

    pub fn start(command: &Command) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_at_start = format!("{:?}", pair.master.get_termios());
        let (keyboard, mut output) =
            (pair.master.take_writer().unwrap(), pair.master.try_clone_reader().unwrap());
        let emulator = Emulator::new(80, 24);
        let shared =
            Arc::new(Mutex::new(Shared { emulator, keyboard, reads: Vec::new(), closed: false }));
        let (child, terminal) =
            (pair.slave.spawn_command(builder(command)).unwrap(), shared.clone());
        std::thread::spawn(move || {
            let mut buffer = [0; 65536];
            // If the program writes and exits in the middle of a read, Linux can report the end
            // while that output is still on its way. The read after that one waits for it.
            for _ in 0..2 {
                while let Ok(count @ 1..) = output.read(&mut buffer) {
                    let came = Instant::now();
                    terminal.lock().unwrap().show(came, &buffer[..count]);
                }
            }
            terminal.lock().unwrap().closed = true;
        });
        Self { child, master: pair.master, shared, modes_at_start }
    }

    pub fn send(&self, keys: &str) {
        self.shared.lock().unwrap().keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.shared.lock().unwrap().emulator.resize(columns, rows);
        self.master.resize(size(columns, rows)).unwrap();
    }

    pub fn signal(&self, which: Signal) {
        signal(self.id(), which);
    }

    /// Signals the job that a shell is running.
    pub fn signal_foreground(&self, which: Signal) {
        signal(self.master.process_group_leader().unwrap() as u32, which);
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// The screen, as soon as no frame is half drawn.
    pub fn screen(&self) -> vt100::Screen {
        eventually(|| {
            let shared = self.shared.lock().unwrap();
            let is_whole = !shared.emulator.is_half_drawn() || shared.closed;
            is_whole
                .then(|| shared.emulator.screen().clone())
                .ok_or("a frame never ended".to_owned())
        })
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// Everything that the program has written.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(self.shared.lock().unwrap().emulator.output()).into_owned()
    }

    /// Goes through the output again, and shows `look` when each read came, its size and the screen after it.
    pub fn replay(&self, mut look: impl FnMut(Instant, usize, &vt100::Screen)) {
        let shared = self.shared.lock().unwrap();
        let (rows, columns) = shared.emulator.screen().size();
        let mut again = Emulator::new(columns.get(), rows.get());
        for &(came, end) in &shared.reads {
            let bytes = &shared.emulator.output()[again.output().len()..end];
            again.take(bytes);
            look(came, bytes.len(), again.screen());
        }
    }

    /// Waits until `find` gives something for the screen.
    #[track_caller]
    pub fn until<T>(&self, what: &str, find: impl Fn(&vt100::Screen) -> Option<T>) -> T {
        eventually(|| {
            let screen = self.screen();
            find(&screen).ok_or_else(|| format!("never saw {what}:\n{}", screen.contents()))
        })
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        self.until(text, |screen| {
            screen.rows(0, u16::MAX).any(|row| has_words(&row, text)).then_some(())
        });
        self
    }

    /// Waits for a menu with this label, moves to its row and presses Enter.
    #[track_caller]
    pub fn choose(&self, label: &str) -> &Self {
        let rows_down =
            self.until(&format!("a menu with {label}"), |screen| rows_to(screen, label));
        let arrow = if rows_down > 0 { "\x1b[B" } else { "\x1b[A" };
        self.send(&arrow.repeat(rows_down.unsigned_abs() as usize));
        self.until(&format!("{label} selected"), |screen| {
            rows_to(screen, label).filter(|&rows| rows == 0)
        });
        self.send("\r");
        self
    }

    /// In a lobby that shows its first place, turns to a later one.
    #[track_caller]
    pub fn turn_to(&self, place: &str) -> &Self {
        let presses = ["Play", "Train", "Club", "Watch"].iter().position(|&it| it == place);
        self.sees("Train").send(&"\t".repeat(presses.unwrap()));
        self
    }

    /// Waits for the program to end and checks that the terminal is as it was. Gives its status.
    #[track_caller]
    pub fn ends_cleanly(&mut self) -> u32 {
        let status = eventually(|| {
            self.child.try_wait().unwrap().ok_or_else(|| format!("it runs on:\n{}", self.text()))
        });
        eventually(|| {
            self.shared.lock().unwrap().closed.then_some(()).ok_or("output goes on".to_owned())
        });
        let (screen, raw) = (self.screen(), self.raw());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_at_start);
        let pushes = raw.matches("\x1b[>15u").count() + raw.matches("\x1b[>1u").count();
        assert_eq!(pushes, raw.matches("\x1b[<1u").count(), "keyboard flags");
        assert!(
            raw.rfind("\x1b[<1u") <= raw.rfind("\x1b[?1049l"),
            "flags are popped on their own screen"
        );
        assert!(
            raw.rfind("\x1b[?1004h") <= raw.rfind("\x1b[?1004l")
                && raw.rfind("\x1b[?7l") <= raw.rfind("\x1b[?7h")
        );
        status.exit_code()
    }
}

impl Shared {
    fn show(&mut self, came: Instant, bytes: &[u8]) {
        self.emulator.take(bytes);
        self.reads.push((came, self.emulator.output().len()));
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            // It may have gone already.
            let _ = self.child.wait();
        }
    }
}
