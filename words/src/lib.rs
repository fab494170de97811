//! Every word that a person reads. The words are Fluent files in `locales/`, which the build checks
//! and compiles, so code holds only their ids and a wrong id or variable does not compile.
//!
//! Each thread has its own language, which is English until it is given another. So a server that
//! runs inside a client still logs in English. Nothing here is promised to other programs.

#![doc(hidden)]

mod catalog;
mod encoding;
mod language;

pub use catalog::{Catalog, fill, text};
pub use language::Language;

/// A type for each message, with a field for each of its variables.
#[allow(non_camel_case_types, reason = "each is named after its message")]
pub mod messages {
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message in this thread's language. It is a `String` if it has variables, and else a `&'static str`.
///
/// ```
/// use minoduel_words::say;
///
/// let winner = "ann";
/// assert_eq!(say!(result_wins, winner), "ann wins");
/// assert_eq!(say!(ordinal, place = 20 + 2), "22nd");
/// ```
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::messages::$id::say($crate::messages::$id {
            $($name: &$crate::say!(@value $name $($value)?)),*
        })
    };
}
