//! A solo game on the screen.

use std::task::{self, Poll, ready};

use anyhow::Context as _;
use minoduel_frontend::{
    input::{Key, KeyEvent},
    replay::Timeline,
    solo::{Best, Output, RunResult, Showing, SoloGame, SoloView},
    view::{BoardView, Text, Tone},
};
use minoduel_platform::clock;
use minoduel_shared::{Time, solo::Mode};

use super::{
    help::Help,
    replays::{Charts, Viewer},
};
use crate::{
    disk::Jobs,
    storage::{Bests, save_replay},
    terminal::Focus,
    ui::{
        canvas::{Canvas, width_of, wrap},
        context::Context,
        screen::{Next, Screen},
        widgets::{chart, list::Cursor, page, player_panel, side_panel},
    },
};

/// The least for a result's chart, with its title.
const MIN_CHART_ROWS: i32 = 3;
const MAX_CHART_ROWS: i32 = 9;

#[derive(Clone, Copy, Debug, Default)]
pub struct SoloOptions {
    pub seed: Option<u64>,
    pub restart_on_fault: bool,
}

/// What work on the disk has come to.
enum Stored {
    Best(Option<Best>),
    Replay,
}

pub struct SoloScreen {
    game: SoloGame,
    view: SoloView,
    cursor: Cursor,
    jobs: Jobs<Stored>,
}

impl SoloScreen {
    pub fn new(cx: &Context, mode: Mode, options: SoloOptions) -> Self {
        let game = SoloGame::new(cx.frontend(), mode, options.seed)
            .restarting_on_fault(options.restart_on_fault);
        let mut screen = Self {
            view: game.view(cx.frontend()),
            game,
            cursor: Cursor::default(),
            jobs: Jobs::default(),
        };
        screen.settle(cx);
        screen
    }

    /// Does what the game asks for, and takes its view.
    fn settle(&mut self, cx: &Context) -> Next {
        let view = self.game.view(cx.frontend());
        let mut next = if view == self.view { Next::Unchanged } else { Next::Stay };
        if std::mem::replace(&mut self.view, view).menu.len() != self.view.menu.len() {
            self.cursor = Cursor::default();
        }
        while let Some(output) = self.game.poll_output() {
            match output {
                Output::LoadBest(mode) => self.jobs.push(
                    cx.disk.run(move |folders| Ok(Stored::Best(Bests::load(folders)?.of(mode)))),
                ),
                Output::SaveReplay(replay) => {
                    let (ended, player) = (clock::unix_seconds(), cx.player_name());
                    self.jobs.push(cx.disk.run(move |folders| {
                        let saved = replay
                            .into_bytes(ended, player)
                            .map(|bytes| save_replay(folders, &bytes));
                        saved.transpose().map(|_| Stored::Replay)
                    }));
                }
                Output::SaveBest(mode, best) => self.jobs.push(cx.disk.run(move |folders| {
                    let bests =
                        Bests::record(folders, mode, &best).context("your best is not saved")?;
                    Ok(Stored::Best(bests.of(mode)))
                })),
                Output::Show(showing, replay) => {
                    let Some(replay) = replay.into_replay(clock::unix_seconds(), cx.player_name())
                    else {
                        continue;
                    };
                    next = match showing {
                        Showing::Replay => Next::push(Viewer::new(replay, None, cx)),
                        Showing::Review => Next::push(Viewer::review(replay, None, cx)),
                        Showing::Charts => Next::push(Charts(Timeline::of(&replay))),
                    };
                }
                Output::ShowHelp => next = Next::push(Help::Game),
                Output::Leave => next = Next::Pop,
            }
        }
        next
    }

    fn panel(&self, canvas: &mut Canvas) {
        let (theme, view, gap) = (canvas.theme, &self.view, i32::from(canvas.height >= 20));
        canvas.text(0, 0, &view.title, theme.accent.bold());
        let rows: Vec<_> =
            view.menu.iter().map(|item| (item.1.to_owned(), String::new())).collect();
        let notes =
            view.warning.iter().map(|it| Text::new(it, Tone::Warning)).chain(view.finesse.clone());
        let (notes, count): (Vec<_>, _) = (notes.collect(), rows.len() as i32);
        let y = match &view.result {
            Some(result) => {
                // In a narrow panel it takes the title's place.
                let (headline, style) = (&view.headline.text, theme.style(&view.headline));
                if width_of(&view.title) + width_of(headline) >= canvas.width {
                    canvas.rule(0, ' ', theme.text);
                }
                canvas.right(0, headline, style);
                let notes_rows =
                    notes.iter().map(|it| wrap(&it.text, canvas.width).len() as i32).sum::<i32>();
                draw_result(canvas, 1 + gap, result, count + notes_rows + 1) + gap
            }
            None => {
                player_panel::stats(
                    &mut canvas.part(0, 0, 26, canvas.height),
                    1 + gap,
                    &view.stats,
                    theme.strong,
                );
                let below_stats = 1 + 2 * gap + view.stats.len() as i32;
                canvas.paragraph(below_stats, &view.headline.text, theme.style(&view.headline))
                    + gap
            }
        };
        self.cursor.draw(&mut canvas.part(0, y, 26, count.min(canvas.height - 1 - y)), &rows);
        side_panel::lines(
            &mut canvas.part(0, 0, canvas.width, canvas.height - 1),
            y + count,
            &notes,
        );
        page::hints(
            &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
            &page::pairs(&view.hints),
        );
    }
}

/// Leaves the `kept` rows at the foot, if it can. Returns the row after it.
fn draw_result(canvas: &mut Canvas, top: i32, result: &RunResult, kept: i32) -> i32 {
    let (theme, half) = (canvas.theme, canvas.width / 2 - 2);
    let has_splits = !result.splits.is_empty() && half >= 16;
    player_panel::stats(
        &mut canvas.part(0, 0, if has_splits { half } else { 26 }, canvas.height),
        top,
        &result.stats,
        theme.strong,
    );
    let mut right = canvas.part(half + 2, top, canvas.width, canvas.height);
    let heading = ("Lines".to_owned(), "Split".to_owned());
    for (y, (lines, time)) in
        (0..).zip([&heading].into_iter().chain(&result.splits)).filter(|_| has_splits)
    {
        right.text(0, y, lines, theme.dim);
        right.right(y, time, theme.text);
    }
    let y = top + result.stats.len() as i32;
    let rows = (canvas.height - kept - y - 1).min(MAX_CHART_ROWS);
    if rows < MIN_CHART_ROWS {
        return y;
    }
    chart::titled(&mut canvas.part(0, y, canvas.width, rows), &result.chart);
    y + rows
}

impl Screen for SoloScreen {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match (self.game.update(cx.frontend(), Some(event)), self.cursor.pick(&self.view.menu)) {
            (Some(Key::Enter), Some(&(command, _))) => self.game.command(cx.frontend(), command),
            (Some(key), _) => drop(self.cursor.update(key, self.view.menu.len())),
            (None, _) => {}
        }
        self.settle(cx).redrawn()
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.game.update(cx.frontend(), None);
        self.settle(cx)
    }

    fn poll(&mut self, task: &mut task::Context<'_>, cx: &mut Context) -> Poll<Next> {
        match ready!(self.jobs.poll(task)) {
            Ok(Stored::Best(best)) => self.game.set_best(best),
            Ok(Stored::Replay) => {}
            Err(error) => self.game.warn(format!("{error:#}")),
        }
        Poll::Ready(self.settle(cx))
    }

    fn close(&mut self, _: bool, cx: &mut Context) {
        self.game.update(cx.frontend(), None);
        self.game.give_up(cx.frontend());
        self.settle(cx);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(mut panel) = side_panel::beside(canvas, &cx.effects, &self.view.board) {
            self.panel(&mut panel);
        }
    }

    fn focus(&self) -> Focus {
        // Keys meant for the last piece may come after it.
        if self.game.is_running() || self.game.is_over() { Focus::Board } else { Focus::Menu }
    }

    fn boards(&self) -> Vec<BoardView> {
        vec![self.view.board.clone()]
    }

    fn deadline(&self) -> Option<Time> {
        self.game.deadline()
    }
}
