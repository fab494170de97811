//! A solo game, from its countdown to its game-over menu.

use std::time::Duration;

use anyhow::Context as _;
use crossterm::event::KeyCode;
use minoduel_platform::clock;
use minoduel_shared::{
    Time,
    engine::{Action, Controls, Well},
    fields::Choice,
    replay::Recording,
    solo::{Ending, Measure, Mode, Solo},
};

use super::{
    help::Help,
    solo_menu::{achievement, goal},
};
use crate::{
    config::Binding,
    saved::{Bests, save_replay},
    terminal,
    ui::{
        canvas::Canvas,
        game_keys::GameKeys,
        screen::{Context, Event, Next, Screen},
        ticker::Ticker,
        widgets::{Size, half::PlayerPanel, list::Cursor, page},
        words,
    },
};

/// One beat of the countdown: time to read the previews and charge a direction, and no more.
const BEAT: Duration = Duration::from_millis(400);
/// Keys meant for the last piece must not choose from the menu.
const DEAF_FOR: Duration = Duration::from_millis(600);
/// A game given up sooner than this was only a look at the first pieces, and leaves no replay.
const MIN_PIECES_KEPT: u32 = 10;
const PANEL: i32 = 26;

#[derive(Clone, Copy, Debug)]
enum Phase {
    Countdown { until: Time },
    Playing(Ticker),
    Paused,
    Over { at: Time, new_best: bool },
}

#[derive(Clone, Copy)]
enum Item {
    Resume,
    Retry,
    Leave,
}

pub struct SoloGame {
    solo: Solo,
    recording: Recording,
    seed: Option<u64>,
    phase: Phase,
    keys: GameKeys,
    cursor: Cursor,
    best: Option<u32>,
    warning: Option<String>,
}

/// A well that is seen but takes no actions, so that keys can be held down before the start.
struct Waiting<'a>(&'a Well);

impl Controls for Waiting<'_> {
    fn well(&self) -> &Well {
        self.0
    }

    fn act(&mut self, _: Action) -> bool {
        false
    }
}

impl SoloGame {
    pub fn new(cx: &Context, mode: Mode, seed: Option<u64>) -> Self {
        let (bests, pieces) = (Bests::load(&cx.home), seed.unwrap_or_else(cx.seeds));
        Self {
            solo: Solo::new(mode, pieces),
            recording: Recording::new(pieces),
            seed,
            phase: Phase::Countdown { until: cx.now + 3 * BEAT },
            keys: GameKeys::default(),
            cursor: Cursor::default(),
            best: bests.as_ref().ok().and_then(|bests| bests.of(mode)),
            warning: bests.err().map(|error| format!("{error:#}")),
        }
    }

    fn advance(&mut self, cx: &Context) {
        if let Phase::Countdown { until } = self.phase
            && cx.now >= until
        {
            self.phase = Phase::Playing(Ticker::starting(until));
        }
        while let Phase::Playing(ticker) = &mut self.phase
            && ticker.take(cx.now)
        {
            let kept = self.end_tick(cx);
            self.warn_unless(kept);
        }
    }

    /// Fails if the tick ends the game, and something of it cannot be saved.
    fn end_tick(&mut self, cx: &Context) -> anyhow::Result<()> {
        let Some(input) = self.solo.end_tick() else { return Ok(()) };
        self.recording.tick(&[input], || self.solo.well().checksum());
        if self.solo.ending().is_some() { self.finish(cx) } else { Ok(()) }
    }

    fn warn_unless(&mut self, kept: anyhow::Result<()>) {
        if let Err(error) = kept {
            self.warning = Some(format!("{error:#}"));
        }
    }

    /// Keeps the replay of a game that is left before its end.
    fn give_up(&mut self, cx: &Context) -> anyhow::Result<()> {
        // The last keys are in the open tick, and may even have finished the game.
        self.end_tick(cx)?;
        let is_worth_keeping = self.solo.well().totals().pieces >= MIN_PIECES_KEPT;
        if is_worth_keeping && self.solo.ending().is_none() { self.save(cx) } else { Ok(()) }
    }

    fn save(&mut self, cx: &Context) -> anyhow::Result<()> {
        let recording = std::mem::take(&mut self.recording);
        let replay = recording.into_solo(clock::unix_seconds(), cx.player_name(), &self.solo);
        let saved = replay.map(|replay| save_replay(&cx.home, &replay)).transpose();
        saved.map(drop).context("the replay is not saved")
    }

    fn finish(&mut self, cx: &Context) -> anyhow::Result<()> {
        let mode = self.solo.mode();
        let beats = |&new: &u32| self.best.is_none_or(|old| mode.measure().is_better(new, old));
        let new_best = self.solo.achieved().filter(beats).filter(|_| self.seed.is_none());
        self.stop(Phase::Over { at: cx.now, new_best: new_best.is_some() });
        let replay_saved = self.save(cx);
        if let Some(achieved) = new_best {
            let bests = Bests::record(&cx.home, mode, achieved);
            self.best = bests.context("your best is not saved")?.of(mode);
        }
        replay_saved
    }

    fn stop(&mut self, phase: Phase) {
        (self.phase, self.cursor) = (phase, Cursor::default());
        self.keys.release_all();
    }

    fn items(&self) -> &'static [(Item, &'static str)] {
        match self.phase {
            Phase::Paused => {
                &[(Item::Resume, "Resume"), (Item::Retry, "Start again"), (Item::Leave, "Leave")]
            }
            Phase::Over { .. } => &[(Item::Retry, "Play again"), (Item::Leave, "Leave")],
            Phase::Countdown { .. } | Phase::Playing(_) => &[],
        }
    }

    fn choose(&mut self, item: Item, cx: &Context) -> Next {
        match item {
            Item::Resume => self.phase = Phase::Countdown { until: cx.now + 3 * BEAT },
            Item::Retry => {
                let kept = self.give_up(cx);
                *self = Self::new(cx, self.solo.mode(), self.seed);
                self.warn_unless(kept);
            }
            Item::Leave => return Next::Pop,
        }
        Next::Stay
    }

    fn panel(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, solo, mode) = (&cx.theme, &self.solo, self.solo.mode());
        let roomy = i32::from(canvas.height >= 20);
        canvas.text(0, 0, &mode.name().to_uppercase(), theme.accent.bold());
        let ticks = solo.ticks_left().unwrap_or(solo.well().tick());
        // Hundredths that run would cost a write on every tick, and cannot be read.
        let time = if matches!(self.phase, Phase::Over { .. }) {
            words::stopwatch(ticks)
        } else {
            words::clock(ticks)
        };
        let figures = [
            Some(("Time", time)),
            (mode.measure() == Measure::Score).then(|| ("Score", solo.score().to_string())),
            solo.quota().map(|quota| ("Must beat", quota.to_string())),
            Some(("Level", solo.level().to_string())),
            Some(
                solo.lines_left()
                    .map_or(("Lines", solo.well().totals().lines.to_string()), |left| {
                        ("Lines left", left.to_string())
                    }),
            ),
            Some(("Best", achievement(mode, self.best))),
        ];
        let mut y = 1 + roomy;
        for (label, value) in figures.into_iter().flatten() {
            canvas.text(0, y, label, theme.dim);
            canvas.right(y, &value, theme.strong);
            y += 1;
        }
        y += roomy;
        let (headline, style) = match (self.phase, solo.ending()) {
            (Phase::Over { new_best: true, .. }, _) => ("A new personal best!", theme.good),
            (_, Some(Ending::Finished)) => ("Finished", theme.good),
            (_, Some(Ending::ToppedOut)) => ("Game over", theme.bad),
            (_, Some(Ending::MissedQuota)) => ("Game over: below the quota", theme.bad),
            (Phase::Paused, None) => ("Paused", theme.warn),
            _ => (goal(mode), theme.dim),
        };
        y = canvas.paragraph(y, headline, style) + roomy;
        let rows: Vec<_> =
            self.items().iter().map(|item| (item.1.to_owned(), String::new())).collect();
        self.cursor.draw(&mut canvas.part(0, y, canvas.width, rows.len() as i32), &rows);
        if let Some(warning) = self.keys.layout_hint(cx.now).or(self.warning.clone()) {
            canvas.paragraph(y + rows.len() as i32, &words::capitalised(&warning), theme.warn);
        }
        let [pause, retry] =
            [Binding::Pause, Binding::Retry].map(|binding| cx.config.keys.label(binding));
        page::hints(
            &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
            &[(&pause, "pause"), (&retry, "retry")],
        );
    }
}

impl Screen for SoloGame {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        self.advance(cx);
        if let Event::Close { .. } = event {
            if let Err(error) = self.give_up(cx) {
                terminal::tell(&format!("{error:#}"));
            }
            return Next::Stay;
        }
        let running = self.items().is_empty();
        if let Event::Key { code, repeat: false } = event {
            let binding = cx.config.keys.lookup(code);
            match (self.phase, code) {
                _ if binding == Some(Binding::Retry) => return self.choose(Item::Retry, cx),
                _ if binding == Some(Binding::Help) => return Next::push(Help),
                (Phase::Over { at, .. }, _) if cx.now < at + DEAF_FOR => {}
                (Phase::Over { .. }, KeyCode::Esc) => return Next::Pop,
                (Phase::Over { .. } | Phase::Paused, KeyCode::Enter) => {
                    return self
                        .cursor
                        .pick(self.items())
                        .map_or(Next::Stay, |item| self.choose(item.0, cx));
                }
                (Phase::Paused, _) if code == KeyCode::Esc || binding == Some(Binding::Pause) => {
                    return self.choose(Item::Resume, cx);
                }
                _ if !running => drop(self.cursor.update(code, self.items().len())),
                _ if code == KeyCode::Esc || binding == Some(Binding::Pause) => {
                    self.stop(Phase::Paused)
                }
                _ => {}
            }
        }
        match self.phase {
            _ if running && matches!(event, Event::FocusLost) => self.stop(Phase::Paused),
            Phase::Playing(_) => self.keys.update(&event, cx, &mut self.solo),
            Phase::Countdown { .. } => self.keys.update(&event, cx, &mut Waiting(self.solo.well())),
            Phase::Paused | Phase::Over { .. } => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(size) = Size::fitting(canvas, 1, PANEL + 2) else {
            let (width, height) = Size::min(&cx.theme).needs(1);
            return page::too_small(canvas, (width + PANEL + 2, height));
        };
        let (width, height) = size.needs(1);
        let mut canvas = canvas.centre(width + 2 + PANEL, height);
        let countdown = match self.phase {
            Phase::Countdown { until } => {
                Some(until.saturating_sub(cx.now).div_duration_f32(BEAT).ceil() as u32)
            }
            _ => None,
        };
        let live = matches!(self.phase, Phase::Playing(_));
        let half = PlayerPanel {
            countdown,
            keys: Some(&cx.config.keys),
            ..PlayerPanel::new(self.solo.well(), live)
        };
        half.draw(&mut canvas.part(0, 1, width, height - 1), size);
        self.panel(&mut canvas.part(width + 2, size.rows(2), PANEL, height), cx);
    }

    fn deadline(&self, cx: &Context) -> Option<Time> {
        match self.phase {
            Phase::Countdown { until } => Some(until.min(cx.now + BEAT / 8)),
            Phase::Playing(ticker) => {
                ticker.deadline().into_iter().chain(self.keys.deadline()).min()
            }
            Phase::Paused | Phase::Over { .. } => None,
        }
    }
}
