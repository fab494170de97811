//! Joins the keyboard to a well, and a well to play on while waiting.

use std::time::Duration;

use crossterm::event::KeyCode;
use minoduel_shared::{
    Time,
    engine::{Controls, Rules, Well},
    handling::Handler,
};

use super::{
    screen::{Context, Event},
    ticker::Ticker,
};
use crate::config::{Binding, Keys, normalise};

const HINT_FOR: Duration = Duration::from_secs(4);

#[derive(Debug, Default)]
pub struct GameKeys {
    handler: Handler<KeyCode>,
    /// A letter of a layout that is not known, and until when to say so.
    stray: Option<(char, Time)>,
}

impl GameKeys {
    /// Plays an event on `well`, which has been brought up to now. Any event makes due repeats.
    pub fn update(&mut self, event: &Event, cx: &Context, well: &mut dyn Controls) {
        let (now, settings) = (cx.now, &cx.config.handling);
        self.stray.take_if(|&mut (_, until)| now >= until);
        match *event {
            Event::Key { code, repeat } => match cx.config.keys.lookup(code) {
                Some(Binding::Act(action)) if !cx.releases => {
                    self.handler.tap(now, settings, well, action)
                }
                Some(Binding::Act(action)) if !repeat => {
                    self.handler.press(now, settings, well, normalise(code), action);
                }
                None if Keys::place_of(code).is_none() => {
                    self.stray =
                        code.as_char().map(|letter| (letter, now + HINT_FOR)).or(self.stray);
                }
                _ => {}
            },
            Event::Release(code) => self.handler.release(now, settings, well, &normalise(code)),
            Event::FocusLost => self.release_all(),
            _ => self.handler.poll(now, settings, well),
        }
    }

    pub fn release_all(&mut self) {
        self.handler.release_all();
    }

    pub fn deadline(&self) -> Option<Time> {
        self.handler.deadline()
    }

    pub fn layout_hint(&self, now: Time) -> Option<String> {
        let (letter, _) = self.stray.filter(|&(_, until)| now < until)?;
        Some(format!("{letter} is not bound: switch to a Latin layout, or bind it in Settings"))
    }
}

/// A well with nothing at stake. It stands still until a key is played, and starts again when lost.
#[derive(Debug)]
pub struct Practice {
    pub well: Well,
    pub keys: GameKeys,
    ticker: Ticker,
}

impl Practice {
    pub fn new(rules: Rules, cx: &Context) -> Self {
        Self {
            well: Well::new(rules, (cx.seeds)()),
            keys: GameKeys::default(),
            ticker: Ticker::default(),
        }
    }

    pub fn update(&mut self, event: &Event, cx: &Context) {
        let plays = |code| matches!(cx.config.keys.lookup(code), Some(Binding::Act(_)));
        match *event {
            Event::Key { code, .. } if plays(code) && !self.is_running() => {
                self.ticker = Ticker::starting(cx.now)
            }
            Event::FocusLost => self.ticker = Ticker::default(),
            _ => {}
        }
        while self.ticker.take(cx.now) {
            self.well.end_tick();
        }
        self.keys.update(event, cx, &mut self.well);
        if self.well.loss().is_some() {
            *self = Self::new(*self.well.rules(), cx);
        }
    }

    pub fn is_running(&self) -> bool {
        self.ticker.deadline().is_some()
    }

    pub fn deadline(&self) -> Option<Time> {
        self.ticker.deadline().into_iter().chain(self.keys.deadline()).min()
    }
}
