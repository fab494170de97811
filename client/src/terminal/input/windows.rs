//! Reads the Windows console's events, which can only be waited for on a thread of their own.

use std::{io, time::Duration};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use minoduel_frontend::input::Key;
use tokio::sync::mpsc;

use super::{
    batch::batch,
    report::{KeyReport, Report, Stroke},
};

pub struct Reader(mpsc::Receiver<Vec<Report>>);

impl Reader {
    pub fn start() -> io::Result<Self> {
        let (sender, batches) = mpsc::channel(16);
        std::thread::Builder::new().spawn(move || {
            std::iter::from_fn(|| read_together().ok())
                .try_for_each(|batch| sender.blocking_send(batch))
        })?;
        Ok(Self(batches))
    }

    /// Waits for the next reports. An error means that the console has gone.
    pub async fn read(&mut self) -> io::Result<Vec<Report>> {
        self.0.recv().await.ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}

/// The next event, and all that have come with it.
fn read_together() -> io::Result<Vec<Report>> {
    let waiting = || if event::poll(Duration::ZERO)? { event::read().map(Some) } else { Ok(None) };
    Ok(batch(event::read()?, waiting)?.into_iter().filter_map(report).collect())
}

fn report(event: Event) -> Option<Report> {
    let event = match event {
        Event::Key(event) => event,
        Event::FocusLost => return Some(Report::FocusLost),
        Event::Resize(..) => return Some(Report::Resize),
        _ => return None,
    };
    let stroke = if event.kind == KeyEventKind::Release { Stroke::Release } else { Stroke::Press };
    // With Alt too, it is AltGr typing a character.
    let has_ctrl =
        event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    Some(Report::Key(KeyReport { has_ctrl, ..KeyReport::new(key(event.code), stroke) }))
}

fn key(code: KeyCode) -> Key {
    match code {
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::F(number) => Key::F(number),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        _ => Key::Other,
    }
}
