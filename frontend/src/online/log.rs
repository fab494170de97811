//! Chat and notices.

use std::{collections::VecDeque, rc::Rc, time::Duration};

use minoduel_shared::{Time, protocol::Name};

use crate::{
    view::{Text, Tone},
    wording,
};

const MAX_LINES: usize = 100;
const TOAST_DURATION: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// Who said it, if it is chat.
    pub from: Option<Name>,
    pub text: Text,
}

/// Oldest first. A view shares them, so that making one copies nothing.
pub type LogLines = Rc<VecDeque<LogLine>>;

impl LogLine {
    /// As one run of text, with the name in front.
    pub fn whole(&self) -> Text {
        match &self.from {
            Some(from) => Text::new(format!("{from}: {}", self.text.text), self.text.tone),
            None => self.text.clone(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Log {
    lines: LogLines,
    /// The line to show where there is no room for the log, and until when.
    toast: Option<(Text, Time)>,
}

fn warning(text: &str) -> Text {
    Text::new(wording::capitalised(text), Tone::Warning)
}

impl Log {
    pub fn chat(&mut self, now: Time, from: Name, text: &str) {
        let line = LogLine { from: Some(from), text: Text::new(text, Tone::Plain) };
        self.toast = Some((line.whole(), now + TOAST_DURATION));
        self.add(line);
    }

    pub fn note(&mut self, text: &str) {
        self.add(LogLine { from: None, text: Text::new(text, Tone::Dim) });
    }

    pub fn warn(&mut self, now: Time, text: &str) {
        self.announce(now, text);
        self.add(LogLine { from: None, text: warning(text) });
    }

    /// Shows a line for a moment without keeping it.
    pub fn announce(&mut self, now: Time, text: &str) {
        self.toast = Some((warning(text), now + TOAST_DURATION));
    }

    fn add(&mut self, line: LogLine) {
        let lines = Rc::make_mut(&mut self.lines);
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    pub fn advance(&mut self, now: Time) {
        self.toast.take_if(|(_, until)| *until <= now);
    }

    pub fn deadline(&self) -> Option<Time> {
        self.toast.as_ref().map(|&(_, until)| until)
    }

    pub fn toast(&self) -> Option<&Text> {
        self.toast.as_ref().map(|(text, _)| text)
    }

    pub fn lines(&self) -> LogLines {
        self.lines.clone()
    }
}
