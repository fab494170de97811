//! The terminal, while the game has it.

mod grid;
mod input;
mod jobs;
mod modes;
mod probe;
mod style;
mod timer;
mod update;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, ensure};
use crossterm::{Command, clipboard::CopyToClipboard, queue, terminal};
use minoduel_words::say;

pub use grid::{BoardPlace, Cell, Grid, Patch};
pub use input::{Focus, Input, Listener, Reader, Tracker};
pub use jobs::{JobSignal, JobSignals};
pub use modes::report;
pub use probe::{Capabilities, Depth};
pub use style::{Color, Style};
pub use timer::until;

/// No screen is laid out for more, and a pty can claim any size.
const MAX_SIZE: (u16, u16) = (600, 200);

pub struct Terminal {
    shown: Grid,
    next: Grid,
    output: String,
    for_text: bool,
    is_taken: bool,
}

impl Terminal {
    pub fn require() -> anyhow::Result<()> {
        ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), say!(terminal_missing));
        ensure!(std::env::var_os("TERM").is_none_or(|term| term != "dumb"), say!(terminal_dumb));
        // Asking switches escape sequences on, where the console has them.
        #[cfg(windows)]
        ensure!(crossterm::ansi_support::supports_ansi(), say!(terminal_legacy));
        Ok(())
    }

    /// Takes the terminal until this is dropped, or this thread panics.
    pub fn take() -> anyhow::Result<Self> {
        modes::give_back_on_panic();
        let mut this = Self {
            shown: Grid::default(),
            next: Grid::default(),
            output: String::new(),
            for_text: false,
            is_taken: false,
        };
        this.take_again().context(say!(terminal_no_keys))?;
        Ok(this)
    }

    /// After a stop, the shell has had it, and nothing that was set or drawn can be relied on.
    /// A job in the background leaves it to the shell.
    pub fn take_again(&mut self) -> io::Result<()> {
        self.is_taken = jobs::is_in_foreground();
        if !self.is_taken {
            return Ok(());
        }
        modes::give_back();
        modes::take(self.for_text)?;
        self.resize()
    }

    pub fn is_taken(&self) -> bool {
        self.is_taken
    }

    /// Gives it to the shell until the job goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        jobs::stop_job(modes::give_back)?;
        self.take_again()
    }

    /// The answer, whenever it comes, is an [`Input::Background`].
    pub fn ask_for_background(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\x1b]11;?\x1b\\")
    }

    /// Clears the screen, which has a new size.
    pub fn resize(&mut self) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        // A pty that nobody has given a size says 0.
        let (columns, rows) = if columns == 0 || rows == 0 { (80, 24) } else { (columns, rows) };
        self.shown = Grid::new(columns.min(MAX_SIZE.0), rows.min(MAX_SIZE.1));
        self.next = self.shown.clone();
        queue!(io::stdout(), terminal::Clear(terminal::ClearType::All))
    }

    /// Writes what `paint` changes, in one piece, and nothing if it changes nothing.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Grid)) -> io::Result<()> {
        paint(&mut self.next);
        let changes = self.next.changes_from(&self.shown);
        std::mem::swap(&mut self.shown, &mut self.next);
        self.write(&changes)
    }

    pub fn shown(&self) -> &Grid {
        &self.shown
    }

    pub fn patch(&mut self, patch: &Patch) -> io::Result<()> {
        self.shown.apply(patch);
        self.write(&Vec::from_iter(patch.iter().map(|&(place, _)| place)))
    }

    fn write(&mut self, changes: &[(u16, u16)]) -> io::Result<()> {
        self.output.clear();
        update::write(&mut self.output, &self.shown, changes).map_err(io::Error::other)?;
        if !self.output.is_empty() {
            let mut out = io::stdout().lock();
            out.write_all(self.output.as_bytes())?;
            out.flush()?;
        }
        Ok(())
    }

    pub fn set_for_text(&mut self, for_text: bool) -> io::Result<()> {
        match std::mem::replace(&mut self.for_text, for_text) == for_text {
            true => Ok(()),
            false => modes::switch_keys(for_text),
        }
    }

    /// A terminal that does not allow it does nothing.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        // This spells it the same on every system, as executing the command does not.
        let mut sequence = String::new();
        CopyToClipboard::to_clipboard_from(text)
            .write_ansi(&mut sequence)
            .map_err(io::Error::other)?;
        let mut out = io::stdout().lock();
        out.write_all(sequence.as_bytes()).and_then(|()| out.flush())
    }

    pub fn ring(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(b"\x07").and_then(|()| out.flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::give_back();
    }
}
