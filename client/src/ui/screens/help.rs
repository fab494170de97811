//! The keys in use. It keeps to the right, so one's own board stays in view.

use minoduel_frontend::input::{Binding, KeyEvent};

use crate::ui::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen, close_on_any_key},
    widgets::page,
};

const WIDTH: i32 = 34;
const ADVICE: &str = "Clear two or more lines at once to send garbage, or to cancel your own.";

const REPLAY_KEYS: [(&str, &str); 14] = [
    ("Play or pause", "Space"),
    ("5 seconds back or on", "← →"),
    ("Faster or slower", "↑ ↓"),
    ("One tick back or on", ", ."),
    ("One piece back or on", "[ ]"),
    ("To a tenth of the way", "0-9"),
    ("To the start or end", "Home End"),
    ("Another player", "Q W"),
    ("All of a battle's seats", "E"),
    ("Review", "M"),
    ("Mistake before or after", "B N"),
    ("Play from here", "P"),
    ("Charts", "Tab"),
    ("Back", "Esc"),
];

#[derive(PartialEq, Eq)]
pub enum Help {
    Game,
    Replay,
}

impl Screen for Help {
    fn key(&mut self, event: KeyEvent, _: &mut Context) -> Next {
        close_on_any_key(event)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let bindings = Binding::all().map(|each| (each.description(), cx.config.keys.labels(each)));
        let mut rows: Vec<_> = match self {
            Self::Game => bindings.chain([("Menu", "Esc".to_owned())]).collect(),
            Self::Replay => REPLAY_KEYS.map(|(what, keys)| (what, keys.to_owned())).into(),
        };
        rows.push(("Quit", "Ctrl+C".to_owned()));
        let (theme, count) = (&cx.theme, rows.len() as i32);

        // A low terminal gets two columns, and so loses sight of the board.
        let columns = if canvas.height >= count + 2 { 1 } else { 2 };
        let (per_column, advice) = (
            (count + columns - 1) / columns,
            2 * i32::from(*self == Self::Game && canvas.height >= count + 5),
        );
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
            inside.paragraph(per_column, ADVICE, theme.dim);
        } else {
            inside.centred(per_column, "Any key closes this", theme.dim);
        }
    }

    fn is_popup(&self) -> bool {
        true
    }
}
