//! A solo game on the screen.

use std::task::{self, Poll, ready};

use anyhow::Context as _;
use minoduel_frontend::{
    input::{Key, KeyEvent},
    solo::{Output, SoloGame, SoloView},
    view::BoardView,
};
use minoduel_platform::clock;
use minoduel_shared::{Time, solo::Mode};

use super::help::Help;
use crate::{
    disk::Jobs,
    storage::{Bests, save_replay},
    terminal::Focus,
    ui::{
        canvas::Canvas,
        context::Context,
        screen::{Next, Screen},
        widgets::{Size, list::Cursor, page, player_panel},
    },
};

const PANEL: i32 = 26;

/// What work on the disk has come to.
enum Stored {
    Best(Option<u32>),
    Replay,
}

pub struct SoloScreen {
    game: SoloGame,
    view: SoloView,
    cursor: Cursor,
    jobs: Jobs<Stored>,
}

impl SoloScreen {
    pub fn new(cx: &Context, mode: Mode, seed: Option<u64>) -> Self {
        let game = SoloGame::new(cx.frontend(), mode, seed);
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
        if std::mem::replace(&mut self.view, view).menu != self.view.menu {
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
                        Bests::record(folders, mode, best).context("your best is not saved")?;
                    Ok(Stored::Best(bests.of(mode)))
                })),
                Output::ShowHelp => next = Next::push(Help::Game),
                Output::Leave => next = Next::Pop,
            }
        }
        next
    }

    fn panel(&self, canvas: &mut Canvas) {
        let (theme, view, gap) = (canvas.theme, &self.view, i32::from(canvas.height >= 20));
        canvas.text(0, 0, &view.title, theme.accent.bold());
        player_panel::stats(canvas, 1 + gap, &view.stats, theme.strong);
        let below_stats = 1 + 2 * gap + view.stats.len() as i32;
        let y =
            canvas.paragraph(below_stats, &view.headline.text, theme.style(&view.headline)) + gap;
        let rows: Vec<_> =
            view.menu.iter().map(|item| (item.1.to_owned(), String::new())).collect();
        self.cursor.draw(&mut canvas.part(0, y, canvas.width, rows.len() as i32), &rows);
        if let Some(warning) = &view.warning {
            canvas.paragraph(y + rows.len() as i32, warning, theme.warn);
        }
        page::hints(
            &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
            &page::pairs(&view.hints),
        );
    }
}

impl Screen for SoloScreen {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match (self.game.update(cx.frontend(), Some(event)), self.cursor.pick(self.view.menu)) {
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
        let Some(size) = Size::fitting(canvas, 1, PANEL + 2) else {
            let (width, height) = Size::min(&cx.theme).needs(1);
            return page::too_small(canvas, (width + PANEL + 2, height));
        };
        let (width, height) = size.needs(1);
        let mut canvas = canvas.centre(width + 2 + PANEL, height);
        player_panel::draw(&mut canvas.part(0, 1, width, height - 1), size, &self.view.board);
        self.panel(&mut canvas.part(width + 2, size.rows(2), PANEL, height));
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
