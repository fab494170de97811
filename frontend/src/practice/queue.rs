//! A hold and a queue as text: as people type them, and as a fumen's comment has them.

use std::{fmt, str::FromStr};

use minoduel_shared::engine::Piece;
use minoduel_words::say;

const MAX_PIECES: usize = 1_000;

/// A comment that starts so is a quiz, as in `#Q=[T](I)OLJ;words`.
const QUIZ: &str = "#Q=";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue {
    pub hold: Option<Piece>,
    /// From the piece in play on.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QueueError {
    #[error("{}", say!(queue_bad_piece, character = format!("{:?}", .0)))]
    NoPiece(char),
    #[error("{}", say!(queue_bad_hold))]
    Hold,
    #[error("{}", say!(queue_too_long, limit = MAX_PIECES))]
    TooLong,
}

pub(crate) fn letters(pieces: impl IntoIterator<Item = Piece>) -> String {
    pieces.into_iter().map(Piece::letter).collect()
}

impl FromStr for Queue {
    type Err = QueueError;

    fn from_str(text: &str) -> Result<Self, QueueError> {
        let pieces = |text: &str| -> Result<Vec<_>, _> {
            let letters = text.chars().filter(|&it| !it.is_whitespace() && !",()".contains(it));
            letters.map(|it| Piece::from_letter(it).ok_or(QueueError::NoPiece(it))).collect()
        };
        let (hold, rest) = match text.trim().strip_prefix('[') {
            Some(rest) => rest.split_once(']').ok_or(QueueError::Hold)?,
            None => ("", text),
        };
        match (&pieces(hold)?[..], pieces(rest)?) {
            ([_, _, ..], _) => Err(QueueError::Hold),
            (_, pieces) if pieces.len() > MAX_PIECES => Err(QueueError::TooLong),
            (hold, pieces) => Ok(Self { hold: hold.first().copied(), pieces }),
        }
    }
}

impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hold = self.hold.map(|piece| format!("[{}]", piece.letter())).unwrap_or_default();
        write!(f, "{hold}{}", letters(self.pieces.iter().copied()))
    }
}

impl Queue {
    /// What a comment says after any quizzes.
    pub(super) fn words_of(mut comment: &str) -> &str {
        while let (Some(_), rest) = Self::from_comment(comment) {
            comment = rest;
        }
        comment
    }

    /// The quiz in a comment, if it is one, and the words that are left.
    pub(super) fn from_comment(comment: &str) -> (Option<Self>, &str) {
        let quiz =
            comment.strip_prefix(QUIZ).map(|rest| rest.split_once(';').unwrap_or((rest, "")));
        match quiz.map(|(queue, words)| (queue.parse(), words)) {
            Some((Ok(queue), words)) => (Some(queue), words.trim()),
            _ => (None, comment.trim()),
        }
    }

    pub(super) fn to_comment(&self) -> Option<String> {
        let (first, rest) = self.pieces.split_first()?;
        let (hold, rest) = (letters(self.hold), letters(rest.iter().copied()));
        Some(format!("{QUIZ}[{hold}]({}){rest}", first.letter()))
    }

    /// What is left after playing `piece`, if it is at hand.
    pub(super) fn after(&self, piece: Piece) -> Option<Self> {
        let (hold, rest) = match (self.hold, &self.pieces[..]) {
            (hold, [first, rest @ ..]) if *first == piece => (hold, rest),
            (Some(held), [first, rest @ ..]) if held == piece => (Some(*first), rest),
            (None, [first, second, rest @ ..]) if *second == piece => (Some(*first), rest),
            (Some(held), []) if held == piece => (None, &[][..]),
            _ => return None,
        };
        Some(Self { hold, pieces: rest.to_vec() })
    }
}
