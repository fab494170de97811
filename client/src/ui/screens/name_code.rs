//! A code that carries a name to another device, to be scanned or typed.

use minoduel_frontend::{input::KeyEvent, online::CodeView};

use super::invitation::draw_code;
use crate::ui::{
    canvas::{Canvas, width_of, wrap},
    context::Context,
    screen::{Next, Screen, close_on_any_key},
    theme::Glyphs,
};

/// The least for the words beside a QR code.
const MIN_TEXT_WIDTH: i32 = 32;
/// Enough for the longest code.
const MAX_TEXT_WIDTH: i32 = 50;

pub struct NameCodeScreen {
    view: CodeView,
    qr: Vec<String>,
}

impl NameCodeScreen {
    pub fn new(view: CodeView) -> Self {
        let qr = view.link.as_deref().map(minoduel_platform::qr::rows).unwrap_or_default();
        Self { view, qr }
    }
}

impl Screen for NameCodeScreen {
    fn key(&mut self, event: KeyEvent, _: &mut Context) -> Next {
        close_on_any_key(event)
    }

    /// It has no frame, which would be selected with the code. The code has the full width, below
    /// the words and the QR code, so that it is copied as one line.
    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, CodeView { title, text, code, link }) = (&cx.theme, &self.view);
        let (qr_width, qr_height) =
            (self.qr.first().map_or(0, |row| width_of(row)), self.qr.len() as i32);
        // Part of a QR code is no use.
        let fits = qr_width + 2 + MIN_TEXT_WIDTH <= canvas.width && qr_height < canvas.height;
        let shows_qr = fits && theme.glyphs != Glyphs::Ascii;
        let link = match link {
            Some(_) if shows_qr => "The QR code is the link.",
            link => link.as_deref().unwrap_or_default(),
        };
        let paragraphs = [
            (title.as_str(), theme.accent.bold()),
            (text, theme.text),
            (link, theme.text),
            ("Any key goes back.", theme.dim),
        ];
        let (qr, left) = if shows_qr { (&self.qr[..], qr_width + 2) } else { (&[][..], 0) };
        let width = (canvas.width - left).min(MAX_TEXT_WIDTH);
        let code = code.to_string();
        let word_rows = paragraphs.map(|(it, _)| wrap(it, width).len() as i32 + 1);
        let code_rows = wrap(&code, left + width).len() as i32;
        let top = word_rows.iter().sum::<i32>().max(qr.len() as i32).min(canvas.height - code_rows);

        let mut page = canvas.centre(left + width, top + code_rows);
        draw_code(&mut page.part(0, 0, left - 2, top), qr);
        let mut words = page.part(left, 0, width, top);
        let mut y = 0;
        for (paragraph, style) in paragraphs {
            y = words.paragraph(y, paragraph, style) + 1;
        }
        page.paragraph(top, &code, theme.strong);
    }
}
