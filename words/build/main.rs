//! Compiles `locales/` into the module `messages`. A translation that does not agree with the
//! English fails the build, with its file and the cause.

mod compile;
#[path = "../src/encoding.rs"]
mod encoding;

use std::{fmt::Write, fs, path::Path, process::ExitCode};

use compile::{Message, TERMINAL_FILES};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=locales");
    let Err(why) = build() else { return ExitCode::SUCCESS };
    eprintln!("{why}");
    ExitCode::FAILURE
}

/// In order, but for those of which `comes_first` holds.
fn names_in(folder: &str, comes_first: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    // File managers and editors leave such files.
    names.retain(|name| !name.starts_with('.') && !name.ends_with('~'));
    names.sort_by_key(|name| (!comes_first(name), name.clone()));
    Ok(names)
}

fn read(language: &str, file: &str, english: Option<&[Message]>) -> Result<Vec<Message>> {
    let path = format!("locales/{language}/{file}");
    let source = fs::read_to_string(&path).map_err(|why| why.to_string());
    let messages = source.and_then(|source| compile::parse(language, &source));
    let messages = match english {
        Some(english) => messages.and_then(|own| compile::align(english, own)),
        None => messages,
    };
    Ok(messages.map_err(|why| format!("words/{path}: {why}"))?)
}

fn build() -> Result<()> {
    let languages = names_in("locales", |code| code == "en")?;
    let mut catalogs: Vec<Vec<Message>> = languages.iter().map(|_| Vec::new()).collect();
    let mut on_the_page = 0;
    for file in names_in("locales/en", |file| !TERMINAL_FILES.contains(&file))? {
        let english = read("en", &file, None)?;
        for (language, catalog) in languages.iter().zip(&mut catalogs) {
            catalog.extend(read(language, &file, Some(&english))?);
        }
        if !TERMINAL_FILES.contains(&&*file) {
            on_the_page += english.len();
        }
    }
    let mut code = format!("pub(crate) const ON_THE_PAGE: usize = {on_the_page};\n");
    let ids: Vec<_> = catalogs[0].iter().map(|it| &*it.id).collect();
    writeln!(code, "pub const IDS: &str = {:?};", ids.join(" "))?;
    write_catalogs(&mut code, &languages, &catalogs)?;
    for (number, message) in catalogs[0].iter().enumerate() {
        write_type(&mut code, number, message)?;
    }
    Ok(fs::write(Path::new(&std::env::var("OUT_DIR")?).join("messages.rs"), code)?)
}

fn write_catalogs(
    code: &mut String,
    languages: &[String],
    catalogs: &[Vec<Message>],
) -> Result<()> {
    let name = |catalog: &Vec<Message>| {
        catalog.iter().find(|it| it.id == "language-name").map(Message::encoded).unwrap_or_default()
    };
    let named: Vec<_> = languages.iter().zip(catalogs.iter().map(name)).collect();
    writeln!(code, "pub(crate) static LANGUAGES: &[(&str, &str)] = &{named:?};")?;
    writeln!(code, "#[cfg(not(target_family = \"wasm\"))]")?;
    writeln!(code, "pub(crate) static CATALOGS: &[&[&str]] = &[")?;
    for catalog in catalogs {
        writeln!(code, "&{:?},", catalog.iter().map(Message::encoded).collect::<Vec<_>>())?;
    }
    Ok(writeln!(code, "];")?)
}

fn write_type(code: &mut String, number: usize, message: &Message) -> std::fmt::Result {
    let name = message.id.replace('-', "_");
    if message.variables.is_empty() {
        return writeln!(
            code,
            "pub struct {name} {{}}
            impl {name} {{ #[inline] pub fn say(self) -> &'static str {{ crate::text({number}) }} }}"
        );
    }
    let each =
        |write: fn(&String) -> String| message.variables.iter().map(write).collect::<String>();
    let fields = each(|variable| format!("pub {variable}: &'a dyn std::fmt::Display,"));
    let values = each(|variable| format!("self.{variable},"));
    writeln!(
        code,
        "pub struct {name}<'a> {{ {fields} }}
        impl {name}<'_> {{ #[inline] pub fn say(self) -> String {{ crate::fill({number}, &[{values}]) }} }}"
    )
}
