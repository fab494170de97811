//! Says what is wrong with a command line.

use std::error::Error as _;

use clap::{
    builder::StyledStr,
    error::{ContextKind, Error, ErrorFormatter, ErrorKind},
};
use minoduel_words::say;

pub struct Formatter;

impl ErrorFormatter for Formatter {
    fn format_error(error: &Error<Self>) -> StyledStr {
        let usage = detail(error, ContextKind::Usage);
        let usage = usage.strip_prefix("Usage:").map(|line| [say!(help_usage), line].concat());
        let parts = [Some(say!(usage_error, cause = cause(error))), suggestion(error), usage];
        let parts = parts.into_iter().flatten().chain([say!(usage_see_help).to_owned()]);
        (parts.collect::<Vec<_>>().join("\n\n") + "\n").into()
    }
}

/// One line, with no advice on usage.
pub fn cause(error: &Error<impl ErrorFormatter>) -> String {
    let get = |kind| detail(error, kind);
    let (argument, value) = (get(ContextKind::InvalidArg), get(ContextKind::InvalidValue));
    let (other, values) = (get(ContextKind::PriorArg), get(ContextKind::ValidValue));
    let command = get(ContextKind::InvalidSubcommand);
    let wrong_value = |why: &str| say!(usage_wrong_value, argument, value, why);
    match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => say!(usage_no_value, argument),
        ErrorKind::InvalidValue => wrong_value(&say!(usage_choose, values)),
        ErrorKind::ValueValidation if let Some(why) = error.source() => {
            wrong_value(&why.to_string())
        }
        ErrorKind::TooManyValues => say!(usage_spare_value, argument, value),
        ErrorKind::UnknownArgument => say!(usage_unknown_argument, argument),
        ErrorKind::InvalidSubcommand => say!(usage_unknown_command, command),
        ErrorKind::ArgumentConflict if argument == other => say!(usage_twice, argument),
        ErrorKind::ArgumentConflict => say!(usage_conflict, argument, other),
        ErrorKind::MissingRequiredArgument => say!(usage_missing, argument),
        ErrorKind::MissingSubcommand => {
            say!(usage_no_command, command, commands = get(ContextKind::ValidSubcommand))
        }
        ErrorKind::InvalidUtf8 => say!(usage_not_utf8).to_owned(),
        // No argument of these programs is of a sort that can go wrong in another way.
        other => other.to_string(),
    }
}

fn suggestion(error: &Error<impl ErrorFormatter>) -> Option<String> {
    use ContextKind::{SuggestedArg, SuggestedSubcommand, SuggestedValue};
    let nearest = [SuggestedSubcommand, SuggestedArg, SuggestedValue].map(|kind| error.get(kind));
    nearest.into_iter().flatten().next().map(|nearest| say!(usage_nearest, nearest))
}

fn detail(error: &Error<impl ErrorFormatter>, kind: ContextKind) -> String {
    error.get(kind).map(ToString::to_string).unwrap_or_default()
}
