//! Text from other people. It is checked as it is decoded, so nothing that reaches a screen or a
//! log can move the cursor or reorder a line.

use std::{fmt, ops::Deref, str::FromStr};

use minoduel_words::say;
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

const BYTES_PER_CHARACTER: usize = 8;

/// The name of a person, a room or a server.
pub type Name = Text<16>;
/// A line of chat, a password or a welcome.
pub type Line = Text<200>;
/// Something that the server has to say.
pub type Sentence = Text<600>;

/// Visible text of at most `MAX` characters, with no space at either end. An accent or a joiner,
/// which takes no space of its own, is not counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("{}", say!(text_empty))]
    Empty,
    #[error("{}", say!(text_too_many_characters, limit = .0))]
    TooManyCharacters(usize),
    #[error("{}", say!(text_too_long, limit = .0))]
    TooLong(usize),
    #[error("{}", say!(text_forbidden, character = format!("{:?}", .0)))]
    Forbidden(char),
}

/// Whether a character could do something other than show itself.
pub fn is_forbidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl<const MAX: usize> Text<MAX> {
    /// Holds decoded text to its length, and trims it.
    pub fn check(&mut self) -> Result<(), TextError> {
        self.parse().map(|checked| *self = checked)
    }

    /// As much of `text` as is allowed, or `?` if that is nothing.
    pub fn lossy(text: &str) -> Self {
        Self::with_suffix(text, "")
    }

    /// The `number`th variant of this text: `ann-2` for `ann`, shortened to fit.
    pub fn numbered(&self, number: u64) -> Self {
        Self::with_suffix(&self.0, &format!("-{number}"))
    }

    /// This text, or else the first of its variants that `is_free`.
    pub fn first_variant(&self, is_free: impl Fn(&Self) -> bool) -> Self {
        let mut variants =
            [self.clone()].into_iter().chain((2..).map(|number| self.numbered(number)));
        variants.find(is_free).expect("numbers do not run out")
    }

    /// The one among `known` that this is most likely a slip for, or the start of.
    pub fn nearest<'a>(&self, known: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let typed = self.to_lowercase();
        let length = typed.chars().count();
        let near = known.into_iter().filter_map(|text| {
            let lower = text.to_lowercase();
            let slips = strsim::osa_distance(&typed, &lower);
            let is_near = slips <= (length / 2).min(1 + length / 6);
            (is_near || length > 2 && lower.starts_with(&typed)).then_some((slips, text))
        });
        near.min().map(|(_, text)| text.clone())
    }

    fn with_suffix(text: &str, suffix: &str) -> Self {
        let allowed = text.chars().filter(|&c| !is_forbidden(c));
        let mut stem: String = allowed.take(MAX * 2).collect();
        loop {
            match format!("{stem}{suffix}").parse() {
                Ok(text) => return text,
                Err(_) if stem.pop().is_some() => {}
                Err(_) => return Self("?".to_owned()),
            }
        }
    }
}

impl<const MAX: usize> FromStr for Text<MAX> {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let text = Self::try_from(
            text.trim_matches(|c: char| c.is_whitespace() && !is_forbidden(c)).to_owned(),
        )?;
        match text.chars().filter(|c| c.width() != Some(0)).count() {
            0 => Err(TextError::Empty),
            count if count > MAX => Err(TextError::TooManyCharacters(MAX)),
            _ => Ok(text),
        }
    }
}

impl<const MAX: usize> TryFrom<String> for Text<MAX> {
    type Error = TextError;

    /// What is counted differs between versions of Unicode, so decoding counts nothing: a client must not
    /// fail on what a newer server has allowed.
    fn try_from(text: String) -> Result<Self, TextError> {
        match text.chars().find(|&c| is_forbidden(c)) {
            Some(c) => Err(TextError::Forbidden(c)),
            None if text.len() > MAX * BYTES_PER_CHARACTER => {
                Err(TextError::TooLong(MAX * BYTES_PER_CHARACTER))
            }
            None => Ok(Self(text)),
        }
    }
}

impl<const MAX: usize> Deref for Text<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> fmt::Display for Text<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_up_to_16_characters_in_any_script() {
        for name in
            ["김하늘", "Zoë 🎮", "sixteen-columns!", &"한".repeat(16), &"e\u{301}".repeat(16)]
        {
            assert_eq!(&*name.parse::<Name>().unwrap(), name);
        }
        assert_eq!("あ".repeat(17).parse::<Name>(), Err(TextError::TooManyCharacters(16)));
        let tower = format!("a{}", "\u{301}".repeat(64));
        assert_eq!(tower.parse::<Name>(), Err(TextError::TooLong(128)));
        assert_eq!(" \u{200b}".parse::<Name>(), Err(TextError::Empty));
    }

    #[test]
    fn characters_that_act_are_refused_or_dropped() {
        for c in ['\x1b', '\n', '\u{9b}', '\u{202e}', '\u{2067}', '\u{2028}'] {
            assert_eq!(format!("a{c}b").parse::<Name>(), Err(TextError::Forbidden(c)));
            assert_eq!(&*Name::lossy(&format!("a{c}b")), "ab");
        }
    }

    #[test]
    fn only_a_name_that_is_near_is_the_nearest() {
        let known = ["Annabel", "ann", "Bo", "김하늘", "spring 2027"].map(Name::lossy);
        for (typed, nearest) in [
            ("anm", Some("ann")),
            ("ANABEL", Some("Annabel")),
            ("ob", Some("Bo")),
            ("김하눌", Some("김하늘")),
            ("spring", Some("spring 2027")),
            ("이바다", None),
            ("zed", None),
            ("b", None),
        ] {
            assert_eq!(Name::lossy(typed).nearest(&known).as_deref(), nearest, "{typed}");
        }
    }

    #[test]
    fn a_variant_of_a_long_name_still_fits() {
        assert_eq!(&*Name::lossy("ann").numbered(2), "ann-2");
        assert_eq!(&*Name::lossy(&"한".repeat(16)).numbered(10), "한".repeat(13) + "-10");
    }
}
