//! A board with nothing at stake. It stands still until a key is played, and starts again when lost.

use minoduel_shared::{
    Time,
    engine::{Rules, Well},
};

use crate::{
    Context,
    input::{KeyEvent, Keyboard},
    ticker::Ticker,
    view::BoardView,
};

#[derive(Clone, Debug)]
pub struct WarmUp {
    well: Well,
    keyboard: Keyboard,
    ticker: Ticker,
}

impl WarmUp {
    pub fn new(cx: Context, rules: Rules) -> Self {
        let well = Well::new(rules, (cx.new_seed)());
        Self { well, keyboard: Keyboard::default(), ticker: Ticker::default() }
    }

    /// Brings it up to now, and plays `event`.
    pub fn update(&mut self, cx: Context, event: Option<KeyEvent>) {
        match event {
            Some(KeyEvent::Press { key, .. })
                if cx.input.keymap.plays(key) && !self.is_running() =>
            {
                self.ticker = Ticker::starting(cx.now);
            }
            Some(KeyEvent::FocusLost) => self.ticker = Ticker::default(),
            _ => {}
        }
        while self.ticker.take(cx.now) {
            self.well.end_tick();
        }
        self.keyboard.update(cx.now, cx.input, event, &mut self.well);
        if self.well.loss().is_some() {
            // Keys that are down stay so.
            *self = Self {
                keyboard: std::mem::take(&mut self.keyboard),
                ..Self::new(cx, self.rules())
            };
        }
    }

    pub fn rules(&self) -> Rules {
        *self.well.rules()
    }

    pub fn is_running(&self) -> bool {
        self.ticker.deadline().is_some()
    }

    pub fn deadline(&self) -> Option<Time> {
        self.ticker.deadline().into_iter().chain(self.keyboard.deadline()).min()
    }

    pub(crate) fn layout_hint(&self, now: Time) -> Option<String> {
        self.keyboard.layout_hint(now)
    }

    pub fn view(&self) -> BoardView {
        BoardView::new(&self.well, 0, self.is_running())
    }
}
