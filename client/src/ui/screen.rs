//! What a screen is: state, methods that take what happens, and a `draw` that decides nothing.

use std::task::{self, Poll};

use minoduel_frontend::{input::KeyEvent, view::BoardView};
use minoduel_shared::Time;

use super::{canvas::Canvas, context::Context, naming::NameChange};
use crate::terminal::Focus;

pub enum Next {
    Stay,
    /// Stays, and looks the same as before.
    Unchanged,
    Push(Box<dyn Screen>),
    Pop,
    Replace(Box<dyn Screen>),
    /// Closes every screen above this one.
    Raise,
    /// Quits, after a question if that would cost a match or drop others.
    Quit,
    QuitAnyway,
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    /// The same, for a screen that has changed.
    pub fn redrawn(self) -> Self {
        if matches!(self, Self::Unchanged) { Self::Stay } else { self }
    }
}

pub trait Screen {
    /// Only the top screen gets keys.
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next;

    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    /// When it needs [`Screen::tick`]. Screens beneath the top one get theirs too.
    fn deadline(&self) -> Option<Time> {
        None
    }

    /// Its deadline has come, or it is on top again.
    fn tick(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// Takes the next news from whatever it has started: a socket, a search or work on the disk.
    fn poll(&mut self, _task: &mut task::Context<'_>, _cx: &mut Context) -> Poll<Next> {
        Poll::Pending
    }

    /// What has come of [`Context::change_name`], whichever screen asked.
    fn name_changed(&mut self, _outcome: &anyhow::Result<NameChange>, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// It is about to be dropped: because the person chose so, or because the system ends the program.
    fn close(&mut self, _on_purpose: bool, _cx: &mut Context) {}

    /// Whether the screen beneath it shows through.
    fn is_popup(&self) -> bool {
        false
    }

    fn focus(&self) -> Focus {
        Focus::Menu
    }

    /// The boards that it draws, from the left, for their effects.
    fn boards(&self) -> Vec<BoardView> {
        Vec::new()
    }

    /// Whether quitting would forfeit a match.
    fn is_in_match(&self) -> bool {
        false
    }

    /// Whether this screen is a client of the server that this program hosts.
    fn is_hosts_own_client(&self) -> bool {
        false
    }
}

/// For a screen that any key closes.
pub fn close_on_any_key(event: KeyEvent) -> Next {
    match event {
        KeyEvent::Press { key, repeat: false } if key.is_any_key() => Next::Pop,
        _ => Next::Stay,
    }
}
