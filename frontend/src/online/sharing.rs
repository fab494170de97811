//! The ways to take a tournament or a season away, and to look its players up.

use minoduel_shared::protocol::{ExportSubject, FileFormat, Name};
use minoduel_words::say;

use super::command::{Command, MenuItem};

pub(super) fn export_item(subject: &ExportSubject) -> MenuItem {
    let formats = [
        (say!(export_html), FileFormat::Html),
        (say!(export_picture), FileFormat::Svg),
        (say!(export_text), FileFormat::Text),
        (say!(export_csv), FileFormat::Csv),
        (say!(export_json), FileFormat::Json),
    ];
    let item = |(label, format)| MenuItem::new(label, Command::Export(subject.clone(), format));
    MenuItem::submenu(say!(export), formats.map(item).into())
}

pub(super) fn profile_item(name: &Name) -> MenuItem {
    MenuItem::new(
        say!(labelled, label = say!(profile), value = name),
        Command::ShowProfile(name.clone()),
    )
}

/// A menu of these players' profiles, if there are any.
pub fn profiles_item(names: impl Iterator<Item = Name>) -> Option<MenuItem> {
    let items: Vec<_> =
        names.map(|name| MenuItem::new(name.to_string(), Command::ShowProfile(name))).collect();
    (!items.is_empty()).then(|| MenuItem::submenu(say!(profiles), items))
}

/// Nothing in it can mean a folder, an option or one of Windows' devices.
pub(super) fn file_name(subject: &ExportSubject, format: FileFormat) -> String {
    let (kind, name) = match subject {
        ExportSubject::Tournament(name) => ("tournament", name),
        ExportSubject::Season(name) => ("season", name),
    };
    let words = name.as_deref().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let letters = stem.trim_end_matches(char::is_numeric).to_lowercase();
    let stem = match &*letters {
        _ if stem.is_empty() => kind.to_owned(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("{kind}-{stem}"),
        _ => stem,
    };
    let ending = match format {
        FileFormat::Json => "json",
        FileFormat::Csv => "csv",
        FileFormat::Html => "html",
        FileFormat::Svg => "svg",
        FileFormat::Text => "txt",
    };
    format!("{stem}.{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_after_its_tournament_in_letters_and_digits_alone() {
        for (name, file) in [
            ("cup-1", "cup-1.csv"),
            ("금요일 컵", "금요일-컵.csv"),
            ("../../.bashrc", "bashrc.csv"),
            ("..", "tournament.csv"),
            ("-rf a\\b:c%41?#", "rf-a-b-c-41.csv"),
            ("NUL", "tournament-NUL.csv"),
            ("com1.", "tournament-com1.csv"),
        ] {
            assert_eq!(
                file_name(&ExportSubject::Tournament(Some(Name::lossy(name))), FileFormat::Csv),
                file
            );
        }
    }
}
