//! Each player's stats, with their stack's height and their attack over time.

use minoduel_frontend::{
    app::view::{Charts, PlayerCharts},
    view::Stat,
};
use minoduel_words::say;

use crate::ui::{
    canvas::{Canvas, width_of},
    widgets::{chart, page},
};

/// The columns for the labels beside a chart.
const LABELS: i32 = 10;

fn draw_player(
    canvas: &mut Canvas,
    player: &PlayerCharts,
    &Charts { max_height, max_attack, .. }: &Charts,
) {
    let theme = canvas.theme;
    let (mut x, mut y) = (canvas.text(0, 0, &player.name, theme.strong).max(LABELS - 2) + 2, 0);
    for Stat { label, value, .. } in &player.stats {
        if x + width_of(label) + 1 + width_of(value) > canvas.width {
            (x, y) = (LABELS, y + 1);
        }
        x = canvas.text(x, y, label, theme.dim) + 1;
        x = canvas.text(x, y, value, theme.text) + 2;
    }

    let rows = canvas.height - y - 1;
    let attack_rows = (rows / 3).max(1);
    let charts = [
        (
            say!(chart_height_short, max_height),
            &player.heights,
            max_height,
            rows - attack_rows,
            theme.accent,
        ),
        (say!(chart_attack_short, max_attack), &player.attacks, max_attack, attack_rows, theme.bad),
    ];
    for (label, values, max, rows, style) in charts {
        canvas.text(0, y + 1, &label, theme.dim);
        chart::draw(&mut canvas.part(LABELS, y + 1, canvas.width, rows), values, max, style);
        y += rows;
    }
}

pub fn draw(canvas: &mut Canvas, title: &str, charts: &Charts) {
    let theme = canvas.theme;
    let mut body = page::frame(canvas, title, &charts.length, &[("Esc", say!(hint_back))]);
    let each = body.height / charts.players.len().max(1) as i32;
    for (index, player) in (0..).zip(&charts.players) {
        draw_player(&mut body.part(0, index * each, body.width, each - 1), player, charts);
        let mut axis = body.part(LABELS, (index + 1) * each - 1, body.width, 1);
        axis.rule(0, '─', theme.wall);
        if charts.rounds.len() > 1 {
            for (round, start) in (1..).zip(&charts.rounds) {
                axis.text(
                    (start * f64::from(axis.width)) as i32,
                    0,
                    &format!("R{round}"),
                    theme.dim,
                );
            }
        }
    }
}
