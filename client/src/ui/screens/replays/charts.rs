//! Each player's figures, with their stack's height and their attack over time.

use minoduel_shared::{engine::VISIBLE_ROWS, replay::Replay};

use super::timeline::{PlayerTimeline, Timeline};
use crate::ui::{
    canvas::Canvas,
    screen::{Context, Event, Next, Screen},
    widgets::{chart, page},
    words,
};

/// The columns for the labels beside a chart.
const LABELS: i32 = 10;

pub struct Charts(pub(super) Timeline);

impl Charts {
    pub fn of(replay: &Replay) -> Self {
        Self(Timeline::of(replay))
    }

    fn strand(&self, canvas: &mut Canvas, strand: &PlayerTimeline, max_attack: u32) {
        let (theme, totals) = (canvas.theme, &strand.totals);
        let mut figures = words::rates(totals, self.0.ticks).to_vec();
        figures.insert(2, ("APP", words::attack_per_piece(totals)));
        let bests = [
            ("combo", totals.best_combo),
            ("B2B", totals.best_back_to_back),
            ("spins", totals.spins),
        ];
        figures.extend(bests.map(|(label, count)| (label, count.to_string())));
        let (mut x, mut y) = (canvas.text(0, 0, &strand.name, theme.strong).max(LABELS - 2) + 2, 0);
        for (label, value) in figures {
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
                &strand.heights,
                VISIBLE_ROWS as u32,
                rows - attack_rows,
                theme.accent,
            ),
            (format!("attack {max_attack}"), &strand.attacks, max_attack, attack_rows, theme.bad),
        ];
        for (label, values, max, rows, style) in charts {
            canvas.text(0, y + 1, &label, theme.dim);
            chart::draw(&mut canvas.part(LABELS, y + 1, canvas.width, rows), values, max, style);
            y += rows;
        }
    }
}

impl Screen for Charts {
    fn update(&mut self, event: Event, _: &mut Context) -> Next {
        if matches!(event, Event::Key { repeat: false, .. }) { Next::Pop } else { Next::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (timeline, theme) = (&self.0, &cx.theme);
        let mut body =
            page::frame(canvas, "How it went", &words::clock(timeline.ticks), &[("Esc", "back")]);
        let max_attack = timeline
            .strands
            .iter()
            .flat_map(|strand| &strand.attacks)
            .max()
            .map_or(1, |&max| max.clamp(1, 99));
        let each = body.height / timeline.strands.len() as i32;
        for (index, strand) in (0..).zip(&timeline.strands) {
            self.strand(&mut body.part(0, index * each, body.width, each - 1), strand, max_attack);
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
