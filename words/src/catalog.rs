//! One language's messages, and putting values into them.

use std::{cell::Cell, fmt::Display};

use crate::encoding::{CASE_END, CONDITION_END, LISTED_NUMBERS, VARIABLE};

const MESSAGE_END: &str = "\0";

/// In the order of the English files.
#[derive(Clone, Copy, Debug)]
pub struct Catalog(pub(crate) &'static [&'static str]);

/// The page's module has no words in it, since a browser fetches only the language in use.
#[cfg(target_family = "wasm")]
const FIRST: Catalog = Catalog(&[]);
#[cfg(not(target_family = "wasm"))]
const FIRST: Catalog = crate::Language::ENGLISH.catalog();

thread_local! {
    static IN_USE: Cell<Catalog> = const { Cell::new(FIRST) };
}

impl Catalog {
    /// That of this thread.
    pub fn in_use() -> Self {
        IN_USE.get()
    }

    /// For this thread, from now on.
    pub fn install(self) {
        IN_USE.set(self);
    }

    /// Does `work` in this language, on whichever thread calls this.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let earlier = IN_USE.replace(self);
        let outcome = work();
        earlier.install();
        outcome
    }

    /// The file that the page fetches. It leaves out what only a terminal shows.
    pub fn to_page_file(self) -> String {
        self.0[..crate::messages::ON_THE_PAGE].join(MESSAGE_END)
    }

    /// It is kept for good, since views borrow from it.
    pub fn from_page_file(file: String) -> Self {
        Self(file.leak().split(MESSAGE_END).collect::<Vec<_>>().leak())
    }
}

/// For [`say!`](crate::say): a message that has no variables.
pub fn text(message: usize) -> &'static str {
    Catalog::in_use().0.get(message).copied().unwrap_or_default()
}

/// For [`say!`](crate::say): a message with these values for its variables.
pub fn fill(message: usize, values: &[&dyn Display]) -> String {
    let values: Vec<_> = values.iter().map(ToString::to_string).collect();
    let chosen = text(message).split(CASE_END).find_map(|case| {
        let mut parts = case.rsplit(CONDITION_END);
        let text = parts.next()?;
        parts.all(|condition| holds(condition, &values)).then_some(text)
    });
    let mut pieces = chosen.unwrap_or_default().split(VARIABLE);
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for (value, rest) in pieces.filter_map(|piece| split_variable(piece, &values)) {
        filled.extend([value, rest]);
    }
    filled
}

/// The value of the variable whose digit `piece` starts with, and the rest of it.
fn split_variable<'a>(piece: &'a str, values: &'a [String]) -> Option<(&'a str, &'a str)> {
    let (digit, rest) = piece.split_at_checked(1)?;
    Some((values.get(digit.parse::<usize>().ok()?)?, rest))
}

fn holds(condition: &str, values: &[String]) -> bool {
    let Some((value, accepted)) = split_variable(condition, values) else { return false };
    let unlisted = value.parse::<u64>().ok().filter(|&number| number >= LISTED_NUMBERS);
    let alike = unlisted.map(|number| (100 + number % 100).to_string());
    accepted.split(' ').any(|it| it == value || Some(it) == alike.as_deref())
}
