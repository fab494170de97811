//! What a person can ask of the replay viewer, and the key for each.

use crate::input::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    TogglePlay,
    Faster,
    Slower,
    /// By its place among the speeds.
    SetSpeed(usize),
    /// By five seconds.
    Jump {
        forward: bool,
    },
    Seek(u32),
    SeekTenths(u32),
    StepTick {
        forward: bool,
    },
    StepPiece {
        forward: bool,
    },
    StepPlayer {
        forward: bool,
    },
    /// Shows a battle's seat in full, or with `None` the grid of all.
    Follow(Option<usize>),
    Practise,
    ToggleReview,
    /// To the next mistake in time, or the one before.
    StepMistake {
        forward: bool,
    },
    SelectMistake(usize),
    SelectPlayer(usize),
    WatchMistake,
    /// Says that the chosen player is the person, or takes that back.
    ToggleClaim,
}

impl Command {
    pub(super) fn for_key(key: Key) -> Option<Self> {
        Some(match key.us_char().map_or(key, Key::Char) {
            Key::Char(' ') => Self::TogglePlay,
            Key::Up => Self::Faster,
            Key::Down => Self::Slower,
            Key::Left | Key::Right => Self::Jump { forward: key == Key::Right },
            Key::Home => Self::Seek(0),
            Key::End => Self::Seek(u32::MAX),
            Key::Char(letter @ (',' | '.')) => Self::StepTick { forward: letter == '.' },
            Key::Char(letter @ ('[' | ']')) => Self::StepPiece { forward: letter == ']' },
            Key::Char('e') => Self::Follow(None),
            Key::Char(letter) if let Some(digit) = letter.to_digit(10) => Self::SeekTenths(digit),
            _ => return Self::for_letter(key.us_char()?),
        })
    }

    /// While the review is in view, with the mistake that is `selected`.
    pub(super) fn for_review(key: Key, selected: Option<usize>) -> Option<Self> {
        Some(match key {
            Key::Left | Key::Right => Self::StepMistake { forward: key == Key::Right },
            Key::Down => Self::SelectMistake(selected.map_or(0, |it| it + 1)),
            Key::Up => Self::SelectMistake(selected.unwrap_or(0).saturating_sub(1)),
            Key::Enter | Key::Char(' ') => Self::WatchMistake,
            _ if key.us_char() == Some('i') => Self::ToggleClaim,
            _ => return Self::for_letter(key.us_char()?),
        })
    }

    fn for_letter(letter: char) -> Option<Self> {
        Some(match letter {
            'n' | 'b' => Self::StepMistake { forward: letter == 'n' },
            'w' | 'q' => Self::StepPlayer { forward: letter == 'w' },
            'm' => Self::ToggleReview,
            'p' => Self::Practise,
            _ => return None,
        })
    }
}
