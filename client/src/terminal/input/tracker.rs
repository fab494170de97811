//! Knows which keys are down, and how far the terminal's word on that can be trusted.

use std::{collections::VecDeque, time::Duration};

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

pub struct Tracker {
    /// The Windows console reports releases in text fields too, and a paste as keys.
    is_console: bool,
    /// Each with the time of the read that brought it.
    reports: VecDeque<(Time, Report)>,
    ready: VecDeque<Input>,
    /// As the terminal names each, and as it was passed on.
    down: Vec<(Key, Key)>,
    /// Only the key that was pressed last repeats.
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
                    let lines = text.split(char::is_control).filter(|line| !line.is_empty());
                    self.ready.push_back(Input::Paste(lines.collect::<Vec<_>>().join(" ")));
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
        let Some(&(read_at, _)) =
            self.reports.front().filter(|_| self.is_console || focus == Focus::Text)
        else {
            return;
        };
        let keys = self.reports.iter().map_while(|(at, report)| match report {
            Report::Key(key) if *at == read_at => Some(key),
            _ => None,
        });
        let (count, text) =
            (keys.clone().count(), keys.filter_map(|key| key.typed()).collect::<String>());
        let different: std::collections::HashSet<_> = text.chars().collect();
        if self.is_console && different.len() >= MIN_PASTED_KEYS
            || focus == Focus::Text && text.trim_end().contains('\n')
        {
            self.reports.drain(..count);
            self.reports.push_front((read_at, Report::Paste(text)));
        }
    }

    fn press(&mut self, at: Time, report: KeyReport, Listener { focus, keymap }: Listener) {
        let key = match (report.key, report.shifted, report.base) {
            (_, Some(typed), _) if focus == Focus::Text => Key::Char(typed),
            (own @ Key::Char(FIRST_NOT_LATIN..), _, Some(base))
                if (focus != Focus::Text || report.has_ctrl) && keymap.lookup(own).is_none() =>
            {
                Key::Char(base)
            }
            (_, Some(typed), _) if focus == Focus::Menu => Key::Char(typed),
            (key, ..) => key,
        };
        let is_released_later =
            report.stroke != Stroke::Tap && (focus != Focus::Text || self.is_console);
        let repeat = self.note_press(at, report, key, is_released_later);

        let plays = focus == Focus::Board && keymap.plays(key);
        let rolls_from_a_move = self
            .down
            .iter()
            .any(|&(_, down)| matches!(down, Key::LeftCtrl | Key::RightCtrl) && keymap.plays(down));
        let input = match key.us_char().filter(|_| report.has_ctrl) {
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
        let goes_on = self.last_press.replace((name, at)).is_some_and(|(last, then)| {
            last == name && at < then + MAX_REPEAT_DELAY && !self.marks_repeats
        });
        if !is_released_later {
            // Releases are switched off in a text field, so those that are awaited will not come.
            self.down.retain(|_| report.stroke == Stroke::Tap);
            return report.stroke == Stroke::Repeat;
        }
        let was_down = self.take_down(name).filter(|_| self.trusts_releases);
        let repeat = report.stroke == Stroke::Repeat || was_down.is_some() && goes_on;
        self.ready
            .extend(was_down.filter(|_| !repeat).map(|key| Input::Key(KeyEvent::Release(key))));
        self.down.insert(0, (name, was_down.filter(|_| repeat).unwrap_or(key)));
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

        let key = self.take_down(name).unwrap_or(key);
        self.ready.push_back(Input::Key(KeyEvent::Release(key)));
        if std::mem::replace(&mut self.trusts_releases, trusts) != trusts {
            self.ready.push_back(Input::ReportsReleases(trusts));
        }
    }

    fn take_down(&mut self, name: Key) -> Option<Key> {
        let place = self.down.iter().position(|&(each, _)| each == name)?;
        Some(self.down.remove(place).1)
    }
}
