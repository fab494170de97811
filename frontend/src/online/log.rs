//! Chat and notices.

use std::{collections::VecDeque, rc::Rc, time::Duration};

use minoduel_shared::{Time, protocol::Name};

use crate::{
    view::{Text, Tone},
    wording,
};

const MAX_LINES: usize = 100;
const ANNOUNCEMENT_DURATION: Duration = Duration::from_secs(20);
const TOAST_DURATION: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct LogLine {
    /// Each line has its own.
    pub number: u32,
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
    /// The room that the chat is from.
    room: Option<Name>,
    /// Whether that room has served its purpose, so that one of the same name is another.
    is_room_over: bool,
    lines_so_far: u32,
    /// The line to show where there is no room for the log, and until when.
    toast: Option<(Text, Time)>,
    confirmation: Option<(String, Time)>,
}

fn warning(text: &str) -> Text {
    Text::new(wording::capitalised(text), Tone::Warning)
}

impl Log {
    pub fn chat(&mut self, now: Time, from: Name, text: &str) {
        self.add(Some(from), Text::new(text, Tone::Plain));
        if let Some(line) = self.lines.back() {
            self.show(now, line.whole(), TOAST_DURATION);
        }
    }

    /// What was said in another room stays there.
    pub fn enter(&mut self, room: Name) {
        let is_another = self.room.replace(room.clone()).is_some_and(|before| before != room);
        if std::mem::take(&mut self.is_room_over) || is_another {
            Rc::make_mut(&mut self.lines).clear();
        }
    }

    /// A tournament's room ends with its match, and a later tournament can use its name again.
    pub fn end_room(&mut self) {
        self.is_room_over = true;
    }

    pub fn note(&mut self, text: &str) {
        self.add(None, Text::new(text, Tone::Dim));
    }

    /// A warning that comes again is kept only in its latest place.
    pub fn warn(&mut self, now: Time, text: &str) {
        self.announce(now, text);
        let text = warning(text);
        Rc::make_mut(&mut self.lines).retain(|line| line.text != text);
        self.add(None, text);
    }

    /// Drops the warnings that begin so, since they no longer hold.
    pub fn retract(&mut self, start: &str) {
        Rc::make_mut(&mut self.lines)
            .retain(|line| line.from.is_some() || !line.text.text.starts_with(start));
    }

    /// The host's words stay in view for longer.
    pub fn proclaim(&mut self, now: Time, text: &str) {
        self.add(None, warning(text));
        self.show(now, warning(text), ANNOUNCEMENT_DURATION);
    }

    /// What was asked for has been done. It may begin with a name, so its case stays.
    pub fn confirm(&mut self, now: Time, text: &str) {
        self.toast = Some((Text::new(text, Tone::Good), now + TOAST_DURATION));
        self.confirmation = Some((text.to_owned(), now + TOAST_DURATION));
    }

    /// Shows a line for a moment without keeping it.
    pub fn announce(&mut self, now: Time, text: &str) {
        self.show(now, warning(text), TOAST_DURATION);
    }

    /// News does not take the place of a confirmation that may not have been read, but follows it.
    fn show(&mut self, now: Time, mut text: Text, duration: Duration) {
        if let Some((confirmation, _)) =
            self.confirmation.as_ref().filter(|(_, until)| now < *until)
        {
            text.text = format!("{confirmation} · {}", text.text);
        }
        self.toast = Some((text, now + duration));
    }

    fn add(&mut self, from: Option<Name>, text: Text) {
        self.lines_so_far = self.lines_so_far.wrapping_add(1);
        let lines = Rc::make_mut(&mut self.lines);
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back(LogLine { number: self.lines_so_far, from, text });
    }

    /// A warning waits for someone who `is_away`.
    pub fn advance(&mut self, now: Time, is_away: bool) {
        if let Some((text, until)) = &mut self.toast
            && is_away
            && text.tone == Tone::Warning
        {
            *until = (*until).max(now + TOAST_DURATION);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_that_keeps_coming_does_not_fill_the_log() {
        let mut log = Log::default();
        for _ in 0..2 {
            log.chat(Time::ZERO, Name::lossy("ann"), "Slow down");
            (0..9).for_each(|_| log.warn(Time::ZERO, "slow down"));
        }
        let lines: Vec<_> = log.lines().iter().map(|line| line.whole().text).collect();
        assert_eq!(lines, ["ann: Slow down", "ann: Slow down", "Slow down"]);
    }

    #[test]
    fn news_does_not_replace_a_confirmation_before_it_can_be_read() {
        let mut log = Log::default();
        log.confirm(Time::ZERO, "cup has begun");
        for (seconds, shown) in [(1, "cup has begun · Bo is late"), (5, "Bo is late")] {
            log.warn(Duration::from_secs(seconds), "Bo is late");
            assert_eq!(log.toast().unwrap().text, shown);
        }
    }

    #[test]
    fn a_result_outlasts_a_reconnection_but_not_its_room() {
        let mut log = Log::default();
        log.enter(Name::lossy("cup-1"));
        log.note("ann beat bo");
        log.enter(Name::lossy("cup-1"));
        assert_eq!(log.lines().len(), 1);
        log.end_room();
        log.enter(Name::lossy("cup-1"));
        assert!(log.lines().is_empty());
    }

    #[test]
    fn a_warning_waits_for_someone_who_is_away() {
        let mut log = Log::default();
        log.warn(Time::ZERO, "you were kicked");
        for (seconds, is_away, is_shown) in
            [(60, true, true), (64, false, true), (65, false, false)]
        {
            log.advance(Duration::from_secs(seconds), is_away);
            assert_eq!(log.toast().is_some(), is_shown, "at {seconds} s");
        }
    }
}
