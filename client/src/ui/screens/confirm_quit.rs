//! Asks before a quit that would forfeit a match, or take a server away.

use minoduel_frontend::{
    input::{Key, KeyEvent},
    wording,
};

use crate::ui::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen},
    widgets::{list::Cursor, page},
};

const WIDTH: i32 = 34;

#[derive(Clone, Copy)]
pub struct Stakes {
    /// How many others are connected to the servers that this program runs.
    pub guests: usize,
    pub is_in_match: bool,
}

pub struct ConfirmQuit {
    stakes: Stakes,
    cursor: Cursor,
}

impl ConfirmQuit {
    pub fn new(stakes: Stakes) -> Self {
        Self { stakes, cursor: Cursor::default() }
    }
}

impl Screen for ConfirmQuit {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match event {
            KeyEvent::Press { key: Key::Enter, .. } if self.cursor.index(2) == 1 => {
                return Next::QuitAnyway;
            }
            KeyEvent::Press { key: Key::Enter | Key::Esc, repeat: false } => return Next::Pop,
            KeyEvent::Press { key: key @ (Key::Up | Key::Down), .. } => {
                self.cursor.update(key, 2);
            }
            // Someone who plays on did not mean it.
            KeyEvent::Press { key, repeat: false }
                if key.is_any_key() && cx.config.keys.plays(key) =>
            {
                return Next::Pop;
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let Stakes { guests, is_in_match } = self.stakes;
        let others = wording::count(guests as u64, "other person", "other people");
        let losses = [
            is_in_match.then(|| "you lose the match".to_owned()),
            (guests > 0).then(|| format!("the server stops and {others} will be dropped")),
        ];
        let losses = losses.into_iter().flatten().collect::<Vec<_>>().join(", ");
        // The match goes on meanwhile, so one's own board stays in view.
        let (title, stay, left) = match is_in_match {
            true => ("Quit?", "Play on", (canvas.width / 2).min(canvas.width - WIDTH - 4)),
            false => ("You are the host", "Keep hosting", 0),
        };
        let mut side = canvas.part(left, 0, canvas.width, canvas.height);
        let mut inside = page::popup(&mut side, title, WIDTH, 6);
        inside.paragraph(0, &format!("If you quit, {losses}."), cx.theme.warn);
        let rows =
            [(stay, "Esc"), ("Quit", "Ctrl+C")].map(|(label, key)| (label.into(), key.into()));
        self.cursor.draw(&mut inside.part(0, 4, WIDTH, 2), &rows);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
