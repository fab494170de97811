//! Each player's stats, with their stack's height and their attack over time.

use minoduel_frontend::{
    input::KeyEvent,
    replay::{PlayerTimeline, Timeline},
    view::Stat,
    wording,
};
use minoduel_shared::engine::VISIBLE_ROWS;

use crate::ui::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen, close_on_any_key},
    widgets::{chart, page},
};

/// The columns for the labels beside a chart.
const LABELS: i32 = 10;

pub struct Charts(pub Timeline);

impl Charts {
    fn player(&self, canvas: &mut Canvas, player: &PlayerTimeline, max_attack: u32) {
        let theme = canvas.theme;
        let (mut x, mut y) = (canvas.text(0, 0, &player.name, theme.strong).max(LABELS - 2) + 2, 0);
        for Stat { label, value } in self.0.stats(player) {
            if x + (label.len() + 1 + value.len()) as i32 > canvas.width {
                (x, y) = (LABELS, y + 1);
            }
            x = canvas.text(x, y, label, theme.dim) + 1;
            x = canvas.text(x, y, &value, theme.text) + 2;
        }

        let rows = canvas.height - y - 1;
        let attack_rows = (rows / 3).max(1);
        let charts = [
            (
                format!("stack {VISIBLE_ROWS}"),
                &player.heights,
                VISIBLE_ROWS as u32,
                rows - attack_rows,
                theme.accent,
            ),
            (format!("attack {max_attack}"), &player.attacks, max_attack, attack_rows, theme.bad),
        ];
        for (label, values, max, rows, style) in charts {
            canvas.text(0, y + 1, &label, theme.dim);
            chart::draw(&mut canvas.part(LABELS, y + 1, canvas.width, rows), values, max, style);
            y += rows;
        }
    }
}

impl Screen for Charts {
    fn key(&mut self, event: KeyEvent, _: &mut Context) -> Next {
        close_on_any_key(event)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (timeline, theme) = (&self.0, &cx.theme);
        let mut body =
            page::frame(canvas, "How it went", &wording::clock(timeline.ticks), &[("Esc", "back")]);
        let max_attack = timeline.max_attack();
        let each = body.height / timeline.players.len() as i32;
        for (index, player) in (0..).zip(&timeline.players) {
            self.player(&mut body.part(0, index * each, body.width, each - 1), player, max_attack);
            let mut axis = body.part(LABELS, (index + 1) * each - 1, body.width, 1);
            axis.rule(0, '─', theme.wall);
            for (round, &start) in (1..).zip(&timeline.rounds).filter(|_| timeline.rounds.len() > 1)
            {
                let x = u64::from(start) * axis.width as u64 / u64::from(timeline.ticks);
                axis.text(x as i32, 0, &format!("R{round}"), theme.dim);
            }
        }
    }
}
