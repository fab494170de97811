//! A replay on the screen.

use minoduel_frontend::{
    input::{Binding, Key, KeyEvent},
    replay::{GameView, ReplayPlayer, ReplayView},
    view::BoardView,
};
use minoduel_shared::{Time, protocol::Name, replay::Replay};

use super::charts::Charts;
use crate::ui::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen},
    screens::help::Help,
    widgets::{Size, battle_layout, match_layout, page, player_panel},
};

const PANEL: i32 = 20;

pub struct Viewer(ReplayPlayer);

impl Viewer {
    /// A battle opens on the board of the `followed`.
    pub fn new(replay: Replay, followed: Option<Name>, cx: &Context) -> Self {
        Self(ReplayPlayer::new(cx.now, replay, followed))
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
        self.0.advance(cx.now);
        match event {
            KeyEvent::Press { key: Key::Esc, .. } => return Next::Pop,
            KeyEvent::Press { key: Key::Tab, .. } => {
                return Next::push(Charts(self.0.charts()));
            }
            KeyEvent::Press { key, repeat: false }
                if cx.config.keys.lookup(key) == Some(Binding::Help) =>
            {
                return Next::push(Help::Replay);
            }
            KeyEvent::Press { key, .. } => self.0.press(cx.now, key),
            KeyEvent::FocusLost => self.0.pause(),
            KeyEvent::Release(_) => {}
        }
        Next::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.0.advance(cx.now);
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, view) = (&cx.theme, self.0.view());
        match &view.game {
            GameView::Match(game) if let Some(battle) = &game.battle => {
                let foot = if canvas.height >= 20 { 5 } else { 3 };
                if let Some(spaces) = battle_layout::draw(canvas, game, battle, foot) {
                    controls(&mut canvas.within(spaces.spare), &view);
                }
            }
            GameView::Match(game) => {
                let Some(spaces) = match_layout::draw(canvas, game) else { return };
                let mut spare = canvas.within(spaces.spare);
                controls(&mut spare.part((spare.width - 18) / 2, 0, 18, spare.height), &view);
            }
            GameView::Solo { title, board, stats } => {
                let Some(size) = Size::fitting(canvas, 1, PANEL + 2) else {
                    return page::too_small(canvas, Size::min(theme).needs(2));
                };
                let (width, height) = size.needs(1);
                let mut canvas = canvas.centre(width + 2 + PANEL, height);
                player_panel::draw(&mut canvas.part(0, 1, width, height - 1), size, board);
                let mut panel = canvas.part(width + 2, 1, PANEL, height - 1);
                panel.text(0, 0, title, theme.accent.bold());
                player_panel::stats(&mut panel, 2, stats, theme.strong);
                controls(&mut panel.part(0, panel.height - 6, PANEL, 6), &view);
            }
        }
    }

    fn boards(&self) -> Vec<BoardView> {
        match self.0.view().game {
            GameView::Match(game) => game.players.into_iter().map(|player| player.board).collect(),
            GameView::Solo { board, .. } => vec![*board],
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.0.deadline()
    }
}
