//! The stack of screens.

use std::task::{self, Poll};

use minoduel_frontend::{
    input::{Key, KeyEvent, handling::REPEAT_GAP},
    view::BoardView,
};
use minoduel_shared::Time;

use super::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen},
    screens::{ConfirmQuit, Menu, Stakes},
    size::Size,
    widgets::page,
};
use crate::terminal::{Focus, Grid, Input, Listener};

/// Menus need this much. A duel needs more, and says so itself.
const MIN_SIZE: (i32, i32) = (40, 13);

pub struct App {
    stack: Vec<Box<dyn Screen>>,
    pub(super) cx: Context,
    done: bool,
    /// Whether the top screen is the warning before quitting.
    warned: bool,
    last_interrupt: Option<Time>,
    /// A second Ctrl+C answers the warning, unless a third shows by then that the keys are only held.
    quit_at: Option<Time>,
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
            last_interrupt: None,
            quit_at: None,
            changed: true,
        }
    }

    pub fn input(&mut self, now: Time, input: Input) {
        self.cx.now = now;
        match input {
            Input::Key(event) => self.update(self.top(), |screen, cx| screen.key(event, cx)),
            Input::Paste(text) => {
                for letter in text.chars() {
                    self.input(
                        now,
                        Input::Key(KeyEvent::Press { key: Key::Char(letter), repeat: false }),
                    );
                }
            }
            Input::Interrupt => {
                let is_held =
                    self.last_interrupt.replace(now).is_some_and(|last| now < last + REPEAT_GAP);
                match self.warned {
                    true => self.quit_at = (!is_held).then_some(now + REPEAT_GAP),
                    false => self.follow(self.top(), Next::Quit),
                }
            }
            Input::ReportsReleases(does) => (self.cx.reports_releases, self.changed) = (does, true),
            Input::Background { is_light } => {
                self.cx.capabilities.light = is_light;
                self.cx.choose_theme();
                self.changed = true;
            }
            Input::Resize | Input::Suspend => self.changed = true,
        }
    }

    /// Lets the first screen that has news take it.
    pub fn poll(&mut self, task: &mut task::Context<'_>, now: Time) -> Poll<()> {
        self.cx.now = now;
        if let Poll::Ready(outcome) = self.cx.poll_name_change(task) {
            // From the top, since a screen may close those above it.
            for index in (0..self.stack.len()).rev() {
                self.update(index, |screen, cx| screen.name_changed(&outcome, cx));
            }
            return Poll::Ready(());
        }
        for index in 0..self.stack.len() {
            if let Poll::Ready(next) = self.stack[index].poll(task, &mut self.cx) {
                self.follow(index, next);
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }

    pub fn deadline(&self) -> Option<Time> {
        self.stack
            .iter()
            .filter_map(|screen| screen.deadline())
            .chain(self.cx.effects.deadline())
            .chain(self.quit_at)
            .min()
    }

    pub fn tick(&mut self, now: Time) {
        self.cx.now = now;
        self.done |= self.quit_at.is_some_and(|due| due <= now);
        self.changed |= self.cx.effects.advance(now);
        for index in 0..self.stack.len() {
            if self
                .stack
                .get(index)
                .and_then(|screen| screen.deadline())
                .is_some_and(|due| due <= now)
            {
                self.update(index, |screen, cx| screen.tick(cx));
            }
        }
    }

    fn top(&self) -> usize {
        self.stack.len() - 1
    }

    fn update(&mut self, index: usize, change: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let next = change(&mut *self.stack[index], &mut self.cx);
        self.follow(index, next);
    }

    fn follow(&mut self, index: usize, next: Next) {
        self.changed |= !matches!(next, Next::Unchanged);
        match next {
            // The question goes with what it was about.
            Next::Stay if self.warned && self.stakes().is_none() => {
                self.close_from(self.top(), true)
            }
            Next::Stay | Next::Unchanged => {}
            Next::Push(screen) => {
                self.update(self.top(), |screen, cx| screen.key(KeyEvent::FocusLost, cx));
                self.stack.push(screen);
            }
            Next::Pop => {
                self.close_from(index.max(1), true);
                self.update(self.top(), |screen, cx| screen.tick(cx));
            }
            Next::Replace(screen) => {
                self.close_from(index.max(1), true);
                self.stack.push(screen);
            }
            Next::Raise => self.close_from(index + 1, true),
            Next::Quit if let Some(stakes) = self.stakes() => {
                self.follow(index, Next::push(ConfirmQuit::new(stakes)));
                self.warned = true;
            }
            Next::Quit | Next::QuitAnyway => self.done = true,
        }
    }

    fn close_from(&mut self, index: usize, on_purpose: bool) {
        for mut screen in self.stack.drain(index..).rev() {
            screen.close(on_purpose, &mut self.cx);
            self.warned = false;
        }
    }

    fn stakes(&self) -> Option<Stakes> {
        let own = self.stack.iter().filter(|screen| screen.is_hosts_own_client()).count();
        let hosts = self.cx.host.iter().chain(&self.cx.web);
        let guests = hosts.map(|host| host.connections()).sum::<usize>().saturating_sub(own);
        let is_in_match = self.stack.iter().any(|screen| screen.is_in_match());
        (guests > 0 || is_in_match).then_some(Stakes { guests, is_in_match })
    }

    /// Nobody else is to be kept waiting by a key.
    pub fn may_suspend(&self) -> bool {
        self.stakes().is_none()
    }

    pub fn close(mut self, now: Time, on_purpose: bool) -> Context {
        self.cx.now = now;
        self.close_from(0, on_purpose);
        self.cx
    }

    pub fn draw(&self, grid: &mut Grid) {
        let mut canvas = Canvas::blank(grid, &self.cx.theme);
        if canvas.width < MIN_SIZE.0 || canvas.height < MIN_SIZE.1 {
            return page::too_small(&mut canvas, Size::min(&self.cx.theme).needs(2));
        }
        self.in_view().iter().for_each(|screen| screen.draw(&mut canvas, &self.cx));
    }

    /// A whole screen, and the popups over it.
    fn in_view(&self) -> &[Box<dyn Screen>] {
        &self.stack[self.stack.iter().rposition(|screen| !screen.is_popup()).unwrap_or(0)..]
    }

    pub(super) fn boards(&self) -> Vec<BoardView> {
        self.in_view()[0].boards()
    }

    /// Starts the effects of what has just been drawn. They come after it, so that no key waits.
    pub fn start_effects(&mut self) {
        let boards = if self.cx.config.look.effects { self.boards() } else { Vec::new() };
        self.changed |= self.cx.effects.follow(self.cx.now, boards);
    }

    pub fn listener(&self) -> Listener<'_> {
        let focus = self.stack.last().map_or(Focus::Menu, |screen| screen.focus());
        Listener { focus, keymap: &self.cx.config.keys }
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
