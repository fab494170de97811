//! Reads a program's command line with clap, in the person's language.

mod help;
mod mistake;
mod reference;

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use clap::{Args, Parser};
use minoduel_words::{Language, say};

pub use self::{mistake::cause, reference::ReferenceCommand};

const LANGUAGE_VARIABLE: &str = "MINODUEL_LANGUAGE";

#[derive(Clone, Copy, Debug, Args)]
pub struct LanguageArg {
    #[arg(help = say!(help_language, codes = Language::codes()))]
    #[arg(id = "language", long, global = true, env = LANGUAGE_VARIABLE, value_name = "CODE")]
    pub given: Option<Language>,
}

/// Sets this thread's language first, which is `saved` if none is given. It exits on a mistake, or
/// after `--help`.
pub fn parse<T: Parser>(saved: impl FnOnce() -> Option<Language>) -> T {
    let language = given_language().or_else(saved).unwrap_or_else(system_language);
    language.catalog().install();
    let mut command = T::command();
    command.build();
    let matches = help::translated(command).try_get_matches();
    let parsed = matches.and_then(|matches| T::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| error.apply::<mistake::Formatter>().exit())
}

pub fn system_language() -> Language {
    Language::preferred(sys_locale::get_locales())
}

/// `--help` and mistakes need it before clap has parsed anything. Clap tells of a wrong one.
fn given_language() -> Option<Language> {
    let words: Vec<_> = std::env::args_os().map(|it| it.to_string_lossy().into_owned()).collect();
    // Programs read it, so JSON is in English, and so is what comes with it.
    if words.iter().any(|word| word == "--json") {
        return Some(Language::ENGLISH);
    }
    let mut parts = words.iter().flat_map(|word| word.splitn(2, '='));
    let given = parts.find(|&it| it == "--language").and(parts.next()).map(str::to_owned);
    given.or_else(|| std::env::var(LANGUAGE_VARIABLE).ok())?.parse().ok()
}

/// A parser for a whole number. Clap's own tells of a mistake in English.
pub fn number<T: FromStr + PartialOrd + Display + Clone>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| say!(usage_number, min = range.start(), max = range.end()))
    }
}
