//! Chat and notices.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::Time;
use ratatui::style::Style;

use crate::ui::{
    canvas::{Canvas, wrap},
    theme::Theme,
    words,
};

const KEPT: usize = 100;
const TOAST_FOR: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    /// With the length in bytes of the name and its colon.
    Chat(usize),
    Note,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Line {
    kind: Kind,
    pub text: String,
}

impl Line {
    pub fn style(&self, theme: &Theme) -> Style {
        match self.kind {
            Kind::Chat(_) => theme.text,
            Kind::Note => theme.dim,
            Kind::Warning => theme.warn,
        }
    }
}

#[derive(Debug, Default)]
pub struct Log {
    lines: VecDeque<Line>,
    /// The line to show where there is no room for the log, and until when.
    toast: Option<(Line, Time)>,
}

impl Log {
    pub fn chat(&mut self, now: Time, from: &str, text: &str) {
        self.add(
            Some(now),
            Line { kind: Kind::Chat(from.len() + 1), text: format!("{from}: {text}") },
        );
    }

    pub fn note(&mut self, text: String) {
        self.add(None, Line { kind: Kind::Note, text });
    }

    pub fn warn(&mut self, now: Time, text: String) {
        self.add(Some(now), Line { kind: Kind::Warning, text: words::capitalised(&text) });
    }

    /// Shows a line for a moment without keeping it.
    pub fn announce(&mut self, now: Time, text: String) {
        self.toast =
            Some((Line { kind: Kind::Warning, text: words::capitalised(&text) }, now + TOAST_FOR));
    }

    fn add(&mut self, toast_from: Option<Time>, line: Line) {
        self.toast = toast_from.map(|now| (line.clone(), now + TOAST_FOR)).or(self.toast.take());
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn toast(&self, now: Time) -> Option<&Line> {
        self.toast.as_ref().filter(|(_, until)| now < *until).map(|(line, _)| line)
    }

    pub fn toast_until(&self) -> Option<Time> {
        self.toast.as_ref().map(|&(_, until)| until)
    }

    /// Draws the latest lines against the bottom of the canvas.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (theme, mut y) = (canvas.theme, canvas.height);
        for line in self.lines.iter().rev() {
            if y <= 0 {
                break;
            }
            let rows = wrap(&line.text, canvas.width);
            y -= rows.len() as i32;
            for (y, row) in (y..).zip(&rows) {
                canvas.text(0, y, row, line.style(theme));
            }
            if let Kind::Chat(name) = line.kind {
                canvas.text(0, y, &line.text[..name], theme.accent);
            }
        }
    }
}
