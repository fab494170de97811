//! The address of a hosted server's page, for a phone to scan or a browser to open.

use minoduel_frontend::input::KeyEvent;
use ratatui::style::{Color, Style};

use crate::ui::{
    canvas::{Canvas, width_of},
    context::Context,
    screen::{Next, Screen, close_on_any_key},
    theme::Glyphs,
    widgets::page,
};

pub struct Invitation {
    url: String,
    code: Vec<String>,
}

impl Invitation {
    pub fn new(url: String) -> Self {
        Self { code: minoduel_platform::qr::rows(&url), url }
    }

    /// No phone can reach it, so it has no code.
    pub fn for_this_machine(url: String) -> Self {
        Self { code: Vec::new(), url }
    }
}

/// A scanner needs black on white whatever the theme.
pub fn draw_code(canvas: &mut Canvas, code: &[String]) {
    for (y, row) in (0..).zip(code) {
        canvas.centred(y, row, Style::new().fg(Color::Black).bg(Color::White));
    }
}

impl Screen for Invitation {
    fn key(&mut self, event: KeyEvent, _: &mut Context) -> Next {
        close_on_any_key(event)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        // Part of a code is no use.
        let can_be_shown =
            self.code.len() as i32 + 3 <= canvas.height && cx.theme.glyphs != Glyphs::Ascii;
        let code = if can_be_shown { &self.code[..] } else { &[] };
        let width = code.iter().chain([&self.url]).map(|row| width_of(row)).fold(32, i32::max);
        let mut inside =
            page::popup(canvas, "Play or watch in a browser", width, code.len() as i32 + 1);
        draw_code(&mut inside, code);
        inside.centred(code.len() as i32, &self.url, cx.theme.strong);
    }

    fn is_popup(&self) -> bool {
        true
    }
}
