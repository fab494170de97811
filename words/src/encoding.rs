//! How the build writes a message for the program to read.
//!
//! A message is one or more cases, of which the first that holds is used. A case is any number of
//! conditions, and then its text. A condition is a variable's digit, and the values that it accepts
//! with spaces between them. Variables are numbered in the order of their names.

pub const CASE_END: char = '\u{1f}';
pub const CONDITION_END: char = '\u{1e}';

/// In a text, it comes before a variable's digit.
pub const VARIABLE: char = '\u{1}';

/// A condition lists the numbers below this. Plural rules treat a larger one as they do the number
/// from 100 to 199 with the same last two digits.
pub const LISTED_NUMBERS: u64 = 200;
