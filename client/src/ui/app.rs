//! The stack of screens.

use std::task::{self, Poll};

use crossterm::event::{Event as Input, KeyEvent, KeyEventKind, KeyModifiers};
use minoduel_shared::Time;
use ratatui::buffer::Buffer;

use super::{
    canvas::Canvas,
    screen::{Context, Event, Next, Screen},
    screens::{ConfirmQuit, Menu},
    widgets::page,
};
use crate::config::Keys;

/// Menus need this much. A duel needs more, and says so itself.
const MIN_SIZE: (i32, i32) = (40, 13);

pub struct App {
    stack: Vec<Box<dyn Screen>>,
    pub(super) cx: Context,
    done: bool,
    /// Whether the top screen is the warning before quitting.
    warned: bool,
    changed: bool,
}

impl App {
    pub fn new(cx: Context, first: Option<Box<dyn Screen>>) -> Self {
        let menu: Box<dyn Screen> = Box::new(Menu::default());
        Self {
            stack: [menu].into_iter().chain(first).collect(),
            cx,
            done: false,
            warned: false,
            changed: true,
        }
    }

    pub fn input(&mut self, now: Time, input: &Input) {
        self.cx.now = now;
        let top = self.stack.len() - 1;
        match *input {
            Input::Key(KeyEvent { code, kind: KeyEventKind::Release, .. }) => {
                self.cx.releases = true;
                self.deliver(top, Event::Release(code));
            }
            // With Alt too, it is AltGr typing a character.
            Input::Key(KeyEvent { code, modifiers, .. })
                if modifiers.contains(KeyModifiers::CONTROL)
                    && !modifiers.contains(KeyModifiers::ALT) =>
            {
                if Keys::place_of(code) == Some('c') {
                    self.follow(top, if self.warned { Next::QuitAnyway } else { Next::Quit });
                }
            }
            Input::Key(KeyEvent { code, kind, .. }) => {
                self.deliver(top, Event::Key { code, repeat: kind == KeyEventKind::Repeat });
            }
            Input::FocusLost => self.deliver(top, Event::FocusLost),
            _ => self.changed = true,
        }
    }

    pub fn poll_news(&mut self, task: &mut task::Context<'_>) -> Poll<(usize, Event)> {
        let mut news = self
            .stack
            .iter_mut()
            .enumerate()
            .map(|(i, screen)| screen.poll_news(task).map(|e| (i, e)));
        news.find(Poll::is_ready).unwrap_or(Poll::Pending)
    }

    pub fn news(&mut self, now: Time, screen: usize, event: Event) {
        self.cx.now = now;
        self.deliver(screen, event);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.stack.iter().filter_map(|screen| screen.deadline(&self.cx)).min()
    }

    pub fn tick(&mut self, now: Time) {
        // A deadline may be counted from the last event, so they are read before time moves on.
        let due: Vec<_> = self.stack.iter().map(|screen| screen.deadline(&self.cx)).collect();
        self.cx.now = now;
        for (index, _) in
            due.iter().enumerate().filter(|(_, due)| due.is_some_and(|due| due <= now))
        {
            self.deliver(index, Event::Tick);
        }
    }

    fn deliver(&mut self, index: usize, event: Event) {
        if let Some(screen) = self.stack.get_mut(index) {
            let next = screen.update(event, &mut self.cx);
            self.follow(index, next);
        }
    }

    fn follow(&mut self, index: usize, next: Next) {
        self.changed |= !matches!(next, Next::Unchanged);
        match next {
            Next::Stay | Next::Unchanged => {}
            Next::Push(screen) => {
                self.deliver(self.stack.len() - 1, Event::FocusLost);
                self.stack.push(screen);
            }
            Next::Pop => {
                self.close_from(index.max(1), true);
                self.deliver(self.stack.len() - 1, Event::Tick);
            }
            Next::Raise => self.close_from(index + 1, true),
            Next::Quit if self.guests() > 0 => {
                self.follow(index, Next::push(ConfirmQuit::new(self.guests())));
                self.warned = true;
            }
            Next::Quit | Next::QuitAnyway => self.done = true,
        }
    }

    fn close_from(&mut self, index: usize, on_purpose: bool) {
        for mut screen in self.stack.drain(index..).rev() {
            screen.update(Event::Close { on_purpose }, &mut self.cx);
            self.warned = false;
        }
    }

    /// How many others are connected to the server that this program hosts.
    fn guests(&self) -> usize {
        let own = self.stack.iter().filter(|screen| screen.is_hosts_own_client()).count();
        self.cx.host.as_ref().map_or(0, |host| host.connections().saturating_sub(own))
    }

    pub fn close(mut self, now: Time, on_purpose: bool) -> Context {
        self.cx.now = now;
        self.close_from(0, on_purpose);
        self.cx
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, &self.cx.theme);
        canvas.clear();
        if canvas.width < MIN_SIZE.0 || canvas.height < MIN_SIZE.1 {
            return page::too_small(
                &mut canvas,
                super::widgets::Size::min(&self.cx.theme).needs(2),
            );
        }
        let base = self.stack.iter().rposition(|screen| !screen.is_popup()).unwrap_or(0);
        self.stack[base..].iter().for_each(|screen| screen.draw(&mut canvas, &self.cx));
    }

    pub fn takes_text(&self) -> bool {
        self.stack.last().is_some_and(|screen| screen.takes_text())
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.cx.bell) && self.cx.config.look.bell
    }
}
