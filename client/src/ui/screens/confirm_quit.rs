//! Warns a host who is about to take the server away.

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

pub struct ConfirmQuit {
    guests: usize,
    cursor: Cursor,
}

impl ConfirmQuit {
    pub fn new(guests: usize) -> Self {
        Self { guests, cursor: Cursor::default() }
    }
}

impl Screen for ConfirmQuit {
    fn key(&mut self, event: KeyEvent, _: &mut Context) -> Next {
        match event {
            KeyEvent::Press { key: Key::Enter, .. } if self.cursor.index(2) == 1 => {
                return Next::QuitAnyway;
            }
            KeyEvent::Press { key: Key::Enter | Key::Esc, repeat: false } => return Next::Pop,
            KeyEvent::Press { key, .. } => drop(self.cursor.update(key, 2)),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let mut inside = page::popup(canvas, "You are the host", 34, 6);
        let others = wording::count(self.guests as u64, "other person", "other people");
        inside.paragraph(
            0,
            &format!("If you quit, the server stops and {others} will be dropped."),
            cx.theme.warn,
        );
        let rows = [("Keep hosting", "Esc"), ("Quit", "Ctrl+C")]
            .map(|(label, key)| (label.into(), key.into()));
        self.cursor.draw(&mut inside.part(0, 4, 34, 2), &rows);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
