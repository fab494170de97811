//! What a solo game shows.

use minoduel_shared::{
    engine::Controls,
    solo::{Ending, Measure, Mode},
};

use super::{Command, Phase, RunResult, Showing, SoloGame, personal_best};
use crate::{
    Context,
    input::Binding,
    view::{BoardView, Hint, Stat, Text, Tone},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoloView {
    pub mode: String,
    pub board: BoardView,
    pub stats: Vec<Stat>,
    /// The goal, or how it ended.
    pub headline: Text,
    /// Empty while the game runs.
    pub menu: Vec<(Command, &'static str)>,
    /// The last piece's fault, or why faults cannot be counted.
    pub finesse: Option<Text>,
    pub result: Option<RunResult>,
    pub warning: Option<String>,
    pub hints: [Hint; 2],
}

pub fn goal(mode: Mode) -> &'static str {
    match mode {
        Mode::Marathon => "Score what you can in 150 lines. It gets faster every ten.",
        Mode::Endless => "Marathon with no last line. Score until you top out.",
        Mode::Sprint20 => "Clear 20 lines as fast as you can.",
        Mode::Sprint => "Clear 40 lines as fast as you can.",
        Mode::Sprint100 => "Clear 100 lines as fast as you can.",
        Mode::Ultra => "Score what you can in two minutes.",
        Mode::Dig => "Dig through ten rows of garbage as fast as you can.",
        Mode::Dig100 => "Dig through 100 rows of garbage, ten at a time.",
        Mode::Classic => "No hold, no ghost, no kicks. Last as long as you can.",
        Mode::Quota => "Be above 100 points for each minute played, or it ends.",
    }
}

impl SoloGame {
    pub fn view(&self, cx: Context) -> SoloView {
        let (keymap, live) = (cx.input.keymap, matches!(self.phase, Phase::Playing(_)));
        let mut board = BoardView::new(self.solo.well(), 0, live).with_hints(keymap);
        if let Phase::Countdown { beats_left, .. } = self.phase {
            board.countdown = Some(beats_left);
        }
        if let Phase::Over { .. } = self.phase
            && self.solo.ending() == Some(Ending::Finished)
        {
            board.banner = Some(Text::highlighted("FINISHED", Tone::Good));
        }
        let warning = self.keyboard.layout_hint(cx.now).or(self.warning.clone());
        SoloView {
            mode: wording::mode(self.solo.mode()),
            board,
            stats: self.stats(),
            headline: self.headline(),
            menu: self.menu(),
            finesse: if self.is_running() || self.finesse.is_blind {
                self.finesse.note()
            } else {
                None
            },
            result: self.is_over().then(|| self.result()),
            warning: warning.as_deref().map(wording::capitalised),
            hints: [(Binding::Pause, "pause"), (Binding::Retry, "retry")]
                .map(|(binding, action)| Hint::new(keymap.label(binding), action)),
        }
    }

    pub fn menu(&self) -> Vec<(Command, &'static str)> {
        let mut menu = match self.phase {
            Phase::Paused => vec![(Command::Resume, "Resume"), (Command::Retry, "Start again")],
            Phase::Over { .. } => vec![
                (Command::Retry, "Play again"),
                (Command::Show(Showing::Replay), "Watch the replay"),
                (Command::Show(Showing::Review), "Review the game"),
                (Command::Show(Showing::Charts), "See the charts"),
            ],
            Phase::Countdown { .. } | Phase::Playing(_) => return Vec::new(),
        };
        let restart = if self.restarts_on_fault {
            "Restart on a fault: on"
        } else {
            "Restart on a fault: off"
        };
        if self.solo.mode().is_sprint() {
            menu.push((Command::ToggleRestartOnFault, restart));
        }
        menu.push((Command::Leave, "Leave"));
        menu
    }

    fn stats(&self) -> Vec<Stat> {
        let (solo, mode) = (&self.solo, self.solo.mode());
        let ticks = solo.ticks_left().unwrap_or(solo.well().tick());
        // Hundredths that run would have to be drawn on every tick, and cannot be read.
        let time = match self.phase {
            Phase::Over { .. } => wording::stopwatch(ticks),
            _ => wording::clock(ticks),
        };
        let lines = match solo.lines_left() {
            Some(left) => Stat::new("Lines left", left),
            None => Stat::new("Lines", solo.well().totals().lines),
        };
        let stats = [
            Some(Stat::new("Time", time)),
            (mode.measure() == Measure::Score).then(|| Stat::new("Score", solo.score())),
            solo.quota().map(|quota| Stat::new("Must beat", quota)),
            (mode.measure() == Measure::Score && mode != Mode::Ultra)
                .then(|| Stat::new("Level", solo.level())),
            Some(lines),
            Some(self.finesse.stat()),
            (mode.measure() == Measure::Ticks).then(|| Stat::new("Split", self.run.latest_split())),
            Some(Stat::new("Best", personal_best(mode, self.best.as_ref()))),
        ];
        stats.into_iter().flatten().collect()
    }

    fn headline(&self) -> Text {
        let (text, tone) = match (self.phase, self.solo.ending()) {
            (Phase::Over { is_new_best: true, .. }, _) => ("A new personal best!", Tone::Good),
            (_, Some(Ending::Finished)) => ("Finished", Tone::Good),
            (_, Some(Ending::ToppedOut)) => ("Game over", Tone::Bad),
            (_, Some(Ending::MissedQuota)) => ("Game over: below the quota", Tone::Bad),
            (Phase::Paused, None) => ("Paused", Tone::Warning),
            _ => (goal(self.solo.mode()), Tone::Dim),
        };
        Text::new(text, tone)
    }
}
