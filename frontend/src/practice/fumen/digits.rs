//! A fumen's numbers: digits of base 64, the lowest first.

use super::FumenError;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) struct Reader {
    digits: std::vec::IntoIter<usize>,
    /// The one that is being read, for errors.
    pub page: usize,
}

impl Reader {
    /// Editors break a long fumen with question marks, and mail with new lines.
    pub fn new(data: &str) -> Result<Self, FumenError> {
        let letters = data.chars().filter(|&letter| letter != '?' && !letter.is_whitespace());
        let digits =
            letters.map(|letter| DIGITS.find(letter).ok_or(FumenError::BadCharacter(letter)));
        Ok(Self { digits: digits.collect::<Result<Vec<_>, _>>()?.into_iter(), page: 0 })
    }

    pub fn is_empty(&self) -> bool {
        self.digits.len() == 0
    }

    pub fn number(&mut self, digits: usize) -> Result<usize, FumenError> {
        (0..digits).try_fold(0, |number, place| {
            Ok(number | self.digits.next().ok_or(FumenError::CutShort(self.page))? << (6 * place))
        })
    }

    pub fn damaged(&self, what: &'static str) -> FumenError {
        FumenError::Damaged(self.page, what)
    }
}

#[derive(Default)]
pub(super) struct Writer {
    pub text: String,
}

impl Writer {
    pub fn number(&mut self, number: usize, digits: usize) {
        let digit = |place| char::from(DIGITS.as_bytes()[number >> (6 * place) & 63]);
        self.text.extend((0..digits).map(digit));
    }
}
