//! Who is who, whatever they are called just now.

use std::fmt;

use minoduel_shared::protocol::Name;

/// A new name keeps these letters, so that the audit needs none of the server's ids to know whose it is.
const FIRST_NAMES: [&str; 11] =
    ["org", "ann", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo"];

/// A visitor's number in the hall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Person(pub usize);

impl Person {
    /// They are also the server's host, and do not play.
    pub const ORGANISER: Self = Self(0);
    pub const MAX: usize = FIRST_NAMES.len();

    pub fn called(name: &str) -> Self {
        let letters = name.trim_end_matches(|it: char| !it.is_alphabetic());
        let number = FIRST_NAMES.iter().position(|&it| it == letters);
        Self(number.unwrap_or_else(|| panic!("nobody is called {name}")))
    }

    pub fn first_name(self) -> Name {
        Name::lossy(FIRST_NAMES[self.0])
    }

    pub fn new_name(self, number: u32) -> Name {
        Name::lossy(&format!("{self:?}{number}"))
    }
}

impl fmt::Debug for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FIRST_NAMES[self.0])
    }
}
