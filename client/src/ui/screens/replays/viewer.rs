//! Plays a replay on the duel screen.

use crossterm::event::KeyCode;
use minoduel_shared::{
    Time,
    engine::{Controls, TICKS_PER_SECOND},
    fields::Choice,
    replay::{Playback, Replay, State},
    versus::{Outcome, Seat},
};

use super::{Charts, timeline::Timeline};
use crate::{
    config::Keys,
    ui::{
        canvas::Canvas,
        screen::{Context, Event, Next, Screen},
        ticker::Ticker,
        widgets::{
            Size,
            duel::{Duel, Side},
            half::PlayerPanel,
            page,
        },
        words,
    },
};

const JUMP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// In quarters of the speed at which it was played.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const NORMAL: usize = 2;
const PANEL: i32 = 20;
const HINTS: [page::Hint; 6] = [
    ("←→", "seek"),
    ("↑↓", "speed"),
    (",.", "tick"),
    ("[]", "piece"),
    ("Tab", "chart"),
    ("Esc", "back"),
];

pub struct Viewer {
    playback: Playback,
    timeline: Timeline,
    /// Stopped while paused.
    ticker: Ticker,
    speed: usize,
    /// Quarters of a tick that are still to be played.
    owed: u32,
}

impl Viewer {
    pub fn new(replay: Replay, cx: &Context) -> Self {
        let (timeline, ticker) = (Timeline::of(&replay), Ticker::starting(cx.now));
        Self { playback: Playback::new(replay), timeline, ticker, speed: NORMAL, owed: 0 }
    }

    fn is_playing(&self) -> bool {
        self.ticker.deadline().is_some()
    }

    fn is_at_end(&self) -> bool {
        self.playback.position() == self.timeline.ticks
    }

    fn step_to(&mut self, position: u32) {
        self.ticker = Ticker::default();
        self.playback.seek(position);
    }

    fn key(&mut self, code: KeyCode, cx: &Context) -> Next {
        let (at, locks) = (self.playback.position(), &self.timeline.locks);
        match Keys::place_of(code).map_or(code, KeyCode::Char) {
            KeyCode::Esc => return Next::Pop,
            KeyCode::Tab => return Next::push(Charts(self.timeline.clone())),
            KeyCode::Char(' ') if self.is_playing() => self.step_to(at),
            KeyCode::Char(' ') => {
                self.playback.seek(if self.is_at_end() { 0 } else { at });
                self.ticker = Ticker::starting(cx.now);
            }
            KeyCode::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            KeyCode::Left => self.playback.seek(at.saturating_sub(JUMP_TICKS)),
            KeyCode::Right => self.playback.seek(at.saturating_add(JUMP_TICKS)),
            KeyCode::Home => self.playback.seek(0),
            KeyCode::End => self.playback.seek(u32::MAX),
            KeyCode::Char(digit @ '0'..='9') => {
                self.playback.seek(self.timeline.ticks / 10 * (digit as u32 - '0' as u32))
            }
            KeyCode::Char(',') => self.step_to(at.saturating_sub(1)),
            KeyCode::Char('.') => self.step_to(at.saturating_add(1)),
            KeyCode::Char('[') => {
                self.step_to(locks.iter().copied().rfind(|&lock| lock < at).unwrap_or(0))
            }
            KeyCode::Char(']') => {
                self.step_to(locks.iter().copied().find(|&lock| lock > at).unwrap_or(u32::MAX))
            }
            _ => {}
        }
        Next::Stay
    }

    /// Where the replay is, above as many hints as fit.
    fn controls(&self, canvas: &mut Canvas) {
        let (theme, at, ticks) = (canvas.theme, self.playback.position(), self.timeline.ticks);
        let state = if self.is_playing() {
            format!("{}x", f64::from(SPEEDS[self.speed]) / 4.0)
        } else {
            "paused".to_owned()
        };
        canvas.clear();
        canvas.text(
            0,
            0,
            &if self.is_playing() { words::clock(at) } else { words::stopwatch(at) },
            theme.strong,
        );
        canvas.right(0, &state, theme.accent);
        canvas.rule(1, '─', theme.wall);
        let done = u64::from(at) * canvas.width as u64 / u64::from(ticks.max(1));
        canvas.part(0, 1, done as i32, 1).rule(0, '▀', theme.accent);
        let space = ("Spc", if self.is_playing() { "stop" } else { "play" });
        for (index, (key, what)) in (0..).zip([space].into_iter().chain(HINTS)) {
            let after = canvas.text(index % 2 * 9, 2 + index / 2, key, theme.accent);
            canvas.text(after + 1, 2 + index / 2, what, theme.dim);
        }
    }
}

impl Screen for Viewer {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        while self.ticker.take(cx.now) {
            self.owed += SPEEDS[self.speed];
        }
        self.playback.seek(self.playback.position().saturating_add(self.owed / 4));
        self.owed %= 4;
        if self.is_at_end() || matches!(event, Event::FocusLost) {
            self.ticker = Ticker::default();
        }
        match event {
            Event::Key { code, .. } => self.key(code, cx),
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, replay) = (&cx.theme, self.playback.replay());
        match self.playback.state() {
            State::Duel(series) => {
                let (duel, winner) =
                    (series.duel(), replay.verdict().and_then(|verdict| verdict.winner));
                let sides = Seat::BOTH.map(|seat| {
                    let banner = match duel.outcome() {
                        _ if self.is_at_end() && winner == Some(seat) => {
                            Some(("WINNER", theme.good))
                        }
                        Some(Outcome::Won(won)) if won == seat => Some(("ROUND WON", theme.good)),
                        _ => None,
                    };
                    let half = PlayerPanel {
                        in_flight: duel.in_flight(seat),
                        banner,
                        ..PlayerPanel::new(duel.well(seat), self.is_playing())
                    };
                    Side {
                        name: replay.players()[seat as usize],
                        ping: None,
                        score: series.score()[seat],
                        half,
                    }
                });
                let duel = Duel {
                    sides,
                    first_to: series.settings().first_to,
                    ticks: duel.tick(),
                    viewers: 0,
                };
                if let Some(spaces) = duel.draw(canvas) {
                    let rows = if spaces.middle.height > 20 { 6 } else { 2 };
                    let mut middle = canvas.within(spaces.middle);
                    self.controls(&mut middle.part(
                        (middle.width - 18) / 2,
                        middle.height - rows,
                        18,
                        rows,
                    ));
                }
            }
            State::Solo(solo) => {
                let Some(size) = Size::fitting(canvas, 1, PANEL + 2) else {
                    return page::too_small(canvas, Size::min(theme).needs(2));
                };
                let (width, height) = size.needs(1);
                let mut canvas = canvas.centre(width + 2 + PANEL, height);
                PlayerPanel::new(solo.well(), self.is_playing())
                    .draw(&mut canvas.part(0, 1, width, height - 1), size);
                let mut panel = canvas.part(width + 2, 1, PANEL, height - 1);
                panel.text(
                    0,
                    0,
                    &format!("{} by {}", words::label(solo.mode().name()), replay.players()[0]),
                    theme.accent.bold(),
                );
                let figures = [
                    ("Score", solo.score()),
                    ("Level", solo.level()),
                    ("Lines", solo.well().totals().lines),
                ];
                for (y, (label, value)) in (2..).zip(figures) {
                    panel.text(0, y, label, theme.dim);
                    panel.right(y, &value.to_string(), theme.strong);
                }
                self.controls(&mut panel.part(0, panel.height - 6, PANEL, 6));
            }
        }
    }

    fn deadline(&self, _: &Context) -> Option<Time> {
        self.ticker.deadline()
    }
}
