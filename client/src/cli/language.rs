//! The language of this run. It is needed before the command line is parsed, for `--help`.

use clap::Command;
use minoduel_platform::folders::Folders;
use minoduel_words::{Language, say};

use crate::config;

pub const VARIABLE: &str = "MINODUEL_LANGUAGE";

pub fn of_system() -> Language {
    Language::preferred(sys_locale::get_locales())
}

/// From `--language`, the settings or the system. Whatever is wrong with the first two is told later.
pub fn of_this_run() -> Language {
    let words: Vec<_> = std::env::args_os().map(|it| it.to_string_lossy().into_owned()).collect();
    // Programs read it, so JSON is in English, and so is what comes with it.
    if words.iter().any(|word| word == "--json") {
        return Language::ENGLISH;
    }
    let mut parts = words.iter().flat_map(|word| word.splitn(2, '='));
    let given = parts.find(|&it| it == "--language").and(parts.next()).map(str::to_owned);
    let saved = || config::load(&config::path(&Folders::find().ok()?)).ok()?.look.language.0;
    let given = given.or_else(|| std::env::var(VARIABLE).ok());
    given.and_then(|tag| tag.parse().ok()).or_else(saved).unwrap_or_else(of_system)
}

/// Gives a command that has been built, and those under it, this language's words for clap's own.
pub fn with_headings(command: Command) -> Command {
    let template =
        format!("{{about-with-newline}}\n{} {{usage}}\n\n{{all-args}}", say!(help_usage));
    let about = if command.get_name() == "help" {
        Some(say!(help_help_command).into())
    } else {
        command.get_about().cloned()
    };
    command
        .about(about.unwrap_or_default())
        .help_template(template)
        .subcommand_help_heading(say!(help_commands))
        .mut_args(|arg| match arg.get_id().as_str() {
            _ if arg.is_positional() => arg.help_heading(say!(help_arguments)),
            "help" => arg.help_heading(say!(help_options)).help(say!(help_help)),
            "version" => arg.help_heading(say!(help_options)).help(say!(help_version)),
            _ => arg.help_heading(say!(help_options)),
        })
        .mut_subcommands(with_headings)
}
