//! The keys in use. It keeps to the right, so one's own well stays in view.

use crate::{
    config::{Binding, key_label},
    ui::{
        canvas::Canvas,
        screen::{Context, Event, Next, Screen},
        widgets::page,
    },
};

const WIDTH: i32 = 34;
const ADVICE: &str = "Clear two or more lines at once to send garbage, or to cancel your own.";

pub struct Help;

impl Screen for Help {
    fn update(&mut self, event: Event, _: &mut Context) -> Next {
        match event {
            Event::Key { repeat: false, .. } => Next::Pop,
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let keys = |binding| {
            cx.config.keys.of(binding).iter().map(|&code| key_label(code)).collect::<Vec<_>>()
        };
        let mut rows: Vec<_> =
            Binding::all().map(|each| (each.description(), keys(each).join(" "))).collect();
        rows.extend([("Menu", "Esc".to_owned()), ("Quit", "Ctrl+C".to_owned())]);
        let (theme, count) = (&cx.theme, rows.len() as i32);

        // A low terminal gets two columns, and so loses sight of the well.
        let columns = if canvas.height >= count + 2 { 1 } else { 2 };
        let (per_column, advice) =
            ((count + columns - 1) / columns, 3 * i32::from(canvas.height >= count + 6));
        let width = if columns == 1 { WIDTH } else { canvas.width - 4 };
        let left = if columns == 1 { (canvas.width / 2).min(canvas.width - WIDTH - 4) } else { 0 };
        let mut side = canvas.part(left, 0, canvas.width, canvas.height);
        let mut inside = page::popup(&mut side, "Keys", width, per_column + advice + 1);
        let column = (width + 2) / columns;
        for (index, (what, keys)) in (0..).zip(&rows) {
            let mut row =
                inside.part(index / per_column * column, index % per_column, column - 2, 1);
            let after = row.text(0, 0, what, theme.text);
            row.part(after + 1, 0, column, 1).right(0, keys, theme.accent);
        }
        if advice > 0 {
            inside.paragraph(per_column + 1, ADVICE, theme.dim);
        } else {
            inside.centred(per_column, "Any key closes this", theme.dim);
        }
    }

    fn is_popup(&self) -> bool {
        true
    }
}
