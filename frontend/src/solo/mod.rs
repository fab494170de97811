//! A solo game, from its countdown to its game-over menu.

mod bests;
mod category;
mod result;
mod run;
mod view;

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    engine::{Controls, Rules, Well},
    protocol::Name,
    replay::Recording,
    solo::{Mode, Solo},
};
use run::Run;

use crate::{
    Context,
    finesse::Finesse,
    input::{Binding, Frozen, Key, KeyEvent, Keyboard},
    ticker::Ticker,
};

pub use bests::Bests;
pub use category::Category;
pub use result::{RunResult, personal_best};
pub use run::Best;
pub use view::{SoloView, goal};

const COUNTDOWN_BEATS: u32 = 3;
/// Keys meant for the last piece must not choose from the menu.
const MENU_GUARD: Duration = Duration::from_millis(600);
/// A game given up sooner than this was only a look at the first pieces, and leaves no replay.
pub(crate) const MIN_PIECES_KEPT: u32 = 10;

#[derive(Clone, Copy, Debug)]
enum Phase {
    Countdown { beats_left: u32, next_beat: Time },
    Playing(Ticker),
    Paused,
    Over { at: Time, is_new_best: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Resume,
    Retry,
    ToggleRestartOnFault,
    Show(Showing),
    ShowMore,
    Leave,
}

/// A way to look back at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Replay,
    Review,
    Charts,
}

/// What the front end is to do.
#[derive(Debug)]
pub enum Output {
    /// Answer with [`SoloGame::set_best`], as also after saving one.
    LoadBest,
    /// With its finesse faults, if they could be counted, and whether its seed was chosen.
    SaveReplay {
        replay: Box<SoloReplay>,
        faults: Option<u32>,
        is_seeded: bool,
    },
    SaveBest(Category, Best),
    /// The game whose replay was saved last.
    Show(Showing),
    ShowHelp,
    ShowMore,
    Leave,
}

/// A game that is over, with all that its file needs but the date and the player.
#[derive(Clone, Debug)]
pub struct SoloReplay(Recording, Solo);

impl SoloReplay {
    /// The file, unless it would be too large. `ended` is in seconds since 1970.
    pub fn into_bytes(self, ended: u64, player: Name) -> Option<Vec<u8>> {
        self.0.into_solo(ended, player, &self.1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoloOptions {
    /// With one, every game has the same pieces and sets no personal best.
    pub seed: Option<u64>,
    /// Whether a finesse fault starts a sprint again.
    pub restarts_on_fault: bool,
    /// In place of the mode's own.
    pub rules: Option<Box<Rules>>,
}

pub struct SoloGame {
    solo: Solo,
    recording: Recording,
    options: SoloOptions,
    category: Category,
    phase: Phase,
    keyboard: Keyboard,
    best: Option<Best>,
    run: Run,
    finesse: Finesse,
    warning: Option<String>,
    outputs: VecDeque<Output>,
}

fn beat(cx: Context) -> Duration {
    cx.timing.solo_countdown / COUNTDOWN_BEATS
}

fn countdown(cx: Context) -> Phase {
    Phase::Countdown { beats_left: COUNTDOWN_BEATS, next_beat: cx.now + beat(cx) }
}

impl SoloGame {
    pub fn new(cx: Context, mode: Mode, mut options: SoloOptions) -> Self {
        options.restarts_on_fault &= mode.is_sprint();
        let seed = options.seed.unwrap_or_else(cx.new_seed);
        let rules = options.rules.as_deref().map_or(mode.rules(), |&it| mode.rules_from(it));
        let (solo, mut finesse) = (Solo::with_rules(mode, rules, seed), Finesse::default());
        finesse.restart_piece(solo.well());
        Self {
            solo,
            recording: Recording::new(seed),
            options,
            category: Category::new(mode, rules),
            phase: countdown(cx),
            keyboard: Keyboard::default(),
            best: None,
            run: Run::default(),
            finesse,

            warning: None,
            outputs: [Output::LoadBest].into(),
        }
    }

    /// Tells it the personal best that is stored.
    pub fn set_best(&mut self, best: Option<Best>) {
        if !self.is_over() {
            self.run.rival.clone_from(&best);
        }
        self.best = best;
    }

    pub fn category(&self) -> &Category {
        &self.category
    }

    pub fn well(&self) -> &Well {
        self.solo.well()
    }

    pub fn mode(&self) -> Mode {
        self.solo.mode()
    }

    pub fn options(&self) -> SoloOptions {
        self.options.clone()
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
            Phase::Playing(_) => {
                self.finesse.count(cx.input, event, self.solo.well());
                self.keyboard.update(cx.now, cx.input, event, &mut self.solo);
                self.judge_finesse(cx);
            }
            _ => self.keyboard.update(cx.now, cx.input, event, &mut Frozen(self.solo.well())),
        }
        if self.is_running() && event == Some(KeyEvent::FocusLost) {
            self.phase = Phase::Paused;
        }
        for_menu
    }

    pub fn command(&mut self, cx: Context, command: Command) {
        match command {
            Command::Pause => _ = self.update(cx, Some(KeyEvent::FocusLost)),
            Command::Resume => self.phase = countdown(cx),
            Command::Retry => {
                self.give_up(cx);
                let mut next = Self::new(cx, self.solo.mode(), self.options());
                self.outputs.append(&mut next.outputs);
                let (outputs, keyboard) =
                    (std::mem::take(&mut self.outputs), std::mem::take(&mut self.keyboard));
                next.finesse.is_blind = self.finesse.is_blind;
                next.set_best(self.best.take());
                *self = Self { outputs, keyboard, ..next };
            }
            Command::ToggleRestartOnFault => self.options.restarts_on_fault ^= true,
            Command::Show(showing) => self.outputs.push_back(Output::Show(showing)),
            Command::ShowMore => self.outputs.push_back(Output::ShowMore),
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
            self.judge_finesse(cx);
        }
    }

    fn judge_finesse(&mut self, cx: Context) {
        let Some(fault) = self.finesse.follow(cx.input, self.solo.well()) else { return };
        if self.options.restarts_on_fault && self.solo.lines_left() != Some(0) && !self.is_over() {
            self.command(cx, Command::Retry);
            self.finesse.fault = Some(fault);
        }
    }

    fn end_tick(&mut self, cx: Context) {
        let Some(input) = self.solo.end_tick() else { return };
        self.recording.tick(&[input], || self.solo.well().checksum());
        self.run.follow(&self.solo);
        if self.solo.ending().is_some() {
            self.finish(cx);
        }
    }

    fn finish(&mut self, cx: Context) {
        let mode = self.solo.mode();
        let beats = |&new: &u32| {
            self.best.as_ref().is_none_or(|old| mode.measure().is_better(new, old.value))
        };
        let new_best =
            if self.options.seed.is_none() { self.solo.achieved().filter(beats) } else { None };
        self.phase = Phase::Over { at: cx.now, is_new_best: new_best.is_some() };
        self.save_replay();
        let best = new_best.map(|value| Best { value, splits: self.run.splits.clone() });
        self.outputs.extend(best.map(|best| Output::SaveBest(self.category.clone(), best)));
    }

    fn save_replay(&mut self) {
        let (faults, is_seeded) = (self.finesse.counted_faults(), self.options.seed.is_some());
        let replay = Box::new(SoloReplay(self.recording.clone(), self.solo.clone()));
        self.outputs.push_back(Output::SaveReplay { replay, faults, is_seeded });
    }
}

#[cfg(test)]
mod tests;
