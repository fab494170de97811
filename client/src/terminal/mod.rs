//! The terminal: taking it over, drawing on it, and always giving it back.

mod input;
mod probe;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, ensure};
use crossterm::{
    cursor,
    event::{self, KeyboardEnhancementFlags as Flags},
    queue, style, terminal,
};
use minoduel_shared::protocol::is_forbidden;
use parking_lot::Mutex;
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    layout::Rect,
};
use tokio::sync::mpsc;

pub use input::Input;
pub use probe::{Capabilities, Depth};

/// No screen is laid out for more, and a pty can claim any size.
const MAX_SIZE: (u16, u16) = (600, 200);

/// More than this would only be one fault over and over.
const MAX_DEFERRED: usize = 8;

/// While the terminal is taken, what is to be told once it is given back.
static TAKEN: Mutex<Option<Vec<String>>> = Mutex::new(None);

pub struct Terminal {
    shown: Buffer,
    next: Buffer,
    bytes: Vec<u8>,
    for_text: bool,
}

impl Terminal {
    pub fn require() -> anyhow::Result<()> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "this needs a terminal, and its input or output is not one; run it in a terminal, \
             or use `minoduel watch --json` or `minoduel bot`"
        );
        ensure!(
            std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
            "this terminal cannot move its cursor (TERM=dumb); run it in another"
        );
        Ok(())
    }

    /// Takes the terminal until this is dropped, or this thread panics. Also gives its events.
    pub fn take() -> anyhow::Result<(Self, mpsc::Receiver<Input>)> {
        let (usual_hook, owner) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == owner {
                give_back();
                usual_hook(panic);
            } else {
                // A hosted room that panics ends by itself, and the game goes on.
                report(&panic.to_string());
            }
        }));
        terminal::enable_raw_mode().context("cannot read keys from this terminal; try another")?;
        *TAKEN.lock() = Some(Vec::new());
        // The theme has already taken NO_COLOR into account, and the settings can overrule it.
        style::force_color_output(true);
        let empty = Buffer::empty(Rect::ZERO);
        let mut this =
            Self { shown: empty.clone(), next: empty, bytes: Vec::new(), for_text: false };
        let mut out = io::stdout();
        queue!(
            out,
            terminal::EnterAlternateScreen,
            cursor::Hide,
            terminal::DisableLineWrap,
            event::EnableFocusChange
        )?;
        push_keyboard_flags(&mut out, false)?;
        let (columns, rows) = terminal::size()?;
        this.resize(columns, rows)?;

        let (sender, events) = mpsc::channel(256);
        std::thread::spawn(move || {
            let mut inputs =
                std::iter::from_fn(|| event::read().ok()).filter_map(|event| Input::of(&event));
            inputs.try_for_each(|input| sender.blocking_send(input))
        });
        Ok((this, events))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> io::Result<()> {
        // A pty that nobody has given a size says 0.
        let (columns, rows) = if columns == 0 || rows == 0 { (80, 24) } else { (columns, rows) };
        self.shown = Buffer::empty(Rect::new(0, 0, columns.min(MAX_SIZE.0), rows.min(MAX_SIZE.1)));
        self.next = self.shown.clone();
        queue!(io::stdout(), terminal::Clear(terminal::ClearType::All))
    }

    /// Writes what `paint` changes, in one piece, and nothing if it changes nothing.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        paint(&mut self.next);
        let mut changes = self.shown.diff_iter(&self.next).peekable();
        if changes.peek().is_some() {
            self.bytes.clear();
            queue!(self.bytes, terminal::BeginSynchronizedUpdate)?;
            CrosstermBackend::new(&mut self.bytes).draw(changes)?;
            queue!(self.bytes, terminal::EndSynchronizedUpdate)?;
            let mut out = io::stdout().lock();
            out.write_all(&self.bytes)?;
            out.flush()?;
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        Ok(())
    }

    /// Text needs the characters that Shift and dead keys make; play needs every key's release.
    pub fn set_for_text(&mut self, for_text: bool) -> io::Result<()> {
        if std::mem::replace(&mut self.for_text, for_text) != for_text {
            let mut out = io::stdout().lock();
            pop_keyboard_flags(&mut out)?;
            push_keyboard_flags(&mut out, for_text)?;
            out.flush()?;
        }
        Ok(())
    }

    pub fn ring(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(b"\x07").and_then(|()| out.flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// Writes a line to standard error: at once, or if the terminal is taken, once it is given back.
pub fn report(text: &str) {
    match &mut *TAKEN.lock() {
        Some(deferred) => deferred.extend((deferred.len() < MAX_DEFERRED).then(|| text.to_owned())),
        None => drop(writeln!(io::stderr(), "minoduel: {}", text.replace(is_forbidden, " "))),
    }
}

fn give_back() {
    // Held throughout, so that no other thread's line is written to the screen that is being left.
    let mut taken = TAKEN.lock();
    if let Some(deferred) = taken.take() {
        let mut out = io::stdout();
        // The terminal may have gone.
        let _ = pop_keyboard_flags(&mut out).and_then(|()| {
            queue!(out, event::DisableFocusChange, terminal::EnableLineWrap, style::ResetColor)?;
            queue!(out, cursor::Show, terminal::LeaveAlternateScreen)?;
            out.flush()
        });
        let _ = terminal::disable_raw_mode();
        drop(taken);
        deferred.iter().for_each(|text| report(text));
    }
}

/// The kitty protocol is asked for without first asking whether it is known: the question takes
/// seconds on a silent terminal, and a yes proves nothing. Windows reports releases unasked.
fn push_keyboard_flags(out: &mut impl Write, for_text: bool) -> io::Result<()> {
    let mut flags = Flags::DISAMBIGUATE_ESCAPE_CODES | Flags::REPORT_EVENT_TYPES;
    flags.set(Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES, !for_text);
    if cfg!(windows) { Ok(()) } else { queue!(out, event::PushKeyboardEnhancementFlags(flags)) }
}

fn pop_keyboard_flags(out: &mut impl Write) -> io::Result<()> {
    if cfg!(windows) { Ok(()) } else { queue!(out, event::PopKeyboardEnhancementFlags) }
}
