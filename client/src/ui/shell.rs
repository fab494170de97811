//! Joins the app to the terminal: its keys, its screen and its backend.

use std::task::{Context, Poll, ready};

use minoduel_frontend::{
    Device,
    app::{App, Command, Effect, Event, view::View},
    input::{KeyEvent, handling::REPEAT_GAP},
    online::Cue,
    settings::{Look, Settings},
};
use minoduel_shared::{Time, lockstep::Player};
use minoduel_words::{Language, say};

use super::{
    canvas::Canvas,
    controls::Controls,
    effects::Effects,
    patch, screens,
    theme::{Glyphs, Theme},
};
use crate::{
    backend::Backend,
    terminal::{Capabilities, Focus, Grid, Input, Listener, Patch},
};

/// What the terminal has yet to be told.
#[derive(Default)]
pub struct Pending {
    /// Whether the screen has changed in some way that its view does not show.
    pub redraw: bool,
    /// The view that was last drawn, if that is no longer the present one.
    outdated: Option<View>,
    pub bell: bool,
    pub clipboard: Option<String>,
    pub quit: bool,
}

/// How to bring the screen up to date.
pub enum Frame {
    Patch(Patch),
    /// By [`Shell::draw`].
    Whole,
}

/// Those besides the one in the settings.
#[derive(Clone, Copy)]
pub struct Languages {
    /// From the command line. It holds until the setting is changed.
    pub given: Option<Language>,
    pub system: Language,
}

pub struct Shell {
    pub app: App,
    pub backend: Backend,
    pub capabilities: Capabilities,
    pub pending: Pending,
    /// Gives the seconds since 1970.
    date: fn() -> u64,
    view: View,
    controls: Controls,
    /// What the theme and the language were chosen by.
    look: Look,
    theme: Theme,
    languages: Languages,
    effects: Effects,
    last_interrupt: Option<Time>,
    /// A second Ctrl+C answers the question, unless a third shows by then that the keys are only held.
    quit_at: Option<Time>,
}

impl Shell {
    pub fn new(
        now: Time,
        date: fn() -> u64,
        device: Device,
        settings: Settings,
        backend: Backend,
        capabilities: Capabilities,
        languages: Languages,
    ) -> Self {
        let (look, theme) = (settings.look, Theme::new(settings.look.theme, capabilities));
        let app =
            App::new(now, device, Settings { name: Some(backend.names.in_use()), ..settings });
        let (controls, effects) = Default::default();
        let pending = Pending { redraw: true, ..Pending::default() };
        let mut shell = Self {
            view: app.view(),
            app,
            backend,
            capabilities,
            pending,
            date,
            controls,
            look,
            theme,
            languages,
            effects,
            last_interrupt: None,
            quit_at: None,
        };
        shell.apply_look();
        shell.tick(now);
        shell
    }

    pub fn handle(&mut self, event: Event) {
        self.app.handle(event);
        self.settle();
    }

    pub fn input(&mut self, now: Time, input: Input) {
        self.set_clock(now);
        // All that a key can do to a game is in its view.
        let is_for_board = matches!(input, Input::Key(_))
            && self.view.dialog.is_none()
            && self.listener().focus == Focus::Board;
        self.pending.redraw |= !is_for_board;
        match input {
            Input::Key(KeyEvent::Press { key, repeat }) if self.app.ignores(key, repeat) => {}
            Input::Key(event @ KeyEvent::Press { key, repeat }) => {
                if self.view.notice.is_some() {
                    self.app.handle(Event::Command(Command::DismissNotice));
                }
                match self.controls.press(&self.view, key, repeat) {
                    Some(commands) => {
                        self.pending.redraw = true;
                        commands.into_iter().for_each(|it| self.app.handle(Event::Command(it)));
                    }
                    None => self.app.handle(Event::Key(event)),
                }
            }
            Input::Key(event) => self.app.handle(Event::Key(event)),
            Input::Paste(text) => {
                for command in self.controls.paste(&self.view, &text) {
                    self.app.handle(Event::Command(command));
                }
            }
            Input::Interrupt => {
                let is_held =
                    self.last_interrupt.replace(now).is_some_and(|last| now < last + REPEAT_GAP);
                if self.app.asks_about_quitting() {
                    self.quit_at = if is_held { None } else { Some(now + REPEAT_GAP) };
                } else {
                    self.app.handle(Event::Command(Command::Quit));
                }
            }
            Input::ReportsReleases(does) => self.app.device_mut().reports_releases = does,
            Input::Background { is_light } => {
                self.capabilities.light = is_light;
                self.apply_look();
            }
            Input::Resize | Input::Suspend => {}
        }
        self.settle();
    }

    /// Takes the next news from the backend.
    pub fn poll(&mut self, task: &mut Context<'_>, now: Time) -> Poll<()> {
        self.set_clock(now);
        if self.backend.poll(task, &mut self.app).is_pending() {
            ready!(self.backend.poll_socket(task, &mut self.app));
            // The next tick is only a moment away, and shows whatever has come.
            if self.app.session().and_then(|it| it.player()).is_some_and(Player::is_ticking) {
                return Poll::Ready(());
            }
        }
        self.settle();
        Poll::Ready(())
    }

    pub fn deadline(&self) -> Option<Time> {
        [self.app.deadline(), self.effects.deadline(), self.quit_at].into_iter().flatten().min()
    }

    pub fn tick(&mut self, now: Time) {
        self.set_clock(now);
        self.pending.quit |= self.quit_at.is_some_and(|due| due <= now);
        self.pending.redraw |= self.effects.advance(now);
        self.settle();
    }

    fn set_clock(&mut self, now: Time) {
        self.app.set_clock(now, (self.date)());
        self.app.device_mut().hosting = self.backend.servers.hosting();
    }

    fn apply_look(&mut self) {
        let before = std::mem::replace(&mut self.look, self.app.settings().look);
        self.languages.given.take_if(|_| before.language != self.look.language);
        self.theme = Theme::new(self.look.theme, self.capabilities);
        let wanted = self.languages.given.or(self.look.language.0).unwrap_or(self.languages.system);
        // Any other would be a screen of question marks.
        let language = if self.theme.glyphs == Glyphs::Ascii { Language::ENGLISH } else { wanted };
        language.catalog().install();
        self.pending.redraw = true;
    }

    /// Lets all that follows from an event happen, and takes the view.
    fn settle(&mut self) {
        loop {
            while let Some(effect) = self.app.poll_effect() {
                self.pending.redraw = true;
                self.carry_out(effect);
            }
            self.backend.flush(&mut self.app);
            if self.look != self.app.settings().look {
                self.apply_look();
            }
            let view = self.app.view();
            let before = std::mem::replace(&mut self.view, view);
            if self.pending.outdated.is_none() && before != self.view {
                self.pending.outdated = Some(before);
            }
            let Some(command) = self.controls.follow(&self.view) else { break };
            self.app.handle(Event::Command(command));
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::OpenChat => self.controls.chat.open(),
            Effect::CloseChat => {
                if self.controls.chat.interrupt() {
                    self.app.handle(Event::Failed(say!(chat_kept).to_owned()));
                }
            }
            Effect::RestoreChat(line) => self.controls.chat.restore(&line),
            Effect::Copy(text) => self.pending.clipboard = Some(text),
            Effect::Alert(cue) => {
                self.pending.bell |= cue == Cue::YourTurn && self.app.settings().look.bell
            }
            Effect::Quit => self.pending.quit = true,
            effect => {
                let answer = self.backend.carry_out(self.app.now(), effect);
                if let Some(event) =
                    answer.unwrap_or_else(|error| Some(Event::Failed(format!("{error:#}"))))
                {
                    self.app.handle(event);
                }
                self.app.device_mut().hosting = self.backend.servers.hosting();
            }
        }
    }

    /// Closes every screen: because the person has chosen so, or because the system ends the program.
    pub fn close(mut self, now: Time, on_purpose: bool) -> Backend {
        self.set_clock(now);
        self.app.close(on_purpose);
        self.settle();
        self.backend
    }

    /// What has to be drawn on a screen that has `shown` all earlier frames, if anything.
    pub fn take_frame(&mut self, shown: &Grid) -> Option<Frame> {
        let outdated = self.pending.outdated.take();
        if std::mem::take(&mut self.pending.redraw) {
            return Some(Frame::Whole);
        }
        let Some(patch) = patch::between(shown, &self.theme, outdated?, &mut self.view) else {
            return Some(Frame::Whole);
        };
        self.effects.follow_pieces(screens::boards(&mut self.view).iter().map(|it| it.falling));
        Some(Frame::Patch(patch))
    }

    pub fn draw(&self, grid: &mut Grid) {
        let cx = screens::Context {
            effects: &self.effects,
            controls: &self.controls,
            keymap: &self.app.settings().keys,
            remedy_for_releases: if self.app.context().input.reports_releases {
                None
            } else {
                Some(self.capabilities.remedy_for_releases())
            },
        };
        screens::draw(&mut Canvas::blank(grid, &self.theme), &cx, &self.view);
    }

    /// Starts the effects of what has just been drawn whole. They come after it, so that no key waits.
    pub fn start_effects(&mut self) {
        let mut boards = Vec::new();
        if self.app.settings().look.effects {
            boards.extend(screens::boards(&mut self.view).into_iter().map(|board| board.clone()));
        }
        self.pending.redraw |= self.effects.follow(self.app.now(), boards);
    }

    pub fn listener(&self) -> Listener<'_> {
        let focus = if self.controls.is_typing(&self.view) {
            Focus::Text
        } else if self.app.has_board() {
            Focus::Board
        } else {
            Focus::Menu
        };
        Listener { focus, keymaps: self.app.keymaps() }
    }
}
