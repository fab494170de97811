//! A solo game, from its countdown to its game-over menu.

mod view;

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    engine::{Action, Controls, Well},
    protocol::Name,
    replay::Recording,
    solo::{Mode, Solo},
};

pub use view::{SoloView, goal, personal_best};

use crate::{
    Context,
    input::{Binding, Key, KeyEvent, Keyboard},
    ticker::Ticker,
};

const COUNTDOWN_BEATS: u32 = 3;
/// Keys meant for the last piece must not choose from the menu.
const MENU_GUARD: Duration = Duration::from_millis(600);
/// A game given up sooner than this was only a look at the first pieces, and leaves no replay.
const MIN_PIECES_KEPT: u32 = 10;

#[derive(Clone, Copy, Debug)]
enum Phase {
    Countdown { beats_left: u32, next_beat: Time },
    Playing(Ticker),
    Paused,
    Over { at: Time, is_new_best: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Resume,
    Retry,
    Leave,
}

/// What the front end is to do.
#[derive(Debug)]
pub enum Output {
    /// Answer with [`SoloGame::set_best`], as also after saving one.
    LoadBest(Mode),
    SaveReplay(Box<SoloReplay>),
    SaveBest(Mode, u32),
    ShowHelp,
    Leave,
}

/// A game that is over, with all that its file needs but the date and the player.
#[derive(Debug)]
pub struct SoloReplay(Recording, Solo);

impl SoloReplay {
    /// The file, unless it would be too large. `ended` is in seconds since 1970.
    pub fn into_bytes(self, ended: u64, player: Name) -> Option<Vec<u8>> {
        self.0.into_solo(ended, player, &self.1)
    }
}

pub struct SoloGame {
    solo: Solo,
    recording: Recording,
    /// With one, every game has the same pieces and sets no personal best.
    fixed_seed: Option<u64>,
    phase: Phase,
    keyboard: Keyboard,
    best: Option<u32>,
    warning: Option<String>,
    outputs: VecDeque<Output>,
}

/// A board that is seen but takes no actions, so that keys can be held down before the start.
struct Frozen<'a>(&'a Well);

impl Controls for Frozen<'_> {
    fn well(&self) -> &Well {
        self.0
    }

    fn act(&mut self, _: Action) -> bool {
        false
    }

    fn takes_keys(&self) -> bool {
        false
    }
}

fn beat(cx: Context) -> Duration {
    cx.timing.solo_countdown / COUNTDOWN_BEATS
}

fn countdown(cx: Context) -> Phase {
    Phase::Countdown { beats_left: COUNTDOWN_BEATS, next_beat: cx.now + beat(cx) }
}

impl SoloGame {
    pub fn new(cx: Context, mode: Mode, fixed_seed: Option<u64>) -> Self {
        let seed = fixed_seed.unwrap_or_else(cx.new_seed);
        Self {
            solo: Solo::new(mode, seed),
            recording: Recording::new(seed),
            fixed_seed,
            phase: countdown(cx),
            keyboard: Keyboard::default(),
            best: None,
            warning: None,
            outputs: [Output::LoadBest(mode)].into(),
        }
    }

    /// Tells it the personal best that is stored.
    pub fn set_best(&mut self, best: Option<u32>) {
        self.best = best;
    }

    /// Shows why something could not be loaded or saved.
    pub fn warn(&mut self, warning: String) {
        self.warning = Some(warning);
    }

    /// Brings it up to now, and takes `event`. Gives back a key that is for the menu.
    pub fn update(&mut self, cx: Context, event: Option<KeyEvent>) -> Option<Key> {
        self.advance(cx);
        let mut for_menu = None;
        if let Some(KeyEvent::Press { key, repeat: false }) = event {
            let binding = cx.input.keymap.lookup(key);
            let pauses = key == Key::Esc || binding == Some(Binding::Pause);
            match self.phase {
                _ if binding == Some(Binding::Retry) => self.command(cx, Command::Retry),
                _ if binding == Some(Binding::Help) => self.outputs.push_back(Output::ShowHelp),
                Phase::Over { at, .. } if cx.now < at + MENU_GUARD => {}
                Phase::Over { .. } if key == Key::Esc => self.command(cx, Command::Leave),
                Phase::Paused if pauses => self.command(cx, Command::Resume),
                Phase::Over { .. } | Phase::Paused => for_menu = Some(key),
                _ if pauses => self.phase = Phase::Paused,
                _ => {}
            }
        }
        match self.phase {
            Phase::Playing(_) => self.keyboard.update(cx.now, cx.input, event, &mut self.solo),
            _ => self.keyboard.update(cx.now, cx.input, event, &mut Frozen(self.solo.well())),
        }
        if self.is_running() && event == Some(KeyEvent::FocusLost) {
            self.phase = Phase::Paused;
        }
        for_menu
    }

    pub fn command(&mut self, cx: Context, command: Command) {
        match command {
            Command::Resume => self.phase = countdown(cx),
            Command::Retry => {
                self.give_up(cx);
                let mut next = Self::new(cx, self.solo.mode(), self.fixed_seed);
                self.outputs.append(&mut next.outputs);
                let (outputs, keyboard) =
                    (std::mem::take(&mut self.outputs), std::mem::take(&mut self.keyboard));
                *self = Self { best: self.best, outputs, keyboard, ..next };
            }
            Command::Leave => self.outputs.push_back(Output::Leave),
        }
    }

    /// Keeps the replay of a game that is left before its end. Call it once, before dropping it.
    pub fn give_up(&mut self, cx: Context) {
        // The last keys are in the open tick, and may even have finished the game.
        self.end_tick(cx);
        if self.solo.ending().is_none() && self.solo.well().totals().pieces >= MIN_PIECES_KEPT {
            self.save_replay();
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Countdown { .. } | Phase::Playing(_))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    pub fn deadline(&self) -> Option<Time> {
        let own = match self.phase {
            Phase::Countdown { next_beat, .. } => Some(next_beat),
            Phase::Playing(ticker) => ticker.deadline(),
            Phase::Paused | Phase::Over { .. } => None,
        };
        own.into_iter().chain(self.keyboard.deadline()).min()
    }

    fn advance(&mut self, cx: Context) {
        while let Phase::Countdown { beats_left, next_beat } = self.phase
            && cx.now >= next_beat
        {
            self.phase = match beats_left - 1 {
                0 => Phase::Playing(Ticker::starting(next_beat)),
                beats_left => Phase::Countdown { beats_left, next_beat: next_beat + beat(cx) },
            };
        }
        while let Phase::Playing(ticker) = &mut self.phase
            && ticker.take(cx.now)
        {
            self.end_tick(cx);
        }
    }

    fn end_tick(&mut self, cx: Context) {
        let Some(input) = self.solo.end_tick() else { return };
        self.recording.tick(&[input], || self.solo.well().checksum());
        if self.solo.ending().is_some() {
            self.finish(cx);
        }
    }

    fn finish(&mut self, cx: Context) {
        let mode = self.solo.mode();
        let beats = |&new: &u32| self.best.is_none_or(|old| mode.measure().is_better(new, old));
        let new_best = self.solo.achieved().filter(beats).filter(|_| self.fixed_seed.is_none());
        self.phase = Phase::Over { at: cx.now, is_new_best: new_best.is_some() };
        self.save_replay();
        self.outputs.extend(new_best.map(|best| Output::SaveBest(mode, best)));
    }

    fn save_replay(&mut self) {
        let replay = SoloReplay(std::mem::take(&mut self.recording), self.solo.clone());
        self.outputs.push_back(Output::SaveReplay(Box::new(replay)));
    }
}
