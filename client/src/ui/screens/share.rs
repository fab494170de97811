//! A fumen, to be copied.

use minoduel_frontend::{input::KeyEvent, practice::fumen};

use crate::ui::{
    canvas::Canvas,
    context::Context,
    screen::{Next, Screen, close_on_any_key},
};

pub struct Share {
    title: &'static str,
    link: String,
}

impl Share {
    pub fn new(title: &'static str, fumen: &str, cx: &mut Context) -> Self {
        let link = fumen::link(fumen);
        cx.clipboard = Some(link.clone());
        Self { title, link }
    }
}

impl Screen for Share {
    fn key(&mut self, event: KeyEvent, _: &mut Context) -> Next {
        close_on_any_key(event)
    }

    /// It has no frame, which would be selected with the text.
    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let help = "The link is on the clipboard, if the terminal allows that. From v115@ on it is \
                    the fumen itself. Any key goes back.";
        canvas.text(0, 0, self.title, cx.theme.accent.bold());
        let y = canvas.paragraph(1, help, cx.theme.dim);
        if canvas.paragraph(y + 1, &self.link, cx.theme.strong) > canvas.height {
            canvas.part(0, y, canvas.width, 1).text(
                0,
                0,
                "It is too long to show whole.",
                cx.theme.warn,
            );
        }
    }
}
