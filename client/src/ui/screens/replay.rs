//! A replay, with its controls.

use minoduel_frontend::replay::{GameView, ReplayView};

use super::{context::Context, review};
use crate::ui::{
    canvas::Canvas,
    widgets::{battle_layout, match_layout, page, player_panel, side_panel},
};

const HINT_WIDTH: i32 = 9;

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &ReplayView) {
    let theme = canvas.theme;
    match &view.game {
        GameView::Review(view, boards) => review::draw(canvas, view, boards),
        GameView::Match(game) if let Some(battle) = &game.battle => {
            let foot = if canvas.height >= 20 { 5 } else { 3 };
            if let Some(spaces) = battle_layout::draw(canvas, cx.effects, game, battle, foot) {
                controls(&mut canvas.within(spaces.spare), view);
            }
        }
        GameView::Match(game) => {
            let Some(spaces) = match_layout::draw(canvas, cx.effects, game) else { return };
            let mut spare = canvas.within(spaces.spare);
            controls(&mut spare.part((spare.width - 18) / 2, 0, 18, spare.height), view);
        }
        GameView::Solo { title, board, stats } => {
            let Some(mut panel) = side_panel::beside(canvas, cx.effects, board) else {
                return;
            };
            panel.text(0, 0, title, theme.accent.bold());
            player_panel::stats(&mut panel.part(0, 0, 26, panel.height), 2, stats, theme.strong);
            controls(&mut panel.part(0, panel.height - 6, panel.width, 6), view);
        }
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
    let hints = page::pairs(&view.hints);
    let columns = ((canvas.width + 1) / HINT_WIDTH).max(1);
    let room = (columns * (canvas.height - 2)).max(0) as usize;
    for (index, (key, what)) in (0..).zip(&hints[hints.len().saturating_sub(room)..]) {
        let after =
            canvas.text(index % columns * HINT_WIDTH, 2 + index / columns, key, theme.accent);
        canvas.text(after + 1, 2 + index / columns, what, theme.dim);
    }
}
