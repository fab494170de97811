//! Knows which keys are down, and how far the terminal's word on that can be trusted.

use std::{
    collections::{HashSet, VecDeque},
    time::Duration,
};

use minoduel_frontend::input::{Key, KeyEvent};
use minoduel_shared::Time;

use super::{
    Focus, Input, Listener,
    report::{KeyReport, Report, Stroke},
};

/// No finger leaves a key this soon. ConPTY makes up such a release for each key that it passes on.
const INSTANT: Duration = Duration::from_millis(4);
/// The longest that a system waits before a key repeats. After that, its release was lost.
const MAX_REPEAT_DELAY: Duration = Duration::from_millis(1100);
/// More than a hand has down at once.
const MAX_DOWN: usize = 32;
/// The Windows console does not mark a paste. Nobody types so many different keys in one instant.
const MIN_PASTED_KEYS: usize = 4;
/// Letters from here on are not Latin, and are known by their place on the keyboard.
const FIRST_NOT_LATIN: char = '\u{370}';

#[derive(Clone, Copy)]
struct DownKey {
    /// As the terminal names it, and as it was passed on.
    name: Key,
    key: Key,
    /// When it went down or last repeated.
    heard_at: Time,
}

pub struct Tracker {
    /// The Windows console reports releases in text fields too, and a paste as keys.
    is_console: bool,
    /// Each with the time of the read that brought it.
    reports: VecDeque<(Time, Report)>,
    ready: VecDeque<Input>,
    /// The read that was last searched for a paste, and who listened then.
    searched: Option<(Time, Focus)>,
    /// The latest first.
    down: Vec<DownKey>,
    /// The last key to go down, unless it has repeated since.
    last_press: Option<(Key, Time)>,
    /// The last release, if it came in the same instant as its press.
    last_instant_release: Option<(Key, Time)>,
    trusts_releases: bool,
    /// Whether repeats have been seen to be marked as such. Then every press is a new one.
    marks_repeats: bool,
}

impl Tracker {
    pub fn new(is_console: bool) -> Self {
        Self {
            is_console,
            reports: VecDeque::new(),
            ready: VecDeque::new(),
            searched: None,
            down: Vec::new(),
            last_press: None,
            last_instant_release: None,
            trusts_releases: false,
            marks_repeats: false,
        }
    }

    /// Takes all that one read has brought.
    pub fn push(&mut self, now: Time, reports: Vec<Report>) {
        self.reports.extend(reports.into_iter().map(|report| (now, report)));
    }

    /// For when the terminal has been someone else's.
    pub fn lose_focus(&mut self, now: Time) {
        self.push(now, vec![Report::FocusLost]);
    }

    /// Each input may change who listens, so they are worked out one at a time.
    pub fn pop(&mut self, listener: Listener) -> Option<Input> {
        while self.ready.is_empty() {
            self.gather_unmarked_paste(listener.focus);
            let (at, report) = self.reports.pop_front()?;
            match report {
                Report::Key(key) if key.stroke == Stroke::Release => self.release(at, key.key),
                Report::Key(key) => self.press(at, key, listener),
                Report::Paste(text) if listener.focus == Focus::Text => {
                    self.ready.push_back(Input::Paste(text));
                }
                Report::Paste(_) => {}
                Report::FocusLost => {
                    self.down.clear();
                    self.ready.push_back(Input::Key(KeyEvent::FocusLost));
                }
                Report::Background { is_light } => {
                    self.ready.push_back(Input::Background { is_light })
                }
                Report::Resize => self.ready.push_back(Input::Resize),
            }
        }
        self.ready.pop_front()
    }

    /// Makes a paste of the keys that are next, if they cannot have been typed.
    fn gather_unmarked_paste(&mut self, focus: Focus) {
        let Some(&(read_at, _)) = self.reports.front() else { return };
        let is_new = self.searched.replace((read_at, focus)) != Some((read_at, focus));
        if !is_new || !self.is_console && focus != Focus::Text {
            return;
        }
        let typed = |(at, report): &(Time, Report)| match report {
            Report::Key(key) if *at == read_at => key.typed(),
            _ => None,
        };
        let text: String = self.reports.iter().filter_map(typed).collect();
        if self.is_console && text.chars().collect::<HashSet<_>>().len() >= MIN_PASTED_KEYS
            || focus == Focus::Text && text.trim_end().contains('\n')
        {
            self.reports.retain(|report| typed(report).is_none());
            self.reports.push_front((read_at, Report::Paste(text)));
        }
    }

    fn press(&mut self, at: Time, report: KeyReport, listener: Listener) {
        let focus = listener.focus;
        let key = match (report.key, report.shifted, report.base) {
            (_, Some(typed), _) if focus == Focus::Text => Key::Char(typed),
            (own @ Key::Char(FIRST_NOT_LATIN..), _, Some(base))
                if (focus != Focus::Text || report.has_ctrl) && !listener.is_bound(own) =>
            {
                Key::Char(base)
            }
            (own, Some(typed), _) if focus == Focus::Menu || !listener.is_bound(own) => {
                Key::Char(typed)
            }
            (key, ..) => key,
        };
        let is_released_later =
            report.stroke != Stroke::Tap && (focus != Focus::Text || self.is_console);
        let repeat = self.note_press(at, report, key, is_released_later);

        let plays = focus == Focus::Board && listener.plays(key);
        let rolls_from_a_move = self.down.iter().any(|down| {
            matches!(down.key, Key::LeftCtrl | Key::RightCtrl) && listener.plays(down.key)
        });
        let with_ctrl = if report.has_ctrl { key.us_char() } else { None };
        let input = match with_ctrl {
            Some('c') if !(plays && rolls_from_a_move) => (!repeat).then_some(Input::Interrupt),
            Some('z') if !plays => (!repeat).then_some(Input::Suspend),
            _ if report.has_ctrl && !plays && matches!(key, Key::Char(_)) => None,
            _ => Some(Input::Key(KeyEvent::Press { key, repeat })),
        };
        self.ready.extend(input);
        if self.trusts_releases && !is_released_later && plays {
            self.ready.push_back(Input::Key(KeyEvent::Release(key)));
        }
    }

    /// Returns whether it is a repeat.
    fn note_press(
        &mut self,
        at: Time,
        report: KeyReport,
        key: Key,
        is_released_later: bool,
    ) -> bool {
        let name = report.key.normalised();
        self.marks_repeats |= report.stroke == Stroke::Repeat;
        let was_down = self.take_down(name);
        let is_first = report.stroke != Stroke::Repeat && was_down.is_none();
        self.last_press = is_first.then_some((name, at));
        if !is_released_later {
            // Releases are switched off in a text field, so those that are awaited will not come.
            self.down.retain(|_| report.stroke == Stroke::Tap);
            return report.stroke == Stroke::Repeat;
        }
        let was_down = if self.trusts_releases { was_down } else { None };
        let goes_on = |down: DownKey| !self.marks_repeats && at < down.heard_at + MAX_REPEAT_DELAY;
        let repeat = report.stroke == Stroke::Repeat || was_down.is_some_and(goes_on);
        let key = match was_down {
            Some(down) if repeat => down.key,
            Some(down) => {
                self.ready.push_back(Input::Key(KeyEvent::Release(down.key)));
                key
            }
            None => key,
        };
        self.down.insert(0, DownKey { name, key, heard_at: at });
        self.down.truncate(MAX_DOWN);
        repeat
    }

    fn release(&mut self, at: Time, key: Key) {
        let name = key.normalised();
        let is_instant =
            self.last_press.is_some_and(|(last, then)| last == name && at < then + INSTANT);
        let before =
            std::mem::replace(&mut self.last_instant_release, is_instant.then_some((name, at)));
        // A slow link can bring a real press and its release together too, but hardly twice running.
        let is_invented =
            is_instant && before.is_some_and(|(last, then)| last == name && then != at);
        let trusts = !is_instant || self.trusts_releases && !is_invented;

        // The Windows console names a key by what it types, which Shift may have changed meanwhile.
        let is_sign = |key: Key| matches!(key, Key::Char(c) if !c.is_alphabetic() && c != ' ');
        let renamed = self
            .down
            .iter()
            .map(|down| down.name)
            .find(|&it| self.is_console && is_sign(it) && is_sign(name));
        let down = self.take_down(name).or_else(|| self.take_down(renamed?));
        self.ready.push_back(Input::Key(KeyEvent::Release(down.map_or(key, |down| down.key))));
        if std::mem::replace(&mut self.trusts_releases, trusts) != trusts {
            self.ready.push_back(Input::ReportsReleases(trusts));
        }
    }

    fn take_down(&mut self, name: Key) -> Option<DownKey> {
        Some(self.down.remove(self.down.iter().position(|down| down.name == name)?))
    }
}
