//! When two names are one.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_width::UnicodeWidthChar;

/// The same for names that differ only in case, in spacing, in what cannot be seen, or in letters
/// that Unicode lists as easy to confuse.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameKey(pub String);

impl NameKey {
    pub fn of(name: &str) -> Self {
        let seen: String = name.nfkc().filter(|&c| !is_invisible(c)).collect();
        // An empty braille cell is a space to the eye.
        let words = seen.split(|c: char| c.is_whitespace() || c == '\u{2800}');
        let spaced = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        Self(unicode_security::skeleton(&spaced.to_lowercase()).collect::<String>().to_lowercase())
    }
}

/// An accent has no width either, but it shows, unless it only chooses the form of a glyph.
fn is_invisible(c: char) -> bool {
    let is_selector = matches!(c, '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    is_selector || c == '\u{115f}' || (c.width() == Some(0) && !is_combining_mark(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_the_same_are_one() {
        for (one, other) in [
            ("ann", "ANN"),
            ("bob", "bob\u{200b}"),
            ("bob", "b\u{ad}o\u{2060}b\u{fe0f}"),
            ("bob", "bob \u{3164}"),
            ("bob", "b\u{43e}b"),
            ("bob", "ｂｏｂ"),
            ("bob", "b0b"),
            ("Zo\u{eb}", "Zoe\u{308}"),
            ("Zo\u{eb}", "Zoe\u{200d}\u{308}"),
            ("di lu", "di \u{a0}lu"),
            ("한", "\u{1112}\u{1161}\u{11ab}"),
        ] {
            assert_eq!(NameKey::of(one), NameKey::of(other), "{one:?} and {other:?}");
        }
    }

    #[test]
    fn names_that_can_be_told_apart_are_two() {
        for (one, other) in
            [("Zoe", "Zoë"), ("ann", "ann-2"), ("di lu", "dilu"), ("한", "함"), ("🎮", "🎲")]
        {
            assert_ne!(NameKey::of(one), NameKey::of(other), "{one:?} and {other:?}");
        }
    }
}
