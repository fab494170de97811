//! Replaces the English that clap puts into `--help`.

use std::ffi::OsStr;

use clap::{Arg, Command};
use minoduel_words::say;

/// `command` has to be built, so that it has its `help` flags and commands.
pub fn translated(command: Command) -> Command {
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
        .mut_args(translated_arg)
        .mut_subcommands(translated)
}

fn translated_arg(arg: Arg) -> Arg {
    let heading = if arg.is_positional() { say!(help_arguments) } else { say!(help_options) };
    let help = match arg.get_id().as_str() {
        "help" => say!(help_help).to_owned(),
        "version" => say!(help_version).to_owned(),
        _ => arg.get_help().map(ToString::to_string).unwrap_or_default(),
    };
    let arg = arg.help_heading(heading).hide_env(true);
    if !arg.get_action().takes_values() {
        return arg.help(help);
    }
    let help = [help].into_iter().chain(notes(&arg)).collect::<Vec<_>>().join(" ");
    arg.help(help.trim().to_owned()).hide_default_value(true).hide_possible_values(true)
}

/// What it can be, what it is if it is left out, and the variable that sets it.
fn notes(arg: &Arg) -> impl Iterator<Item = String> {
    let values: Vec<_> =
        arg.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
    let default = arg.get_default_values().first().map(|value| OsStr::display(value));
    [
        (!values.is_empty()).then(|| say!(help_values, values = values.join(", "))),
        default.map(|value| say!(help_default, value)),
        arg.get_env().map(|name| say!(help_variable, name = name.display())),
    ]
    .into_iter()
    .flatten()
}
