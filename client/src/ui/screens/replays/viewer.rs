//! A replay on the screen.

use std::task::{self, Poll, ready};

use minoduel_frontend::{
    input::{Binding, Key, KeyEvent},
    practice::Practice,
    replay::{GameView, Output, ReplayPlayer, ReplayView},
    view::BoardView,
};
use minoduel_shared::{Time, protocol::Name, replay::Replay};

use super::{charts::Charts, review};
use crate::analyst::Analyst;
use crate::ui::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen},
    screens::{help::Help, practice::PracticeScreen},
    widgets::{battle_layout, match_layout, page, player_panel, side_panel},
};

pub struct Viewer {
    player: ReplayPlayer,
    analyst: Analyst,
}

impl Viewer {
    /// A battle opens on the board of the `followed`.
    pub fn new(replay: Replay, followed: Option<Name>, cx: &Context) -> Self {
        Self { player: ReplayPlayer::new(cx.now, replay, followed), analyst: Analyst::default() }
    }

    /// Opens on the review of the `followed`.
    pub fn review(replay: Replay, followed: Option<Name>, cx: &Context) -> Self {
        let player = ReplayPlayer::new(cx.now, replay, followed).reviewing();
        let mut viewer = Self { player, analyst: Analyst::default() };
        viewer.settle(cx);
        viewer
    }

    /// Does what the player asks for.
    fn settle(&mut self, cx: &Context) -> Next {
        while let Some(output) = self.player.poll_output() {
            match output {
                Output::Analyse(task) => self.analyst.start(task),
                Output::Practise(handover) => {
                    let practice = Practice::from_game(cx.frontend(), *handover);
                    return Next::push(PracticeScreen::new(practice, cx));
                }
            }
        }
        Next::Stay
    }
}

/// Where the replay is, above as many hints as fit. The last ones lead to the others, so they stay.
fn controls(canvas: &mut Canvas, view: &ReplayView) {
    let theme = canvas.theme;
    canvas.clear();
    canvas.text(0, 0, &view.clock, theme.strong);
    canvas.right(0, &view.speed, theme.accent);
    canvas.rule(1, '─', theme.wall);
    let done = u64::from(view.position) * canvas.width as u64 / u64::from(view.ticks.max(1));
    canvas.part(0, 1, done as i32, 1).rule(0, '▀', theme.accent);
    let mut hints = page::pairs(&view.hints);
    hints.extend([("Tab", "chart"), ("?", "help"), ("Esc", "back")]);
    let columns = ((canvas.width + 1) / 9).max(1);
    let room = (columns * (canvas.height - 2)).max(0) as usize;
    for (index, (key, what)) in (0..).zip(&hints[hints.len().saturating_sub(room)..]) {
        let after = canvas.text(index % columns * 9, 2 + index / columns, key, theme.accent);
        canvas.text(after + 1, 2 + index / columns, what, theme.dim);
    }
}

impl Screen for Viewer {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        self.player.advance(cx.now);
        match event {
            KeyEvent::Press { key: Key::Esc, .. } if self.player.can_go_back() => {
                self.player.back()
            }
            KeyEvent::Press { key: Key::Esc, .. } => return Next::Pop,
            KeyEvent::Press { key: Key::Tab, .. } => {
                return Next::push(Charts(self.player.charts()));
            }
            KeyEvent::Press { key, repeat: false }
                if cx.config.keys.lookup(key) == Some(Binding::Help) =>
            {
                return Next::push(Help::Replay);
            }
            KeyEvent::Press { key, .. } => self.player.press(cx.now, key),
            KeyEvent::FocusLost => self.player.pause(),
            KeyEvent::Release(_) => {}
        }
        self.settle(cx)
    }

    fn poll(&mut self, task: &mut task::Context<'_>, _: &mut Context) -> Poll<Next> {
        self.player.hear(ready!(self.analyst.poll(task)));
        Poll::Ready(Next::Stay)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.player.advance(cx.now);
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, view) = (&cx.theme, self.player.view());
        match &view.game {
            GameView::Review(view, boards) => review::draw(canvas, view, boards),
            GameView::Match(game) if let Some(battle) = &game.battle => {
                let foot = if canvas.height >= 20 { 5 } else { 3 };
                if let Some(spaces) = battle_layout::draw(canvas, &cx.effects, game, battle, foot) {
                    controls(&mut canvas.within(spaces.spare), &view);
                }
            }
            GameView::Match(game) => {
                let Some(spaces) = match_layout::draw(canvas, &cx.effects, game) else { return };
                let mut spare = canvas.within(spaces.spare);
                controls(&mut spare.part((spare.width - 18) / 2, 0, 18, spare.height), &view);
            }
            GameView::Solo { title, board, stats } => {
                let Some(mut panel) = side_panel::beside(canvas, &cx.effects, board) else {
                    return;
                };
                panel.text(0, 0, title, theme.accent.bold());
                player_panel::stats(
                    &mut panel.part(0, 0, 26, panel.height),
                    2,
                    stats,
                    theme.strong,
                );
                controls(&mut panel.part(0, panel.height - 6, panel.width, 6), &view);
            }
        }
    }

    fn boards(&self) -> Vec<BoardView> {
        match self.player.view().game {
            GameView::Match(game) => game.players.into_iter().map(|player| player.board).collect(),
            GameView::Solo { board, .. } => vec![*board],
            GameView::Review(..) => Vec::new(),
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.player.deadline()
    }
}
